//! Two line-ups, and the difference between them.

use highlander_runs::PairedTally;
use serde::Serialize;
use utoipa::ToSchema;

use super::Simulation;
use super::estimate::{Mean, paired_interval};
use crate::{Effort, Matchup};

/// Two line-ups, run on the same dice.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Comparison {
    /// The seed of both.
    pub seed: u64,
    /// How many fights each had.
    pub runs: u64,
    /// How things differ for the side that each simulation is for: its `notable.side`.
    pub differences: Vec<Difference>,
    /// The scenario itself.
    pub base: Simulation,
    /// The one with `what_if`, or the one in `compare`.
    pub other: Simulation,
}

/// One figure in both line-ups.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Difference {
    /// `win_rate`, `someone_drops`, `someone_dies`, `all_fall`, `someone_escapes` (if anyone does) or `rounds`.
    pub figure: &'static str,
    /// Its value in `base`.
    pub base: f64,
    /// Its value in `other`.
    pub other: f64,
    /// The second less the first.
    pub difference: f64,
    /// The 95% interval of that, from the pairs of runs.
    pub ci95: [f64; 2],
}

impl Comparison {
    pub(super) fn new(pair: &[Matchup; 2], seed: u64, paired: &PairedTally, effort: &Effort) -> Self {
        let [base, other] =
            [0, 1].map(|which| Simulation::of(&pair[which], seed, &paired.tallies[which], effort.arena()));
        let runs = base.runs;
        let names = ["win_rate", "someone_drops", "someone_dies", "all_fall", "someone_escapes", "rounds"];
        let values = figures(&base).into_iter().zip(figures(&other));
        let differences =
            names.into_iter().zip(values).zip(paired.gaps).filter_map(|((figure, (base, other)), gap)| {
                let mean = Mean::new(gap.sum as f64, gap.squares as f64, runs);
                let ci95 = if figure == "rounds" { mean.ci95 } else { paired_interval(gap, runs) };
                Some(Difference { figure, base: base?, other: other?, difference: mean.value, ci95 })
            });
        let differences = differences.filter(|it| it.figure != "someone_escapes" || it.base + it.other > 0.0);
        Self { seed, runs, differences: differences.collect(), base, other }
    }
}

/// In the order of [`PairedTally::gaps`].
fn figures(simulation: &Simulation) -> [Option<f64>; 6] {
    let side = simulation.viewpoint();
    [
        Some(side.win_rate),
        side.party.map(|risk| risk.someone_drops.rate),
        side.party.map(|risk| risk.someone_dies.rate),
        side.party.map(|risk| risk.all_fall.rate),
        side.party.map(|risk| risk.someone_escapes.rate),
        Some(simulation.rounds.mean),
    ]
}
