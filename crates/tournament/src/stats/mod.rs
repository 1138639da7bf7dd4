//! Ratings from results, and challenge ratings from ratings. Nothing here knows a monster.

mod bradley_terry;
mod cholesky;
mod ranks;
mod scale;

pub(crate) use bradley_terry::{ELO, Results, placed};
pub(crate) use ranks::{quantile, rank_correlation};
pub(crate) use scale::{Scale, stride};

/// The 97.5th percentile of the normal distribution.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// A figure, and its standard error.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) error: f64,
}
