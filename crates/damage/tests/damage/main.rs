//! The calculators, asked in JSON as their routes are.

#![allow(clippy::panic, clippy::unwrap_used, reason = "a test's helper fails by panicking")]

mod classes;
mod dice;
mod dpr;
mod dpr_brute_force;
mod engine;
mod icepool;
mod reference;
#[path = "../../../nethack/tests/nethack/support.rs"]
mod support;

use highlander_damage::dice::DiceRequest;
use highlander_damage::dpr::{Budget, DprRequest};
use highlander_statblock::Checked;
use serde_json::{Value, from_value, to_value};
use support::{Answer, assert_close, assert_distribution, fields, list, nethack, number};

fn ask_dice(request: Value) -> Answer {
    let request: DiceRequest = from_value(request).map_err(|error| error.to_string())?;
    request.solve().map(|report| to_value(report).unwrap()).map_err(|refusal| refusal.to_string())
}

fn ask_dpr(request: Value, target: Option<&Checked>) -> Answer {
    let request: DprRequest = from_value(request).map_err(|error| error.to_string())?;
    let report = request.solve(target, Budget::Route);
    report.map(|report| to_value(report).unwrap()).map_err(|refusal| refusal.to_string())
}
