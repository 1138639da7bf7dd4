//! The JSON of 5e-bits (5e-database, dnd5eapi).

use highlander_statblock::{Edition, Section};
use serde_json::Value;

use super::json::{ABILITIES, Loose};
use crate::raw::{Entry, Raw, append};

/// A shapechanger has a record for each form; all but the one that it fights in give `None`.
pub(super) fn read(record: &Value) -> Option<Raw> {
    let field = |key: &str| record[key].text();
    let mut name = field("name");
    if !record["forms"].items().is_empty()
        && let Some((monster, form)) = name.clone().split_once(", ")
    {
        (form == "Hybrid Form" || form.starts_with(monster)).then_some(())?;
        name = monster.to_owned();
    }
    let mut raw = Raw {
        name,
        edition: Some(Edition::E2014),
        kind: format!("{} {} ({}), {}", field("size"), field("type"), field("subtype"), field("alignment")),
        armor_class: armor_class(&record["armor_class"]),
        hit_points: format!("{} ({})", field("hit_points"), field("hit_points_roll")),
        speed: record["speed"].pairs(),
        scores: ABILITIES.map(|ability| record[ability].whole()),
        vulnerabilities: field("damage_vulnerabilities"),
        resistances: field("damage_resistances"),
        immunities: format!("{}; {}", field("damage_immunities"), field("condition_immunities")),
        senses: record["senses"].pairs(),
        challenge: field("challenge_rating"),
        ..Raw::default()
    };
    for proficiency in record["proficiencies"].items() {
        let name = proficiency["proficiency"].text();
        let (kind, name) = name.split_once(": ").unwrap_or(("Skill", &name));
        let list = if kind == "Skill" { &mut raw.skills } else { &mut raw.saves };
        append(list, ", ", &format!("{name} {}", proficiency["value"].text()));
    }
    let sections = [
        ("special_abilities", Section::Trait),
        ("actions", Section::Action),
        ("bonus_actions", Section::BonusAction),
        ("reactions", Section::Reaction),
        ("legendary_actions", Section::LegendaryAction),
    ];
    for (key, section) in sections {
        for feature in record[key].items() {
            let heading = format!("{} {}", feature["name"].text(), usage(&feature["usage"]));
            raw.entries.push(Entry::new(section, &heading, &feature["desc"].text()));
        }
    }
    Some(raw)
}

/// The best that needs no spell or condition.
fn armor_class(field: &Value) -> String {
    let standing =
        field.items().iter().filter(|class| !["spell", "condition"].contains(&class["type"].text().as_str()));
    match standing.max_by_key(|class| class["value"].whole()).or(field.items().first()) {
        Some(class) => {
            format!("{} ({} {})", class["value"].text(), class["armor"].text(), class["desc"].text())
        }
        None => field.text(),
    }
}

fn usage(field: &Value) -> String {
    match field["type"].text().as_str() {
        "" => String::new(),
        "per day" => format!("({}/Day)", field["times"].text()),
        "recharge on roll" => format!("(Recharge {}-6)", field["min_value"].text()),
        "recharge after rest" => "(1/Rest)".to_owned(),
        other => format!("({other})"),
    }
}
