//! Improved Initiative's stat blocks.

use highlander_statblock::Section;
use serde_json::Value;

use super::loose::{Loose, modifier};
use crate::raw::{Entry, Raw};

pub(super) const KEYS: &str = "Name Source Type HP AC Speed Abilities Saves Skills Senses Challenge Traits Actions \
    BonusActions Reactions LegendaryActions MythicActions DamageVulnerabilities DamageResistances DamageImmunities";

pub(super) fn read(record: &Value) -> Raw {
    let field = |key: &str| record[key].text();
    let noted = |key: &str| format!("{} {}", record[key]["Value"].text(), record[key]["Notes"].text());
    let bonuses =
        |key: &str| record[key].listed(|it| format!("{} {}", it["Name"].text(), it["Modifier"].text()));
    let scores = ["Str", "Dex", "Con", "Int", "Wis", "Cha"].map(|key| record["Abilities"][key].whole());
    let mut raw = Raw {
        name: field("Name"),
        source: field("Source"),
        kind: field("Type"),
        armor_class: noted("AC"),
        // The tracker adds Dexterity itself.
        initiative: modifier(scores[1])
            .saturating_add(record["InitiativeModifier"].whole().unwrap_or(0))
            .to_string(),
        hit_points: noted("HP"),
        speed: field("Speed"),
        scores,
        saves: bonuses("Saves"),
        skills: bonuses("Skills"),
        vulnerabilities: record["DamageVulnerabilities"].listed(Value::text),
        resistances: record["DamageResistances"].listed(Value::text),
        immunities: format!(
            "{}; {}",
            record["DamageImmunities"].listed(Value::text),
            field("ConditionImmunities")
        ),
        senses: field("Senses"),
        challenge: field("Challenge"),
        ..Raw::default()
    };
    let roll = if record["InitiativeAdvantage"] == true {
        "advantage".to_owned()
    } else {
        field("InitiativeSpecialRoll")
    };
    if !roll.is_empty() {
        raw.entries.push(Entry::new(
            Section::Trait,
            "Initiative",
            &format!("It has {roll} on initiative rolls."),
        ));
    }
    for (key, section) in [
        ("Traits", Section::Trait),
        ("Actions", Section::Action),
        ("BonusActions", Section::BonusAction),
        ("Reactions", Section::Reaction),
        ("LegendaryActions", Section::LegendaryAction),
    ] {
        let entry = |it: &Value| {
            Entry::limited(section, &it["Name"].text(), &it["Usage"].text(), &it["Content"].text())
        };
        raw.entries.extend(record[key].items().iter().map(entry));
    }
    raw.set_aside("Mythic Actions", &record["MythicActions"].paragraphs("Name", "Content"));
    raw
}
