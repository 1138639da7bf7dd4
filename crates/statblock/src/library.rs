//! Shared traits and spells, which a stat block calls on by name.

use std::collections::HashMap;

use serde::Deserialize;
use toml::{Table, Value};

use crate::{Feature, Name, Parameter, Parameters, Problem, Section, StatBlock, fill, nearest};

/// Traits and spells as templates.
///
/// In a library file each table is a [`Feature`] under its name, with placeholders in its strings and four
/// more keys: `section`, `defaults` (for placeholders), `also` (features that come with it) and `minion`.
#[derive(Clone, Debug, Default)]
pub struct Library {
    traits: HashMap<Name, Entry>,
    spells: HashMap<Name, Entry>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Entry {
    section: Option<Section>,
    #[serde(default)]
    defaults: Parameters,
    #[serde(default)]
    also: Vec<Entry>,
    #[serde(default, rename = "minion")]
    minions: Vec<Value>,
    #[serde(flatten)]
    feature: Table,
}

impl Library {
    /// Adds the entries of one file. They replace any of the same names and kinds.
    pub fn add(&mut self, text: &str) -> Result<(), Problem> {
        let entries: HashMap<Name, Entry> =
            toml::from_str(text).map_err(|error| Problem::of_toml(&error, text))?;
        for (name, mut entry) in entries {
            entry.feature.entry("name").or_insert_with(|| name.as_str().into());
            let kind = if entry.spell_level().is_some() { &mut self.spells } else { &mut self.traits };
            kind.insert(name, entry);
        }
        Ok(())
    }

    /// The name of every entry, in order.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.traits.keys().chain(self.spells.keys()).map(Name::as_str).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Whether there is an entry of this name.
    pub fn contains(&self, name: &str) -> bool {
        let name = Name::new(name);
        self.traits.contains_key(&name) || self.spells.contains_key(&name)
    }

    /// The level of a spell; `None` for a trait or an unknown name.
    pub fn spell_level(&self, name: &str) -> Option<u8> {
        self.spell(&Name::new(name))?.spell_level()
    }

    pub(crate) fn spell(&self, name: &Name) -> Option<&Entry> {
        self.spells.get(name)
    }

    /// A trait and a spell can share a name, and then this is the trait.
    pub(crate) fn entry(&self, name: &Name) -> Result<&Entry, String> {
        self.traits.get(name).or(self.spell(name)).ok_or_else(|| {
            let near = nearest(name.as_str(), self.names());
            let advice = near.first().map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            format!("no shared trait or spell is called `{name}`{advice}")
        })
    }
}

impl Entry {
    pub(crate) fn spell_level(&self) -> Option<u8> {
        self.feature.get("spell")?.as_integer()?.try_into().ok()
    }

    /// Whether it is stronger with a higher slot. Its companions are written once, so they cannot be.
    pub(crate) fn scales(&self) -> bool {
        self.takes("slot") && !self.also.iter().any(|companion| companion.takes("slot"))
    }

    /// Whether `with` can set this placeholder.
    pub(crate) fn takes(&self, parameter: &str) -> bool {
        let text = format!("{} {}", Value::Table(self.feature.clone()), Value::Array(self.minions.clone()));
        let placeholders = text.split('{').skip(1).filter_map(|opened| opened.split_once('}'));
        let mut names = placeholders.flat_map(|(expression, _)| expression.split(['+', '-', '*', '/']));
        names.any(|name| name.trim() == parameter) || self.also.iter().any(|entry| entry.takes(parameter))
    }

    /// An effect takes its feature's name. Where the entry asks after it by that name, it keeps it under any other.
    fn keep_effect_names(&self, filled: &mut Table) {
        fn name_effects(value: &mut Value, name: &Value) {
            match value {
                Value::Array(items) => items.iter_mut().for_each(|item| name_effects(item, name)),
                Value::Table(table) => {
                    if table.contains_key("effect") {
                        table.entry("name").or_insert_with(|| name.clone());
                    }
                    table.iter_mut().for_each(|(_, inner)| name_effects(inner, name));
                }
                _ => {}
            }
        }
        let Some(name) = self.feature.get("name") else { return };
        let asked = format!(" {}", name.as_str().unwrap_or_default());
        let mut tables = [&self.feature].into_iter().chain(self.also.iter().map(|entry| &entry.feature));
        if tables
            .any(|table| table.values().any(|value| !value.is_str() && value.to_string().contains(&asked)))
        {
            filled.iter_mut().for_each(|(_, value)| name_effects(value, name));
        }
    }

    /// The entry's own feature, with `overrides` laid over it, and then its companions. Its minions join `minions`.
    pub(crate) fn expand(
        &self,
        given: &Parameters,
        overrides: &Table,
        minions: &mut Vec<StatBlock>,
    ) -> Result<Vec<(Section, Feature)>, String> {
        let mut parameters = self.defaults.clone();
        parameters
            .extend(self.spell_level().map(|level| ("slot".to_owned(), Parameter::Number(level.into()))));
        parameters.extend(given.clone());

        for mut minion in self.minions.iter().cloned() {
            fill(&mut minion, &parameters)?;
            let minion: StatBlock =
                minion.try_into().map_err(|error: toml::de::Error| error.message().to_owned())?;
            if minions.iter().all(|known| known.name != minion.name) {
                minions.push(minion);
            }
        }
        let mut template = self.feature.clone();
        if self.spell_level().is_some() {
            template.insert("spell".to_owned(), "{slot}".into());
        }
        let mut filled = Value::Table(template);
        fill(&mut filled, &parameters)?;
        if let Value::Table(table) = &mut filled {
            if overrides.contains_key("name") {
                self.keep_effect_names(table);
            }
            lay_over(table, overrides);
        }
        let feature: Feature =
            filled.try_into().map_err(|error: toml::de::Error| error.message().to_owned())?;

        let usual = if feature.spell.is_some() { Section::Action } else { Section::Trait };
        let name = feature.name.clone();
        let mut features = vec![(self.section.unwrap_or(usual), feature)];
        for companion in &self.also {
            features.extend(companion.expand(&parameters, &Table::new(), minions)?);
        }
        for (_, unnamed) in features.iter_mut().filter(|(_, feature)| feature.name.as_str().is_empty()) {
            unnamed.name = name.clone();
        }
        Ok(features)
    }
}

fn lay_over(table: &mut Table, overrides: &Table) {
    for (key, value) in overrides {
        match (key.as_str(), table.get_mut(key), value) {
            ("like" | "with", ..) => {}
            ("if" | "unless" | "tags", Some(Value::Array(own)), Value::Array(more)) => {
                own.extend(more.clone())
            }
            _ => drop(table.insert(key.clone(), value.clone())),
        }
    }
}
