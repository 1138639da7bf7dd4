//! JSON: finding the records in a file, and telling whose they are.

use std::collections::HashMap;

use highlander_statblock::Problem;
use serde_json::Value;
use serde_json::value::RawValue;

use super::copies::Originals;
use super::open5e::Tables;
use super::record::problem;
use super::record::{Lines, Record, Records};
use super::{bits, critter, fantasy, foundry, initiative, loose, open5e, tetra, tools, unread};
use crate::raw::Raw;

/// Keys under which a file or a reply holds its list of monsters.
const LISTS: [&str; 5] = ["monster", "monsters", "results", "creatures", "data"];

/// `text` without the comment lines or the Markdown fence that JSON is often copied with.
pub(super) fn unwrapped(text: &str) -> &str {
    let wraps = |line: &&str| {
        line.trim().is_empty() || line.starts_with("//") || ["```", "```json"].contains(&line.trim())
    };
    let start: usize = text.split_inclusive('\n').take_while(wraps).map(str::len).sum();
    text[start..].trim_end().trim_end_matches("```")
}

pub(super) fn read(text: &str, companions: &[String]) -> Records {
    let mut tables = Tables::default();
    for companion in companions {
        match serde_json::from_str::<Vec<Value>>(companion) {
            Ok(rows) => rows.into_iter().for_each(|row| tables.file(row)),
            Err(error) => {
                return vec![Err(Problem::new(format!("a file that goes with it is broken: {error}")))];
            }
        }
    }
    let (json, mut lines) = (unwrapped(text), Lines::new(text));
    let records = match records(json, 0) {
        Ok(records) => records,
        Err(error) => {
            return vec![Err(problem(
                Some(lines.of(json) - 1 + error.line()),
                format!("this is not JSON: {error}"),
            ))];
        }
    };
    // Rows of actions may follow their monsters, so they are filed before any monster is read.
    let mut parse =
        |record: &&RawValue| (lines.of(record.get()), serde_json::from_str::<Value>(record.get()));
    for record in records.iter().filter(|record| record.get().contains("\"parent\"")) {
        parse(record).1.into_iter().for_each(|row| tables.file(row));
    }
    let has_parts = json.contains("\"parent\"");
    let keys =
        has_parts.then(|| open5e::keys(records.iter().filter_map(|record| parse(record).1.ok()))).flatten();
    let mut originals = Originals::of(&records, json);
    let all: Vec<_> = records
        .iter()
        .filter_map(|record| {
            let (line, value) = parse(record);
            let read = value
                .and_then(|value| {
                    value
                        .as_str()
                        .filter(|text| text.starts_with('{'))
                        .map(serde_json::from_str)
                        .unwrap_or(Ok(value))
                })
                .map_err(|error| error.to_string())
                .and_then(|value| originals.resolve(value))
                .and_then(|value| match keys.as_ref().and_then(|keys| open5e::orphan(&value, keys)) {
                    Some(complaint) => Err(complaint),
                    None => monster(&value, line, &tables),
                });
            read.map_err(|message| (line, message)).transpose()
        })
        .collect();
    // A file with no monster in it at all is some other kind of file, not a thousand broken monsters.
    if all.iter().all(|read| read.as_ref().is_err_and(|(_, message)| message == UNKNOWN)) {
        return Vec::new();
    }
    all.into_iter().map(|read| read.map_err(|(line, message)| problem(Some(line), message))).collect()
}

fn records(text: &str, depth: u8) -> serde_json::Result<Vec<&RawValue>> {
    if text.trim_start().starts_with('[') {
        return serde_json::from_str(text);
    }
    // One object, or one to a line.
    let objects: Vec<&RawValue> =
        serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>()?;
    let [only] = objects[..] else { return Ok(objects) };
    let keys: HashMap<String, &RawValue> = serde_json::from_str(only.get())?;
    // Improved Initiative saves everything in one object, each thing under its kind and its id.
    let mut saved: Vec<_> = keys
        .iter()
        .filter(|(key, _)| key.split('.').rev().nth(1) == Some("Creatures"))
        .map(|it| *it.1)
        .collect();
    if !saved.is_empty() {
        saved.sort_by_key(|record| record.get().as_ptr());
        return Ok(saved);
    }
    // An older Foundry actor has its fields in `data`, and is no list.
    if keys.contains_key("items") && keys.contains_key("type") {
        return Ok(objects);
    }
    let list = LISTS.iter().find_map(|key| keys.get(*key).filter(|list| list.get().starts_with(['[', '{'])));
    list.filter(|_| depth < 2).map_or(Ok(objects), |list| records(list.get(), depth + 1))
}

const UNKNOWN: &str = "this is not a monster in any format that is known";

/// `None` for a record that is part of another.
pub(super) fn monster(value: &Value, line: usize, tables: &Tables) -> Result<Option<Record>, String> {
    let has = |keys: &[&str]| keys.iter().any(|key| value.get(key).is_some());
    let (raw, fields, keys) = match value["model"].as_str() {
        Some("api.monster") => (open5e::first(&value["fields"])?, &value["fields"], loose::KEYS),
        Some("api_v2.creature") => (open5e::second(&tables.joined(value)?), &value["fields"], open5e::KEYS),
        Some(_) => return Ok(None),
        None if has(&["abilities"]) && has(&["armor_class"]) => {
            let block = serde_json::from_value(value.clone()).map_err(|error| error.to_string())?;
            return Ok(Some(Record::Written(block, Some(line))));
        }
        None if foundry::recognises(value) => (foundry::read(value)?, &Value::Null, ""),
        None if has(&["strPoints"]) => (tetra::read(value), value, tetra::KEYS),
        None if has(&["Abilities"]) => (initiative::read(value), value, initiative::KEYS),
        None if value["stats"].get("abilityScores").is_some() => {
            (critter::read(value), &value["stats"], critter::KEYS)
        }
        None if has(&["ability_scores"]) => (open5e::second(value), value, open5e::KEYS),
        None if has(&["stats"]) => (fantasy::read(value)?, value, fantasy::KEYS),
        None if has(&["str"]) => (tools::read(value), value, tools::KEYS),
        None if has(&["strength_save", "armor_desc", "slug"]) && has(&["hit_points"]) => {
            (open5e::first(value)?, value, loose::KEYS)
        }
        None if has(&["proficiencies", "hit_points_roll"]) && has(&["hit_points"]) => match bits::read(value)
        {
            Some(raw) => (raw, value, loose::KEYS),
            None => return Ok(None),
        },
        None if has(&["hit_points", "armor_class"]) => (open5e::first(value)?, value, loose::KEYS),
        None if has(&["ac", "hp"]) => (fantasy::read(value)?, value, fantasy::KEYS),
        None => return Err(UNKNOWN.to_owned()),
    };
    let mut raw = Raw { line: Some(line), ..raw };
    unread::fields(fields, keys, &mut raw);
    Ok(Some(raw.into()))
}
