//! How one fight, or one day, ended for a side.

use highlander_engine::{Fate, Outcome, Standing};

use crate::SideTally;

/// How one run ended for one side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ending {
    pub(crate) won: bool,
    pub(crate) someone_drops: bool,
    pub(crate) all_fall: bool,
    pub(crate) someone_escapes: bool,
    pub(crate) is_driven_off: bool,
    pub(crate) deaths: u8,
    /// Characters who are alive, and beyond their friends' help.
    pub(crate) lost: u8,
    pub(crate) rounds: u32,
}

impl SideTally {
    /// Counts what a run cost a party.
    #[inline]
    pub(crate) fn count(&mut self, ending: Ending) {
        self.someone_drops += u64::from(ending.someone_drops);
        self.someone_dies += u64::from(ending.deaths > 0);
        self.someone_lost += u64::from(ending.lost > 0);
        self.any_loss += u64::from(ending.deaths + ending.lost > 0 || ending.all_fall);
        self.all_fall += u64::from(ending.all_fall);
        self.someone_escapes += u64::from(ending.someone_escapes);
        self.driven_off += u64::from(ending.is_driven_off);
    }
}

/// Whoever neither survives nor is dead is lost: petrified, banished, or left at the winners' mercy.
#[inline(always)]
pub(crate) fn survives(creature: &Standing<'_>, outcome: Outcome) -> bool {
    match creature.fate {
        Fate::Up | Fate::Fled => true,
        Fate::Down | Fate::Stable => !has_lost(creature.side, outcome),
        _ => false,
    }
}

pub(crate) fn has_lost(side: usize, outcome: Outcome) -> bool {
    outcome.winner.is_some_and(|winner| winner != side)
}
