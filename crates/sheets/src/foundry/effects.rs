//! The active effects that are in force on an actor. An export leaves them unapplied.

use serde_json::Value;

use super::changes::{is_lasting, origin};
use super::item::Item;
use crate::json::Loose;
use crate::sheet::{Names, names};

/// An effect that is in force.
pub(super) struct Effect<'a> {
    pub(super) record: &'a Value,
    pub(super) source: Names,
    /// It is on the actor itself, and from none of its items.
    pub(super) is_loose: bool,
}

pub(super) fn in_force<'a>(actor: &'a Value, items: &[Item<'a>]) -> Vec<Effect<'a>> {
    let mut all = Vec::new();
    let mut copied = Vec::new();
    for record in actor["effects"].each() {
        let item = origin(record).and_then(|id| items.iter().find(|item| item.record["_id"] == id));
        copied.extend(item.map(|item| (&item.record["_id"], name(record))));
        if is_lasting(record) && item.is_none_or(Item::is_in_force) {
            let source = item.map_or_else(|| names([name(record), "Effect".to_owned()]), Item::names);
            all.push(Effect { record, source, is_loose: item.is_none() });
        }
    }
    // Before version 3 an item's effects were copied to the actor, and only the copies counted.
    for item in items.iter().filter(|item| item.is_in_force()) {
        let passes_on = |effect: &&Value| {
            effect["transfer"].is_set()
                && effect["type"] != "enchantment"
                && is_lasting(effect)
                && !copied.contains(&(&item.record["_id"], name(effect)))
        };
        let effects = item.record["effects"].each().filter(passes_on);
        all.extend(effects.map(|record| Effect { record, source: item.names(), is_loose: false }));
    }
    all
}

pub(super) fn name(effect: &Value) -> String {
    effect.get("name").unwrap_or(&effect["label"]).name()
}
