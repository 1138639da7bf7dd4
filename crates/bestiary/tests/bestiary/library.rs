//! The embedded traits and spells are sound on every ground, and the spells at every level.

use highlander_bestiary::{Found, library};
use highlander_statblock::{Checked, Edition};

/// A creature with a bite, and whatever `keys` add.
pub(crate) fn savant(keys: &str, edition: Edition) -> Checked {
    let text = format!(
        "name = 'Savant'\nsize = 'medium'\ntype = 'humanoid'\narmor_class = 10\nhit_points = 9\n\
         [[action]]\nname = 'Bite'\nattack = 'melee weapon +1'\nhit = ['1 piercing']\n{keys}"
    );
    let checked = Found::from_toml(&text, "savant").unwrap().check(edition);
    checked.unwrap_or_else(|error| panic!("{edition}, {keys}: {error}"))
}

/// The name and the table of each entry that an edition can call on.
fn entries(edition: Edition) -> Vec<(String, toml::Value)> {
    let folders = ["library".to_owned(), format!("{edition}/library")];
    let files = folders.iter().flat_map(|folder| highlander_data::files_in(folder));
    files.flat_map(|file| file.text.parse::<toml::Table>().unwrap()).collect()
}

/// A creature that has this entry, with a value for each placeholder that needs one.
fn owner(name: &str, entry: &toml::Value, edition: Edition) -> Checked {
    if entry.get("spell").is_some() {
        return savant(&format!("[[spellcasting]]\nat_will = [{name:?}]"), edition);
    }
    let values = [
        ("acid", "'1d6'"),
        ("attack", "'Bite'"),
        ("bite", "'1 piercing'"),
        ("bonus", "1"),
        ("damage", if name == "Regurgitation" { "9" } else { "'1 fire'" }),
        ("dc", "10"),
        ("dice", "'1d6'"),
        ("follow_up", "'Bite'"),
        ("hit_points", "9"),
        ("n", "3"),
    ];
    let text = entry.to_string();
    let wanted = values.iter().filter(|(key, _)| text.contains(&format!("{{{key}}}")));
    let with: Vec<_> = wanted.map(|(key, value)| format!("{key} = {value}")).collect();
    savant(&format!("[[trait]]\nlike = {name:?}\nwith = {{ {} }}", with.join(", ")), edition)
}

#[test]
fn every_entry_is_sound_on_a_map_and_few_are_unmodelled_there() {
    for &edition in Edition::ALL {
        let mut unmodelled = Vec::new();
        for (name, entry) in entries(edition) {
            let owner = owner(&name, &entry, edition);
            if owner.on_a_map().unmodelled().count() > owner.unmodelled().count() {
                unmodelled.push(name);
            }
        }
        unmodelled.sort();
        unmodelled.dedup();
        assert_eq!(unmodelled, ["Control Water", "Passwall", "Tree Stride", "Water Susceptibility"]);
    }
}

#[test]
fn what_is_inert_on_every_ground_does_not_blame_the_pit() {
    for (name, entry) in Edition::ALL.iter().flat_map(|edition| entries(*edition)) {
        let reason = entry.get("inert").and_then(toml::Value::as_str).unwrap_or_default();
        assert!(entry.get("on_a_map").is_some() || !reason.contains(" pit"), "{name}: {reason}");
    }
}

#[test]
fn every_spell_can_be_prepared_or_innate() {
    for &edition in Edition::ALL {
        let library = library(edition).unwrap();
        let spells: Vec<_> =
            library.names().into_iter().filter(|name| library.spell_level(name).is_some()).collect();
        assert!(spells.len() > 200);
        for list in ["prepared", "at_will"] {
            let text = format!(
                "name = 'Savant'\nsize = 'medium'\ntype = 'humanoid'\narmor_class = 10\nhit_points = 9\n\
                 [[spellcasting]]\nslots = [1, 1, 1, 1, 1, 1, 1, 1, 1]\n{list} = {spells:?}"
            );
            let checked = Found::from_toml(&text, "savant").unwrap().check(edition).unwrap();
            assert_eq!(checked.unmodelled().collect::<Vec<_>>(), [""; 0]);
        }
    }
}

#[test]
fn no_two_files_of_a_library_give_the_same_entry() {
    for folder in ["library", "2014/library", "2024/library"] {
        let mut seen = std::collections::HashSet::new();
        for file in highlander_data::files_in(folder) {
            for (name, entry) in file.text.parse::<toml::Table>().unwrap() {
                let key = (highlander_statblock::slug(&name), entry.get("spell").is_some());
                assert!(seen.insert(key), "{name} in {folder}/{}", file.name);
            }
        }
    }
}

#[test]
fn a_name_that_nothing_reads_or_makes_gets_a_warning() {
    let warnings = |keys: &str| {
        let text = format!(
            "name = 'X'\nsize = 'tiny'\ntype = 'ooze'\narmor_class = 9\nhit_points = 9\n\
             [[action]]\nname = 'Jab'\ndo = ['1 fire']\n{keys}"
        );
        let mut findings = highlander_bestiary::Findings::new(Edition::E2014);
        findings.read_from(text.as_bytes(), "x");
        findings.monsters()[0].1.warnings.join("\n")
    };
    assert!(warnings("tags = ['silverd']").contains("tag `silverd`; did you mean `silvered`"));
    assert!(warnings("if = ['self is under Nonesuch']").contains("`Nonesuch`"));
    assert_eq!(warnings("tags = ['silvered', 'metal']\nunless = ['self is under Bless or under Jab']"), "");
}
