//! What a user asks for.

use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use highlander_sim::odds::Difficulty;
use highlander_sim::schemas::{CreatureTypeName, EditionName, FileValue, RollingName, SelectorName};
use highlander_sim::{Scenario, ScenarioError, read_file};
use highlander_statblock::{CreatureType, Edition};
use highlander_tournament::Filter;

use crate::{Risk, invalid};

const MOST_ENEMIES: usize = 100;

/// What the encounters should be like. It needs one of `difficulty` and `death`.
#[derive(Clone, Debug, Default)]
pub struct Wish {
    /// The verdict that they should earn.
    pub difficulty: Option<Difficulty>,
    /// Or how often someone should die.
    pub death: Option<Risk>,
    /// The monsters to choose from.
    pub filter: Filter,
    /// How many enemies one should have.
    pub number: Option<Headcount>,
    /// The name of a monster that each must have.
    pub including: Option<String>,
    /// How many to find.
    pub count: Option<usize>,
}

/// How many enemies: `4`, `3..6`, `8..` or `..2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Headcount(pub(crate) RangeInclusive<usize>);

impl Default for Headcount {
    fn default() -> Self {
        Self(1..=20)
    }
}

impl FromStr for Headcount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let end =
            |text: &str, open| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
        let (low, high) = text.split_once("..").or_else(|| text.split_once('-')).unwrap_or((text, text));
        match (end(low, 1), end(high, MOST_ENEMIES)) {
            (Some(low @ 1..), Some(high @ ..=MOST_ENEMIES)) if low <= high => Ok(Self(low..=high)),
            _ => {
                Err(format!("write a number of enemies from 1 to {MOST_ENEMIES}, or a range such as `3..6`"))
            }
        }
    }
}

highlander_sim::form! {
    /// A party, and the encounters to find for it. It needs `party`, and one of `difficulty` and `death`.
    #[schema(as = balance::Request, example = json!({"party": "party-1", "difficulty": "high", "types": ["undead"], "count": 2, "seed": 1}))]
    pub struct Form {
        /// The verdict that they should earn.
        #[schema(value_type = Option<Difficulty>)]
        difficulty: Option<String>,
        /// Or how often someone should die, from `1%` to `99%`.
        #[schema(example = "10%")]
        death: Option<String>,
        /// Only monsters of these challenge ratings: `5`, `1/4..2`, `10..` or `..1`.
        cr: Option<String>,
        /// Only monsters of these types.
        #[serde(default)]
        #[schema(inline, value_type = Vec<CreatureTypeName>)]
        types: Vec<CreatureType>,
        /// Only monsters whose source has one of these texts in it.
        #[serde(default)]
        sources: Vec<String>,
        /// How many enemies, such as `4` or `3..6`: by default up to 20, and 100 at most.
        number: Option<String>,
        /// The name of a monster that each encounter must have.
        including: Option<String>,
        /// How many encounters to find; by default 5.
        #[schema(minimum = 1, maximum = 20)]
        count: Option<usize>,
    }
}

impl Form {
    /// Reads its file. An `edition` takes the place of the file's.
    pub fn read(path: &Path, edition: Option<Edition>) -> Result<(Scenario, Wish), ScenarioError> {
        let parts = read_file::<Self>(path)?.parts();
        let (terms, wish) = parts.or_else(|error| invalid(format!("{}: {error}", path.display())))?;
        Ok((terms.filed_at(path, edition)?, wish))
    }

    /// The party on its terms, and what is wished for it.
    pub fn parts(self) -> Result<(Scenario, Wish), ScenarioError> {
        let (terms, mut filter) = (self.terms(), Filter::default());
        (filter.challenge, filter.types, filter.sources) = (parsed("cr", self.cr)?, self.types, self.sources);
        let (death, number) = (parsed("death", self.death)?, parsed("number", self.number)?);
        let (difficulty, including, count) =
            (parsed("difficulty", self.difficulty)?, self.including, self.count);
        Ok((terms, Wish { difficulty, death, filter, number, including, count }))
    }
}

fn parsed<T: FromStr<Err: std::fmt::Display>>(
    key: &str,
    text: Option<String>,
) -> Result<Option<T>, ScenarioError> {
    text.map(|text| text.parse().or_else(|error| invalid(format!("`{key}`: {error}")))).transpose()
}
