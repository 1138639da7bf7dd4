//! Exact distributions over whole numbers.
//!
//! Chances are only ever added and multiplied, never subtracted, so even the rarest outcome keeps
//! its precision.

use crate::Formula;

/// The chance of each whole number in a range. The chances add up to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    min: i32,
    /// Never empty. Both ends are possible, even when their chance is too small for an `f64`.
    chances: Vec<f64>,
}

impl Distribution {
    /// Always `value`.
    pub fn constant(value: i32) -> Self {
        Self { min: value, chances: vec![1.0] }
    }

    /// One fair die.
    pub fn die(sides: u16) -> Self {
        let sides = sides.max(1);
        Self { min: 1, chances: vec![1.0 / f64::from(sides); usize::from(sides)] }
    }

    /// The total of a stat block's dice.
    pub fn of(formula: Formula) -> Self {
        Self::die(formula.sides).repeated(formula.count.into()).shifted(formula.modifier)
    }

    /// `(value, weight)` pairs in any order, scaled to add up to 1. With no weight at all, always 0.
    pub fn weighted(outcomes: impl IntoIterator<Item = (i32, f64)>) -> Self {
        let outcomes: Vec<_> = outcomes.into_iter().filter(|&(_, weight)| weight > 0.0).collect();
        let values = || outcomes.iter().map(|&(value, _)| value);
        let Some((min, max)) = values().min().zip(values().max()) else {
            return Self::constant(0);
        };
        let mut sum = Self::blank(min, max);
        for &(value, weight) in &outcomes {
            sum.chances[value.abs_diff(min) as usize] += weight;
        }
        sum.normalised()
    }

    /// One of `parts`, chosen by weight. With no weight at all, always 0.
    pub fn mix<'a>(parts: impl IntoIterator<Item = (f64, &'a Self)>) -> Self {
        let parts: Vec<_> = parts.into_iter().filter(|&(weight, _)| weight > 0.0).collect();
        let min = parts.iter().map(|(_, part)| part.min).min();
        let Some((min, max)) = min.zip(parts.iter().map(|(_, part)| part.max()).max()) else {
            return Self::constant(0);
        };
        let mut sum = Self::blank(min, max);
        for (weight, part) in parts {
            add_scaled(&mut sum.chances[part.min.abs_diff(min) as usize..], &part.chances, weight);
        }
        sum.normalised()
    }

    /// The smallest possible value.
    pub fn min(&self) -> i32 {
        self.min
    }

    /// The largest possible value.
    pub fn max(&self) -> i32 {
        self.min + self.chances.len() as i32 - 1
    }

    /// Each value that has a chance, ascending, with that chance.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i32, f64)> + '_ {
        let outcomes = self.chances.iter().enumerate().map(|(at, &chance)| (self.min + at as i32, chance));
        outcomes.filter(|&(_, chance)| chance > 0.0)
    }

    /// The mean.
    pub fn mean(&self) -> f64 {
        let above_min: f64 = self.chances.iter().enumerate().map(|(at, chance)| at as f64 * chance).sum();
        f64::from(self.min) + above_min
    }

    /// The standard deviation.
    pub fn standard_deviation(&self) -> f64 {
        let mean = self.mean();
        self.iter().map(|(value, chance)| (f64::from(value) - mean).powi(2) * chance).sum::<f64>().sqrt()
    }

    /// The chance of `value` or more.
    pub fn at_least(&self, value: i32) -> f64 {
        if value <= self.min {
            return 1.0;
        }
        let reached = self.chances.iter().skip(value.abs_diff(self.min) as usize);
        reached.rev().fold(0.0, |sum, chance| sum + chance).min(1.0)
    }

    /// The smallest value that `share` of all outcomes do not exceed: 0.5 gives the median.
    pub fn quantile(&self, share: f64) -> i32 {
        let mut seen = 0.0;
        // The margin lets six twelfths reach a half, whichever way their sum was rounded.
        let reached = self.iter().find(|(_, chance)| {
            seen += chance;
            seen >= share - 1e-12
        });
        reached.map_or(self.max(), |(value, _)| value)
    }

    /// This with `amount` added.
    #[must_use]
    pub fn shifted(mut self, amount: i32) -> Self {
        self.min += amount;
        self
    }

    /// This with its sign changed.
    #[must_use]
    pub fn negated(mut self) -> Self {
        self.min = -self.max();
        self.chances.reverse();
        self
    }

    /// The sum of this and an independent `other`.
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        let (short, long) =
            if self.chances.len() < other.chances.len() { (self, other) } else { (other, self) };
        let mut sum = Self::blank(self.min + other.min, self.max() + other.max());
        for (at, &chance) in short.chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
            add_scaled(&mut sum.chances[at..], &long.chances, chance);
        }
        sum
    }

    /// The sum of `count` independent copies.
    #[must_use]
    pub fn repeated(&self, count: u32) -> Self {
        if count == 0 {
            return Self::constant(0);
        }
        let half = self.repeated(count / 2);
        let even = half.plus(&half);
        if count.is_multiple_of(2) { even } else { even.plus(self) }
    }

    /// Each value replaced by what `rule` makes of it.
    #[must_use]
    pub fn map(&self, rule: impl Fn(i32) -> i32) -> Self {
        Self::weighted(self.iter().map(|(value, chance)| (rule(value), chance)))
    }

    /// Each value replaced by the further roll that `rule` calls for.
    #[must_use]
    pub fn and_then(&self, rule: impl Fn(i32) -> Self) -> Self {
        let parts: Vec<_> = self.iter().map(|(value, chance)| (chance, rule(value))).collect();
        Self::mix(parts.iter().map(|(chance, part)| (*chance, part)))
    }

    /// Rolled again, once, when `again` says so. The second result stands.
    #[must_use]
    pub fn rerolled(&self, again: impl Fn(i32) -> bool) -> Self {
        let rerolls: f64 = self.iter().filter(|&(value, _)| again(value)).map(|(_, chance)| chance).sum();
        let stands = |value| if again(value) { 0.0 } else { 1.0 };
        Self::weighted(self.iter().map(|(value, chance)| (value, chance * (stands(value) + rerolls))))
    }

    /// The chance of more than `floor`, and the distribution given that. `None` if it cannot happen.
    pub fn above(&self, floor: i32) -> Option<(f64, Self)> {
        let rest = self.chances.get((i64::from(floor) + 1 - i64::from(self.min)).max(0) as usize..)?;
        let rest = &rest[rest.iter().position(|&chance| chance > 0.0)?..];
        let given = Self { min: self.max() + 1 - rest.len() as i32, chances: rest.to_vec() };
        Some((rest.iter().sum(), given.normalised()))
    }

    /// The sum of the highest `keep` of `count` independent copies.
    ///
    /// The values are visited from the top. All that matters on reaching one is how many dice showed
    /// more, and their sum, so no roll is ever enumerated.
    #[must_use]
    pub fn highest(&self, keep: u32, count: u32) -> Self {
        let (keep, count) = (keep as usize, count as usize);
        if keep >= count || keep == 0 {
            return self.repeated(keep.min(count) as u32);
        }
        let top = self.chances.len() - 1;
        // `sums[n]` holds the sums, less the minimum of each, of the n dice placed so far.
        let mut sums: Vec<_> = (0..=keep).map(|placed| vec![0.0; placed * top + 1]).collect();
        sums[0][0] = 1.0;
        for (face, &chance) in self.chances.iter().enumerate().rev().filter(|(_, chance)| **chance > 0.0) {
            let lower: f64 = self.chances[..face].iter().sum();
            for placed in (0..keep).rev() {
                let showing = binomial(count - placed, chance, lower);
                let (done, later) = sums.split_at_mut(placed + 1);
                let so_far = &mut done[placed];
                for (more, sum) in (1..).zip(later) {
                    let fills = placed + more == keep;
                    let weight = if fills { showing[more..].iter().sum() } else { showing[more] };
                    add_scaled(&mut sum[more * face..], so_far, weight);
                }
                so_far.iter_mut().for_each(|chance| *chance *= showing[0]);
            }
        }
        Self { min: self.min * keep as i32, chances: sums.swap_remove(keep) }.normalised()
    }

    /// The sum of the lowest `keep` of `count` independent copies.
    #[must_use]
    pub fn lowest(&self, keep: u32, count: u32) -> Self {
        self.clone().negated().highest(keep, count).negated()
    }

    fn blank(min: i32, max: i32) -> Self {
        Self { min, chances: vec![0.0; max.abs_diff(min) as usize + 1] }
    }

    fn normalised(mut self) -> Self {
        let total: f64 = self.chances.iter().sum();
        self.chances.iter_mut().for_each(|chance| *chance /= total);
        self
    }
}

fn add_scaled(sum: &mut [f64], part: &[f64], weight: f64) {
    for (sum, part) in sum.iter_mut().zip(part) {
        *sum += part * weight;
    }
}

/// The chance of each number of successes in `trials`, at odds of `success` to `failure`.
fn binomial(trials: usize, success: f64, failure: f64) -> Vec<f64> {
    // Working outwards from the likeliest count, nothing overflows and only the negligible underflows.
    let likeliest = (((trials + 1) as f64 * success / (success + failure)) as usize).min(trials);
    let mut weights = vec![1.0; trials + 1];
    for count in likeliest + 1..=trials {
        weights[count] = weights[count - 1] * (trials + 1 - count) as f64 / count as f64 * success / failure;
    }
    for count in (0..likeliest).rev() {
        weights[count] =
            weights[count + 1] * (count + 1) as f64 / (trials - count) as f64 * failure / success;
    }
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_median_on_a_boundary_is_the_lower_value() {
        assert_eq!([6, 12, 20, 100].map(|sides| Distribution::die(sides).quantile(0.5)), [3, 6, 10, 50]);
    }

    #[test]
    fn at_least_is_certain_below_the_range_and_impossible_above_it() {
        let chances = [i32::MIN, 1, 4, 5, i32::MAX].map(|value| Distribution::die(4).at_least(value));
        assert_eq!(chances, [1.0, 1.0, 0.25, 0.0, 0.0]);
    }

    #[test]
    fn above_gives_the_chance_and_what_is_left() {
        let evens = Distribution::die(4).map(|face| 2 * face);
        assert_eq!(evens.above(4), Some((0.5, Distribution::weighted([(6, 1.0), (8, 1.0)]))));
        assert_eq!(evens.above(-3), Some((1.0, evens.clone())));
        assert_eq!([evens.above(8), evens.above(i32::MAX)], [None, None]);
    }

    #[test]
    fn a_part_without_weight_does_not_widen_a_mix() {
        let (small, large) = (Distribution::die(4), Distribution::die(20));
        assert_eq!(Distribution::mix([(0.3, &small), (0.0, &large)]).max(), 4);
    }
}
