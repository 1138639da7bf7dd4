//! What a monster costs the standard party.

use highlander_engine::Outcome;
use highlander_runs::Blows;
use serde::Serialize;
use utoipa::ToSchema;

use crate::bouts::Count;
use crate::rounded;
use crate::stats::Estimate;

/// The levels at which the party fights. They are closer where monsters are many.
pub(super) const LEVELS: [u8; 10] = [1, 2, 3, 4, 5, 7, 10, 13, 16, 20];
/// A toll is counted in these parts of the party's hit points.
const WHOLE: u64 = 10_000;

/// How the standard party fares at one level.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct PartyLevel {
    /// Its level.
    pub level: u8,
    /// The share of the fights that it won.
    pub win_rate: f64,
    /// The damage that it took, as a share of its hit points: at most 1, and 1 when it lost.
    pub toll: f64,
}

/// Runs of a monster, the first side, against a party.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Toll {
    runs: u64,
    party_wins: u64,
    sum: u64,
    squares: u64,
}

impl Count for Toll {
    fn of(outcome: Outcome, blows: &Blows) -> Self {
        let hurt = (blows.dealt[0].saturating_mul(WHOLE) / blows.hit_points[1].max(1)).min(WHOLE);
        let sum = if outcome.winner == Some(0) { WHOLE } else { hurt };
        Self { runs: 1, party_wins: (outcome.winner == Some(1)).into(), sum, squares: sum * sum }
    }

    fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        self.party_wins += other.party_wins;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

impl Toll {
    fn mean(&self) -> f64 {
        self.sum as f64 / (self.runs * WHOLE) as f64
    }

    fn variance_of_mean(&self) -> f64 {
        let mean_square = self.squares as f64 / (self.runs * WHOLE * WHOLE) as f64;
        (mean_square - self.mean().powi(2)).max(0.0) / (self.runs - 1).max(1) as f64
    }
}

/// The mean toll over the levels. It tells a rat from a goblin, and a dragon from the tarrasque.
pub(super) fn overall(tolls: &[Toll]) -> Estimate {
    let levels = tolls.len() as f64;
    Estimate {
        value: tolls.iter().map(Toll::mean).sum::<f64>() / levels,
        error: tolls.iter().map(Toll::variance_of_mean).sum::<f64>().sqrt() / levels,
    }
}

pub(super) fn levels(tolls: &[Toll]) -> Vec<PartyLevel> {
    let level = |(level, toll): (u8, &Toll)| PartyLevel {
        level,
        win_rate: toll.party_wins as f64 / toll.runs as f64,
        toll: rounded(toll.mean(), 4),
    };
    LEVELS.into_iter().zip(tolls).map(level).collect()
}
