//! Character files of format 1: one of four classes, with the changes of each level and of the file laid over it.
//!
//! Stored files depend on this and on `bestiary/classes`, so neither changes.

use highlander_characters::LEVELS;
use highlander_data::files_in;
use highlander_statblock::{
    Known, Name, Parameter, Parameters, Phrase, Problem, Section, StatBlock, fill, nearest, slug,
};
use serde::de::DeserializeOwned;
use toml::{Table, Value};

/// What only a character file of format 2 can have.
const NEWER_KEYS: [&str; 21] = [
    "subclass",
    "species",
    "race",
    "scores",
    "feats",
    "options",
    "weapon",
    "weapons",
    "armor",
    "armour",
    "items",
    "masteries",
    "forms",
    "features",
    "back_rank",
    "pact_slots",
    "spell_ability",
    "spell_dc",
    "spell_attack",
    "saving_throws",
    "sheet",
];

fn classes() -> impl Iterator<Item = &'static str> {
    files_in("classes").map(|file| file.name)
}

/// Whether a character file is of this format. One that does not say is, if this format could read it.
pub(crate) fn is_meant(keys: &Table) -> bool {
    let is_old = |class: &str| classes().any(|old| old == slug(class));
    match keys.get("format") {
        Some(format) => format.as_integer() == Some(1),
        None => {
            keys.get("class").and_then(Value::as_str).is_some_and(is_old)
                && !NEWER_KEYS.iter().any(|key| keys.contains_key(*key))
        }
    }
}

pub(crate) fn read_file(mut changes: Table) -> Result<StatBlock, Problem> {
    if let Some(key) = NEWER_KEYS.iter().find(|key| changes.contains_key(**key)) {
        return Err(Problem::new(format!("`{key}` needs `format = 2`")));
    }
    let class = changes.remove("class").unwrap_or_else(|| "".into());
    let level = changes.get("level").and_then(Value::as_integer).and_then(|level| level.try_into().ok());
    let level = level
        .filter(|level| LEVELS.contains(level))
        .ok_or_else(|| Problem::new("a character needs a `level` from 1 to 20"))?;
    let mut sheet = Sheet::of(&read::<String>("class", class)?, level)?;
    sheet.block.remove("source");
    if let Some(with) = changes.remove("with") {
        let own = changes.to_string();
        let with: Parameters = read("with", with)?;
        if let Some(stray) = with.keys().find(|key| !sheet.with.contains_key(*key) && !own.contains(*key)) {
            let known = sheet.with.keys().cloned().collect::<Vec<_>>().join(", ");
            return Err(Problem::new(format!(
                "`{stray}` is of no use in `with`; this character has: {known}"
            )));
        }
        sheet.with.extend(with);
    }
    sheet.change(changes)?;
    sheet.finish()
}

/// A character in the making: a stat block whose placeholders are not yet filled.
#[derive(Default)]
struct Sheet {
    block: Table,
    with: Parameters,
    spells: Vec<Known>,
    slots: Option<Vec<u8>>,
}

impl Sheet {
    fn of(class: &str, level: u8) -> Result<Self, Problem> {
        let file = files_in("classes").find(|file| file.name == slug(class)).ok_or_else(|| {
            let all = classes().collect::<Vec<_>>().join(", ");
            Problem::new(format!(
                "there is no class `{class}` in format 1, which has {all}; `format = 2` has all twelve"
            ))
        })?;
        let mut first: Table = file.text.parse().map_err(|error| Problem::of_toml(&error, file.text))?;
        let mut later: Table = first.remove("from").map_or(Ok(Table::new()), |from| read("from", from))?;
        first.insert("level".to_owned(), i64::from(level).into());

        let mut sheet = Self::default();
        sheet.with.insert("level".to_owned(), Parameter::Number(level.into()));
        sheet.change(first)?;
        for changes in (2..=level).filter_map(|reached| later.remove(&reached.to_string())) {
            sheet.change(read("from", changes)?)?;
        }
        Ok(sheet)
    }

    /// Tables merge, features replace those of their names, and any other key is overwritten.
    fn change(&mut self, mut changes: Table) -> Result<(), Problem> {
        if let Some(without) = changes.remove("without") {
            read::<Vec<Name>>("without", without)?.iter().try_for_each(|name| self.remove(name))?;
        }
        for (key, value) in changes {
            match (key.as_str(), self.block.get_mut(&key), value) {
                ("with", _, with) => self.with.extend(read::<Parameters>("with", with)?),
                ("slots", _, slots) => self.slots = Some(read("slots", slots)?),
                ("spells", _, spells) => self.learn(read("spells", spells)?),
                (_, Some(Value::Table(own)), Value::Table(more)) => own.extend(more),
                (_, _, Value::Array(features)) if Section::read(&key).is_ok() => self.gain(key, features),
                (_, _, value) => drop(self.block.insert(key, value)),
            }
        }
        Ok(())
    }

    fn learn(&mut self, spells: Vec<Known>) {
        self.spells.retain(|known| spells.iter().all(|spell| spell.name() != known.name()));
        self.spells.extend(spells);
    }

    fn gain(&mut self, section: String, features: Vec<Value>) {
        let names: Vec<_> = features.iter().filter_map(|feature| name_of(feature, &self.with)).collect();
        let mut all: Vec<Value> =
            self.block.remove(&section).and_then(|own| own.try_into().ok()).unwrap_or_default();
        all.retain(|own| name_of(own, &self.with).is_none_or(|name| !names.contains(&name)));
        all.extend(features);
        self.block.insert(section, all.into());
    }

    fn remove(&mut self, unwanted: &Name) -> Result<(), Problem> {
        let mut had: Vec<Name> = self.spells.iter().map(|spell| spell.name().clone()).collect();
        self.spells.retain(|spell| spell.name() != unwanted);
        for section in Section::ALL {
            if let Some(Value::Array(features)) = self.block.get_mut(section.word()) {
                had.extend(features.iter().filter_map(|feature| name_of(feature, &self.with)));
                features.retain(|feature| name_of(feature, &self.with).as_ref() != Some(unwanted));
            }
        }
        if had.contains(unwanted) {
            return Ok(());
        }
        let near = nearest(unwanted.as_str(), had.iter().map(Name::as_str)).join("` or `");
        Err(Problem::new(format!("`{unwanted}` is in `without`, but it has none; did you mean `{near}`?")))
    }

    fn finish(self) -> Result<StatBlock, Problem> {
        // Its scores and level come first, since the placeholders are made from them.
        let mut bare = StatBlock::named("");
        bare.abilities =
            self.block.get("abilities").map_or(Ok(bare.abilities), |own| read("abilities", own.clone()))?;
        bare.level = self.block.get("level").map(|level| read("level", level.clone())).transpose()?;
        let mut parameters = bare.placeholders();
        parameters.extend(self.with);

        let mut filled = Value::Table(self.block);
        fill(&mut filled, &parameters).map_err(Problem::new)?;
        let text = toml::to_string(&filled).map_err(|error| Problem::new(error.to_string()))?;
        let mut block = StatBlock::from_toml(&text).map_err(|problem| Problem::new(problem.message))?;
        if block.spellcasting.is_empty() && (self.slots.is_some() || !self.spells.is_empty()) {
            block.spellcasting.push(Default::default());
        }
        if let Some(list) = block.spellcasting.first_mut() {
            list.prepared.extend(self.spells);
            if list.slots.is_empty() {
                list.slots = self.slots.unwrap_or_default();
            }
        }
        Ok(block)
    }
}

fn name_of(feature: &Value, with: &Parameters) -> Option<Name> {
    let mut name = feature.get("name").or(feature.get("like"))?.clone();
    fill(&mut name, with).ok()?;
    name.as_str().map(Name::new)
}

fn read<T: DeserializeOwned>(key: &str, value: Value) -> Result<T, Problem> {
    value
        .try_into()
        .map_err(|error: toml::de::Error| Problem::new(format!("in `{key}`: {}", error.message())))
}
