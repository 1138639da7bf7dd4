//! Sheets, from their JSON to the stat block that fights.

#![allow(clippy::panic, clippy::unwrap_used, reason = "a test's helper fails by panicking")]

mod beyond;
mod foundry;
mod names;
mod refusals;
mod samples;
mod srd;

use highlander_bestiary::Findings;
use highlander_statblock::{Checked, Edition, Feature, Support};
use serde_json::Value;

/// What Highlander makes of a text, or the first thing that it says is wrong.
fn outcome(text: &str) -> Result<Checked, String> {
    let mut findings = Findings::new(Edition::E2014);
    findings.read_from(text.as_bytes(), "the sheet");
    let (found, errors) = findings.into_parts();
    match errors.first() {
        Some(error) => Err(error.to_string()),
        None => found[0].check(Edition::E2014).map_err(|error| error.to_string()),
    }
}

fn load(sheet: &Value) -> Checked {
    outcome(&sheet.to_string()).unwrap()
}

/// `sheet` with `value` at the JSON pointer. A pointer that ends in `-` appends to a list.
fn with(mut sheet: Value, pointer: &str, value: Value) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    let parent = parent.split('/').skip(1).fold(&mut sheet, |value, key| match key.parse::<usize>() {
        Ok(index) => &mut value[index],
        Err(_) => &mut value[key],
    });
    match key {
        "-" if parent.is_null() => *parent = vec![value].into(),
        "-" => parent.as_array_mut().unwrap().push(value),
        _ => parent[key] = value,
    }
    sheet
}

fn features<'c>(checked: &'c Checked, name: &str) -> Vec<&'c Feature> {
    let all = checked.features().iter().map(|(_, feature)| feature);
    all.filter(|feature| feature.name.as_str() == name).collect()
}

/// `melee weapon +5: 1d8+3 slashing`.
fn attack(checked: &Checked, name: &str) -> Option<String> {
    features(checked, name).into_iter().find_map(described)
}

fn described(feature: &Feature) -> Option<String> {
    let hit =
        feature.hit.iter().filter_map(|step| serde_json::to_value(step).ok()?.as_str().map(str::to_owned));
    Some(format!("{}: {}", feature.attack.as_ref()?, hit.collect::<Vec<_>>().join(", ")))
}

fn slots(checked: &Checked) -> Vec<u8> {
    let mut slots: Vec<_> = (1..=9).map(|level| checked.block().slots(level)).collect();
    while slots.pop_if(|count| *count == 0).is_some() {}
    slots
}

fn is_modelled(checked: &Checked, name: &str) -> bool {
    checked.coverage().iter().any(|it| it.name.as_str() == name && it.support == Support::Modelled)
}

fn unmodelled(checked: &Checked) -> Vec<&str> {
    let mut names: Vec<_> = checked.unmodelled().collect();
    names.sort_unstable();
    names
}

/// Its armor class and its hit points.
fn defence(checked: &Checked) -> (i32, i32) {
    (checked.block().armor_class.into(), checked.block().hit_points.0.modifier)
}
