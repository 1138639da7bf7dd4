//! How many runs a precision takes.

use super::Precision;
use super::estimate::Z;

/// Enough that an early streak cannot pass for certainty.
const FIRST_LOOK: u64 = 1000;

impl Precision {
    /// The runs that an even fight needs, which is the most that any does.
    pub(super) fn most_runs(self, is_paired: bool) -> u64 {
        // A difference runs from -1 to 1, so it can be twice as spread as a chance.
        let deviation = if is_paired { 1.0 } else { 0.5 };
        ((Z * deviation / self.share()).powi(2) as u64 + 1).next_multiple_of(FIRST_LOOK)
    }

    /// How many runs to have in all at the next look, when `runs` have given this widest `half_width`.
    /// It depends on the tally alone, never on the clock, so every machine stops at the same run.
    pub(super) fn next_look(self, runs: u64, half_width: f64) -> u64 {
        if runs == 0 {
            return FIRST_LOOK;
        }
        if half_width <= self.share() {
            return runs;
        }
        // An early estimate is rough, so it is not trusted further than tenfold.
        let growth = (half_width / self.share()).powi(2).clamp(1.01, 10.0);
        ((runs as f64 * growth) as u64).next_multiple_of(FIRST_LOOK)
    }
}
