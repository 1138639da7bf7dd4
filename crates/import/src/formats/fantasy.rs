//! Obsidian's Fantasy Statblocks.

use highlander_statblock::Section;
use serde_json::Value;

use super::loose::Loose;
use crate::raw::{Entry, Raw};

pub(super) const KEYS: &str = "traits special_abilities actions bonus_actions reactions legendary_actions legendary_description \
    lair_actions mythic_actions spells damage_vulnerabilities damage_resistances damage_immunities";

pub(super) fn read(record: &Value) -> Result<Raw, String> {
    let field = |key: &str| record[key].text();
    if let Some(base) = ["monster", "creature", "extends"].map(field).iter().find(|base| !base.is_empty()) {
        return Err(format!(
            "it builds on `{base}` from the plugin's bestiary; write the whole stat block out"
        ));
    }
    let listed = |key: &str| match &record[key] {
        Value::Array(items) => items.iter().map(named_bonus).collect::<Vec<_>>().join(", "),
        other => other.pairs(),
    };
    let mut raw = Raw {
        name: field("name"),
        source: field("source"),
        kind: record.kind(),
        armor_class: format!("{} {}", field("ac"), field("ac_class")),
        initiative: record.any(&["initiative", "modifier"]).text(),
        hit_points: format!("{} ({})", field("hp"), field("hit_dice")),
        speed: record["speed"].pairs(),
        scores: std::array::from_fn(|index| record["stats"][index].whole()),
        saves: listed("saves"),
        skills: listed("skillsaves"),
        senses: field("senses"),
        gear: field("gear"),
        challenge: field("cr"),
        legendary: field("legendary_description"),
        ..record.defences()
    };
    if !record["spells"].items().is_empty() {
        let rows = record["spells"].items().iter().flat_map(|row| match row.as_object() {
            Some(rows) => rows
                .iter()
                .map(|(heading, spells)| format!("{heading}: {}", spells.text().replace(';', ",")))
                .collect(),
            None => vec![row.text()],
        });
        raw.entries.push(Entry::new(Section::Trait, "Spellcasting", &rows.collect::<Vec<_>>().join("\n")));
    }
    for (key, section) in [("traits", Section::Trait)].into_iter().chain(super::loose::SECTIONS) {
        let features = record[key].items().iter().map(feature);
        raw.entries.extend(features.map(|(name, text)| Entry::new(section, &name, &text)));
    }
    for (key, title) in [("lair_actions", "Lair Actions"), ("mythic_actions", "Mythic Actions")] {
        let texts =
            record[key].items().iter().map(feature).map(|(name, text)| match name.trim_end_matches('.') {
                "" => text,
                name => format!("{name}. {text}"),
            });
        raw.set_aside(title, &texts.collect::<Vec<_>>().join("\n"));
    }
    Ok(raw)
}

/// `{ dexterity: 5 }`, or `{ name: Stealth, desc: +5 }`.
fn named_bonus(item: &Value) -> String {
    if item.get("desc").is_some() {
        format!("{} {}", item["name"].text(), item["desc"].text())
    } else {
        item.pairs()
    }
}

/// `{ name: …, desc: … }`, or the older `[name, text]`, whose text a comma may have cut up.
fn feature(item: &Value) -> (String, String) {
    match item {
        Value::Array(parts) => {
            (item[0].text(), parts.iter().skip(1).map(Loose::text).collect::<Vec<_>>().join(", "))
        }
        Value::Object(_) => (item["name"].text(), item["desc"].text()),
        _ => (String::new(), item.text()),
    }
}
