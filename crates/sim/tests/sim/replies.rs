//! The JSON that is written directly for a reply is the documented one, byte for byte.

use std::collections::BTreeSet;

use highlander_sim::Fight;
use highlander_sim::combat::{Cast, Combat, Ground, Pit, Roster};
use highlander_sim::faults::Fault;
use highlander_sim::fight::{Draft, Happening};
use highlander_statblock::Edition;
use utoipa::PartialSchema;

use super::*;

/// Gives the kinds of event that were compared.
#[track_caller]
fn compare(draft: Draft) -> BTreeSet<String> {
    let (direct, fight) = (String::from_utf8(draft.json()).unwrap(), draft.worded());
    assert_eq!(direct, serde_json::to_string(&fight).unwrap());
    fight.events().map(|event| json!(event.what)["kind"].as_str().unwrap().to_owned()).collect()
}

fn compare_runs(body: Value, runs: u64) -> BTreeSet<String> {
    let matchup = scenario(body).matchup(&Catalogue::default()).unwrap();
    (0..runs).flat_map(|index| compare(Draft(Fight::run(&matchup.lineup(), 1, index)))).collect()
}

fn compare_on_maps() -> BTreeSet<String> {
    let roster = Roster::new(Catalogue::default()).unwrap();
    let (mut pit, mut compared) = (Pit::new(&roster), BTreeSet::new());
    for (seed, name) in (0..300).zip(Ground::names().skip(1).cycle()) {
        let mut combat = Combat::new(Edition::E2014, seed, Cast::ANY);
        combat.ground = Ground::new(name, None).unwrap();
        compared.extend(compare(pit.draft(&combat, (), true).0));
    }
    let matchup = scenario(json!({"sides": ["party-9", "2 drow, 2 darkmantle, 4 harpy, mage"]}));
    let matchup = matchup.matchup(roster.catalogue()).unwrap();
    let (given, mut lineup) = (matchup.lineup(), highlander_engine::Lineup::default());
    for (place, mut side) in given.sides().iter().copied().enumerate() {
        side.flees_at = Some(30);
        lineup.add_side(side, given.entrants().filter(|it| it.0 == place).map(|it| *it.1)).unwrap();
    }
    lineup.put_on(Ground::new("open", None).unwrap().map().unwrap(), None).unwrap();
    compared.extend((0..20).flat_map(|index| compare(Draft(Fight::run(&lineup, 1, index)))));
    compared
}

#[test]
fn every_kind_of_event_is_written_as_serde_writes_it() {
    let mut compared = BTreeSet::new();
    for &edition in Edition::ALL {
        let roster = Roster::new(Catalogue::new(edition)).unwrap();
        let mut pit = Pit::new(&roster);
        for seed in 0..300 {
            let mut combat = Combat::new(edition, seed, Cast::ANY);
            combat.fault = Fault::ALL.get(seed as usize % 30).copied();
            compared.extend(compare(pit.draft(&combat, (), true).0));
        }
    }
    let rarer = [
        ["party-3", "3 shadow, 2 ogre"],
        ["party-13", "lich"],
        ["2 mage", "archmage, rakshasa"],
        ["2 ochre jelly, 2 zombie", "3 orc"],
    ];
    for sides in rarer {
        compared.extend(compare_runs(json!({"sides": sides}), 20));
    }
    compared.extend(compare_on_maps());
    let matchup = scenario(json!({"sides": ["party-5", "2 troll"]})).matchup(&Catalogue::default()).unwrap();
    let mut lineup = matchup.lineup();
    lineup.follow_with(highlander_engine::Respite { short_rests: 1, long_rests: 0 });
    compared.extend((0..5).flat_map(|index| compare(Draft(Fight::run(&lineup, 1, index)))));
    let schema = json!(Happening::schema());
    let kinds = schema["oneOf"].as_array().unwrap().iter().map(|it| &it["properties"]["kind"]["enum"][0]);
    assert_eq!(compared, kinds.map(|kind| kind.as_str().unwrap().to_owned()).collect());
}

#[test]
fn names_from_a_file_are_escaped_and_its_shortfalls_are_listed() {
    let mut odd = duelist("Sir \"Back\\slash\" the Bold, of Très-Haut", 2000, 5, "1d8-1 slashing");
    odd["action"][0]["name"] = json!("\"Ow\"");
    odd["warnings"] = json!(["a\ttab"]);
    odd["trait"] = json!([{"name": "Mystery", "unmodelled": "all of it"}]);
    let slug = highlander_statblock::slug(odd["name"].as_str().unwrap());
    let compared = compare_runs(json!({"sides": [slug, "2 goblin"], "monsters": [odd]}), 3);
    assert!(compared.contains("attack"));
}
