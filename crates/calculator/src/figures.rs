//! A distribution as every report gives it.

use highlander_dice::Distribution;
use highlander_report::{Cell, Histogram};
use serde::Serialize;
use utoipa::ToSchema;

/// A distribution and its summary.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = damage::Spread)]
#[doc(hidden)]
pub struct Spread {
    /// The smallest possible value.
    pub min: i32,
    /// The mean.
    pub mean: f64,
    /// The largest possible value.
    pub max: i32,
    /// The standard deviation.
    pub standard_deviation: f64,
    /// Each possible value, ascending.
    pub distribution: Vec<Outcome>,
}

/// One value of a distribution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = damage::Outcome)]
#[doc(hidden)]
pub struct Outcome {
    /// The value.
    pub value: i32,
    /// The chance of exactly this value.
    pub probability: f64,
    /// The chance of this value or more.
    pub at_least: f64,
}

impl Spread {
    pub const HEADINGS: [&str; 4] = ["Min", "Mean", "Max", "Std dev"];

    pub fn of(exact: &Distribution) -> Self {
        let from_the_top = exact.iter().rev().scan(0.0, |at_least, (value, chance)| {
            *at_least = f64::min(*at_least + chance, 1.0);
            Some(Outcome { value, probability: tidy(chance), at_least: tidy(*at_least) })
        });
        let mut distribution: Vec<_> = from_the_top.collect();
        distribution.reverse();
        // A mean of zero would otherwise show nothing but its rounding error.
        let mean = Some(exact.mean()).filter(|mean| exact.min() >= 0 || mean.abs() > 1e-9).unwrap_or(0.0);
        Self {
            min: exact.min(),
            mean: tidy(mean),
            max: exact.max(),
            standard_deviation: tidy(exact.standard_deviation()),
            distribution,
        }
    }

    pub fn cells(&self) -> [Cell; 4] {
        let (mean, deviation) = (Cell::decimal(self.mean, 2), Cell::decimal(self.standard_deviation, 2));
        [self.min.into(), mean, self.max.into(), deviation]
    }

    pub fn shares(&self) -> impl Iterator<Item = (i64, f64)> + '_ {
        self.distribution.iter().map(|outcome| (outcome.value.into(), outcome.probability))
    }

    pub fn histogram(&self, heading: &str) -> Histogram {
        Histogram::new(heading, self.shares())
    }
}

impl Outcome {
    pub fn cells(&self) -> [Cell; 3] {
        [self.value.into(), Cell::percent(self.probability, 2), Cell::percent(self.at_least, 2)]
    }
}

/// To twelve significant digits, which drops rounding error: the mean of 2d6 is 7, not 6.999999999999999.
pub fn tidy(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value) + 0.0
}

/// `1 turn`, `2 turns`.
pub fn counted(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
