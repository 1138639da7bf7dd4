//! The score of a pair, and the order in which all pairs are kept.

use serde::{Deserialize, Serialize};

/// How two sides fared against each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Score {
    pub(crate) wins: [u64; 2],
    pub(crate) draws: u64,
    /// Those of the draws that were chases. The pit has none, and its shards do not name them.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) chases: u64,
    pub(crate) rounds: u64,
    /// What each side dealt to the other.
    pub(crate) damage: [u64; 2],
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Score {
    pub(crate) fn runs(&self) -> u64 {
        self.wins[0].saturating_add(self.wins[1]).saturating_add(self.draws)
    }

    /// The first side's share of the points; a draw is half a win.
    pub(crate) fn share(&self) -> f64 {
        (self.wins[0] as f64 + self.draws as f64 / 2.0) / self.runs() as f64
    }

    /// The squared distances of its runs' points from their mean, summed.
    pub(crate) fn scatter(&self) -> f64 {
        (self.wins[0] as f64 + self.draws as f64 / 4.0 - self.runs() as f64 * self.share().powi(2)).max(0.0)
    }

    /// As the second side sees it.
    pub(crate) fn turned(mut self) -> Self {
        self.wins.reverse();
        self.damage.reverse();
        self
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

/// The score of a pair as `one` sees it. Nobody fights itself.
pub(crate) fn between(scores: &[Score], one: usize, other: usize) -> Option<Score> {
    let score = (one != other).then(|| scores[pair_of(one, other)])?;
    Some(if one < other { score } else { score.turned() })
}
