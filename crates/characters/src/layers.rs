//! Rules laid over one another: a level over the last, a subclass over its class.

use highlander_statblock::{Name, Phrase, Section};
use toml::{Table, Value};

/// Lists that replace an earlier one, where any other adds to it.
const REPLACED: [&str; 7] =
    ["weapon", "armor", "forms", "masteries", "speed_unless", "subclass", "armor_bonus_unless"];

/// Tables merge, lists add, a feature replaces those of its name, and any other value is overwritten.
pub(crate) fn merge(rules: &mut Table, layer: &Table) {
    let unwanted = layer.get("without").and_then(Value::as_array).into_iter().flatten().filter_map(name_of);
    unwanted.for_each(|name| remove(rules, &name));
    for (key, value) in layer.iter().filter(|(key, _)| *key != "without") {
        match (rules.get_mut(key), value) {
            (Some(Value::Table(own)), Value::Table(more)) => merge(own, more),
            (Some(Value::Array(own)), Value::Array(more)) if !REPLACED.contains(&key.as_str()) => {
                let names: Vec<_> = more.iter().filter_map(name_of).collect();
                own.retain(|it| name_of(it).is_none_or(|name| !names.contains(&name)));
                own.extend(more.iter().cloned());
            }
            // Two invocations that each give attacks can come in either order.
            (Some(Value::Integer(own)), Value::Integer(more)) if key == "attacks" => *own = (*own).max(*more),
            _ => drop(rules.insert(key.clone(), value.clone())),
        }
    }
}

/// Lays down `layer` as it is at `level`: its own keys, and then those of each `from.N` that is reached.
pub(crate) fn merge_up_to(rules: &mut Table, layer: &Table, level: u8) {
    merge(rules, layer);
    rules.remove("from");
    if let Some(Value::Table(from)) = layer.get("from") {
        merge_levels(rules, from, level);
    }
}

pub(crate) fn merge_levels(rules: &mut Table, from: &Table, level: u8) {
    (1..=level)
        .filter_map(|reached| from.get(&reached.to_string())?.as_table())
        .for_each(|it| merge(rules, it));
}

/// Drops the features, spells and choices of this name.
fn remove(rules: &mut Table, unwanted: &Name) {
    for (key, value) in rules.iter_mut() {
        match value {
            Value::Array(list) => list.retain(|it| name_of(it).as_ref() != Some(unwanted)),
            Value::Table(lists) if key == "daily" => remove(lists, unwanted),
            _ => {}
        }
    }
}

/// The names of its features, and of those that its numbers stand for.
pub(crate) fn feature_names(rules: &Table) -> impl Iterator<Item = Name> {
    let lists = rules.iter().filter(|(key, _)| *key == "built_in" || Section::read(key).is_ok());
    lists.filter_map(|(_, list)| list.as_array()).flatten().filter_map(name_of)
}

/// Of a feature, or of what a list names.
fn name_of(item: &Value) -> Option<Name> {
    let text = item.as_str().or_else(|| item.get("name").or(item.get("like"))?.as_str())?;
    // `Hex at level 3` is `Hex`.
    Some(Name::new(text.split(" at level ").next()?.trim_end_matches(" on self")))
}
