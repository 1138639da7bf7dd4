//! Estimates and their 95% intervals.

use highlander_runs::Gap;
use serde::Serialize;
use utoipa::ToSchema;

/// The 97.5th percentile of the normal distribution.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// How often something happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Chance {
    /// In how many runs.
    pub count: u64,
    /// Their share of all runs.
    pub rate: f64,
    /// Its 95% interval (Wilson's), low and high.
    pub ci95: [f64; 2],
}

impl Chance {
    /// `count` times in `runs`, of which there is at least one.
    pub fn new(count: u64, runs: u64) -> Self {
        let (n, rate) = (runs as f64, count as f64 / runs as f64);
        let centre = (count as f64 + Z * Z / 2.0) / (n + Z * Z);
        let reach = Z * (n * rate * (1.0 - rate) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        // Rounding must not leave the rate outside its own interval.
        let low = if count == 0 { 0.0 } else { centre - reach };
        let high = if count == runs { 1.0 } else { centre + reach };
        Self { count, rate, ci95: [low, high] }
    }
}

pub(super) fn half_width([low, high]: [f64; 2]) -> f64 {
    (high - low) / 2.0
}

/// The mean of whole numbers, from their sum and the sum of their squares.
pub(super) struct Mean {
    pub(super) value: f64,
    pub(super) deviation: f64,
    pub(super) ci95: [f64; 2],
}

impl Mean {
    pub(super) fn new(sum: f64, squares: f64, runs: u64) -> Self {
        let n = runs as f64;
        let value = sum / n;
        let deviation = ((squares - sum * value).max(0.0) / (n - 1.0).max(1.0)).sqrt();
        let reach = Z * deviation / n.sqrt();
        Self { value, deviation, ci95: [value - reach, value + reach] }
    }
}

/// The interval of a difference between paired chances (Bonett and Price): one made-up run in each direction
/// keeps it honest when the two seldom differ.
pub(crate) fn paired_interval(gap: Gap, runs: u64) -> [f64; 2] {
    let n = runs as f64 + 2.0;
    let (difference, discord) = (gap.sum as f64 / n, (gap.squares as f64 + 2.0) / n);
    let reach = Z * ((discord - difference * difference) / n).sqrt();
    [(difference - reach).max(-1.0), (difference + reach).min(1.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Wilson's bounds are the two chances from which the observed rate lies exactly Z standard errors away.
    #[test]
    fn each_bound_is_z_standard_errors_from_the_rate() {
        for (count, runs) in [(81, 263), (1, 29), (958_774, 1_000_000)] {
            let Chance { rate, ci95, .. } = Chance::new(count, runs);
            let scores = ci95.map(|p| (rate - p) / (p * (1.0 - p) / runs as f64).sqrt());
            assert!((scores[0] - Z).abs() < 1e-6 && (scores[1] + Z).abs() < 1e-6, "{scores:?}");
        }
    }

    #[test]
    fn what_never_happened_is_still_possible() {
        let [low, high] = Chance::new(0, 20).ci95;
        assert!(low == 0.0 && (high - Z * Z / (20.0 + Z * Z)).abs() < 1e-12);
        assert_eq!(Chance::new(20, 20).ci95[1], 1.0);
    }

    #[test]
    fn a_mean_has_the_sample_deviation() {
        // 2, 4 and 6.
        let mean = Mean::new(12.0, 56.0, 3);
        assert_eq!((mean.value, mean.deviation), (4.0, 2.0));
    }
}
