//! The small parts of a move: a roll of damage, the moves that it calls on, and a stroke of a multiattack.

use highlander_statblock::{DamageType, Formula, Name};

/// Tells the forms of one creature apart. Its own is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Guise(pub(crate) u32);

/// One roll of damage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub(crate) dice: Formula,
    /// `None` takes the type of the attack that it joins.
    pub(crate) damage_type: Option<DamageType>,
    /// A critical hit doubles its dice, unless only a critical hit brings them.
    pub(crate) doubles: bool,
    pub(crate) mean: f32,
}

/// The moves that a step or a multiattack calls on.
#[derive(Clone, Debug)]
pub(crate) struct Picks {
    pub(crate) moves: Vec<u16>,
    /// The place of their [menu](super::Profile::menu).
    pub(crate) menu: usize,
    /// That of the profile that has them.
    pub(crate) guise: Guise,
}

/// One part of a multiattack.
#[derive(Clone, Debug)]
pub(crate) struct Stroke {
    pub(crate) picks: Picks,
    pub(crate) repeat: Repeat,
    pub(crate) sequel: Sequel,
}

impl Stroke {
    /// How often it is made, on average.
    #[inline]
    pub(crate) fn usual_count(&self) -> f32 {
        if let Repeat::Times(dice) = self.repeat { dice.mean() as f32 } else { 3.0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Repeat {
    Times(Formula),
    Per(Name),
}

/// How a stroke depends on the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sequel {
    Free,
    AfterHit,
    Elsewhere,
}
