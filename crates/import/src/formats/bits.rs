//! The JSON of 5e-bits (5e-database, dnd5eapi).

use serde_json::Value;

use super::loose::{ABILITIES, Loose, SECTIONS};
use crate::raw::{Claims, Entry, Raw, append};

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
        kind: record.kind(),
        armor_class: armor_class(&record["armor_class"]),
        hit_points: format!("{} ({})", field("hit_points"), field("hit_points_roll")),
        speed: record["speed"].pairs(),
        scores: ABILITIES.map(|ability| record[ability].whole()),
        senses: record["senses"].pairs(),
        challenge: field("challenge_rating"),
        ..record.defences()
    };
    for proficiency in record["proficiencies"].items() {
        let name = proficiency["proficiency"].text();
        let (kind, name) = name.split_once(": ").unwrap_or(("Skill", &name));
        let list = if kind == "Skill" { &mut raw.skills } else { &mut raw.saves };
        append(list, ", ", &format!("{name} {}", proficiency["value"].text()));
    }
    for (key, section) in SECTIONS {
        for feature in record[key].items() {
            // The limit of a lone spell is kept with the spell, and not in the text.
            let limit = match feature["spellcasting"]["spells"].items() {
                [only]
                    if feature["usage"].is_null()
                        && only["usage"]["type"] == "per day"
                        && !feature["desc"].text().contains(':') =>
                {
                    &only["usage"]
                }
                _ => &feature["usage"],
            };
            let entry =
                Entry::limited(section, &feature["name"].text(), &usage(limit), &feature["desc"].text());
            raw.entries.push(Entry { claims: claims(feature), ..entry });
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
        "per day" => format!("{}/Day", field["times"].text()),
        "recharge on roll" => format!("Recharge {}", field["min_value"].text()),
        "recharge after rest" => "1/Rest".to_owned(),
        other => other.to_owned(),
    }
}

fn claims(feature: &Value) -> Claims {
    Claims {
        attack_bonus: feature["attack_bonus"].whole(),
        dice: feature["damage"].items().iter().map(|part| part["damage_dice"].text()).collect(),
        dc: feature["dc"]["dc_value"].whole(),
        half_on_success: feature["dc"]["success_type"].as_str().map(|success| success == "half"),
    }
}
