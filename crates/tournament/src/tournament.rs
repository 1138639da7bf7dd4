//! Who is entered, and on what terms.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use highlander_bestiary::Entry;
use highlander_engine::{Entrant, Profile, Rolling, Selector};
use highlander_sim::{Effort, Ground, Named};
use highlander_statblock::{ChallengeRating, CreatureType, Edition, StatBlock};
use serde::{Deserialize, Serialize};

use crate::bouts::{self, Bout, Score};
use crate::{Error, Ladder, LeftOut, admission, invalid};

/// Fitting ratings takes time with the cube of this.
const MOST_MONSTERS: usize = 3000;
/// Keeps every count far within 64 bits.
const MOST_RUNS: u64 = 1_000_000_000;

/// The terms of every fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Terms {
    /// Whose rules apply.
    pub edition: Edition,
    /// How targets are chosen; by default as each creature usually does.
    pub selector: Option<Named<Selector>>,
    /// How hit points are set.
    pub hit_points: Named<Rolling>,
    /// How damage is set.
    pub damage: Named<Rolling>,
}

impl Terms {
    /// The usual terms of an edition.
    pub fn of(edition: Edition) -> Self {
        Self { edition, ..Self::default() }
    }
}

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

fn check_room(count: usize) -> Result<(), Error> {
    match count {
        ..=MOST_MONSTERS => Ok(()),
        _ => invalid(format!("{count} monsters are entered, and {MOST_MONSTERS} is the most")),
    }
}

/// Monsters that are each to fight every other, one against one.
#[derive(Clone, Debug)]
pub struct Tournament {
    /// In order of slug.
    pub(crate) monsters: Vec<Arc<Entry>>,
    pub(crate) terms: Terms,
    pub(crate) ground: Ground,
    pub(crate) left_out: Vec<LeftOut>,
    pub(crate) seed: u64,
    pub(crate) runs: u64,
}

impl Tournament {
    /// Each pair of `monsters` will fight `runs` times.
    pub fn new(mut monsters: Vec<Arc<Entry>>, terms: Terms, seed: u64, runs: u64) -> Result<Self, Error> {
        monsters.sort_by(|a, b| a.slug().cmp(b.slug()));
        monsters.dedup_by(|a, b| a.slug() == b.slug());
        check_room(monsters.len())?;
        match monsters.as_slice() {
            [] => invalid("no monster is entered, and there must be more than one; loosen the filters"),
            [only] => invalid(format!("only {} is entered, and there must be more than one", only.name())),
            _ if !(1..=MOST_RUNS).contains(&runs) => invalid(format!("`runs` must be from 1 to {MOST_RUNS}")),
            _ => Ok(Self { monsters, terms, ground: Ground::default(), left_out: Vec::new(), seed, runs }),
        }
    }

    /// The same on `ground`, without the monsters that do not fit on it.
    pub fn on(self, ground: Ground) -> Result<Self, Error> {
        self.on_with(ground, &[])
    }

    /// The same for monsters that are also to meet these `parties`.
    pub(crate) fn on_with(mut self, ground: Ground, parties: &[Vec<Entrant<'_>>]) -> Result<Self, Error> {
        self.left_out.extend(admission::admit(&mut self.monsters, parties, &ground)?);
        Ok(Self { ground, ..self })
    }

    /// The monsters that were entered, and cannot fight on its ground.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// What each monster fights as on its ground.
    pub(crate) fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.monsters.iter().map(|monster| self.ground.profile(monster))
    }

    /// Fights every pair.
    pub fn ladder(&self, effort: &Effort) -> Result<Ladder, Error> {
        effort.expect(self.pair_count() as u64 * self.runs);
        Ok(Ladder::new(self, self.scores(effort)?))
    }

    /// The score of each pair, in the order of [`pairs`].
    pub(crate) fn scores(&self, effort: &Effort) -> Result<Vec<Score>, Error> {
        self.fight((0..self.pair_count()).map(|pair| (pair, 0..self.runs)), effort)
    }

    /// Fights some runs of some pairs, each given by its place in [`pairs`].
    pub(crate) fn fight(
        &self,
        pieces: impl Iterator<Item = (usize, Range<u64>)>,
        effort: &Effort,
    ) -> Result<Vec<Score>, Error> {
        let sides: Vec<_> = self.monsters.iter().map(|it| [Entrant::from(&**it.profile())]).collect();
        let pairs: Vec<_> = pairs(sides.len()).collect();
        let bouts = pieces.map(|(pair, runs)| {
            let (first, second) = pairs[pair];
            Bout { sides: [&sides[first], &sides[second]], seed: self.seed_of(first, second), runs }
        });
        bouts::fight(&bouts.collect::<Vec<_>>(), self.terms, &self.ground, effort)
    }

    pub(crate) fn pair_count(&self) -> usize {
        self.monsters.len() * (self.monsters.len() - 1) / 2
    }

    pub(crate) fn seed_of(&self, first: usize, second: usize) -> u64 {
        bouts::seed_of(self.seed, self.monsters[first].slug(), self.monsters[second].slug())
    }
}

/// Each pair of `count` monsters once, the earlier first.
pub(crate) fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..count).flat_map(|second| (0..second).map(move |first| (first, second)))
}

/// The place of two different monsters, in either order, in [`pairs`].
pub(crate) fn pair_of(one: usize, other: usize) -> usize {
    let (first, second) = (one.min(other), one.max(other));
    second * (second - 1) / 2 + first
}
