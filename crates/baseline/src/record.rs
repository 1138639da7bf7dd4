//! Which fights a baseline holds, and the fighting of them.

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_dice::{DiceSource, Stream};
use highlander_engine::{Lineup, MOST_CREATURES, RULES_VERSION};
use highlander_runs::Blows;
use highlander_sim::{Effort, Fight, Matchup, Scenario, Stopped, Worker};
use highlander_statblock::Edition;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The runs of each pairing that are kept blow by blow, and those that are counted for its odds.
const LOGGED: u64 = 4;
pub(crate) const COUNTED: u64 = 100;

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

/// Two sides, and how they fought.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pairing {
    pub(crate) edition: Edition,
    pub(crate) sides: [String; 2],
    /// The name of a built-in map, unless they fought in the pit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) ground: Option<String>,
    pub(crate) seed: u64,
    /// Of its first runs.
    pub(crate) logs: Vec<String>,
    /// Each side's, in a hundred runs.
    pub(crate) wins: [u64; 2],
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
        Ok(Self {
            format: crate::file::FORMAT,
            rules_version: RULES_VERSION,
            is_whole: named.is_empty(),
            pairings,
        })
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

impl Pairing {
    pub(crate) fn matchup(&self, catalogue: &Catalogue) -> Result<Matchup, Error> {
        let matchup = Scenario::between(&self.sides).matchup(catalogue)?;
        if self.ground.is_some() {
            self.lineup(&matchup)?;
        }
        Ok(matchup)
    }

    /// It cannot fail for what [`matchup`](Self::matchup) gave.
    fn lineup<'m>(&self, matchup: &'m Matchup) -> Result<Lineup<'m>, Error> {
        let mut lineup = matchup.lineup();
        if let Some(name) = &self.ground {
            let map = highlander_maps::built_in(name);
            lineup.put_on(
                map.ok_or_else(|| Error::File(format!("no built-in map is called `{name}`")))?,
                None,
            )?;
        }
        Ok(lineup)
    }

    pub(crate) fn logs_of(&self, matchup: &Matchup, runs: u64) -> Vec<String> {
        let lineup = self.lineup(matchup).unwrap_or_default();
        let log = |index| {
            let mut fight = Fight::run(&lineup, self.seed, index);
            // It is no part of what happened, and older records lack it.
            fight.idle_in_the_pit.clear();
            fight.to_string()
        };
        (0..runs).map(log).collect()
    }

    pub(crate) fn wins_of(&self, matchup: &Matchup, effort: &Effort) -> [u64; 2] {
        let (lineup, mut arena, mut wins) =
            (self.lineup(matchup).unwrap_or_default(), effort.arena(), [0; 2]);
        let mut blows = Blows::default();
        for index in 0..COUNTED {
            if let Some(side) = blows.watch(&mut arena, &lineup, Stream::new(self.seed, index)).winner {
                wins[side] += 1;
            }
        }
        wins
    }
}

/// `work` on each of `items`, in their order, on the threads of `effort`.
pub(crate) fn each_of<I: Sync, T: Send + Clone>(
    items: &[I],
    effort: &Effort,
    work: impl Fn(&I) -> T + Sync,
) -> Result<Vec<T>, Stopped> {
    struct Hand<F, T>(F, Vec<(u64, T)>);

    impl<F: Fn(u64) -> T, T: Send + Clone> Worker for Hand<F, T> {
        type Count = Vec<(u64, T)>;

        fn run(&mut self, index: u64) {
            self.1.push((index, self.0(index)));
        }

        fn finish(self) -> Self::Count {
            self.1
        }

        fn merge(done: &mut Self::Count, more: &Self::Count) {
            done.extend_from_slice(more);
        }
    }

    effort.expect(items.len() as u64);
    let hire = || Hand(|index| work(&items[index as usize]), Vec::new());
    let mut done = effort.share(0..items.len() as u64, MOST_CREATURES, hire)?;
    done.sort_unstable_by_key(|(index, _)| *index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
