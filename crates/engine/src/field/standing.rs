//! A creature, as those outside the engine see it after a fight.

use crate::{Fate, Id, Profile};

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
