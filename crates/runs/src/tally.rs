//! The counts of some runs of one matchup.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use highlander_engine::{Finish, ROUND_LIMIT};
use highlander_log::DrawReason;
use serde::{Deserialize, Serialize};

use crate::Matchup;

/// Runs are sorted into this many margins of victory, from a crushing defeat up, to find a typical one.
pub(crate) const MARGINS: usize = 21;
/// … and each margin into this many lengths, of which the last takes all the longer fights.
pub(crate) const LENGTHS: usize = 16;

/// What some runs of one [`Matchup`] add up to. The tallies of any split of the runs merge to the same one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunTally {
    #[doc(hidden)]
    pub attacks: u64,
    /// How many fights took each number of rounds.
    #[doc(hidden)]
    pub rounds: Vec<u64>,
    #[doc(hidden)]
    pub sides: Vec<SideTally>,
    #[doc(hidden)]
    pub creatures: Vec<CreatureTally>,
    /// For each creature in turn: its moves, and then one row for all that it summons.
    #[doc(hidden)]
    pub actions: Vec<ActionTally>,
    #[doc(hidden)]
    pub best: Option<Mark>,
    #[doc(hidden)]
    pub worst: Option<Mark>,
    pub(crate) shapes: Vec<Shape>,
    #[serde(default)]
    #[doc(hidden)]
    pub draws: BTreeMap<DrawReason, u64>,
    /// Those that came into play.
    #[serde(default)]
    #[doc(hidden)]
    pub rulings: BTreeSet<String>,
}

/// A tally that is not of this matchup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tally is of other sides, or is empty or damaged")]
pub struct ForeignTally;

/// Declares counters that merge by adding up.
macro_rules! counters {
    ($(#[$attribute:meta])* struct $name:ident { $($(#[$field_attribute:meta])* $field:ident,)+ }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        #[doc(hidden)]
        pub struct $name { $($(#[$field_attribute])* pub $field: u64,)+ }

        impl $name {
            pub fn add(&mut self, other: &Self) {
                $(self.$field = self.$field.saturating_add(other.$field);)+
            }
        }
    };
}

pub(crate) use counters;

/// What cannot happen in the pit is left out of its shards, which so keep their form.
fn is_zero(count: &u64) -> bool {
    *count == 0
}

counters! {
    struct SideTally {
        wins,
        hit_points_in_wins,
        /// Runs in which one of its characters dropped.
        someone_drops,
        someone_dies,
        all_fall,
        #[serde(default)]
        someone_lost,
        /// Runs with any of the last three.
        #[serde(default)]
        any_loss,
        #[serde(default, skip_serializing_if = "is_zero")]
        someone_escapes,
        /// Runs that it lost, and from which one of its characters escaped.
        #[serde(default, skip_serializing_if = "is_zero")]
        driven_off,
    }
}

counters! {
    struct CreatureTally {
        survives,
        drops,
        dies,
        hit_points,
        starting_maximum,
        damage_taken,
        healing,
        #[serde(default, skip_serializing_if = "is_zero")]
        escapes,
    }
}

counters! {
    struct ActionTally {
        uses,
        damage,
    }
}

/// A run, and how good it was for the side that the answer is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Mark {
    pub merit: i64,
    pub index: u64,
}

/// How many runs had one margin and length, and the index of the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shape(u64, u64);

impl Shape {
    /// Counts a run that is later than any before it.
    #[inline]
    pub(crate) fn count(&mut self, index: u64) {
        *self = Self(self.0 + 1, if self.0 == 0 { index } else { self.1 });
    }

    fn add(&mut self, count: u64, first: u64) {
        if count > 0 {
            *self = Self(self.0.saturating_add(count), if self.0 == 0 { first } else { self.1.min(first) });
        }
    }
}

impl RunTally {
    /// No runs yet.
    pub fn empty(matchup: &Matchup) -> Self {
        let rows = matchup.profiles().map(|profile| profile.moves().len() + 1).sum();
        Self {
            attacks: 0,
            rounds: vec![0; ROUND_LIMIT as usize + 1],
            sides: vec![SideTally::default(); matchup.teams.len()],
            creatures: vec![CreatureTally::default(); matchup.members.len()],
            actions: vec![ActionTally::default(); rows],
            best: None,
            worst: None,
            shapes: vec![Shape::default(); MARGINS * LENGTHS],
            draws: BTreeMap::new(),
            rulings: BTreeSet::new(),
        }
    }

    /// How many runs it counts.
    pub fn runs(&self) -> u64 {
        self.rounds.iter().fold(0, |sum, count| sum.saturating_add(*count))
    }

    /// Adds other runs of the same matchup.
    pub fn merge(&mut self, other: &Self) -> Result<(), ForeignTally> {
        if self.layout() != other.layout() {
            return Err(ForeignTally);
        }
        self.add(other);
        Ok(())
    }

    #[doc(hidden)]
    pub fn add(&mut self, other: &Self) {
        self.attacks = self.attacks.saturating_add(other.attacks);
        self.rounds.iter_mut().zip(&other.rounds).for_each(|(own, other)| *own = own.saturating_add(*other));
        self.sides.iter_mut().zip(&other.sides).for_each(|(own, other)| own.add(other));
        self.creatures.iter_mut().zip(&other.creatures).for_each(|(own, other)| own.add(other));
        self.actions.iter_mut().zip(&other.actions).for_each(|(own, other)| own.add(other));
        self.shapes.iter_mut().zip(&other.shapes).for_each(|(own, other)| own.add(other.0, other.1));
        other.best.into_iter().chain(other.worst).for_each(|mark| self.rank(mark));
        for (reason, count) in &other.draws {
            let own = self.draws.entry(*reason).or_default();
            *own = own.saturating_add(*count);
        }
        self.rulings.extend(other.rulings.iter().cloned());
    }

    #[cold]
    pub(crate) fn count_draw(&mut self, finish: Finish) {
        *self.draws.entry(DrawReason::of(finish)).or_default() += 1;
    }

    /// Keeps the best run and the worst. Of equals it keeps the first, whichever thread found it.
    #[inline]
    pub(crate) fn rank(&mut self, mark: Mark) {
        if self
            .best
            .zip(self.worst)
            .is_some_and(|(best, worst)| worst.merit < mark.merit && mark.merit < best.merit)
        {
            return;
        }
        if self.best.is_none_or(|best| (mark.merit, Reverse(mark.index)) > (best.merit, Reverse(best.index)))
        {
            self.best = Some(mark);
        }
        if self.worst.is_none_or(|worst| (mark.merit, mark.index) < (worst.merit, worst.index)) {
            self.worst = Some(mark);
        }
    }

    /// The first run that has the median margin, and the median length for that margin.
    #[doc(hidden)]
    pub fn typical(&self) -> Option<u64> {
        let count = |shapes: &[Shape]| shapes.iter().fold(0, |sum: u64, shape| sum.saturating_add(shape.0));
        let margin = self.shapes.chunks(LENGTHS).nth(median(self.shapes.chunks(LENGTHS).map(count))?)?;
        Some(margin[median(margin.iter().map(|shape| shape.0))?].1)
    }

    #[doc(hidden)]
    pub fn median_rounds(&self) -> u32 {
        median(self.rounds.iter().copied()).unwrap_or(0) as u32
    }

    #[doc(hidden)]
    pub fn is_of(&self, matchup: &Matchup) -> bool {
        let runs = self.runs();
        let wins = self.sides.iter().fold(0, |sum: u64, side| sum.saturating_add(side.wins));
        self.layout() == Self::empty(matchup).layout() && runs > 0 && wins <= runs
    }

    fn layout(&self) -> [usize; 5] {
        [self.rounds.len(), self.sides.len(), self.creatures.len(), self.actions.len(), self.shapes.len()]
    }
}

/// The place of the bin that holds the middle of all that is counted.
pub(crate) fn median(mut counts: impl Iterator<Item = u64> + Clone) -> Option<usize> {
    let (total, mut seen) = (counts.clone().map(u128::from).sum::<u128>(), 0);
    counts.position(|count| {
        seen += u128::from(count);
        count > 0 && 2 * seen >= total
    })
}
