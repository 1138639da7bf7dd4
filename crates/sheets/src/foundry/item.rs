//! An actor's items, with their enchantments applied. Foundry keeps classes, features and spells as items too.

use highlander_statblock::slug;
use serde_json::{Map, Value};

use super::changes::{Change, Mode, is_lasting, origin};
use crate::json::Loose;
use crate::sheet::{Names, Weight, names};

/// No field that is read is nested deeper.
const DEEPEST_KEY: usize = 8;

pub(super) struct Item<'a> {
    pub(super) record: &'a Value,
    pub(super) name: String,
    pub(super) system: Value,
    /// The names of the enchantments on it.
    enchantments: Vec<String>,
}

/// A document's own fields, which were under `data` before Foundry 10.
pub(super) fn system(record: &Value) -> &Value {
    record.get("system").unwrap_or(&record["data"])
}

impl<'a> Item<'a> {
    /// `powers` has the ids of the actor's spells and features, whose enchantments do not last.
    pub(super) fn of(record: &'a Value, powers: &[&str]) -> Self {
        let mut item = Self {
            record,
            name: record["name"].name(),
            system: system(record).clone(),
            enchantments: Vec::new(),
        };
        let offered = system(record)["activities"].each().flat_map(|activity| activity["effects"].each());
        let offered: Vec<_> = offered.take(100).map(|effect| &effect["_id"]).collect();
        let is_applied = |effect: &&Value| {
            (effect["type"] == "enchantment" || effect.at("flags.dnd5e.type") == "enchantment")
                && is_lasting(effect)
                && !effect["origin"].text().is_empty()
                && !offered.contains(&&effect["_id"])
                && !origin(effect).is_some_and(|id| powers.contains(&id))
        };
        for effect in record["effects"].each().filter(is_applied) {
            item.enchantments.push(effect["name"].name());
            Change::all(effect, &Names::new()).for_each(|change| item.enchant(&change));
        }
        item
    }

    fn enchant(&mut self, change: &Change) {
        if change.key == "name" {
            let name = match change.mode {
                Mode::Add => format!("{}{}", self.name, change.value),
                _ => change.value.replacen("{}", &self.name, 1),
            };
            self.name = Value::from(name).name();
            return;
        }
        // What is done to every attack of the item is kept beside its own fields, as older versions did.
        let key = change.key.replace("activities[attack].", "");
        let field = key.split('.').take(DEEPEST_KEY).fold(&mut self.system, |value, key| {
            if !value.is_object() {
                *value = Map::new().into();
            }
            &mut value[key]
        });
        let given =
            serde_json::from_str(&change.value).unwrap_or_else(|_| Value::from(change.value.as_str()));
        match (change.mode, field, given) {
            (Mode::Add, Value::Array(words), Value::String(word)) => match word.strip_prefix('-') {
                Some(unwanted) => words.retain(|own| own != unwanted),
                None => words.push(word.into()),
            },
            (Mode::Add, Value::Array(parts), Value::Array(more)) => parts.extend(more),
            (_, field, more @ Value::Array(_)) => *field = more,
            (mode, field, given) => {
                *field = match (field.number(), given.number(), field.text()) {
                    (Some(own), Some(given), _) => mode.apply(own, given.into()).into(),
                    (Some(own), None, _) if mode == Mode::Add => format!("{own} + {}", change.value).into(),
                    (.., own) if mode == Mode::Add && !own.is_empty() => {
                        format!("{own} + {}", change.value).into()
                    }
                    _ => given,
                }
            }
        }
    }

    pub(super) fn is(&self, kind: &str) -> bool {
        self.record["type"] == kind
    }

    /// `martialM`, `heavy`, `potion`, `class`: where each version keeps it.
    pub(super) fn subtype(&self) -> &str {
        self.first_text(&["type.value", "weaponType", "consumableType", "armor.type"])
    }

    /// `longsword`, `halfplate`.
    pub(super) fn base(&self) -> &str {
        self.first_text(&["type.baseItem", "baseItem"])
    }

    pub(super) fn first_text(&self, paths: &[&str]) -> &str {
        paths.iter().map(|path| self.system.at(path).text()).find(|text| !text.is_empty()).unwrap_or_default()
    }

    pub(super) fn identifier(&self) -> String {
        slug(Some(self.system["identifier"].text()).filter(|it| !it.is_empty()).unwrap_or(&self.name))
    }

    /// A translated item keeps its English name. Its identifier is no name, since a homebrew copy keeps that.
    pub(super) fn names(&self) -> Names {
        let own = [self.record.at("flags.babele.originalName").name(), self.name.clone()];
        names(own.into_iter().chain(self.enchantments.iter().take(8).cloned()))
    }

    pub(super) fn has(&self, property: &str) -> bool {
        self.system["properties"].words().iter().any(|own| own == property)
    }

    pub(super) fn count(&self) -> i32 {
        self.system["quantity"].number().unwrap_or(1)
    }

    pub(super) fn is_equipped(&self) -> bool {
        self.system["equipped"].is_set()
    }

    pub(super) fn is_magical(&self) -> bool {
        let is_rare = !["", "common"].contains(&slug(self.system["rarity"].text()).as_str());
        self.has("mgc") || is_rare
    }

    /// It needs an attunement that it lacks.
    pub(super) fn is_dormant(&self) -> bool {
        let attunement = &self.system["attunement"];
        attunement.number() == Some(1) || (*attunement == "required" && !self.system["attuned"].is_set())
    }

    /// Whether its effects apply.
    pub(super) fn is_in_force(&self) -> bool {
        let is_gear = self.system.get("quantity").is_some() || self.system.get("equipped").is_some();
        !self.is("spell")
            && !self.is("consumable")
            && (!is_gear || (self.is_equipped() && !self.is_dormant()))
    }

    pub(super) fn advancements(&self, kind: &str) -> impl Iterator<Item = &Value> {
        self.system["advancement"].each().filter(move |advancement| advancement["type"] == kind)
    }
}

pub(super) fn weight(item: &Item<'_>) -> Option<Weight> {
    match item.subtype() {
        "light" => Some(Weight::Light),
        "medium" => Some(Weight::Medium),
        "heavy" => Some(Weight::Heavy),
        "shield" => Some(Weight::Shield),
        _ => None,
    }
}
