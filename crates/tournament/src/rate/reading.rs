//! A challenge rating read off a scale, and how far to trust it.

use highlander_dice::{DiceSource, Stream};
use serde::Serialize;
use utoipa::ToSchema;

use crate::rounded;
use crate::stats::{Estimate, Scale, quantile, stride};

const RESAMPLES: u64 = 200;
/// How many of the nearest monsters show how loosely challenge ratings are printed.
const NEIGHBOURS: usize = 40;

/// The challenge rating at which a monster fights, by one measure.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Reading {
    /// The printed challenge rating that is typical of SRD monsters of its strength.
    pub challenge_rating: f64,
    /// The 95% interval of that, for the luck of the dice and of which monsters the SRD has.
    pub ci95: [f64; 2],
    /// Four in five SRD monsters of about its strength are printed with a challenge rating in this range.
    pub usual_range: [f64; 2],
    /// How it stands to its own printed challenge rating.
    pub verdict: Verdict,
    /// It is stronger than the top of the scale, so `challenge_rating` is a lower bound.
    pub off_the_scale: bool,
}

/// How a monster fights, beside its printed challenge rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = rate::Verdict)]
pub enum Verdict {
    /// Its printed challenge rating is higher than that.
    Weaker,
    /// Its printed challenge rating is in the usual range, and within one step of the one at which it fights.
    AsPrinted,
    /// It is lower than that.
    Stronger,
}

/// A scale, with the monsters that it was made from.
pub(super) struct Gauge {
    /// Each one's printed challenge rating and strength.
    monsters: Vec<(f64, f64)>,
    pub(super) scale: Scale,
}

impl Gauge {
    pub(super) fn new(monsters: Vec<(f64, f64)>) -> Option<Self> {
        Some(Self { scale: Scale::new(monsters.clone())?, monsters })
    }

    pub(super) fn reading(&self, strength: Estimate, printed: f64) -> Reading {
        let challenge = self.scale.read(strength.value);
        let (usual_range, off_the_scale) =
            (self.usual_range(challenge), self.scale.is_topped_by(strength.value));
        let [below, above] = steps_beside(challenge);
        let fair = [
            usual_range[0].max(below),
            if off_the_scale { f64::INFINITY } else { usual_range[1].min(above) },
        ];
        let resampled: Vec<_> = (0..RESAMPLES).filter_map(|index| self.resampled(strength, index)).collect();
        let [low, high] = [0.025, 0.975].map(|share| quantile(resampled.iter().copied(), share));
        Reading {
            challenge_rating: rounded(challenge, 2),
            ci95: [low.min(challenge), high.max(challenge)].map(|end| rounded(end, 2)),
            usual_range,
            verdict: verdict(printed, fair),
            off_the_scale,
        }
    }

    /// The bootstrap: the reading had the SRD held other such monsters, and the dice fallen otherwise.
    fn resampled(&self, strength: Estimate, index: u64) -> Option<f64> {
        let (mut dice, count) = (Stream::new(0, index), self.monsters.len() as u16);
        let monsters = (0..count).map(|_| self.monsters[usize::from(dice.pick(count))]).collect();
        // 12d1000 is as good as normal, with a deviation of 1000.
        let luck = (0..12).map(|_| f64::from(dice.roll(1000)) - 500.5).sum::<f64>() / 1000.0;
        Some(Scale::new(monsters)?.read(strength.value + luck * strength.error))
    }

    /// Its ends are challenge ratings that can be printed.
    pub(super) fn usual_range(&self, challenge: f64) -> [f64; 2] {
        let read = self.monsters.iter().map(|(printed, strength)| (self.scale.read(*strength), *printed));
        let mut read: Vec<_> = read.collect();
        read.sort_by(|a, b| stride(challenge, a.0).abs().total_cmp(&stride(challenge, b.0).abs()));
        let misprints = read.iter().take(NEIGHBOURS).map(|(read, printed)| stride(*read, *printed));
        let [low, high] =
            [0.1, 0.9].map(|share| (1.0 + challenge) * quantile(misprints.clone(), share).exp() - 1.0);
        [low.min(challenge), high.max(challenge)].map(nearest_printable)
    }
}

pub(super) fn verdict(printed: f64, [low, high]: [f64; 2]) -> Verdict {
    match printed {
        _ if printed < low => Verdict::Stronger,
        _ if printed > high => Verdict::Weaker,
        _ => Verdict::AsPrinted,
    }
}

/// Every challenge rating that can be printed, in order.
pub(super) fn printable() -> impl Iterator<Item = f64> {
    [0.0, 0.125, 0.25, 0.5].into_iter().chain((1..=30).map(f64::from))
}

pub(super) fn nearest_printable(challenge: f64) -> f64 {
    printable().min_by(|a, b| (a - challenge).abs().total_cmp(&(b - challenge).abs())).unwrap_or(challenge)
}

/// The printable challenge ratings on either side of the nearest.
fn steps_beside(challenge: f64) -> [f64; 2] {
    let nearest = nearest_printable(challenge);
    [printable().filter(|it| *it < nearest).last(), printable().find(|it| *it > nearest)]
        .map(|it| it.unwrap_or(nearest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_monster_is_as_printed_only_within_a_step() {
        let of = |printed, read| verdict(printed, steps_beside(read));
        assert_eq!(
            [of(9.0, 11.7), of(9.0, 10.4), of(9.0, 7.4)],
            [Verdict::Stronger, Verdict::AsPrinted, Verdict::Weaker]
        );
        assert_eq!(
            [of(0.25, 0.6), of(0.25, 0.9), of(0.0, 0.0)],
            [Verdict::AsPrinted, Verdict::Stronger, Verdict::AsPrinted]
        );
    }
}
