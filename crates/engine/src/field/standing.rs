//! How a creature fares, in a fight and after it.

use crate::{Id, Profile};

/// How a creature fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// Standing.
    Up,
    /// At 0 hit points: a dying character, or a monster that may rise again.
    Down,
    /// A character at 0 hit points who is no longer dying.
    Stable,
    /// Dead.
    Dead,
    /// Lost for good without dying: petrified or banished, say.
    Out,
    /// It has run from a fight on a map, and got away.
    Fled,
}

impl Fate {
    #[inline]
    pub(crate) fn is_gone(self) -> bool {
        matches!(self, Self::Dead | Self::Out | Self::Fled)
    }

    #[inline]
    pub(crate) fn is_down(self) -> bool {
        matches!(self, Self::Down | Self::Stable)
    }
}

/// A creature as the fight left it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Standing<'p> {
    /// Which one.
    pub id: Id,
    /// What it is.
    pub profile: &'p Profile,
    /// The index of its own side.
    pub side: usize,
    /// Its hit points.
    pub hit_points: i32,
    /// Their maximum.
    pub maximum: i32,
    /// How it fares.
    pub fate: Fate,
    /// It was at some time not standing.
    pub has_dropped: bool,
    /// It was not in the line-up.
    pub is_summoned: bool,
}
