//! The library's spells against the SRDs' lists.

use highlander_bestiary::library;
use highlander_statblock::{Edition, Feature, Section, Support, Target, Trigger};
use regex_lite::Regex;

use crate::library::savant;

/// The head of a spell in the SRD.
struct Printed {
    name: String,
    level: u8,
    is_evocation: bool,
    /// In lower case.
    casting_time: String,
    concentration: bool,
    range: String,
    /// The sizes in feet that its area might have.
    sizes: Vec<u16>,
}

fn printed(edition: Edition) -> Vec<Printed> {
    let read = |file| std::fs::read_to_string(crate::srd(file)).unwrap();
    let feet = Regex::new(r"(\d+)[- ]f(?:oo|ee)t").unwrap();
    let sizes = |text: &str| feet.captures_iter(text).map(|found| found[1].parse().unwrap()).collect();
    if edition == Edition::E2014 {
        let spells: Vec<serde_json::Value> =
            serde_json::from_str(&read("5e-bits/2014/5e-SRD-Spells.json")).unwrap();
        let head = |spell: &serde_json::Value| {
            let text = |key: &str| spell[key].as_str().unwrap().to_owned();
            // The records of these give a height, a sum of parts or another of the spell's shapes.
            let is_misleading = ["Fire Storm", "Flame Strike", "Wall of Ice"].contains(&&*text("name"));
            let size = spell["area_of_effect"]["size"].as_u64().filter(|_| !is_misleading);
            Printed {
                name: text("name"),
                level: spell["level"].as_u64().unwrap() as u8,
                is_evocation: spell["school"]["index"] == "evocation",
                casting_time: text("casting_time").replace("1 ", ""),
                concentration: spell["concentration"] == true,
                range: text("range"),
                sizes: size.map_or_else(|| sizes(&spell["desc"].to_string()), |size| vec![size as u16]),
            }
        };
        return spells.iter().map(head).collect();
    }
    let head = |section: &str| {
        let field = |key: &str| Some(section.split_once(&format!("**{key}:** "))?.1.lines().next()?.trim());
        let kind = section.lines().nth(2)?;
        Some(Printed {
            name: section.lines().next()?.trim().to_owned(),
            level: kind.strip_prefix("_Level ").map_or(0, |rest| rest[..1].parse().unwrap()),
            is_evocation: kind.contains("Evocation"),
            casting_time: field("Casting Time")?.to_lowercase(),
            concentration: field("Duration")?.starts_with("Concentration"),
            range: field("Range")?.to_owned(),
            sizes: sizes(section.split_once("**Duration")?.1),
        })
    };
    read("5.2.1-markdown/spells.md").split("\n#### ").filter_map(head).collect()
}

/// A spell's range, in the SRD's words.
fn range_of(spell: &Feature) -> String {
    match spell.range {
        Some(5280) => "1 mile".to_owned(),
        Some(feet) => format!("{feet} feet"),
        None if spell.reach == Some(5) || spell.attack.is_some() => "Touch".to_owned(),
        None => "Self".to_owned(),
    }
}

/// Where an entry rightly differs from the head of its spell.
const EXCUSES: &[(&str, &[&str])] = &[
    // The range is written as an area, or is the one that the spell's text gives.
    ("range", &["Aura of Life", "Divine Word", "Eyebite", "Holy Aura", "Produce Flame", "Vampiric Touch"]),
    // It is the range of the weapon, or of the spell that is copied.
    ("range", &["True Strike", "Wish"]),
    // The caster works on itself.
    ("range", &["Dimension Door", "Shillelagh", "Teleport"]),
    // The caster lays these out in parts, or the range is the area.
    ("area", &["Divine Word", "Fire Storm", "Wall of Force", "Wall of Ice", "Wall of Stone"]),
    // The records have these as conjurations, and the text of SRD 5.1 as evocations.
    ("school", &["Mass Cure Wounds", "Mass Heal"]),
    // The flame is in hand already, and the action hurls it.
    ("casting time", &["Produce Flame"]),
];

/// What is wrong with the entry of `spell`, as its kind and the details.
fn faults(spell: &Printed, edition: Edition) -> Vec<(&'static str, String)> {
    let level = library(edition).unwrap().spell_level(&spell.name);
    if level != Some(spell.level) {
        return vec![("level", format!("{level:?}, not {}", spell.level))];
    }
    let owner = savant(&format!("[[spellcasting]]\nat_will = [{:?}]", spell.name), edition);
    let is_the_casting = |it: &Feature| it.spell.is_some() && !is_tagged(it, "ongoing");
    let (section, entry) = owner.on_a_map().features().iter().find(|(_, it)| is_the_casting(it)).unwrap();

    let time = spell.casting_time.as_str();
    let due = [("action", Section::Action), ("bonus", Section::BonusAction), ("reaction", Section::Reaction)];
    let due = due.into_iter().find(|(words, _)| time.starts_with(words)).map(|(_, section)| section);
    let mut checks = Vec::new();
    if let Some(reason) = &entry.inert {
        checks.push(("casting time", due.is_none() || !reason.contains("a minute or more"), reason.clone()));
    } else if entry.is_active() {
        checks.push(("concentration", entry.concentration == spell.concentration, String::new()));
        checks.push(("school", is_tagged(entry, "evocation") == spell.is_evocation, String::new()));
    }
    // What is up before the fight has no casting time or range in it.
    if entry.is_active() && entry.when != Some(Trigger::FightStart) {
        checks.push(("casting time", due == Some(*section), format!("{section}, not {time}")));
        let range = if spell.range == "Sight" { "1 mile" } else { &spell.range };
        checks.push(("range", range_of(entry) == range, format!("{}, not {range}", range_of(entry))));
        if let Some(Target::Area(feet, _)) = entry.target {
            checks.push(("area", spell.sizes.contains(&feet), format!("{feet}, not in {:?}", spell.sizes)));
        }
    }
    checks.into_iter().filter(|(_, holds, _)| !holds).map(|(kind, _, details)| (kind, details)).collect()
}

fn is_tagged(feature: &Feature, tag: &str) -> bool {
    feature.tags.iter().any(|it| it.as_str() == tag)
}

#[test]
#[ignore = "needs ../shared"]
fn every_spell_of_the_srd_is_in_the_library_with_its_head() {
    let mut wrong = Vec::new();
    for (edition, count) in [(Edition::E2014, 319), (Edition::E2024, 339)] {
        let spells = printed(edition);
        assert_eq!(spells.len(), count);
        for spell in &spells {
            for (kind, details) in faults(spell, edition) {
                if !EXCUSES.iter().any(|(excused, names)| *excused == kind && names.contains(&&*spell.name)) {
                    wrong.push(format!("{edition} {}: {kind}: {details}", spell.name));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_docs_count_the_spells_by_state() {
    let page = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/rules/spells.md");
    let page = std::fs::read_to_string(page).unwrap();
    let rows = [Edition::E2014, Edition::E2024].map(|edition| {
        let mut counts = [0; 4];
        for spell in printed(edition) {
            let owner = savant(&format!("[[spellcasting]]\nat_will = [{:?}]", spell.name), edition);
            let states = [&owner, owner.on_a_map()].map(|ground| {
                &ground
                    .coverage()
                    .iter()
                    .find(|it| it.name.as_str().eq_ignore_ascii_case(&spell.name))
                    .unwrap()
                    .support
            });
            counts[match states {
                [Support::Modelled, Support::Modelled] => 0,
                [Support::Inert(_), Support::Modelled] => 1,
                [Support::Inert(_), Support::Inert(_)] => 2,
                _ => 3,
            }] += 1;
        }
        let [everywhere, on_a_map, inert, unmodelled] = counts;
        format!(
            "| {edition} | {} | {everywhere} | {on_a_map} | {inert} | {unmodelled} |",
            counts.iter().sum::<u32>()
        )
    });
    assert!(rows.iter().all(|row| page.contains(row)), "{}", rows.join("\n"));
}
