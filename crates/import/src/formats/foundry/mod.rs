//! Foundry VTT's actors, of the dnd5e system: exports in JSON, and the sources of compendium packs in YAML.

mod activity;
mod actor;
mod enrichers;
mod head;
mod items;

use serde_json::Value;

use crate::raw::Raw;

/// Spells and gear among them. Each link is looked up in them all.
const MOST_ITEMS: usize = 500;

pub(super) fn recognises(record: &Value) -> bool {
    record["items"].is_array() && actor::system(record)["abilities"].is_object()
}

pub(super) fn read(record: &Value) -> Result<Raw, String> {
    if record["type"] != "npc" {
        return Err(format!(
            "{} is an actor of the type {}; only \"npc\" is read",
            record["name"], record["type"]
        ));
    }
    let actor = actor::Actor::of(record);
    if actor.items().len() > MOST_ITEMS {
        return Err(format!(
            "{} has {} items, and the limit is {MOST_ITEMS}",
            record["name"],
            actor.items().len()
        ));
    }
    let mut raw = head::read(actor);
    items::read(actor, &mut raw);
    Ok(raw)
}
