//! Two matchups fought run by run on the same dice, so that luck which they share cancels out.

use std::ops::Range;

use crate::ending::Ending;
use crate::runner::Runner;
use crate::{Effort, Matchup, RunTally, Stopped, Worker};

/// The tallies of two matchups, and how the second's runs differed from the first's.
#[doc(hidden)]
pub struct PairedTally {
    pub tallies: [RunTally; 2],
    /// In wins, someone drops, someone dies, all fall, someone escapes, and rounds.
    pub gaps: [Gap; 6],
}

/// The differences of one figure, run by run.
#[derive(Clone, Copy, Default)]
#[doc(hidden)]
pub struct Gap {
    pub sum: i64,
    pub squares: u64,
}

impl Gap {
    pub(crate) fn count(&mut self, first: i64, second: i64) {
        self.add(Self { sum: second - first, squares: first.abs_diff(second).pow(2) });
    }

    pub(crate) fn add(&mut self, other: Self) {
        *self = Self { sum: self.sum + other.sum, squares: self.squares + other.squares };
    }
}

impl PairedTally {
    pub fn of(pair: &[Matchup; 2], seed: u64, runs: Range<u64>, effort: &Effort) -> Result<Self, Stopped> {
        let creatures = pair.iter().map(|matchup| matchup.members.len()).sum();
        let lineups = pair.each_ref().map(Matchup::lineup);
        let hire = || Pair {
            runners: [0, 1].map(|it| Runner::new(&pair[it], lineups[it].clone(), seed, effort.arena())),
            gaps: Default::default(),
        };
        effort.share(runs, creatures, hire)
    }

    pub fn add(&mut self, other: &Self) {
        self.tallies.iter_mut().zip(&other.tallies).for_each(|(own, other)| own.add(other));
        self.gaps.iter_mut().zip(other.gaps).for_each(|(own, other)| own.add(other));
    }
}

struct Pair<'p> {
    runners: [Runner<'p>; 2],
    gaps: [Gap; 6],
}

fn figures(ending: Ending) -> [i64; 6] {
    let Ending { won, someone_drops, deaths, all_fall, someone_escapes, rounds, .. } = ending;
    [
        won.into(),
        someone_drops.into(),
        (deaths > 0).into(),
        all_fall.into(),
        someone_escapes.into(),
        rounds.into(),
    ]
}

impl Worker for Pair<'_> {
    type Count = PairedTally;

    fn run(&mut self, index: u64) {
        let [first, second] = self.runners.each_mut().map(|runner| figures(runner.fight(index)));
        for ((gap, first), second) in self.gaps.iter_mut().zip(first).zip(second) {
            gap.count(first, second);
        }
    }

    fn finish(self) -> PairedTally {
        PairedTally { tallies: self.runners.map(Runner::finish), gaps: self.gaps }
    }

    fn merge(tally: &mut PairedTally, other: &PairedTally) {
        tally.add(other);
    }
}
