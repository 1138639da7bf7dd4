//! One monster's place on a ladder.

use serde::Serialize;

/// One monster's place on the ladder.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rung {
    /// From 1.
    pub rank: usize,
    /// Its slug.
    pub slug: String,
    /// Its name.
    pub name: String,
    /// Elo points above the mean of the field: a lead of 400 is odds of ten to one.
    pub rating: f64,
    /// Its 95% interval. No upper end is known for one that won every fight, nor a lower if it lost them all.
    pub rating_ci95: [Option<f64>; 2],
    /// Its printed challenge rating.
    pub challenge_rating: f64,
    /// The challenge rating that is typical of its rating in this field, if ratings rise with them.
    pub fights_like: Option<f64>,
    /// How many fights it won.
    pub wins: u64,
    /// How many nobody won.
    pub draws: u64,
    /// How many it lost.
    pub losses: u64,
    /// The damage that an opponent took in a round, averaged over its opponents.
    pub damage_per_round: f64,
    /// Its features that the engine does not follow.
    pub unmodelled: Vec<String>,
    /// Its place in the tournament's order.
    #[serde(skip)]
    pub(super) entry: usize,
}
