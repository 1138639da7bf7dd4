//! Fights that stand for a count.

use std::sync::Arc;

use highlander_audit::Law;

use super::counts::FIGHT_ROUNDS;
use crate::labels::{Anomaly, Ending, Roll};

/// What a fight can be an example of.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Topic {
    Anomaly(Anomaly),
    Roll(Roll),
    Ending(Ending),
    /// A bucket of the fights' lengths.
    Length(usize),
    NoWinner,
    /// A fight that was drawn at random.
    Random,
    /// A fight that broke it.
    Law(Law),
}

/// A set of topics.
pub(crate) type Topics = u128;

impl Topic {
    const COUNT: usize = Self::Random.index() + 1 + Law::ALL.len();

    #[inline(always)]
    const fn index(self) -> usize {
        const ROLLS: usize = Anomaly::COUNT;
        const ENDINGS: usize = ROLLS + Roll::COUNT;
        const LENGTHS: usize = ENDINGS + Ending::COUNT;
        match self {
            Self::Anomaly(anomaly) => anomaly as usize,
            Self::Roll(roll) => ROLLS + roll as usize,
            Self::Ending(ending) => ENDINGS + ending as usize,
            Self::Length(bucket) => LENGTHS + bucket,
            Self::NoWinner => LENGTHS + FIGHT_ROUNDS.buckets(),
            Self::Random => LENGTHS + FIGHT_ROUNDS.buckets() + 1,
            Self::Law(law) => LENGTHS + FIGHT_ROUNDS.buckets() + 2 + law as usize,
        }
    }

    /// Its place in a set of topics.
    #[inline(always)]
    pub(crate) const fn bit(self) -> Topics {
        const { assert!(Self::COUNT <= Topics::BITS as usize) };
        1 << self.index()
    }

    /// The topic that a label value names, or `random` or `draw`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::with_names().find(|(known, _)| *known == name).map(|(_, topic)| topic)
    }

    pub(crate) fn with_names() -> impl Iterator<Item = (&'static str, Self)> {
        let anomalies = Anomaly::ALL.map(|it| (it.label(), Self::Anomaly(it)));
        let rolls = Roll::ALL.map(|it| (it.label(), Self::Roll(it)));
        let endings = Ending::ALL.map(|it| (it.label(), Self::Ending(it)));
        [("random", Self::Random), ("draw", Self::NoWinner)]
            .into_iter()
            .chain(rolls)
            .chain(anomalies)
            .chain(endings)
            .chain(Law::ALL.iter().map(|law| (law.name(), Self::Law(*law))))
    }
}

/// A fight that can be replayed.
#[derive(Debug)]
pub(crate) struct Exemplar {
    pub(crate) replay_id: String,
    pub(crate) rounds: u32,
    pub(crate) combatants: usize,
}

/// A fight for each topic that has one.
#[derive(Clone, Debug)]
pub(crate) struct Exemplars {
    fights: [Option<Arc<Exemplar>>; Topic::COUNT],
    topics: Topics,
}

impl Default for Exemplars {
    fn default() -> Self {
        Self { fights: [const { None }; _], topics: 0 }
    }
}

impl Exemplars {
    pub(crate) fn get(&self, topic: Topic) -> Option<&Arc<Exemplar>> {
        self.fights[topic.index()].as_ref()
    }

    /// Those of `topics` that have no fight yet.
    #[inline]
    pub(crate) fn lacking(&self, topics: Topics) -> Topics {
        topics & !self.topics
    }

    #[cold]
    pub(crate) fn set(&mut self, topics: Topics, fight: Exemplar) {
        let fight = Arc::new(fight);
        let slots = self.fights.iter_mut().enumerate().filter(|(index, _)| topics >> index & 1 == 1);
        slots.for_each(|(_, slot)| *slot = Some(fight.clone()));
        self.topics |= topics;
    }

    pub(crate) fn update(&mut self, newer: &Self) {
        let pairs = self.fights.iter_mut().zip(&newer.fights).filter(|(_, newer)| newer.is_some());
        pairs.for_each(|(slot, newer)| slot.clone_from(newer));
        self.topics |= newer.topics;
    }
}
