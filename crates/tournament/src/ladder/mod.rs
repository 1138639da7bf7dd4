//! A tournament's result. It holds no timing, so equal input gives equal bytes.

mod export;
mod findings;
mod rung;
mod text;

use highlander_engine::RULES_VERSION;
use highlander_sim::Effort;
use highlander_sim::fight::{Shortfalls, unmodelled};
use highlander_sim::grounds::Venue;
use serde::Serialize;

pub use findings::{Findings, Upset};
pub use rung::Rung;

use crate::bouts::Count;
use crate::score::{Score, between};
use crate::stats::{ELO, Results, Scale, Z, rank_correlation};
use crate::{Error, FORMAT, LeftOut, Terms, Tournament, rounded};

/// The monsters of a tournament from best to worst, and what stands out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ladder {
    /// The version of this format.
    pub format: u32,
    /// The version of the rules that were fought by.
    pub rules_version: u8,
    /// The terms of every fight.
    #[serde(flatten)]
    pub terms: Terms,
    /// Where the fights were.
    #[serde(flatten)]
    pub venue: Venue,
    /// The map file, unless the ground is built in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    /// The monsters that cannot fight on the map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
    /// The seed that each pair's seed comes from.
    pub seed: u64,
    /// How many times each pair fought.
    pub runs: u64,
    /// How many pairs there were.
    pub pairs: u64,
    /// How many fights there were.
    pub fights: u64,
    /// How many of them nobody won.
    pub draws: u64,
    /// How many of those were chases that could not end.
    pub chases: u64,
    /// Spearman's correlation of rating with printed challenge rating, if both vary.
    pub rank_correlation: Option<f64>,
    /// The monsters, best first.
    pub monsters: Vec<Rung>,
    /// What stands out.
    #[serde(flatten)]
    pub findings: Findings,
    /// The features that the engine does not follow, as `Creature: Feature`.
    pub unmodelled: Vec<String>,
    /// What the monsters' stat blocks leave in doubt.
    #[serde(flatten)]
    pub shortfalls: Shortfalls,
    #[serde(skip)]
    scores: Vec<Score>,
    #[serde(skip)]
    scale: Option<Scale>,
}

impl Tournament {
    /// Fights every pair.
    pub fn ladder(&self, effort: &Effort) -> Result<Ladder, Error> {
        effort.expect(self.pair_count() as u64 * self.runs);
        Ok(Ladder::new(self, self.scores(effort)?))
    }
}

impl Ladder {
    /// `scores` has one for each pair.
    pub(crate) fn new(tournament: &Tournament, scores: Vec<Score>) -> Self {
        let entries = &tournament.monsters;
        let strengths = Results { players: entries.len(), scores: &scores }.estimates();
        let rated = entries.iter().zip(&strengths);
        let points: Vec<_> = rated
            .map(|(entry, it)| (entry.block().challenge_rating.value(), rounded(it.value * ELO, 1)))
            .collect();
        let scale = Scale::new(points.clone());

        let rung = |entry: usize| {
            let (challenge_rating, rating) = points[entry];
            let bouts = || (0..entries.len()).filter_map(|other| between(&scores, entry, other));
            let mut record = Score::default();
            bouts().for_each(|score| record.add(&score));
            // Each opponent counts once, or a few standoffs of a hundred rounds would drown the rest.
            let paces = bouts().map(|score| score.damage[0] as f64 / score.rounds.max(1) as f64);
            let bound = |sign: f64, sweeps: u64| {
                (sweeps < record.runs()).then(|| rounded(rating + sign * Z * strengths[entry].error * ELO, 1))
            };
            Rung {
                rank: 0,
                slug: entries[entry].slug().to_owned(),
                name: entries[entry].name().to_owned(),
                rating,
                rating_ci95: [bound(-1.0, record.wins[1]), bound(1.0, record.wins[0])],
                challenge_rating,
                fights_like: scale.as_ref().map(|scale| rounded(scale.read(rating), 2)),
                wins: record.wins[0],
                draws: record.draws,
                losses: record.wins[1],
                damage_per_round: rounded(paces.sum::<f64>() / (entries.len() - 1) as f64, 2),
                unmodelled: tournament.ground.profile(&entries[entry]).unmodelled().to_vec(),
                entry,
            }
        };
        let mut monsters: Vec<_> = (0..entries.len()).map(rung).collect();
        monsters.sort_by(|a, b| b.rating.total_cmp(&a.rating));
        monsters.iter_mut().zip(1..).for_each(|(rung, rank)| rung.rank = rank);

        Self {
            format: FORMAT,
            rules_version: RULES_VERSION,
            terms: tournament.terms,
            venue: Venue::new(&tournament.ground, tournament.profiles()),
            map: tournament.ground.map_file(),
            left_out: tournament.left_out.clone(),
            seed: tournament.seed,
            runs: tournament.runs,
            pairs: scores.len() as u64,
            fights: scores.len() as u64 * tournament.runs,
            draws: scores.iter().map(|score| score.draws).sum(),
            chases: scores.iter().map(|score| score.chases).sum(),
            rank_correlation: rank_correlation(&points).map(|it| rounded(it, 4)),
            findings: Findings::new(tournament, &monsters, &scores),
            unmodelled: unmodelled(tournament.profiles()),
            shortfalls: Shortfalls::of(tournament.profiles()),
            monsters,
            scores,
            scale,
        }
    }

    fn rung(&self, slug: &str) -> Option<&Rung> {
        self.monsters.iter().find(|rung| rung.slug == slug)
    }
}
