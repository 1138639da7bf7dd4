//! Character files and party files, and their limits.

use highlander_statblock::{Edition, Problem, allowance};
use serde::Deserialize;

use crate::Character;

/// The version of the character file that this release writes. Party files have the same.
pub const FORMAT: u32 = 2;

const MOST_CHARACTERS: usize = 50;
const LONGEST_NAME: usize = 120;
const MOST_IN_A_LIST: usize = 500;
const MOST_WEAPONS: usize = 40;
const MOST_FORMS: usize = 20;

/// Characters that fight as one side.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Party {
    format: Option<u32>,
    /// What a side calls it.
    pub name: Option<String>,
    edition: Option<Edition>,
    level: Option<u8>,
    /// Each has the party's `edition` and `level`, unless it gives its own.
    #[serde(rename = "character")]
    pub characters: Vec<Character>,
}

impl Party {
    /// Reads a party file.
    pub fn from_toml(text: &str) -> Result<Self, Problem> {
        let mut party: Self = parse(text)?;
        if !(1..=MOST_CHARACTERS).contains(&party.characters.len()) {
            return Err(Problem::new(format!("a party has from 1 to {MOST_CHARACTERS} of `[[character]]`")));
        }
        check_lengths("name", party.name.iter())?;
        for character in &mut party.characters {
            character.edition = character.edition.or(party.edition);
            if !character.class.contains(|c: char| c.is_ascii_digit()) {
                character.level = character.level.or(party.level);
            }
        }
        Ok(party)
    }
}

impl Character {
    /// Reads a character file of format 2.
    pub fn from_toml(text: &str) -> Result<Self, Problem> {
        parse(text)
    }

    pub(crate) fn within_limits(&self) -> Result<(), Problem> {
        check_format(self.format)?;
        let given = [
            ("subclass", &self.subclass),
            ("feats", &self.feats),
            ("options", &self.options),
            ("armor", &self.armor),
            ("items", &self.items),
            ("spells", &self.spells),
            ("masteries", &self.masteries),
            ("forms", &self.forms),
        ];
        let lists = given.into_iter().filter_map(|(key, list)| Some((key, list.as_ref()?)));
        for (key, list) in
            lists.chain([("features", &self.features), ("without", &self.without), ("tags", &self.tags)])
        {
            check_count(key, list.len(), if key == "forms" { MOST_FORMS } else { MOST_IN_A_LIST })?;
            check_lengths(key, list.iter())?;
            // Each name is looked for among hundreds, whether or not it becomes a feature.
            allowance::spend(list.len()).map_err(Problem::new)?;
        }
        let weapons = self.weapon.as_deref().unwrap_or_default();
        check_count("weapon", weapons.len(), MOST_WEAPONS)?;
        for weapon in weapons {
            let properties = weapon.properties.as_deref().unwrap_or_default();
            check_count("properties", properties.len(), MOST_WEAPONS)?;
            check_lengths(
                "weapon",
                [&weapon.name].into_iter().chain(&weapon.base).chain(&weapon.mastery).chain(properties),
            )?;
        }
        check_lengths("class", [&self.class].into_iter())?;
        check_lengths("species", self.species.iter())?;
        check_count("with", self.with.len(), MOST_WEAPONS)?;
        let written =
            [&self.traits, &self.actions, &self.bonus_actions, &self.reactions, &self.parts, &self.minions];
        check_count(
            "[[trait]] and the other sections",
            written.iter().map(|it| it.len()).sum(),
            MOST_IN_A_LIST,
        )?;
        match self.scores.values().all(|score| (1..=30).contains(score)) {
            true => Ok(()),
            false => Err(Problem::new("`scores` must be from 1 to 30")),
        }
    }
}

fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Problem> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<u32>,
    }

    // A newer format explains any other error, so it is reported first.
    check_format(toml::from_str(text).map_or(None, |Version { format }| format))?;
    toml::from_str(text).map_err(|error| Problem::of_toml(&error, text))
}

fn check_format(format: Option<u32>) -> Result<(), Problem> {
    match format {
        None | Some(FORMAT) => Ok(()),
        Some(format) => Err(Problem::new(format!(
            "this file has `format` {format}; this release reads characters of formats 1 and {FORMAT}, and parties of \
             format {FORMAT}"
        ))),
    }
}

fn check_count(key: &str, count: usize, most: usize) -> Result<(), Problem> {
    if count > most { Err(Problem::new(format!("`{key}` can have {most} entries at most"))) } else { Ok(()) }
}

fn check_lengths<'n>(key: &str, mut names: impl Iterator<Item = &'n String>) -> Result<(), Problem> {
    match names.any(|name| name.chars().count() > LONGEST_NAME) {
        true => Err(Problem::new(format!("in `{key}`: a name can have {LONGEST_NAME} characters at most"))),
        false => Ok(()),
    }
}
