//! Whose odds have moved.

use std::collections::BTreeMap;

use highlander_statblock::Edition;
use serde::Serialize;

use crate::pairing::COUNTED;
use crate::rematch::Rematch;

/// A shift in wins counts from this many standard errors: among 650 monsters, chance seldom gives one.
const SURELY: f64 = 4.0;

/// A change in how often a monster wins its fights in the baseline.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shift {
    /// Its edition.
    pub edition: Edition,
    /// Its slug.
    pub slug: String,
    /// Its share of wins in the record.
    pub was: f64,
    /// Its share now.
    pub now: f64,
}

pub(crate) fn shifts(rematches: &[Rematch]) -> Vec<Shift> {
    #[derive(Default)]
    struct Sums {
        runs: f64,
        was: f64,
        now: f64,
        variance: f64,
    }

    let (mut by_monster, runs) = (BTreeMap::<_, Sums>::new(), COUNTED as f64);
    for Rematch { record, wins, .. } in rematches {
        for (side, name) in record.sides.iter().enumerate() {
            let (was, now) = (record.wins[side] as f64, wins[side] as f64);
            let sums =
                by_monster.entry((record.edition, name.rsplit(' ').next().unwrap_or(name))).or_default();
            // A pairing that changed is taken for two separate samples, which errs towards silence.
            let variance = if was == now { 0.0 } else { (was + now) * (1.0 - (was + now) / (2.0 * runs)) };
            *sums = Sums {
                runs: sums.runs + runs,
                was: sums.was + was,
                now: sums.now + now,
                variance: sums.variance + variance,
            };
        }
    }
    let moved =
        by_monster.into_iter().filter(|(_, it)| (it.now - it.was).abs() > SURELY * it.variance.sqrt());
    let mut shifts: Vec<_> = moved
        .map(|((edition, slug), it)| Shift {
            edition,
            slug: slug.to_owned(),
            was: it.was / it.runs,
            now: it.now / it.runs,
        })
        .collect();
    shifts.sort_by(|a, b| (b.now - b.was).abs().total_cmp(&(a.now - a.was).abs()));
    shifts
}
