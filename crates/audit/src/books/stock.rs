//! What a creature's traits, its effects and its fate come to.

use highlander_engine::Id;
use highlander_statblock::{Condition, Modifier};

use super::{Bits, Sheet, Terms};

/// A modifier that a creature has, from a trait or an effect.
#[derive(Clone, Copy)]
pub(super) struct Borne<'p> {
    pub(super) modifier: Modifier,
    pub(super) count: i32,
    pub(super) source: Id,
    pub(super) terms: Terms<'p>,
}

/// What a creature's traits, its effects and its fate come to.
#[derive(Default)]
pub(super) struct Stock<'p> {
    /// Those of its traits, and then those of its effects, the oldest first.
    pub(super) modifiers: Vec<Borne<'p>>,
    /// How many are from its traits.
    pub(super) innate: usize,
    /// Their [places](Modifier::place).
    pub(super) kinds: Bits,
    /// With those that others imply.
    pub(super) conditions: Bits,
    /// Those at which it has ever had a trigger.
    pub(super) moments: Bits,
    /// The side that it fights for.
    pub(super) side: usize,
}

impl<'p> Stock<'p> {
    /// That of a creature which is about to be admitted.
    pub(super) fn new(source: Id, sheet: &Sheet<'p>) -> Self {
        let traits =
            sheet.traits.iter().map(|&(modifier, terms)| Borne { modifier, count: 1, source, terms });
        Self {
            modifiers: traits.collect(),
            innate: sheet.traits.len(),
            moments: sheet.moments,
            ..Self::default()
        }
    }
}

/// The conditions that leave a creature helpless.
pub(super) const HELPLESS: [Condition; 4] =
    [Condition::Unconscious, Condition::Paralyzed, Condition::Petrified, Condition::Stunned];
