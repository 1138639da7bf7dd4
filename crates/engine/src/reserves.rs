//! What a creature takes from one fight into the next.

use crate::field::Effect;
use crate::tables::{Move, Stock, Supply};
use crate::{Fate, Profile};

/// What comes after a fight that the first side wins: it heals, and takes these rests, the short ones first.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Respite {
    pub short_rests: u8,
    pub long_rests: u8,
}

/// What a creature has left. It comes out of an [arena](crate::Arena::reserves), and goes into a
/// [line-up](crate::Lineup::carry_over) in which it and its friends have the same places.
#[doc(hidden)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reserves<'p> {
    pub hit_points: i32,
    pub maximum: i32,
    pub temporary: i32,
    pub(crate) fate: Fate,
    pub(crate) profile: &'p Profile,
    pub(crate) strength_lost: u8,
    pub(crate) stock: Stock,
    pub(crate) stamina: Stamina,
    pub(crate) effects: Vec<Effect<'p>>,
}

/// What only a rest looks at.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stamina {
    /// Its hit point maximum before any drain.
    pub(crate) full: i32,
    pub(crate) dice_spent: u16,
    /// A bit for each of its [recoveries](Profile::recoveries) that it has used since its last long rest.
    pub(crate) recoveries_spent: u32,
    /// What it had when its [`Respite`] began.
    pub(crate) before_a_respite: Option<Remains>,
}

/// How much a creature has of each thing that runs out in a day.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Remains {
    pub hit_points: u32,
    pub hit_dice: u32,
    /// The levels of its slots, added up.
    pub slot_levels: u32,
    /// Each limited feature counts alike, in hundredths of its uses.
    pub uses: u32,
    pub potions: u32,
}

impl<'p> Reserves<'p> {
    /// The uses that are left of one of its moves, if those are limited.
    pub fn uses(&self, of: &Move) -> Option<u8> {
        of.pool.map(|pool| self.stock[Supply::pool(pool)])
    }

    /// The name and the count of each effect that stays with it.
    pub fn effects(&self) -> impl Iterator<Item = (&'p str, i32)> {
        self.effects.iter().map(|it| (it.rule.name.as_str(), it.count))
    }
}
