//! JSON in the style of 5etools.

use highlander_statblock::{Ability, ChallengeRating, Section};
use serde_json::Value;

use super::loose::{Loose, size};
use super::tags::untagged;
use crate::raw::{Entry, Raw};

pub(super) const KEYS: &str = "trait action bonus reaction legendary legendaryHeader mythic mythicHeader spellcasting \
    variant _versions vulnerable resist immune";

const SECTIONS: [(&str, Section); 5] = [
    ("trait", Section::Trait),
    ("action", Section::Action),
    ("bonus", Section::BonusAction),
    ("reaction", Section::Reaction),
    ("legendary", Section::LegendaryAction),
];

pub(super) fn read(record: &Value) -> Raw {
    let inner = |key: &str, inner: &str| record[key].get(inner).unwrap_or(&record[key]).text();
    let hit_points = &record["hp"];
    let mut raw = Raw {
        name: record["name"].text(),
        source: record["source"].text(),
        kind: kind(record),
        armor_class: armor_class(record["ac"].get(0).unwrap_or(&record["ac"])),
        hit_points: format!(
            "{}{} ({})",
            inner("hp", "average"),
            hit_points["special"].text(),
            hit_points["formula"].text()
        ),
        speed: speed(&record["speed"]),
        scores: std::array::from_fn(|index| record[Ability::ALL[index].word()].whole()),
        saves: record["save"].pairs(),
        skills: record["skill"].pairs(),
        vulnerabilities: defences(&record["vulnerable"], "vulnerable"),
        resistances: defences(&record["resist"], "resist"),
        immunities: format!(
            "{}; {}",
            defences(&record["immune"], "immune"),
            defences(&record["conditionImmune"], "conditionImmune")
        ),
        senses: untagged(&record["senses"].text()),
        gear: record["gear"]
            .items()
            .iter()
            .map(|gear| gear.get("item").unwrap_or(gear).text())
            .collect::<Vec<_>>()
            .join(", "),
        challenge: inner("cr", "cr"),
        legendary: prose(&record["legendaryHeader"]),
        ..Raw::default()
    };
    raw.initiative =
        initiative(&record["initiative"], &raw).map(|bonus| bonus.to_string()).unwrap_or_default();
    for (key, wording) in [("legendaryActions", "Uses: #."), ("legendaryActionsLair", "# in Lair.")] {
        raw.legendary
            .extend(record[key].whole().map(|uses| format!(" {}", wording.replace('#', &uses.to_string()))));
    }
    for (key, section) in SECTIONS {
        let features = record[key].items().iter();
        raw.entries.extend(
            features
                .map(|feature| Entry::new(section, &prose(&feature["name"]), &prose(&feature["entries"]))),
        );
    }
    raw.entries.extend(record["spellcasting"].items().iter().map(spellcasting));
    raw.set_aside("Mythic Actions", &prose(&record["mythic"]));
    if record.get("legendaryGroup").is_some() {
        raw.warnings.push("its lair actions are kept in another file, and are not read".to_owned());
    }
    if record.get("variant").or(record.get("_versions")).is_some() {
        raw.warnings.push("its optional variants are left out".to_owned());
    }
    raw
}

fn kind(record: &Value) -> String {
    let kind = record["type"].get("type").unwrap_or(&record["type"]);
    let kind = kind["choose"].get(0).unwrap_or(kind).text();
    let swarm = if record["type"].get("swarmSize").is_some() { "swarm of" } else { "" };
    let tags: Vec<_> =
        record["type"]["tags"].items().iter().map(|tag| tag.get("tag").unwrap_or(tag).text()).collect();
    let letters: Vec<_> = record["alignment"].items().iter().map(Loose::text).collect();
    let word = |letter: &String| {
        let words = ["lawful", "chaotic", "neutral", "good", "evil", "unaligned"];
        words.into_iter().find(|word| word[..1].eq_ignore_ascii_case(letter))
    };
    let alignment = letters.iter().map(word).collect::<Option<Vec<_>>>().filter(|words| words.len() <= 2);
    let alignment = alignment.map_or("any alignment".to_owned(), |words| words.join(" "));
    // Of "Medium or Small", the usual one is the larger, which comes last.
    let size = size(&record["size"].items().last().unwrap_or(&record["size"]).text());
    format!("{size} {swarm} {kind} ({}), {alignment}", tags.join(", "))
}

fn armor_class(class: &Value) -> String {
    let figure = class.get("ac").or(class.get("special")).unwrap_or(class).text();
    format!("{figure} ({})", untagged(&class["from"].text()))
}

fn speed(speeds: &Value) -> String {
    let Some(modes) = speeds.as_object() else { return speeds.text() };
    let said = modes.iter().map(|(mode, speed)| match mode.as_str() {
        "canHover" if *speed == true => "hover".to_owned(),
        _ => format!("{mode} {} {}", speed.get("number").unwrap_or(speed).text(), speed["condition"].text()),
    });
    said.collect::<Vec<_>>().join(", ")
}

fn initiative(field: &Value, raw: &Raw) -> Option<i64> {
    field.get("initiative").unwrap_or(field).whole().or_else(|| {
        let proficiency = raw.challenge.parse::<ChallengeRating>().ok()?.proficiency();
        Some(
            raw.scores[1]?.clamp(1, 30) / 2 - 5
                + field["proficiency"].whole()?.clamp(0, 2) * i64::from(proficiency),
        )
    })
}

fn defences(list: &Value, key: &str) -> String {
    let said = list.items().iter().map(|item| match item.get(key) {
        Some(group) => format!(
            "{} {} {}",
            item["preNote"].text(),
            defences(group, key).replace(';', ","),
            item["note"].text()
        ),
        None => item.get("special").unwrap_or(item).text(),
    });
    untagged(&said.collect::<Vec<_>>().join("; "))
}

/// Entries, however nested, a paragraph to a line.
fn prose(entries: &Value) -> String {
    match entries {
        Value::Array(paragraphs) => paragraphs.iter().map(prose).collect::<Vec<_>>().join("\n"),
        Value::Object(_) => {
            let name = prose(&entries["name"]);
            let body = prose(entries.any(&["entries", "entry", "items", "rows"]));
            if name.is_empty() { body } else { format!("{}. {body}", name.trim_end_matches('.')) }
        }
        _ => untagged(&entries.text()),
    }
}

/// A spell list, as it would be printed.
fn spellcasting(list: &Value) -> Entry {
    let hidden = |key: &str| list["hidden"].items().iter().any(|hidden| hidden == key);
    let spells = |spells: &Value| {
        let shown = spells.items().iter().filter(|spell| spell["hidden"] != true);
        shown.map(prose).collect::<Vec<_>>().join(", ")
    };
    let mut rows = vec![prose(&list["headerEntries"])];
    let mut limits = String::new();
    for (key, value) in list.as_object().into_iter().flatten() {
        let counted =
            value.as_object().into_iter().flatten().map(|(count, row)| (count.trim_end_matches('e'), row));
        match key.as_str() {
            // The header names the spell, and its limit stands here alone.
            "daily" if hidden(key) && !prose(&list["name"]).contains('(') => {
                limits.extend(counted.map(|(count, _)| format!("{count}/Day")))
            }
            _ if hidden(key) => {}
            "will" | "constant" => rows.push(format!("At will: {}", spells(value))),
            "daily" | "rest" | "restLong" | "weekly" | "monthly" | "yearly" => {
                rows.extend(counted.map(|(count, row)| format!("{count}/day each: {}", spells(row))));
            }
            "spells" => rows.extend(counted.map(|(level, row)| match level {
                "0" => format!("Cantrips: {}", spells(&row["spells"])),
                _ => format!(
                    "{level} level ({} slots): {}",
                    row["slots"].whole().unwrap_or(0),
                    spells(&row["spells"])
                ),
            })),
            "recharge" | "legendary" | "charges" | "ritual" => rows.push(format!("{key} {value}")),
            _ => {}
        }
    }
    rows.push(prose(&list["footerEntries"]));
    let section = SECTIONS
        .iter()
        .find(|(key, _)| list["displayAs"] == *key)
        .map_or(Section::Trait, |(_, section)| *section);
    Entry::limited(section, &prose(&list["name"]), &limits, &rows.join("\n"))
}
