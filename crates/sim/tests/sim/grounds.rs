//! Scenarios on maps, and morale.

use std::collections::BTreeSet;

use highlander_bestiary::Catalogue;
use highlander_sim::{Answer, Scenario};
use serde_json::{Value, json};

use crate::{answer, duelist, post, question, scenario, simulate, with};

/// A passage one square wide, whose sides start 25 feet apart.
const LANE: &str = "format = 1\nname = 'lane'\nnotes = ['the torches are left out']\nmap = '1....2'";

#[track_caller]
fn refusal(body: Value) -> String {
    question(&scenario(body)).unwrap_err().to_string()
}

fn with_speed(mut creature: Value, feet: u32) -> Value {
    creature["speed"] = json!({"walk": feet});
    creature
}

/// Its one attack cannot miss, and does 10 damage.
fn slinger() -> Value {
    let mut slinger = with_speed(duelist("Slinger", 1000, 0, "1 piercing"), 0);
    slinger["action"] = json!([{"name": "Dart", "range": 30, "target": "enemy", "do": ["10 force"]}]);
    slinger
}

#[test]
fn a_result_names_its_ground_and_the_distance_at_which_it_starts() {
    let venue = |more: Value| {
        let venue = simulate(with(json!({"sides": ["ogre", "orc"], "runs": 5}), more)).venue;
        (venue.ground, venue.distance)
    };
    assert_eq!(venue(json!({})), ("pit".to_owned(), None));
    assert_eq!(venue(json!({"ground": "OPEN"})), ("open".to_owned(), Some(60)));
    assert_eq!(venue(json!({"ground": "forest", "distance": 35})), ("forest".to_owned(), Some(35)));

    let lane = json!({"sides": ["orc", "orc"], "runs": 5, "ground": LANE});
    assert_eq!(simulate(lane.clone()).venue.distance, Some(25));
    assert!(answer(lane).text("").to_string().contains("Notes on the map\n  the torches are left out\n"));
    let moved = json!({"sides": ["orc", "orc"], "runs": 5, "ground": LANE, "starts": ["1,0", "3,0"]});
    assert_eq!(simulate(moved).venue.distance, Some(10));
}

#[test]
fn what_cannot_be_fought_is_refused_with_the_cause() {
    for (more, cause) in [
        (json!({"distance": 30}), "the pit has no distances"),
        (json!({"starts": ["1,1"]}), "the pit has no starting places"),
        (json!({"ground": "forrest"}), "did you mean `forest`?"),
        (json!({"ground": "examples/bridge.map.toml"}), "never a path"),
        (json!({"overrides": ["ground examples/bridge.map.toml"]}), "never a path"),
        (json!({"overrides": [format!("ground {LANE}")]}), "put the text of a map in `ground`"),
        (json!({"ground": "format = 1\nmap = \"\"\"\n1.2\n.?.\n\"\"\""}), "ground:4: "),
        (json!({"ground": "open", "distance": 605}), "from 5 to 600, not 605"),
        (json!({"ground": "open", "distance": 12}), "a multiple of 5"),
        (json!({"ground": LANE, "distance": 30}), "cannot start that far apart on `lane`"),
        (json!({"ground": LANE, "starts": ["0,0", "9,0"]}), "9,0 is off the map"),
        (json!({"ground": LANE, "sides": ["orc", "hill giant"]}), "Hill Giant does not fit on `lane`"),
        (json!({"overrides": ["orc: flees at 50%"]}), "needs a ground"),
        (json!({"ground": "open", "overrides": ["orc: flees at 5"]}), "as in `flees at 50%`"),
        (json!({"ground": "open", "overrides": ["orc: distance 5"]}), "holds for the whole fight"),
    ] {
        let refusal = refusal(with(json!({"sides": ["orc", "goblin"]}), more));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_sweep_over_distance_costs_a_walker_a_round_for_each_dash() {
    // It dashes 60 feet a round, and needs 30 or less to go in the round in which it strikes.
    let mut walker = with_speed(duelist("Walker", 10, 0, "1 piercing"), 30);
    walker["action"] = json!([{"name": "Touch", "reach": 5, "target": "enemy", "do": ["10 force"]}]);
    let Answer::Sweep(sweep) = answer(json!({
        "sides": ["walker", "post"], "monsters": [walker, with_speed(post(1), 0)], "ground": "open",
        "sweep": "distance=35..155 by 60", "runs": 5,
    })) else {
        panic!("not a sweep")
    };
    let points = sweep.points.iter().map(|it| (it.simulation.venue.distance, it.simulation.rounds.mean));
    assert_eq!(Vec::from_iter(points), [(Some(35), 1.0), (Some(95), 2.0), (Some(155), 3.0)]);
}

#[test]
fn a_what_if_changes_the_ground_or_the_distance() {
    let venues = |ground: &str, distance: Option<u32>, change: &str| {
        let body = json!({
            "sides": ["ogre", "orc"], "runs": 5, "ground": ground, "distance": distance, "what_if": [change],
        });
        let Answer::Comparison(it) = answer(body) else { panic!("not a comparison") };
        format!("{}; {}", it.base.venue, it.other.venue)
    };
    assert_eq!(venues("pit", None, "ground open, distance 90"), "in the pit; on open ground, 90 feet apart");
    assert_eq!(venues("open", Some(20), "ground pit"), "on open ground, 20 feet apart; in the pit");
    assert!(venues("open", Some(20), "ground room").ends_with("on the map `room`, 20 feet apart"));

    let both = answer(json!({"sides": ["ogre", "giant owl"], "runs": 5, "what_if": ["ground open"]}));
    assert!(both.text("").to_string().contains("  In the pit: A flyer never leaves reach"));
}

#[test]
fn morale_is_a_creatures_own_or_its_sides() {
    let morale = |text: &str| {
        let sides = json!(["party-1", {"name": "Raiders", "creatures": "2 goblin"}]);
        let body = json!({"sides": sides, "ground": "open", "overrides": [text]});
        let matchup = scenario(body).matchup(&Catalogue::default()).unwrap();
        let lineup = matchup.lineup();
        let sides = Vec::from_iter(lineup.sides().iter().map(|side| side.flees_at.unwrap_or(0)));
        (sides, Vec::from_iter(lineup.entrants().skip(4).map(|(_, it)| it.flees_at.unwrap_or(0))))
    };
    assert_eq!(morale("goblin: flees at 50%"), (vec![0, 0], vec![50, 50]));
    assert_eq!(morale("goblin 2: flees at 25%"), (vec![0, 0], vec![0, 25]));
    assert_eq!(morale("side 2: each flees at 10%"), (vec![0, 0], vec![10, 10]));
    assert_eq!(morale("side 2: flees at 50%"), (vec![0, 50], vec![0, 0]));
    assert_eq!(morale("raiders: flees at 50%"), (vec![0, 50], vec![0, 0]));
    assert_eq!(morale("party: flees at 40%"), (vec![40, 0], vec![0, 0]));
}

#[test]
fn an_escape_is_neither_a_death_nor_a_win() {
    let mut hero = with_speed(duelist("Hero", 100, 0, "1 piercing"), 30);
    hero["level"] = json!(1);
    let body = json!({
        "sides": ["hero", "slinger"], "monsters": [hero, slinger()], "ground": "open", "distance": 30,
        "overrides": ["hero: hp 50, flees at 50%"], "runs": 20,
    });
    let odds = simulate(body.clone());
    let (hero, risk) = (&odds.sides[0].creatures[0], odds.sides[0].party.unwrap());
    assert_eq!([odds.sides[0].wins, odds.sides[1].wins, odds.draws], [0, 20, 0]);
    assert_eq!([hero.escapes, hero.survives, hero.dies, hero.lost].map(|it| it.count), [20, 20, 0, 0]);
    assert_eq!([risk.someone_escapes, risk.driven_off].map(|it| it.count), [20, 20]);
    assert_eq!([risk.someone_drops, risk.all_fall, risk.any_loss].map(|it| it.count), [0, 0, 0]);
    assert_eq!(odds.sides[1].hit_points_left.when_winning, Some(1000.0));
    assert!(answer(body).text("").to_string().contains("Our verdict: moderate. It is driven off in 100.0%"));
}

#[test]
fn a_chase_that_cannot_end_is_a_draw_that_says_so() {
    // The goblin outruns what it cannot hurt.
    let mut golem = with_speed(duelist("Golem", 100, 5, "10 bludgeoning"), 20);
    golem["trait"] = json!([{"name": "Proof", "passive": ["immune to all damage"]}]);
    let body =
        json!({"sides": ["goblin", "golem"], "monsters": [golem], "ground": "open", "runs": 10, "seed": 1});
    let odds = json!(simulate(body));
    assert_eq!([&odds["draws"], &odds["draw_reasons"][0]["reason"]], [&json!(10), &json!("chase")]);
}

#[test]
fn the_pit_names_what_it_idles_and_a_map_drops_the_pits_assumptions() {
    let on = |ground| json!({"sides": ["2 goblin", "giant owl"], "runs": 5, "ground": ground});
    assert_eq!(simulate(on("pit")).venue.idle_in_the_pit, ["Goblin: Nimble Escape", "Giant Owl: Flyby"]);
    let [pit, open] = ["pit", "open"].map(|ground| answer(on(ground)).text("").to_string());
    assert!(pit.contains(
        "These work only on a map: Nimble Escape (Goblin); Flyby (Giant Owl). Try `--ground open`."
    ));
    assert!(
        pit.contains("A flyer never leaves reach") && !open.contains("flyer") && !open.contains("The pit")
    );
}

#[test]
fn unmodelled_names_and_rulings_are_those_of_the_ground() {
    let mut imp = duelist("Trickster", 10, 0, "1 piercing");
    imp["trait"] =
        json!([{"name": "Tunnels", "inert": "The pit has none.", "on_a_map": {"unmodelled": "It digs."}}]);
    imp["action"][0]["on_a_map"] = json!({"ruling": "It lunges."});
    let on = |ground| {
        simulate(
            json!({"sides": ["trickster", "post"], "monsters": [imp, post(3)], "runs": 5, "ground": ground}),
        )
    };
    assert!(on("pit").unmodelled.is_empty() && on("pit").rulings.is_empty());
    assert_eq!(on("open").unmodelled, ["Trickster: Tunnels"]);
    assert_eq!(on("open").rulings, ["Sword: It lunges."]);
}

#[test]
fn each_blow_on_a_map_is_put_down_to_its_own_action() {
    // A javelin is two moves on a map, and one in the pit.
    let odds = simulate(json!({"sides": ["ogre", "bugbear"], "ground": "open", "runs": 50, "seed": 1}));
    for (side, weapon) in ["Greatclub", "Morningstar"].into_iter().enumerate() {
        let [own, other] = [side, 1 - side].map(|it| &odds.sides[it].creatures[0]);
        assert!((own.damage_dealt - other.damage_taken).abs() < 1e-9);
        let used: BTreeSet<_> = own.actions.iter().filter(|it| it.damage > 0.0).map(|it| &*it.name).collect();
        assert_eq!(used, [weapon, "Javelin"].into());
    }
}

#[test]
fn a_scenario_files_map_is_relative_to_it() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/toll-bridge.toml");
    let matchup = Scenario::read(path.as_ref(), None).unwrap().matchup(&Catalogue::default()).unwrap();
    assert_eq!(matchup.lineup().map().unwrap().name(), "toll bridge");
}
