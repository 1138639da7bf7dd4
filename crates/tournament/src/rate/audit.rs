//! How good the readings are: each monster of a yardstick, rated by all the others.

use highlander_report::{Cell, Table};
use highlander_sim::Effort;
use highlander_sim::fight::unmodelled;
use highlander_sim::grounds::Venue;
use serde::Serialize;

use super::candidate::check_runs;
use super::party::LEVELS;
use super::reading::{Gauge, nearest_printable, printable, verdict};
use super::{Verdict, Yardstick};
use crate::stats::{quantile, rank_correlation};
use crate::{Error, FORMAT, LeftOut, rounded};

/// Each monster's readings with itself left out, and how far they are from what is printed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The version of this format.
    pub format: u32,
    /// Whose rules and monsters.
    pub edition: &'static str,
    /// Where the fights were.
    #[serde(flatten)]
    pub venue: Venue,
    /// The map file, unless the ground is built in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    /// The monsters that cannot fight on the map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
    /// The seed of the fights.
    pub seed: u64,
    /// How many times each monster fought each opponent.
    pub runs: u64,
    /// The errors of the readings against monsters.
    pub against_monsters: Errors,
    /// The errors of the readings against the party.
    pub against_party: Errors,
    /// Each monster, in order of slug.
    pub monsters: Vec<Audited>,
    /// The features that the engine does not follow, as `Creature: Feature`.
    pub unmodelled: Vec<String>,
}

/// One monster's readings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audited {
    /// Its slug.
    pub slug: String,
    /// Its printed challenge rating.
    pub challenge_rating: f64,
    /// The one at which it fights against monsters.
    pub against_monsters: f64,
    /// The one at which it fights against the party.
    pub against_party: f64,
}

/// How far readings are from printed challenge ratings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Errors {
    /// The mean distance.
    pub mean: f64,
    /// The median distance.
    pub median: f64,
    /// The share that round to the printed challenge rating or to one next to it.
    pub within_one_step: f64,
    /// The share whose printed challenge rating is in their usual range.
    pub in_usual_range: f64,
    /// Spearman's correlation of the two.
    pub rank_correlation: Option<f64>,
}

#[derive(Clone, Copy)]
struct Sample {
    printed: f64,
    read: f64,
    is_usual: bool,
}

impl Yardstick {
    /// Rates each of its own monsters, as [`Candidate::rate`](super::Candidate::rate) does.
    pub fn audit(&self, seed: u64, runs: u64, effort: &Effort) -> Result<Audit, Error> {
        check_runs(runs)?;
        let count = self.monsters().len();
        effort.expect((count * (count - 1 + LEVELS.len())) as u64 * runs);
        let (mut monsters, mut duels, mut tolls) = (Vec::new(), Vec::new(), Vec::new());
        for monster in self.monsters() {
            let panel = self.without(monster.slug())?;
            let trial = panel.try_out(monster, seed, runs, effort)?;
            let printed = monster.block().challenge_rating.value();
            let sample = |gauge: &Gauge, strength| {
                let read = gauge.scale.read(strength);
                Sample {
                    printed,
                    read,
                    is_usual: verdict(printed, gauge.usual_range(read)) == Verdict::AsPrinted,
                }
            };
            let (duel, toll) =
                (sample(&panel.by_duels, trial.strength.value), sample(&panel.by_toll, trial.toll.value));
            monsters.push(Audited {
                slug: monster.slug().to_owned(),
                challenge_rating: printed,
                against_monsters: rounded(duel.read, 2),
                against_party: rounded(toll.read, 2),
            });
            duels.push(duel);
            tolls.push(toll);
        }
        Ok(Audit {
            format: FORMAT,
            edition: self.terms().edition.word(),
            venue: Venue::new(self.ground(), self.monsters().iter().map(|it| self.ground().profile(it))),
            map: self.ground().map_file(),
            left_out: self.left_out().to_vec(),
            seed,
            runs,
            against_monsters: Errors::new(&duels),
            against_party: Errors::new(&tolls),
            monsters,
            unmodelled: unmodelled(
                self.monsters().iter().chain(self.characters()).map(|it| self.ground().profile(it)),
            ),
        })
    }
}

impl Errors {
    fn new(samples: &[Sample]) -> Self {
        let mean = |of: &dyn Fn(&Sample) -> f64| {
            rounded(samples.iter().map(of).sum::<f64>() / samples.len() as f64, 3)
        };
        let distance = |sample: &Sample| (sample.read - sample.printed).abs();
        let step = |challenge| printable().take_while(|it| *it < nearest_printable(challenge)).count();
        let points: Vec<_> = samples.iter().map(|sample| (sample.printed, sample.read)).collect();
        Self {
            mean: mean(&distance),
            median: rounded(quantile(samples.iter().map(distance), 0.5), 3),
            within_one_step: mean(&|sample| (step(sample.read).abs_diff(step(sample.printed)) <= 1).into()),
            in_usual_range: mean(&|sample| sample.is_usual.into()),
            rank_correlation: rank_correlation(&points).map(|it| rounded(it, 4)),
        }
    }
}

impl Audit {
    pub(super) fn errors(&self) -> Table {
        let mut table = Table::new([
            "Against",
            "Mean error",
            "Median error",
            "Within one step",
            "In usual range",
            "Rank correlation",
        ]);
        for (against, errors) in [("monsters", &self.against_monsters), ("the party", &self.against_party)] {
            table.row([
                against.into(),
                Cell::decimal(errors.mean, 2),
                Cell::decimal(errors.median, 2),
                Cell::percent(errors.within_one_step, 0),
                Cell::percent(errors.in_usual_range, 0),
                errors.rank_correlation.map(|it| Cell::decimal(it, 3)).into(),
            ]);
        }
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_are_in_challenge_ratings_and_steps_follow_the_printed_ones() {
        // 1/4 is one step from 1/2 and two from 1.
        let samples = [(0.25, 0.5, true), (0.25, 1.0, false), (5.0, 4.0, true), (10.0, 16.0, true)];
        let errors =
            Errors::new(&samples.map(|(printed, read, is_usual)| Sample { printed, read, is_usual }));
        assert_eq!(
            [errors.mean, errors.median, errors.within_one_step, errors.in_usual_range],
            [2.0, 0.875, 0.5, 0.75]
        );
    }
}
