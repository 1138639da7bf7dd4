//! What a tally holds.

use std::collections::BTreeMap;

use highlander_audit::Findings;
use highlander_statblock::Edition;

use super::attackers::{Attackers, Row};
use super::cells::Summary;
use super::counts::{Counts, Drawn};
use super::exemplars::{Exemplars, Topics};
use super::maps::MapCounts;
use super::odds::Odds;
use crate::labels::{DAMAGE_TYPES, Measure};

/// How much of a fight was left to chance. An alert must not mistake a client's choice for a bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// All of it: the monsters, the selector and the dice. It is comparable between instances.
    Random,
    /// Its dice, but a client chose the monsters or the terms.
    Chosen,
    /// None: a client gave the seed, and may give it again. It stays out of the odds.
    Seeded,
}

/// What was seen in fights of one edition, counted until it is [published](crate::Metrics::publish).
///
/// Give it to each fight as its observer, and [`close`](Self::close) the fight afterwards. Its fights have to be on
/// one ground, so publish it before it watches one on another.
#[derive(Debug)]
pub struct Observations<'p> {
    pub(crate) edition: Edition,
    pub(crate) draw: Draw,
    pub(crate) odds: Odds,
    pub(crate) counts: Counts,
    pub(crate) drawn: Drawn,
    pub(crate) findings: Findings,
    /// The AC or DC of each roll.
    pub(crate) difficulty: Row,
    pub(crate) damage: [Row; DAMAGE_TYPES],
    pub(crate) attackers: Attackers<'p>,
    /// By [`Encounter::index`](crate::labels::Encounter::index), as far as it has been needed.
    pub(crate) encounters: Vec<Summary>,
    /// The rolls that [`Faces`](super::Faces) has no place for, by sides and face.
    pub(crate) rare_faces: BTreeMap<(u16, u16), u64>,
    pub(crate) exemplars: Exemplars,
    /// The map of its fights, as a place among the [`GROUNDS`](super::GROUNDS); none in the pit.
    pub(crate) ground: Option<usize>,
    pub(crate) on_the_map: MapCounts,
    pub(super) fight: FightNotes,
}

/// What is remembered of the fight in progress.
#[derive(Debug, Default)]
pub(super) struct FightNotes {
    pub(super) measures: [u64; Measure::COUNT],
    /// Its anomalies, and any law that it broke.
    pub(super) anomalies: Topics,
    /// The row of the latest roll, and the damage that has come of that roll so far.
    pub(super) blow: (usize, u64),
    /// The latest forced save was called critical.
    pub(super) critical_save: bool,
    /// It rode on another roll.
    pub(super) rider: bool,
}

impl Observations<'_> {
    /// An empty tally, for fights that all have this edition and this draw.
    pub fn new(edition: Edition, draw: Draw) -> Self {
        Self {
            edition,
            draw,
            odds: Odds::default(),
            counts: Counts::default(),
            drawn: Drawn::default(),
            findings: Findings::default(),
            difficulty: Row::default(),
            damage: Default::default(),
            attackers: Attackers::new(),
            encounters: Vec::new(),
            rare_faces: BTreeMap::new(),
            exemplars: Exemplars::default(),
            ground: None,
            on_the_map: MapCounts::default(),
            fight: FightNotes::default(),
        }
    }

    /// Empties it, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        (self.odds, self.counts, self.drawn, self.difficulty, self.damage, self.exemplars, self.findings) =
            Default::default();
        (self.ground, self.on_the_map) = Default::default();
        self.attackers.clear();
        self.encounters.clear();
        self.rare_faces.clear();
    }
}
