//! What one active effect changes, and whether it lasts.

use serde_json::Value;

use crate::json::{Loose, MOST};
use crate::sheet::Names;

/// In the order in which Foundry applies them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mode {
    Multiply,
    Add,
    Downgrade,
    Upgrade,
    Override,
}

impl Mode {
    pub(super) fn apply(self, own: i32, given: f64) -> i32 {
        let own = f64::from(own);
        let result = match self {
            Self::Multiply => own * given,
            Self::Add => own + given,
            Self::Downgrade => own.min(given),
            Self::Upgrade => own.max(given),
            Self::Override => given,
        };
        (result.floor() as i32).clamp(-MOST, MOST)
    }
}

#[derive(Debug)]
pub(super) struct Change {
    /// The item that it comes from, or else the effect.
    pub(super) source: Names,
    /// `attributes.ac.bonus`.
    pub(super) key: String,
    pub(super) mode: Mode,
    pub(super) value: String,
}

impl Change {
    pub(super) fn all<'e>(effect: &'e Value, source: &'e Names) -> impl Iterator<Item = Self> + 'e {
        changes(effect).map(|change| {
            let key = change["key"].text();
            let key = key.strip_prefix("system.").or(key.strip_prefix("data.")).unwrap_or(key);
            let value = change["value"].as_str().map_or_else(|| change["value"].to_string(), str::to_owned);
            let (mode, value) = match (change["mode"].number(), change["type"].text()) {
                (Some(1), _) | (_, "multiply") => (Mode::Multiply, value),
                (Some(3), _) | (_, "downgrade") => (Mode::Downgrade, value),
                (Some(4), _) | (_, "upgrade") => (Mode::Upgrade, value),
                (Some(5), _) | (_, "override") => (Mode::Override, value),
                (_, "subtract") => (Mode::Add, format!("-({value})")),
                _ => (Mode::Add, value),
            };
            Self { source: source.clone(), key: key.replace("senses.ranges.", "senses."), mode, value }
        })
    }
}

pub(super) fn changes(effect: &Value) -> impl Iterator<Item = &Value> {
    effect["changes"].each().chain(effect.at("system.changes").each())
}

/// It is switched on, and is no condition or spell that a rest would end.
pub(super) fn is_lasting(effect: &Value) -> bool {
    let is_timed =
        ["seconds", "rounds", "turns", "value"].iter().any(|unit| effect["duration"][unit].is_set());
    let is_status = effect["statuses"].each().next().is_some() || !effect.at("flags.core.statusId").is_null();
    !effect["disabled"].is_set() && !is_timed && !is_status
}

/// The id of the item that made it.
pub(super) fn origin(effect: &Value) -> Option<&str> {
    effect["origin"].text().split_once("Item.")?.1.split('.').next()
}
