//! The embedded traits and spells are sound on every ground, and the spells at every level.

use std::collections::BTreeMap;
use std::path::Path;

use highlander_bestiary::{Found, library};
use highlander_statblock::{Checked, Edition, Feature, Target};
use regex_lite::Regex;

/// A creature with a bite, and whatever `keys` add.
fn savant(keys: &str, edition: Edition) -> Checked {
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

/// A spell's range as the SRD words it, and the sizes in feet that its area might have.
type Extent = (String, Vec<u16>);

fn srd_spells(edition: Edition) -> BTreeMap<String, Extent> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/srd");
    let read = |file| std::fs::read_to_string(folder.join(file)).unwrap();
    let feet = Regex::new(r"(\d+)[- ]f(?:oo|ee)t").unwrap();
    let sizes = |text: &str| feet.captures_iter(text).map(|found| found[1].parse().unwrap()).collect();
    if edition == Edition::E2014 {
        let spells: Vec<serde_json::Value> =
            serde_json::from_str(&read("5e-bits/2014/5e-SRD-Spells.json")).unwrap();
        let extent = |spell: &serde_json::Value| {
            let name = spell["name"].as_str().unwrap();
            // The records of these give a height, a sum of parts or another of the spell's shapes.
            let is_misleading = ["Fire Storm", "Flame Strike", "Wall of Ice"].contains(&name);
            let size = spell["area_of_effect"]["size"].as_u64().filter(|_| !is_misleading);
            let sizes = size.map_or_else(|| sizes(&spell["desc"].to_string()), |size| vec![size as u16]);
            (name.to_owned(), (spell["range"].as_str().unwrap().to_owned(), sizes))
        };
        return spells.iter().map(extent).collect();
    }
    let extent = |section: &str| {
        let (range, text) = section.split_once("**Range:** ")?.1.split_once('\n')?;
        Some((section.lines().next()?.trim().to_owned(), (range.trim().to_owned(), sizes(text))))
    };
    read("5.2.1-markdown/spells.md").split("\n#### ").filter_map(extent).collect()
}

/// A spell's range, in the SRD's words.
fn range_of(spell: &Feature) -> String {
    match spell.range {
        Some(5280) => "1 mile".to_owned(),
        Some(feet) => format!("{feet} feet"),
        None if spell.reach == Some(5) || spell.attack.is_some() => "Touch".to_owned(),
        None if matches!(spell.target, Some(Target::Area(..))) => "Self".to_owned(),
        None => "no range".to_owned(),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn spells_have_the_ranges_and_areas_of_the_srd() {
    // The first's range is written here as an area. The SRD gives the others' in their text.
    const OTHER_RANGES: [&str; 4] = ["Divine Word", "Holy Aura", "Produce Flame", "Vampiric Touch"];
    // The first again, and those that the caster lays out in parts.
    const OTHER_AREAS: [&str; 4] = ["Divine Word", "Fire Storm", "Wall of Force", "Wall of Ice"];
    let mut wrong = Vec::new();
    for &edition in Edition::ALL {
        let (srd, mut compared) = (srd_spells(edition), 0);
        for (name, entry) in entries(edition).iter().filter(|(_, entry)| entry.get("spell").is_some()) {
            let owner = owner(name, entry, edition);
            let castings = owner.on_a_map().features().iter().map(|(_, feature)| feature);
            let mut castings =
                castings.filter(|it| it.name.as_str() == name && it.is_active() && it.spell.is_some());
            let Some(spell) = castings.find(|it| !it.tags.iter().any(|tag| tag.as_str() == "ongoing")) else {
                continue;
            };
            let (range, sizes) = &srd[name];
            let is_on_self = spell.target == "self".parse().ok() || name == "Shield";
            if range_of(spell) != *range && !is_on_self && !OTHER_RANGES.contains(&name.as_str()) {
                wrong.push(format!("{edition} {name}: {}, not {range}", range_of(spell)));
            }
            if let Some(Target::Area(feet, _)) = spell.target
                && !sizes.contains(&feet)
                && !OTHER_AREAS.contains(&name.as_str())
            {
                wrong.push(format!("{edition} {name}: {feet} ft, not one of {sizes:?}"));
            }
            compared += 1;
        }
        assert!(compared > 130, "{compared}");
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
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
            let unmodelled: &[&str] = if edition == Edition::E2024 { &["Shapechange"] } else { &[] };
            assert_eq!(checked.unmodelled().collect::<Vec<_>>(), unmodelled);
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
