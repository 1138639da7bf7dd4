//! A sheet's values as a character file holds them.

use highlander_statblock::Step;
use toml::Table;

const MOST_FEET: i32 = 1000;

pub(super) fn bonus(total: i32) -> i8 {
    total.clamp(-99, 99) as i8
}

pub(super) fn feet(distance: i32) -> u16 {
    distance.clamp(0, MOST_FEET) as u16
}

pub(super) fn step(text: &str) -> Option<Step> {
    toml::Value::from(text).try_into().ok()
}

/// A trait that has a name and a reason under `key`, and no rules.
pub(super) fn named(name: &str, key: &str, reason: &str) -> Table {
    Table::from_iter([("name".to_owned(), name.into()), (key.to_owned(), reason.into())])
}
