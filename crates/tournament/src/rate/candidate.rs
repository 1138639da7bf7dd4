//! A monster that is to be rated.

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_sim::Ground;
use highlander_statblock::ChallengeRating;

use super::{changes, yardstick};
use crate::{Error, admission, invalid};

/// How many times a monster fights each opponent unless another number is asked for.
pub const USUAL_RUNS: u64 = 100;
const MOST_RUNS: u64 = 1_000_000;

/// A monster that is ready to be rated, with nothing left that could be refused.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub(super) monster: Arc<Entry>,
    pub(super) variants: Vec<(&'static str, Arc<Entry>)>,
    pub(super) catalogue: Catalogue,
    pub(super) overrides: Vec<String>,
    pub(super) target: Option<ChallengeRating>,
    pub(super) seed: u64,
    pub(super) runs: u64,
}

impl Candidate {
    /// `catalogue` has whatever the monster summons.
    pub fn new(monster: Arc<Entry>, catalogue: &Catalogue, seed: u64, runs: u64) -> Result<Self, Error> {
        Self::changed(monster, &[], catalogue, seed, runs)
    }

    /// The same, with overrides of its stat block such as `ac +2`.
    pub fn changed(
        monster: Arc<Entry>,
        overrides: &[String],
        catalogue: &Catalogue,
        seed: u64,
        runs: u64,
    ) -> Result<Self, Error> {
        check_runs(runs)?;
        let monster = highlander_sim::changed(monster, overrides, catalogue)?;
        let (variants, overrides) = (changes::variants(&monster, catalogue)?, overrides.to_vec());
        Ok(Self { monster, variants, catalogue: catalogue.clone(), overrides, target: None, seed, runs })
    }

    /// Its appraisal will also say what would make it fight at this challenge rating.
    #[must_use]
    pub fn aiming_at(self, target: Option<ChallengeRating>) -> Self {
        Self { target, ..self }
    }

    /// Refuses a ground that has no place for it, before a yardstick is fought there for nothing.
    pub fn check_fit(&self, ground: &Ground) -> Result<(), Error> {
        admission::meet(&[&yardstick::alone(&self.monster)], ground)
            .or_else(|error| invalid(admission::reason(&error, ground)))
    }
}

pub(super) fn check_runs(runs: u64) -> Result<(), Error> {
    if (1..=MOST_RUNS).contains(&runs) {
        Ok(())
    } else {
        invalid(format!("`runs` must be from 1 to {MOST_RUNS}"))
    }
}
