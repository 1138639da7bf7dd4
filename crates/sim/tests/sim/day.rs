//! Fights in a row: against exact arithmetic, and rule by rule.

use highlander_bestiary::Catalogue;
use highlander_sim::day::{Day, DayAnswer, DayOdds, DayQuestion};
use highlander_sim::{Effort, ScenarioError};
use serde_json::{Value, json};

use crate::{assert_near, duelist, post, simulate, threads, with};

fn question(body: &Value) -> Result<DayQuestion, ScenarioError> {
    let day = serde_json::from_value::<Day>(body.clone()).unwrap().scenario();
    DayQuestion::new(&day, &Catalogue::new(day.edition.unwrap_or_default()))
}

#[track_caller]
fn odds(body: Value) -> DayOdds {
    match question(&body).unwrap().answer(&Effort::default()).unwrap() {
        DayAnswer::Odds(odds) => *odds,
        other => panic!("not a day's odds: {other:?}"),
    }
}

/// The fights of one day, which broke no law.
#[track_caller]
fn fights(body: Value) -> Vec<Value> {
    let (question, effort) = (question(&body).unwrap(), Effort::default());
    let log = question.log(0, &effort).unwrap();
    assert!(!log.text(false).to_string().contains("LAW BROKEN"), "{}", log.text(false));
    log.fights.iter().map(|fight| json!(fight)).collect()
}

fn starting_hit_points(fights: &[Value]) -> Vec<i64> {
    fights.iter().map(|fight| fight["combatants"][0]["hit_points"].as_i64().unwrap()).collect()
}

/// The chance that a hero with `own` hit points wins a duel with `left`, where each blow does 1 and either may start.
fn wins_with(own: u32, other: u32, left: u32, chances: [f64; 2]) -> f64 {
    fn from(state @ (own, other): (u32, u32), left: u32, [p, q]: [f64; 2]) -> [f64; 2] {
        if own == 0 || other == 0 {
            return [f64::from(state == (left, 0)); 2];
        }
        // After a hit it is the other's turn; after two misses all is as it was.
        let (struck, hurt) =
            (from((own, other - 1), left, [p, q])[1], from((own - 1, other), left, [p, q])[0]);
        let again = 1.0 - (1.0 - p) * (1.0 - q);
        [(p * struck + (1.0 - p) * q * hurt) / again, (q * hurt + (1.0 - q) * p * struck) / again]
    }
    from((own, other), left, chances).iter().sum::<f64>() / 2.0
}

#[test]
fn a_day_of_two_duels_has_its_exact_odds() {
    let monsters = [
        duelist("Hero", 5, 2, "1 slashing"),
        duelist("First", 3, 0, "1 slashing"),
        duelist("Second", 4, -2, "1 slashing"),
    ];
    let day = |steps| {
        odds(json!({"party": "hero", "steps": steps, "monsters": monsters, "runs": 20_000, "seed": 1}))
    };
    let first = |left| wins_with(5, 3, left, [0.6, 0.5]);
    let second = |start| (1..=start).map(|left| wins_with(start, 4, left, [0.6, 0.4])).sum::<f64>();
    let (reached, cleared) =
        ((1..=5).map(first).sum::<f64>(), (1..=5).map(|left| first(left) * second(left)).sum());

    let tired = day(json!(["first", "second"]));
    assert_near(tired.encounters[1].reached, reached, 20_000);
    assert_near(tired.encounters[1].win_rate, cleared / reached, tired.encounters[1].runs);
    assert_near(tired.cleared.rate, cleared, 20_000);
    assert_near(tired.encounters[1].goes_wrong.rate, reached - cleared, 20_000);
    let share = (1..=5).map(|left| first(left) * f64::from(left) / 5.0).sum::<f64>() / reached;
    assert!((tired.encounters[0].left.unwrap().hit_points.unwrap() - share).abs() < 0.01);
    assert_near(day(json!(["first", "long-rest", "second"])).cleared.rate, reached * second(5), 20_000);
}

#[test]
fn a_day_of_one_fight_is_its_simulation() {
    for ground in ["pit", "room"] {
        let day =
            odds(json!({"party": "party-3", "steps": ["3 ogre"], "ground": ground, "runs": 150, "seed": 7}));
        let fight =
            simulate(json!({"sides": ["party-3", "3 ogre"], "ground": ground, "runs": 150, "seed": 7}));
        assert_eq!(day.cleared.count, fight.sides[0].wins);
        assert_eq!(json!(day.party), json!(fight.sides[0].party));
    }
}

#[test]
fn a_day_has_the_same_bytes_on_any_number_of_threads() {
    let body = json!({"party": "party-2", "steps": ["4 orc", "short-rest", "2 ogre"], "runs": 500, "seed": 3, "what_if": ["no rest after fight 1"]});
    let on = |count| json!(question(&body).unwrap().answer(&threads(count)).unwrap());
    let alone = on(1);
    assert_eq!(alone, on(3));
    assert!(
        alone["differences"][0]["ci95"][1].as_f64().unwrap() < 0.0,
        "a rest helps: {}",
        alone["differences"]
    );
}

/// It has 40 hit points and 4d8 to spend, and fells anything at its first chance. A `Trap` strikes first, for `harm`.
fn ordeal(steps: Value, edition: &str, harm: u32, more: Value) -> Value {
    let hero = json!({
        "name": "Hero", "size": "medium", "type": "humanoid", "armor_class": 10, "hit_points": 40, "hit_dice": ["4d8"], "level": 4,
        "initiative": -30, "action": [{"name": "Smite", "target": "enemy", "do": ["99 force"]}],
    });
    let trap = json!({
        "name": "Trap", "size": "medium", "type": "construct", "armor_class": 10, "hit_points": 1, "initiative": 30,
        "action": [{"name": "Spring", "uses": "1/day", "target": "enemy", "do": [format!("{harm} force")]}],
    });
    json!({"party": "hero", "steps": steps, "edition": edition, "damage": "average", "monsters": [with(hero, more), trap, post(1)], "seed": 1})
}

#[test]
fn hit_dice_heal_on_a_short_rest_until_they_run_out() {
    let steps = json!(["trap", "trap", "short-rest", "trap", "short-rest", "post"]);
    // A d8 gives 4. Three of them mend 12 of 14, and the last then mends 4 of 9.
    assert_eq!(starting_hit_points(&fights(ordeal(steps, "2014", 7, json!({})))), [40, 33, 38, 35]);
}

#[test]
fn a_long_rest_gives_back_half_the_hit_dice_in_2014_and_all_in_2024() {
    let steps = json!(["trap", "short-rest", "long-rest", "trap", "short-rest", "post"]);
    assert_eq!(starting_hit_points(&fights(ordeal(steps.clone(), "2014", 30, json!({})))), [40, 40, 18]);
    assert_eq!(starting_hit_points(&fights(ordeal(steps, "2024", 30, json!({})))), [40, 40, 26]);
}

#[test]
fn uses_come_back_with_their_own_rest_and_a_potion_never_does() {
    let steps = json!(["trap", "trap", "short-rest", "trap", "long-rest", "trap"]);
    for (uses, tags, expected) in [
        ("1/rest", json!([]), [true, false, true, true]),
        ("1/day", json!([]), [true, false, false, true]),
        ("1/day", json!(["consumable"]), [true, false, false, false]),
    ] {
        let riposte = json!({"trait": [{"name": "Riposte", "when": "fight start", "uses": uses, "tags": tags, "target": "enemy", "do": ["99 force"]}]});
        let used = fights(ordeal(steps.clone(), "2014", 1, riposte))
            .iter()
            .map(|it| it["opening"].to_string().contains("Riposte"))
            .collect::<Vec<_>>();
        assert_eq!(used, expected, "{uses} {tags}");
    }
}

#[test]
fn an_effect_lasts_into_the_next_fight_if_its_time_does() {
    let endings = |steps: Value, until: &str| {
        let ward = json!({"trait": [{"name": "Ward", "when": "fight start", "uses": "1/day", "target": "self", "do": [{"effect": ["+3 ac"], "until": [until]}]}]});
        let days = fights(ordeal(steps, "2014", 1, ward));
        days.iter().map(|it| it["respite"].to_string().contains("Ward ends")).collect::<Vec<_>>()
    };
    assert_eq!(endings(json!(["post", "post", "short-rest", "post"]), "1 h"), [false, true, false]);
    assert_eq!(endings(json!(["post", "post", "short-rest", "post"]), "8 h"), [false, false, false]);
}

#[test]
fn the_dead_stay_dead_and_the_stable_wake_on_a_rest() {
    let body = |steps, state: &str| json!({"party": "fighter-5, rogue-1", "steps": steps, "overrides": [format!("rogue: {state}")], "monsters": [post(1)], "runs": 200, "seed": 1});
    let second = |steps| fights(body(steps, "stable"))[1]["combatants"][1]["hit_points"].as_i64().unwrap();
    assert_eq!(second(json!(["post", "post"])), 0);
    assert!(second(json!(["post", "short-rest", "post"])) >= 1);

    let day = odds(body(json!(["post", "long-rest", "post"]), "down 0/2, its turn"));
    // Its first death save alone fails on 1 to 9.
    assert!(day.encounters[0].someone_dies.rate > 0.45);
    assert_eq!(day.encounters[1].someone_dies.count, 0);
    assert_eq!(day.members[1].dies.count, day.encounters[0].someone_dies.count);
}

#[test]
fn casters_get_slots_back_as_their_class_says() {
    let slots = |party: &str, rest: &str| {
        let body = json!({"party": party, "steps": ["post", rest, "post"], "overrides": ["party: slots none"], "monsters": [post(1)], "runs": 1, "seed": 1});
        odds(body).encounters[0].goes_on_with.unwrap().slots.unwrap()
    };
    assert_eq!([slots("warlock-5", "short-rest"), slots("warlock-5", "no-rest")], [1.0, 0.0]);
    assert_eq!([slots("cleric-5", "short-rest"), slots("cleric-5", "long-rest")], [0.0, 1.0]);
    // Arcane Recovery gives 3 levels, of 4 + 6 + 6 less the one that went on Mage Armor.
    assert!((0.18..=0.2).contains(&slots("wizard-5", "short-rest")));
}

#[test]
fn a_party_that_holds_back_has_more_left_for_the_last_fight() {
    let left = |hold_back: u8| {
        let body = json!({"party": "party-5", "steps": ["3 ogre", "3 ogre", "3 ogre"], "hold_back": hold_back, "runs": 40, "seed": 1});
        odds(body).encounters[0].left.unwrap().slots.unwrap()
    };
    assert!(left(100) > left(0) + 0.1);
}

#[test]
fn no_law_is_broken_across_rests() {
    let parties = [
        "bard-7, cleric-7, monk-7, warlock-7",
        "barbarian-6, druid-6, paladin-6, sorcerer-6",
        "fighter-9, ranger-9, rogue-9, wizard-9",
    ];
    for (party, (edition, ground)) in
        parties.into_iter().flat_map(|it| [(it, ("2014", "pit")), (it, ("2024", "room"))])
    {
        let steps = json!([
            "2 wraith",
            "3 ghast, 2 shadow",
            "short-rest",
            "mage, 2 ogre",
            "long-rest",
            "2 troll",
            "short-rest"
        ]);
        let body = json!({"party": party, "steps": steps, "edition": edition, "ground": ground, "runs": 12, "seed": 1});
        let audit = question(&body).unwrap().audit(&Effort::default()).unwrap();
        assert_eq!(audit.broken(), 0, "{party}, {edition}: {audit}");
    }
}

#[test]
fn a_day_that_cannot_be_run_is_refused_with_the_cause() {
    for (steps, overrides, cause) in [
        (json!([]), json!([]), "a party and a fight"),
        (json!(["short-rest", "ogre"]), json!([]), "starts with a fight"),
        (json!(["ogre", "rest"]), json!([]), "say which rest"),
        (json!(["ogre", "ogr"]), json!([]), "in fight 2"),
        (json!(vec!["ogre"; 31]), json!([]), "30 fights"),
        (json!(["ogre"]), json!(["short rest after fight 2"]), "from 1 to 1"),
        (json!(["ogre"]), json!(["hold back 101%"]), "0% to 100%"),
        (json!(["ogre", "ogre"]), json!(["fight 2: fighter: ac +1"]), "the same all day"),
        (json!(["ogre", "ogre"]), json!(["fight 2: ground room"]), "all in the pit or all on maps"),
    ] {
        let refusal = question(&json!({"party": "party-1", "steps": steps, "overrides": overrides}))
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
