//! How long the fights took.

use serde::Serialize;
use utoipa::ToSchema;

use super::estimate::Mean;
use crate::RunTally;

/// How long the fights took.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Rounds {
    /// The mean.
    pub mean: f64,
    /// Its 95% interval, low and high.
    pub mean_ci95: [f64; 2],
    /// The standard deviation.
    pub sd: f64,
    /// The median.
    pub median: u32,
    /// Each length that occurred, the shortest first.
    pub distribution: Vec<RoundShare>,
}

/// The fights of one length.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct RoundShare {
    /// The length.
    pub rounds: u32,
    /// How many.
    pub count: u64,
    /// Their share of all runs.
    pub share: f64,
}

impl Rounds {
    pub(super) fn new(tally: &RunTally, runs: u64) -> Self {
        let lengths = (0..).zip(&tally.rounds).filter(|(_, count)| **count > 0);
        let distribution: Vec<_> = lengths
            .map(|(rounds, &count)| RoundShare { rounds, count, share: count as f64 / runs as f64 })
            .collect();
        let moment =
            |power| distribution.iter().map(|it| f64::from(it.rounds.pow(power)) * it.count as f64).sum();
        let mean = Mean::new(moment(1), moment(2), runs);
        Self {
            mean: mean.value,
            mean_ci95: mean.ci95,
            sd: mean.deviation,
            median: tally.median_rounds(),
            distribution,
        }
    }
}
