//! Which monsters are entered, and how many can be.

use std::str::FromStr;

use highlander_bestiary::Entry;
use highlander_statblock::{ChallengeRating, CreatureType, StatBlock};

use crate::{Error, invalid};

/// Fitting ratings takes time with the cube of this.
const MOST_MONSTERS: usize = 3000;

/// Challenge ratings from one to another, both included: `5`, `1/4..2`, `10..` or `..1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChallengeRange(Option<ChallengeRating>, Option<ChallengeRating>);

impl FromStr for ChallengeRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let end = |text: &str| match text.trim() {
            "" => Ok(None),
            text => text.parse().map(Some).or_else(|error| invalid(format!("{error}; a range is `1/4..5`"))),
        };
        let (low, high) = text.split_once("..").or_else(|| text.split_once('-')).unwrap_or((text, text));
        match (end(low)?, end(high)?) {
            (None, None) => invalid("write a challenge rating or a range of them, such as `5` or `1/4..5`"),
            (Some(low), Some(high)) if low > high => {
                invalid(format!("write the lower first: `{high}..{low}`"))
            }
            (low, high) => Ok(Self(low, high)),
        }
    }
}

/// Which monsters to enter. A monster must pass each part that is set.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// Its printed challenge rating is in this range.
    pub challenge: Option<ChallengeRange>,
    /// It is of one of these types.
    pub types: Vec<CreatureType>,
    /// Its source has one of these texts in it, in any letter case.
    pub sources: Vec<String>,
}

impl Filter {
    /// Whether a monster passes.
    pub fn admits(&self, monster: &Entry) -> bool {
        self.passes(monster.block())
    }

    /// Refuses more monsters than a tournament can take, before any of them is compiled.
    #[doc(hidden)]
    pub fn check_room<'b>(&self, blocks: impl Iterator<Item = &'b StatBlock>) -> Result<(), Error> {
        check_room(blocks.filter(|block| self.passes(block)).count())
    }

    fn passes(&self, block: &StatBlock) -> bool {
        let source = block.source.as_deref().unwrap_or_default().to_lowercase();
        let in_range = |ChallengeRange(low, high)| {
            low.is_none_or(|low| low <= block.challenge_rating)
                && high.is_none_or(|high| block.challenge_rating <= high)
        };
        self.challenge.is_none_or(in_range)
            && (self.types.is_empty() || self.types.contains(&block.creature_type))
            && (self.sources.is_empty() || self.sources.iter().any(|it| source.contains(&it.to_lowercase())))
    }
}

pub(crate) fn check_room(count: usize) -> Result<(), Error> {
    match count {
        ..=MOST_MONSTERS => Ok(()),
        _ => invalid(format!("{count} monsters are entered, and {MOST_MONSTERS} is the most")),
    }
}
