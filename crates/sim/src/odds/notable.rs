//! The runs that are worth a look.

use highlander_dice::Stream;
use highlander_engine::{Arena, Lineup};
use highlander_runs::Blows;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Matchup, RunTally};

/// Three runs, judged for one side: first by the result, then by characters dead or lost, then by hit points.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct NotableRuns {
    /// The index of that side: the first with a character in it, or else the first.
    pub side: usize,
    /// One with the median margin of victory, and the median length for that margin.
    pub typical: NotableRun,
    /// The best.
    pub best: NotableRun,
    /// The worst.
    pub worst: NotableRun,
}

/// One run.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct NotableRun {
    /// What `POST /fight` and `fight --index` take, with the simulation's seed.
    pub index: u64,
    /// The index of the side that won; null for a draw.
    pub winner: Option<usize>,
    /// How long it took.
    pub rounds: u32,
}

impl NotableRuns {
    pub(super) fn new<'p>(
        matchup: &Matchup,
        lineup: &Lineup<'p>,
        seed: u64,
        tally: &RunTally,
        mut arena: Arena<'p>,
    ) -> Self {
        let indices =
            [tally.typical(), tally.best.map(|mark| mark.index), tally.worst.map(|mark| mark.index)];
        let [typical, best, worst] = indices.map(Option::unwrap_or_default).map(|index| {
            let outcome = Blows::default().watch(&mut arena, lineup, Stream::new(seed, index));
            NotableRun { index, winner: outcome.winner, rounds: outcome.rounds }
        });
        Self { side: matchup.viewpoint(), typical, best, worst }
    }
}
