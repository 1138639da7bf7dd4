//! The Foundry VTT project's own characters, against the SRD.

use std::collections::BTreeSet;
use std::fs;

use highlander_statblock::{Checked, Section, Support, slug};
use serde_json::Value;

use crate::srd::{Derivation, shared};
use crate::{defence, described, features, outcome};

/// Each sample's file name, edition, JSON and character.
fn samples() -> Vec<(String, &'static str, Value, Checked)> {
    let mut all = Vec::new();
    for edition in ["2014", "2024"] {
        for file in fs::read_dir(shared(&format!("samples/characters/foundry-{edition}"))).unwrap() {
            let path = file.unwrap().path();
            let (name, text) =
                (path.file_name().unwrap().display().to_string(), fs::read_to_string(&path).unwrap());
            let checked = outcome(&text).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(checked.block().edition.unwrap().to_string(), edition, "{name}");
            all.push((name, edition, serde_json::from_str(&text).unwrap(), checked));
        }
    }
    assert_eq!(all.len(), 27);
    all
}

#[test]
#[ignore = "needs ../shared"]
fn every_sample_has_the_numbers_that_the_srd_gives_it() {
    let mut compared = 0;
    for (name, edition, actor, checked) in samples() {
        let srd = Derivation::of(&actor, edition);
        assert_eq!(defence(&checked), (srd.armor_class(), srd.hit_points()), "{name}");
        assert_eq!(
            (1..=9).map(|level| checked.block().slots(level)).collect::<Vec<_>>(),
            srd.slots(),
            "{name}"
        );
        let routine = features(&checked, "Extra Attack").first().map(|it| it.multiattack[0].to_string());
        assert_eq!(routine.map_or(1, |it| it[..1].parse().unwrap()), srd.attacks(), "{name}");

        let actions = checked
            .features()
            .iter()
            .filter(|(section, it)| *section == Section::Action && it.spell.is_none());
        let mut left: Vec<_> =
            actions.filter_map(|(_, it)| Some((it.name.as_str(), described(it)?))).collect();
        for (weapon, is_equipped, expected) in srd.weapons() {
            let is_it = |name: &str| name.trim_start_matches("Vicious ").split(" +").next() == Some(weapon);
            let Some(at) = left.iter().position(|(name, _)| is_it(name)) else {
                assert!(!is_equipped, "{name} lacks its {weapon}");
                continue;
            };
            assert_eq!(left.remove(at).1.split(',').next().unwrap(), expected, "{name}: {weapon}");
            compared += 1;
        }
        left.retain(|(name, attack)| attack.contains(" weapon ") && *name != "Unarmed Strike");
        assert_eq!(left, [], "{name} has attacks that were not compared");
    }
    assert_eq!(compared, 55);
}

/// Counts a name once in each edition, however many sheets have it. In its favour it counts only what is an
/// item of the sheet and has rules that run, in the pit or on a map: no weapon, nothing inert, and nothing that
/// is only a number. Whatever is unmodelled on either ground, even in part, counts against it.
#[test]
#[ignore = "needs ../shared"]
fn at_least_95_percent_of_their_fight_features_are_modelled() {
    let (mut modelled, mut missing) = (BTreeSet::new(), BTreeSet::new());
    for (_, edition, actor, checked) in samples() {
        let items = actor["items"].as_array().unwrap().iter().filter(|item| item["type"] != "weapon");
        let listed: Vec<_> =
            items.map(|item| slug(item["name"].as_str().unwrap().rsplit(": ").next().unwrap())).collect();
        for entry in checked.coverage().iter().chain(checked.on_a_map().coverage()) {
            let key = (edition, slug(entry.name.as_str()));
            match entry.support {
                Support::Unmodelled(_) => missing.insert(key),
                Support::Modelled if listed.contains(&key.1) => modelled.insert(key),
                _ => false,
            };
        }
    }
    let whole = modelled.difference(&missing).count();
    println!("{whole} of {} are modelled, and not {missing:?}", whole + missing.len());
    assert!(whole * 100 >= (whole + missing.len()) * 95);
}
