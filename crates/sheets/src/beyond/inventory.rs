//! The state of an item that a character carries.

use serde_json::Value;

use super::ids::numbered;
use crate::json::Loose;
use crate::sheet::Weight;

pub(super) fn count(item: &Value) -> i32 {
    item["quantity"].number().unwrap_or(1)
}

pub(super) fn is_dormant(item: &Value) -> bool {
    item.at("definition.canAttune").is_set() && !item["isAttuned"].is_set()
}

pub(super) fn is_consumable(item: &Value) -> bool {
    item.at("definition.isConsumable").is_set()
        || ["Potion", "Scroll"].contains(&item.at("definition.filterType").text())
}

/// Whether its modifiers apply.
pub(super) fn is_in_force(item: &Value) -> bool {
    item["equipped"].is_set() && !is_dormant(item) && !is_consumable(item)
}

pub(super) fn weight(item: &Value) -> Option<Weight> {
    numbered(
        &[Weight::Light, Weight::Medium, Weight::Heavy, Weight::Shield],
        item.at("definition.armorTypeId"),
        1,
    )
}
