//! Fights and their statistics, through the public API. One test binary, to link once.

#![allow(
    clippy::expect_used,
    clippy::panic,
    clippy::unwrap_used,
    reason = "a test's helper fails by panicking"
)]

mod agreement;
mod costly;
mod day;
mod faults;
mod grounds;
mod log;
mod midfight;
mod odds;
mod replies;
mod scenarios;
mod verdicts;

use highlander_bestiary::Catalogue;
use highlander_sim::{Answer, Effort, Question, Scenario, ScenarioError, Simulation};
use serde_json::{Value, json};

fn scenario(body: Value) -> Scenario {
    serde_json::from_value(body).unwrap()
}

fn question(scenario: &Scenario) -> Result<Question, ScenarioError> {
    Question::new(scenario, |edition| Ok(Catalogue::new(edition.unwrap_or_default())))
}

#[track_caller]
fn answer(body: Value) -> Answer {
    question(&scenario(body)).unwrap().answer(&Effort::default()).unwrap()
}

#[track_caller]
fn simulate(body: Value) -> Simulation {
    match answer(body) {
        Answer::Simulation(simulation) => *simulation,
        other => panic!("not a simulation: {other:?}"),
    }
}

/// `body` with the fields of `more`.
fn with(mut body: Value, more: Value) -> Value {
    body.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    body
}

fn threads(count: usize) -> Effort<'static> {
    Effort::new(count.try_into().unwrap())
}

/// A creature with AC 11 and one attack, which hits such a creature on a d20 of `11 - bonus` or more.
fn duelist(name: &str, hit_points: u32, bonus: i32, damage: &str) -> Value {
    json!({
        "name": name, "size": "medium", "type": "humanoid", "armor_class": 11, "hit_points": hit_points,
        "action": [{"name": "Sword", "attack": format!("melee weapon {bonus:+}"), "hit": [damage]}],
    })
}

/// A creature that does nothing.
fn post(hit_points: u32) -> Value {
    json!({"name": "Post", "size": "medium", "type": "construct", "armor_class": 11, "hit_points": hit_points})
}

/// `rate` is within four standard errors of the exact `chance`.
#[track_caller]
fn assert_near(rate: f64, chance: f64, runs: u64) {
    let errors = (rate - chance).abs() / (chance * (1.0 - chance) / runs as f64).sqrt();
    assert!(errors < 4.0, "{rate} is {errors:.1} standard errors from {chance}");
}
