//! What a scenario can say, and what it is told when it says something wrong.

use highlander_engine::Selector;

use super::*;

const RUNS: u64 = 4000;

/// A hero who hits half of the time for 2, against a post.
fn practice(post: Value, overrides: &[&str]) -> Simulation {
    let monsters = [duelist("Hero", 10, 0, "2 slashing"), post];
    simulate(
        json!({"sides": ["hero", "post"], "monsters": monsters, "overrides": overrides, "runs": RUNS, "seed": 1}),
    )
}

fn hit_rate(overrides: &[&str]) -> f64 {
    practice(post(1), overrides).rounds.distribution[0].share
}

#[test]
fn bonuses_move_the_chance_to_hit_by_a_twentieth_each() {
    assert_near(hit_rate(&[]), 0.5, RUNS);
    assert_near(hit_rate(&["post: ac +2"]), 0.4, RUNS);
    assert_near(hit_rate(&["Side 1: to hit +3", "post: AC-2"]), 0.75, RUNS);
    assert_near(hit_rate(&["hero: magic weapon +2, to hit +1, to hit +1"]), 0.7, RUNS);
}

#[test]
fn hit_points_and_damage_change_the_blows_that_it_takes() {
    let fewest_blows = |overrides: &[&str]| practice(post(8), overrides).rounds.distribution[0].rounds;
    assert_eq!(fewest_blows(&[]), 4);
    assert_eq!(fewest_blows(&["post: hp 50%"]), 2);
    assert_eq!(fewest_blows(&["post: hp 5"]), 3);
    assert_eq!(fewest_blows(&["post: max hp 12"]), 6);
    assert_eq!(fewest_blows(&["hero: damage +2"]), 2);
}

#[test]
fn a_magic_or_silvered_weapon_gets_past_an_immunity() {
    let mut werepost = post(1);
    werepost["immunities"] = json!(["slashing from nonmagical attacks not silvered"]);
    let wins = |overrides: &[&str]| practice(werepost.clone(), overrides).sides[0].wins;
    assert_eq!([wins(&[]), wins(&["hero: magic weapon"]), wins(&["hero: silvered weapon"])], [0, RUNS, RUNS]);
}

#[test]
fn saves_follow_their_bonus() {
    let mut gazer = duelist("Hero", 10, 0, "1 force");
    gazer["action"] = json!([{"name": "Gaze", "tags": ["magical"], "save": "con 11", "fail": ["1 force"]}]);
    let failures = |change: &str| {
        let monsters = [gazer.clone(), post(1)];
        let body = json!({"sides": ["hero", "post"], "monsters": monsters, "overrides": [change], "runs": RUNS, "seed": 1});
        simulate(body).rounds.distribution[0].share
    };
    assert_near(failures("post: saves +4"), 0.3, RUNS);
    assert_near(failures("post: with Magic Resistance"), 0.25, RUNS);
}

#[test]
fn a_feature_can_be_taken_away() {
    let healing = |overrides: &[&str]| {
        simulate(json!({"sides": ["troll", "owlbear"], "overrides": overrides, "runs": 50, "seed": 1})).sides
            [0]
        .creatures[0]
            .healing
    };
    assert!(healing(&[]) > 0.0 && healing(&["troll: without regeneration"]) == 0.0);
}

#[test]
fn an_override_that_changes_nothing_leaves_every_die_in_place() {
    let sides = |overrides: &[&str]| {
        json!(
            simulate(
                json!({"sides": ["party-9", "mage, 2 troll"], "overrides": overrides, "runs": 100, "seed": 1})
            )
            .sides
        )
    };
    assert_eq!(sides(&[]), sides(&["party: ac +0", "side 2: ac +0"]));
}

#[test]
fn the_terms_reach_the_line_up_from_keys_and_from_overrides() {
    let by_keys = json!({
        "sides": [{"creatures": "orc", "back_rank": "2 goblin", "selector": "highest-cr", "lair": true},
                  {"creatures": "ogre", "surprised": true}],
        "sunlight": true, "finish_downed": true,
    });
    let by_overrides = json!({
        "sides": ["orc, 2 goblin", "ogre"],
        "overrides": ["goblins: back rank", "side 1: selector HighestCR, lair", "ogre: surprised", "sunlight, finish downed"],
    });
    for body in [by_keys, by_overrides] {
        let matchup = scenario(body).matchup(&Catalogue::default()).unwrap();
        let lineup = matchup.lineup();
        assert!(lineup.options.sunlight && lineup.options.finish_downed);
        let sides: Vec<_> =
            lineup.sides().iter().map(|side| (side.selector, side.in_lair, side.surprised)).collect();
        assert_eq!(sides, [(Some(Selector::HighestCR), true, false), (None, false, true)]);
        assert_eq!(
            lineup.entrants().map(|(_, it)| it.back_rank).collect::<Vec<_>>(),
            [false, true, true, false]
        );
    }
}

#[test]
fn an_override_can_pick_one_of_several_namesakes() {
    let body =
        json!({"sides": ["2 goblin", "goblin"], "overrides": ["goblin 2: hp 1", "side 2 goblin: hp 2"]});
    let matchup = scenario(body).matchup(&Catalogue::default()).unwrap();
    assert_eq!(
        matchup.lineup().entrants().map(|(_, it)| it.hit_points).collect::<Vec<_>>(),
        [None, Some(1), Some(2)]
    );
}

#[test]
fn each_point_of_a_sweep_is_the_simulation_of_that_value() {
    let Answer::Sweep(sweep) =
        answer(json!({"sides": ["ogre", "{n} goblin"], "sweep": "n=2..6 by 2", "runs": 200, "seed": 4}))
    else {
        panic!("not a sweep")
    };
    assert_eq!(sweep.points.iter().map(|point| point.value.as_str()).collect::<Vec<_>>(), ["2", "4", "6"]);
    let alone = simulate(json!({"sides": ["ogre", "4 goblin"], "runs": 200, "seed": 4}));
    assert_eq!(json!(sweep.points[1].simulation), json!(alone));
}

#[test]
fn a_character_can_come_inline() {
    let brunhild = json!({"name": "Brunhild", "class": "fighter", "level": 5, "hit_points": 52});
    let odds = simulate(json!({"sides": ["brunhild", "ogre"], "monsters": [brunhild], "runs": 10}));
    assert_eq!((odds.sides[0].hit_points_left.maximum, odds.sides[0].party.is_some()), (52.0, true));
}

#[test]
fn a_bad_scenario_is_told_the_cause_and_the_way_out() {
    let cases = [
        (json!({"sides": ["troll"]}), "two sides or more"),
        (json!({"sides": ["trol", "ogre"]}), "did you mean `troll`"),
        (json!({"sides": ["examples/plain-troll.toml", "ogre"]}), "never a path"),
        (json!({"sides": ["150 rat", "51 bat"]}), "200 creatures at most"),
        (json!({"sides": ["{n} rat", "bat"]}), "no sweep fills"),
        (json!({"bestiary": ["examples"]}), "only a scenario file"),
        (json!({"compare": {"sides": ["rat", "bat"], "bestiary": ["examples"]}}), "only a scenario file"),
        (json!({"format": 2}), "this release reads format 1"),
        (json!({"runs": 0}), "`runs` must be from 1"),
        (json!({"index": 3}), "`index` picks one fight"),
        (json!({"monsters": [{"name": "X"}]}), "monsters[0]: missing field `size`"),
        (json!({"monsters": ["hello"]}), "monsters[0]"),
        (json!({"overrides": ["ac +2"]}), "say whom it is for"),
        (json!({"overrides": ["trol: ac +2"]}), "did you mean `troll`"),
        (json!({"overrides": ["side 3: lair"]}), "from 1 to 2"),
        (json!({"overrides": ["troll: ac 18"]}), "with its sign"),
        (json!({"overrides": ["troll: hp 900"]}), "120 hit points at most"),
        (json!({"overrides": ["troll: faster"]}), "`faster` is not a change"),
        (json!({"overrides": ["troll: without Regen"]}), "did you mean `Regeneration`"),
        (json!({"overrides": ["troll: sunlight"]}), "the whole fight"),
        (json!({"overrides": ["ogre 1: surprised"]}), "write `side 2: surprised`"),
        (json!({"sweep": "n=1..3"}), "vary nothing"),
        (json!({"sides": ["{n} rat", "bat"], "sweep": "n=1..999"}), "100 values at most"),
        (json!({"sides": ["party-{n}", "bat"], "sweep": "n=20..21"}), "with n = 21"),
        (json!({"sweep": "n=1..3", "what_if": ["sunlight"]}), "one of `sweep`, `what_if` and `compare`"),
    ];
    for (mut body, expected) in cases {
        body.as_object_mut().unwrap().entry("sides").or_insert(json!(["troll", "2 ogre"]));
        let error = question(&scenario(body)).unwrap_err().to_string();
        assert!(error.contains(expected), "`{error}` lacks `{expected}`");
    }
}
