//! Rates a candidate, and holds the result.

use highlander_sim::Effort;
use highlander_sim::fight::{Shortfalls, unmodelled};
use highlander_sim::grounds::Venue;
use serde::Serialize;
use utoipa::ToSchema;

use super::yardstick::{Panel, Trial};
use super::{Candidate, Change, PartyLevel, Reading, Target, Yardstick, party, target};
use crate::stats::ELO;
use crate::{Error, FORMAT, LeftOut, rounded};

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

impl Candidate {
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

fn rating(panel: &Panel, strength: f64) -> f64 {
    rounded((strength - panel.strengths.iter().sum::<f64>() / panel.strengths.len() as f64) * ELO, 1)
}

fn equals(panel: &Panel, trial: &Trial) -> Vec<Equal> {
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
