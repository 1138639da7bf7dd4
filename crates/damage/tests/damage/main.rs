//! The calculators, asked in JSON as their routes are.

#![allow(clippy::panic, clippy::unwrap_used, reason = "a test's helper fails by panicking")]

mod classes;
mod dice;
mod dpr;
mod dpr_brute_force;
mod engine;
mod icepool;
mod reference;

use highlander_damage::dice::DiceRequest;
use highlander_damage::dpr::{Budget, DprRequest};
use highlander_damage::nethack::NethackRequest;
use highlander_statblock::Checked;
use serde_json::{Value, from_value, to_value};

/// A report, or the words of a refusal.
type Answer = Result<Value, String>;

fn ask_dice(request: Value) -> Answer {
    let request: DiceRequest = from_value(request).map_err(|error| error.to_string())?;
    request.solve().map(|report| to_value(report).unwrap()).map_err(|refusal| refusal.to_string())
}

fn ask_dpr(request: Value, target: Option<&Checked>) -> Answer {
    let request: DprRequest = from_value(request).map_err(|error| error.to_string())?;
    let report = request.solve(target, Budget::Route);
    report.map(|report| to_value(report).unwrap()).map_err(|refusal| refusal.to_string())
}

/// `settings` are the inside of a TOML inline table.
fn fields(settings: &str) -> Value {
    to_value(format!("{{{settings}}}").parse::<toml::Value>().unwrap()).unwrap()
}

fn ask_nethack(request: Value) -> Answer {
    let request: NethackRequest = from_value(request).map_err(|error| error.to_string())?;
    request.solve().map(|report| to_value(report).unwrap()).map_err(|refusal| refusal.to_string())
}

#[track_caller]
fn nethack(settings: &str) -> Value {
    ask_nethack(fields(settings)).unwrap()
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
fn assert_close(actual: &Value, expected: f64, case: impl std::fmt::Display) {
    assert!((number(actual) - expected).abs() < 1e-9, "{case}: got {actual}, expected {expected}");
}

/// Every value and its chance.
#[track_caller]
fn assert_distribution(spread: &Value, expected: impl IntoIterator<Item = (i64, f64)>, case: &str) {
    let expected: Vec<_> = expected.into_iter().filter(|&(_, chance)| chance > 0.0).collect();
    let actual = list(&spread["distribution"]);
    assert_eq!(actual.len(), expected.len(), "{case}: the number of possible values");
    for (outcome, (value, chance)) in actual.iter().zip(expected) {
        let error = number(&outcome["probability"]) / chance - 1.0;
        assert!(
            outcome["value"] == value && error.abs() < 1e-9,
            "{case}: got {outcome}, expected {value} at {chance}"
        );
    }
}
