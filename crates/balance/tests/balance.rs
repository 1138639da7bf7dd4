//! The search, with a party and monsters that are quick to fight. `benches/verdicts.rs` tries it on real ones.

#![allow(clippy::unwrap_used, reason = "a test's helper fails by panicking")]

use std::sync::atomic::AtomicBool;

use highlander_balance::{Balance, BalanceQuestion, Form, Shape};
use highlander_bestiary::Catalogue;
use highlander_sim::odds::Difficulty;
use highlander_sim::{Effort, Scenario, ScenarioError, Simulation, Stopped};
use serde_json::{Value, json};

fn creature(name: &str, kind: &str, challenge: f64, hit_points: u32, damage: &str) -> Value {
    json!({
        "name": name, "size": "medium", "type": kind, "source": "Test", "challenge_rating": challenge, "armor_class": 11,
        "hit_points": hit_points, "speed": {"walk": 30}, "action": [{"name": "Blow", "attack": "melee weapon +2", "hit": [damage]}],
    })
}

fn monsters() -> Vec<Value> {
    let mut hero = creature("Hero", "humanoid", 0.0, 40, "2d8 slashing");
    hero["level"] = 3.into();
    let small = (1..=3)
        .map(|n| creature(&format!("Imp {n}"), "fiend", 0.125, 2 + n, &format!("1d{} fire", 2 + 2 * n)));
    let large =
        (1..=6).map(|n| creature(&format!("Demon {n}"), "fiend", f64::from(n), 10 + 5 * n, "2d8 fire"));
    small.chain(large).chain([hero, creature("Husk", "undead", 0.25, 1, "1 cold")]).collect()
}

fn question(wish: Value) -> Result<BalanceQuestion, ScenarioError> {
    let mut body = json!({"party": "hero", "monsters": monsters(), "sources": ["test"], "seed": 1});
    body.as_object_mut().unwrap().extend(wish.as_object().unwrap().clone());
    let (terms, wish) = serde_json::from_value::<Form>(body).unwrap().parts()?;
    BalanceQuestion::new(&terms, &wish, &Catalogue::default())
}

fn balance(wish: Value) -> Balance {
    question(wish).unwrap().answer(&Effort::default()).unwrap()
}

fn simulated(side: &str, seed: u64, runs: u64) -> Simulation {
    let scenario: Scenario =
        serde_json::from_value(json!({"sides": ["hero", side], "monsters": monsters()})).unwrap();
    let matchup = scenario.matchup(&Catalogue::default()).unwrap();
    Simulation::new(&matchup, seed, &matchup.tally(seed, 0..runs, &Effort::default()).unwrap()).unwrap()
}

#[test]
fn encounters_are_varied_and_earn_their_verdict_again() {
    let found = balance(json!({"difficulty": "high", "count": 3}));
    let shapes: Vec<_> = found.encounters.iter().map(|it| it.shape).collect();
    assert!(
        shapes.len() == 3 && shapes[0] == Shape::Solo && shapes.windows(2).all(|it| it[0] != it[1]),
        "{shapes:?}"
    );
    for encounter in &found.encounters {
        assert!(encounter.fits);
        assert_eq!(
            json!(simulated(&encounter.side, found.seed, found.runs).sides[0].party),
            json!(encounter.party)
        );
        assert_eq!(simulated(&encounter.side, 99, 2000).sides[0].party.unwrap().difficulty, Difficulty::High);
    }
}

#[test]
fn a_chance_of_a_death_a_number_and_a_monster_are_all_heeded() {
    let found = balance(json!({"death": "30%", "number": "3..5", "including": "demon 1", "count": 2}));
    assert!(!found.encounters.is_empty());
    for encounter in &found.encounters {
        let again = simulated(&encounter.side, 99, 2000);
        assert!(
            (0.22..0.38).contains(&again.sides[0].party.unwrap().someone_dies.rate),
            "{}",
            encounter.side
        );
        assert!((3..=5).contains(&again.sides[1].creatures.len()) && encounter.side.contains("demon-1"));
    }
}

#[test]
fn when_nothing_fits_it_says_so_and_gives_the_nearest() {
    let found = balance(json!({"difficulty": "deadly", "types": ["undead"], "number": "..7"}));
    assert!(
        found.encounters.iter().all(|it| !it.fits && it.side.ends_with("husk"))
            && !found.encounters.is_empty()
    );
    assert!(found.text().to_string().contains("Nothing fits"));
}

/// Like the SRD's legendary monsters, this one leaves `legendary_uses` at its default.
#[test]
fn a_pack_is_of_ordinary_monsters_before_legendary_ones() {
    let mut monsters = monsters();
    monsters.extend(["Lord", "Thrall"].map(|name| creature(name, "fey", 0.25, 1, "1 cold")));
    let lord = monsters.iter_mut().find(|it| it["name"] == "Lord").unwrap();
    lord["legendary_action"] = json!([{"name": "Glare", "inert": "It only looks."}]);
    for seed in 1..=4 {
        let wish = json!({
            "monsters": monsters, "types": ["fey"], "difficulty": "deadly", "number": "2", "count": 1, "seed": seed,
        });
        assert_eq!(balance(wish).encounters[0].side, "2 thrall");
    }
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads_and_can_be_stopped() {
    let question = question(json!({"difficulty": "moderate", "count": 2})).unwrap();
    let on = |threads: usize| json!(question.answer(&Effort::new(threads.try_into().unwrap())).unwrap());
    assert_eq!(on(1), on(3));
    assert_eq!(question.answer(&Effort::default().until(&AtomicBool::new(true))).unwrap_err(), Stopped);
}

#[test]
fn a_wish_that_cannot_be_met_is_refused_with_the_cause() {
    for (wish, cause) in [
        (json!({}), "one of `difficulty`"),
        (json!({"difficulty": "low", "death": "5%"}), "one of `difficulty`"),
        (json!({"death": "0.1"}), "`death`: write a chance"),
        (json!({"death": "5%", "number": "0..3"}), "`number`: write"),
        (json!({"death": "5%", "count": 21}), "from 1 to 20"),
        (json!({"death": "5%", "cr": "25"}), "no monster passes"),
        (json!({"death": "5%", "including": "deemon 1"}), "demon-1"),
        (json!({"death": "5%", "including": "hero"}), "is a character"),
        (json!({"death": "5%", "party": "troll"}), "has none"),
        (json!({"death": "5%", "overrides": ["side 2: ac +2"]}), "not chosen yet"),
    ] {
        let refusal = question(wish).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
