//! Monsters that are each to fight every other.

use std::ops::Range;
use std::sync::Arc;

use highlander_bestiary::Entry;
use highlander_engine::{Entrant, Profile};
use highlander_sim::{Effort, Ground};

use crate::bouts::{self, Bout};
use crate::filter::check_room;
use crate::score::{Score, pairs};
use crate::{Error, LeftOut, Terms, admission, invalid};

/// Keeps every count far within 64 bits.
const MOST_RUNS: u64 = 1_000_000_000;

/// Monsters that are each to fight every other, one against one.
#[derive(Clone, Debug)]
pub struct Tournament {
    /// In order of slug.
    pub(crate) monsters: Vec<Arc<Entry>>,
    pub(crate) terms: Terms,
    pub(crate) ground: Ground,
    pub(crate) left_out: Vec<LeftOut>,
    pub(crate) seed: u64,
    pub(crate) runs: u64,
}

impl Tournament {
    /// Each pair of `monsters` will fight `runs` times.
    pub fn new(mut monsters: Vec<Arc<Entry>>, terms: Terms, seed: u64, runs: u64) -> Result<Self, Error> {
        monsters.sort_by(|a, b| a.slug().cmp(b.slug()));
        monsters.dedup_by(|a, b| a.slug() == b.slug());
        check_room(monsters.len())?;
        match monsters.as_slice() {
            [] => invalid("no monster is entered, and there must be more than one; loosen the filters"),
            [only] => invalid(format!("only {} is entered, and there must be more than one", only.name())),
            _ if !(1..=MOST_RUNS).contains(&runs) => invalid(format!("`runs` must be from 1 to {MOST_RUNS}")),
            _ => Ok(Self { monsters, terms, ground: Ground::default(), left_out: Vec::new(), seed, runs }),
        }
    }

    /// The same on `ground`, without the monsters that do not fit on it.
    pub fn on(self, ground: Ground) -> Result<Self, Error> {
        self.on_with(ground, &[])
    }

    /// The same for monsters that are also to meet these `parties`.
    pub(crate) fn on_with(mut self, ground: Ground, parties: &[Vec<Entrant<'_>>]) -> Result<Self, Error> {
        self.left_out.extend(admission::admit(&mut self.monsters, parties, &ground)?);
        Ok(Self { ground, ..self })
    }

    /// The monsters that were entered, and cannot fight on its ground.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// What each monster fights as on its ground.
    pub(crate) fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.monsters.iter().map(|monster| self.ground.profile(monster))
    }

    /// The score of each pair, in the order of [`pairs`].
    pub(crate) fn scores(&self, effort: &Effort) -> Result<Vec<Score>, Error> {
        self.fight((0..self.pair_count()).map(|pair| (pair, 0..self.runs)), effort)
    }

    /// Fights some runs of some pairs, each given by its place in [`pairs`].
    pub(crate) fn fight(
        &self,
        pieces: impl Iterator<Item = (usize, Range<u64>)>,
        effort: &Effort,
    ) -> Result<Vec<Score>, Error> {
        let sides: Vec<_> = self.monsters.iter().map(|it| [Entrant::from(&**it.profile())]).collect();
        let pairs: Vec<_> = pairs(sides.len()).collect();
        let bouts = pieces.map(|(pair, runs)| {
            let (first, second) = pairs[pair];
            Bout { sides: [&sides[first], &sides[second]], seed: self.seed_of(first, second), runs }
        });
        bouts::fight(&bouts.collect::<Vec<_>>(), self.terms, &self.ground, effort)
    }

    pub(crate) fn pair_count(&self) -> usize {
        self.monsters.len() * (self.monsters.len() - 1) / 2
    }

    pub(crate) fn seed_of(&self, first: usize, second: usize) -> u64 {
        bouts::seed_of(self.seed, self.monsters[first].slug(), self.monsters[second].slug())
    }
}
