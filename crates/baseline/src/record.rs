//! Which fights a baseline holds.

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_dice::{DiceSource, Stream};
use highlander_engine::RULES_VERSION;
use highlander_sim::Effort;
use highlander_statblock::Edition;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::pairing::Pairing;
use crate::threads::each_of;

/// Format 1 has no grounds, and is read as it is.
pub(crate) const FORMAT: u32 = 2;

/// The runs of each pairing that are kept blow by blow.
const LOGGED: u64 = 4;

/// How many monsters meet each one in a duel, and how far from it in order of challenge rating they can be.
const DUELS: usize = 4;
const NEAR: usize = 25;

/// One build's fights on fixed seeds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    pub(crate) format: u32,
    pub(crate) rules_version: u8,
    /// It was made of every monster, so one that it lacks is new.
    pub(crate) is_whole: bool,
    pub(crate) pairings: Vec<Pairing>,
}

impl Baseline {
    /// Records fights of the monsters that are `named` in each catalogue, or of all of them.
    pub fn record(catalogues: &[Catalogue], named: &[String], effort: &Effort) -> Result<Self, Error> {
        let (mut planned, mut on_open_ground) = (Vec::new(), Vec::new());
        for catalogue in catalogues {
            let mut ladder = catalogue.monsters()?;
            ladder.sort_by(|a, b| challenge(a).total_cmp(&challenge(b)));
            let chosen = named.iter().map(|name| catalogue.find(name)).collect::<Result<Vec<_>, _>>()?;
            for monster in if named.is_empty() { &ladder } else { &chosen } {
                for (place, sides) in
                    opponents(monster, &ladder, planned.len() as u64).into_iter().enumerate()
                {
                    let (edition, seed) = (catalogue.edition(), planned.len() as u64);
                    let pairing =
                        Pairing { edition, sides, ground: None, seed, logs: Vec::new(), wins: [0; 2] };
                    // Two against two has the most to do with places.
                    if place == DUELS {
                        let again = Pairing { ground: Some("open".to_owned()), ..pairing.clone() };
                        on_open_ground.push((again.matchup(catalogue)?, again));
                    }
                    planned.push((pairing.matchup(catalogue)?, pairing));
                }
            }
        }
        planned.append(&mut on_open_ground);
        let pairings = each_of(&planned, effort, |(matchup, pairing)| Pairing {
            logs: pairing.logs_of(matchup, LOGGED),
            wins: pairing.wins_of(matchup, effort),
            ..pairing.clone()
        })?;
        Ok(Self { format: FORMAT, rules_version: RULES_VERSION, is_whole: named.is_empty(), pairings })
    }

    /// The editions of its fights.
    pub fn editions(&self) -> impl Iterator<Item = Edition> {
        Edition::ALL.iter().copied().filter(|edition| self.pairings.iter().any(|it| it.edition == *edition))
    }

    /// How many fights it holds blow by blow.
    pub fn fights(&self) -> usize {
        self.pairings.iter().map(|pairing| pairing.logs.len()).sum()
    }
}

fn challenge(monster: &Entry) -> f64 {
    monster.block().level.map_or(monster.block().challenge_rating.value(), f64::from)
}

/// Some duels with monsters of about its strength, two against two for the rules about allies, and a party.
fn opponents(monster: &Entry, ladder: &[Arc<Entry>], seed: u64) -> Vec<[String; 2]> {
    let place = ladder.iter().position(|it| it.slug() == monster.slug());
    let place = place.unwrap_or_else(|| ladder.partition_point(|it| challenge(it) < challenge(monster)));
    let near = &ladder[place.saturating_sub(NEAR)..ladder.len().min(place + NEAR)];
    let near: Vec<_> = near.iter().map(|it| it.slug()).filter(|it| *it != monster.slug()).collect();
    let (slug, mut lots) = (monster.slug(), Stream::new(seed, 0));
    let mut draw = || near[usize::from(lots.pick(near.len() as u16))];
    let mut sides: Vec<_> = (0..DUELS).map(|_| [slug.to_owned(), draw().to_owned()]).collect();
    sides.push([format!("2 {slug}"), format!("2 {}", draw())]);
    let count = if challenge(monster) < 1.0 { 4 } else { 2 };
    sides.push([format!("{count} {slug}"), format!("party-{}", challenge(monster).clamp(1.0, 20.0) as u8)]);
    sides
}
