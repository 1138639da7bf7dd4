//! The monsters that others are measured against.

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry, Side};
use highlander_engine::Entrant;
use highlander_sim::{Effort, Ground};

use super::party::{self, LEVELS, Toll};
use super::reading::Gauge;
use crate::bouts::{self, Bout};
use crate::score::{Score, pair_of, pairs};
use crate::stats::{Estimate, Results, placed};
use crate::{Error, LeftOut, Terms, Tournament, invalid};

/// Every yardstick of the same monsters is the same, whatever the seed of the monster that is rated.
const SEED: u64 = 0;
/// Few runs of each pair are many for each monster, and a scale rests on many monsters.
const RUNS: u64 = 3;
const RUNS_AGAINST_A_PARTY: u64 = 8;

/// Monsters of known challenge rating, and how they fare against each other and the standard party.
#[derive(Debug)]
pub struct Yardstick {
    tournament: Tournament,
    scores: Vec<Score>,
    strengths: Vec<f64>,
    /// At each of the [`LEVELS`].
    parties: Vec<Side>,
    tolls: Vec<f64>,
}

impl Yardstick {
    /// Fights these monsters in the pit.
    pub fn new(monsters: Vec<Arc<Entry>>, terms: Terms, effort: &Effort) -> Result<Self, Error> {
        Self::on(Ground::default(), monsters, terms, effort)
    }

    /// Fights those of these monsters that fit on `ground`.
    pub fn on(
        ground: Ground,
        monsters: Vec<Arc<Entry>>,
        terms: Terms,
        effort: &Effort,
    ) -> Result<Self, Error> {
        let (tournament, catalogue) =
            (Tournament::new(monsters, terms, SEED, RUNS)?, Catalogue::new(terms.edition));
        let parties = LEVELS.iter().map(|level| catalogue.side(&format!("party-{level}")));
        let parties = parties.collect::<Result<Vec<_>, _>>()?;
        let tournament = tournament.on_with(ground, &Vec::from_iter(parties.iter().map(ranks)))?;
        let players = tournament.monsters.len();

        effort.expect(
            tournament.pair_count() as u64 * RUNS + (players * LEVELS.len()) as u64 * RUNS_AGAINST_A_PARTY,
        );
        let scores = tournament.scores(effort)?;
        let tolls = tolls(&tournament.monsters, &parties, &tournament, (SEED, RUNS_AGAINST_A_PARTY), effort)?;
        Ok(Self {
            strengths: Results { players, scores: &scores }.strengths(vec![0.0; players]),
            tolls: tolls.chunks(LEVELS.len()).map(|tolls| party::overall(tolls).value).collect(),
            tournament,
            scores,
            parties,
        })
    }

    pub(super) fn terms(&self) -> Terms {
        self.tournament.terms
    }

    pub(super) fn ground(&self) -> &Ground {
        &self.tournament.ground
    }

    pub(super) fn left_out(&self) -> &[LeftOut] {
        self.tournament.left_out()
    }

    pub(super) fn monsters(&self) -> &[Arc<Entry>] {
        &self.tournament.monsters
    }

    pub(super) fn characters(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.parties.iter().flat_map(|party| party.creatures().map(|group| &group.entry))
    }

    /// The yardstick as it would be had this monster never been in it.
    pub(super) fn without(&self, slug: &str) -> Result<Panel<'_>, Error> {
        let all = self.monsters();
        let kept: Vec<_> = (0..all.len()).filter(|place| all[*place].slug() != slug).collect();
        let pick = |values: &[f64]| kept.iter().map(|place| values[*place]).collect::<Vec<_>>();
        let scores: Vec<_> = pairs(kept.len()).map(|(a, b)| self.scores[pair_of(kept[a], kept[b])]).collect();
        let strengths = Results { players: kept.len(), scores: &scores }.strengths(pick(&self.strengths));

        let monsters: Vec<_> = kept.iter().map(|place| &all[*place]).collect();
        let gauge = |values: &[f64]| {
            let printed = monsters.iter().map(|monster| monster.block().challenge_rating.value());
            Gauge::new(printed.zip(values.iter().copied()).collect())
        };
        let (Some(by_duels), Some(by_toll)) = (gauge(&strengths), gauge(&pick(&self.tolls))) else {
            return invalid(
                "the monsters to measure against do not grow stronger with challenge rating; take more",
            );
        };
        Ok(Panel { yardstick: self, monsters, strengths, by_duels, by_toll })
    }
}

/// The opponents of one monster, and the scales that they give.
pub(super) struct Panel<'y> {
    yardstick: &'y Yardstick,
    pub(super) monsters: Vec<&'y Arc<Entry>>,
    pub(super) strengths: Vec<f64>,
    pub(super) by_duels: Gauge,
    pub(super) by_toll: Gauge,
}

/// How one monster fared.
pub(super) struct Trial {
    pub(super) scores: Vec<Score>,
    pub(super) strength: Estimate,
    pub(super) tolls: Vec<Toll>,
    pub(super) toll: Estimate,
}

impl Panel<'_> {
    pub(super) fn bouts(&self) -> u64 {
        (self.monsters.len() + LEVELS.len()) as u64
    }

    /// The dice go by name, so a monster and its changed self have the same.
    pub(super) fn try_out(
        &self,
        monster: &Arc<Entry>,
        seed: u64,
        runs: u64,
        effort: &Effort,
    ) -> Result<Trial, Error> {
        let (own, tournament) = (alone(monster), &self.yardstick.tournament);
        let others: Vec<_> = self.monsters.iter().map(|other| alone(other)).collect();
        let duels = others.iter().map(|other| {
            let seed = bouts::seed_of(seed, monster.slug(), other[0].profile.slug());
            Bout { sides: [&own, other], seed, runs: 0..runs }
        });
        let scores = bouts::fight(&duels.collect::<Vec<_>>(), tournament.terms, &tournament.ground, effort)?;
        let tolls =
            tolls(std::slice::from_ref(monster), &self.yardstick.parties, tournament, (seed, runs), effort)?;
        Ok(Trial { strength: placed(&scores, &self.strengths), toll: party::overall(&tolls), scores, tolls })
    }
}

pub(super) fn alone(monster: &Entry) -> [Entrant<'_>; 1] {
    [Entrant::from(&**monster.profile())]
}

/// Each monster's toll on each party, on the terms and the ground of `tournament`.
fn tolls(
    monsters: &[Arc<Entry>],
    parties: &[Side],
    tournament: &Tournament,
    (seed, runs): (u64, u64),
    effort: &Effort,
) -> Result<Vec<Toll>, Error> {
    let monsters: Vec<_> = monsters.iter().map(|monster| alone(monster)).collect();
    let parties: Vec<_> = parties.iter().map(ranks).collect();
    let bouts = monsters.iter().flat_map(|own| {
        parties.iter().zip(LEVELS).map(move |(party, level)| {
            let seed = bouts::seed_of(seed, own[0].profile.slug(), &format!("party-{level}"));
            Bout { sides: [own, party], seed, runs: 0..runs }
        })
    });
    bouts::fight(&bouts.collect::<Vec<_>>(), tournament.terms, &tournament.ground, effort)
}

fn ranks(party: &Side) -> Vec<Entrant<'_>> {
    let members = party.creatures().map(|group| {
        let [mut entrant] = alone(&group.entry);
        entrant.back_rank = group.back_rank;
        entrant
    });
    members.collect()
}
