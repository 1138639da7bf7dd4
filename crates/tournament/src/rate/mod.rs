//! One monster's real challenge rating, read off the SRD's monsters.
//!
//! Nothing is stored: a [`Yardstick`] is fought afresh, so it is always of the rules in force.

mod audit;
mod changes;
mod party;
mod reading;
mod target;
mod text;
mod yardstick;

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_sim::fight::{Shortfalls, unmodelled};
use highlander_sim::grounds::Venue;
use highlander_sim::{Effort, Ground};
use highlander_statblock::ChallengeRating;
use serde::Serialize;
use utoipa::ToSchema;

pub use audit::{Audit, Audited, Errors};
pub use changes::Change;
pub use party::PartyLevel;
pub use reading::{Reading, Verdict};
pub use target::{Proposal, Target};
pub use yardstick::Yardstick;

use crate::stats::ELO;
use crate::{Error, FORMAT, LeftOut, admission, invalid, rounded};
use yardstick::Panel;

/// How many times a monster fights each opponent unless another number is asked for.
pub const USUAL_RUNS: u64 = 100;
const MOST_RUNS: u64 = 1_000_000;
const EQUALS: usize = 5;

/// The challenge rating at which a monster fights.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Appraisal {
    /// The version of this format.
    pub format: u32,
    /// Its slug.
    pub slug: String,
    /// Its name.
    pub name: String,
    /// Its printed challenge rating.
    pub challenge_rating: f64,
    /// The changes that it was rated with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub overrides: Vec<String>,
    /// Whose rules and monsters it was measured by.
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
    /// The seed of its fights.
    pub seed: u64,
    /// How many times it fought each monster, and the party at each level.
    pub runs: u64,
    /// How many monsters it fought: the SRD's, but for any of its own name.
    pub opponents: usize,
    /// Elo points above their mean.
    pub rating: f64,
    /// By how it fares against them, one against one.
    pub against_monsters: Reading,
    /// By what it costs the standard party, beside what they cost it.
    pub against_party: Reading,
    /// How the party fares at each level.
    pub party: Vec<PartyLevel>,
    /// The monsters that are rated nearest to it.
    pub equals: Vec<Equal>,
    /// What one change would do.
    pub changes: Vec<Change>,
    /// What would bring it to a challenge rating, if one was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// What the engine does not follow, of the monster and the party, as `Creature: Feature`.
    pub unmodelled: Vec<String>,
    /// The same, of the monsters that it was measured against.
    pub unmodelled_in_opponents: Vec<String>,
    /// What the monster's stat block leaves in doubt.
    #[serde(flatten)]
    pub shortfalls: Shortfalls,
}

/// A monster of about the same strength.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Equal {
    /// Its slug.
    pub slug: String,
    /// Its name.
    pub name: String,
    /// Its printed challenge rating.
    pub challenge_rating: f64,
    /// Its rating.
    pub rating: f64,
    /// The share of their fights that the rated monster won.
    pub win_rate: f64,
    /// The share that nobody won.
    pub draw_rate: f64,
}

/// A monster that is ready to be rated, with nothing left that could be refused.
#[derive(Clone, Debug)]
pub struct Candidate {
    monster: Arc<Entry>,
    variants: Vec<(&'static str, Arc<Entry>)>,
    catalogue: Catalogue,
    overrides: Vec<String>,
    target: Option<ChallengeRating>,
    seed: u64,
    runs: u64,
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

    /// Fights it against the monsters and the party of `yardstick`.
    pub fn rate(&self, yardstick: &Yardstick, effort: &Effort) -> Result<Appraisal, Error> {
        let Self { monster, seed, runs, .. } = self;
        let (panel, ground) = (yardstick.without(monster.slug())?, yardstick.ground());
        effort.expect(
            panel.bouts()
                * runs
                * (1 + self.variants.len() as u64 + self.target.map_or(0, |_| target::TRIALS)),
        );
        let trial = panel.try_out(monster, *seed, *runs, effort)?;
        let printed = monster.block().challenge_rating.value();

        let mut changes = Vec::new();
        for (name, variant) in &self.variants {
            changes.push(Change::new(name, &panel, &trial, &panel.try_out(variant, *seed, *runs, effort)?));
        }
        Ok(Appraisal {
            format: FORMAT,
            slug: monster.slug().to_owned(),
            name: monster.name().to_owned(),
            challenge_rating: printed,
            overrides: self.overrides.clone(),
            edition: yardstick.terms().edition.word(),
            venue: Venue::new(ground, [ground.profile(monster)]),
            map: ground.map_file(),
            left_out: yardstick.left_out().to_vec(),
            seed: *seed,
            runs: *runs,
            opponents: panel.monsters.len(),
            rating: rating(&panel, trial.strength.value),
            against_monsters: panel.by_duels.reading(trial.strength, printed),
            against_party: panel.by_toll.reading(trial.toll, printed),
            party: party::levels(&trial.tolls),
            equals: equals(&panel, &trial),
            changes,
            target: self.target.map(|it| self.aim(it.value(), &panel, &trial, effort)).transpose()?,
            unmodelled: unmodelled(
                [monster].into_iter().chain(yardstick.characters()).map(|it| ground.profile(it)),
            ),
            unmodelled_in_opponents: unmodelled(panel.monsters.iter().map(|it| ground.profile(it))),
            shortfalls: Shortfalls::of([ground.profile(monster)]),
        })
    }
}

fn check_runs(runs: u64) -> Result<(), Error> {
    if (1..=MOST_RUNS).contains(&runs) {
        Ok(())
    } else {
        invalid(format!("`runs` must be from 1 to {MOST_RUNS}"))
    }
}

fn rating(panel: &Panel, strength: f64) -> f64 {
    rounded((strength - panel.strengths.iter().sum::<f64>() / panel.strengths.len() as f64) * ELO, 1)
}

fn equals(panel: &Panel, trial: &yardstick::Trial) -> Vec<Equal> {
    let distance = |place: &usize| (panel.strengths[*place] - trial.strength.value).abs();
    let mut places: Vec<_> = (0..panel.monsters.len()).collect();
    places.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let equal = |place: usize| {
        let (monster, score) = (panel.monsters[place], trial.scores[place]);
        Equal {
            slug: monster.slug().to_owned(),
            name: monster.name().to_owned(),
            challenge_rating: monster.block().challenge_rating.value(),
            rating: rating(panel, panel.strengths[place]),
            win_rate: score.wins[0] as f64 / score.runs() as f64,
            draw_rate: score.draws as f64 / score.runs() as f64,
        }
    };
    places.into_iter().take(EQUALS).map(equal).collect()
}
