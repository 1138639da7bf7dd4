//! Rolls of the d20, as events report them.

use highlander_statblock::Ability;

use crate::Conditions;

/// Advantage, disadvantage, or neither; both make neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edge {
    /// One die.
    #[default]
    None,
    /// The higher of two.
    Advantage,
    /// The lower of two.
    Disadvantage,
}

/// A roll of the d20.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct D20 {
    /// The face that counts.
    pub natural: u8,
    /// The other face, if there were two dice.
    pub dropped: Option<u8>,
    /// Why there were.
    pub edge: Edge,
}

/// How an attack roll came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttackOutcome {
    /// A natural 1.
    CriticalMiss,
    /// A miss.
    Miss,
    /// A hit.
    Hit,
    /// A critical hit.
    CriticalHit,
}

impl AttackOutcome {
    /// Whether it is a hit of either kind.
    #[inline]
    pub fn is_hit(self) -> bool {
        matches!(self, Self::Hit | Self::CriticalHit)
    }
}

/// An attack roll, with all that is needed to work out its odds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AttackRoll {
    /// The die.
    pub d20: D20,
    /// All that is added to it, with any bonus dice already rolled.
    pub bonus: i32,
    /// What it had to reach, before any reaction.
    pub armor_class: i32,
    /// The part of that which is cover.
    pub cover: u8,
    /// The lowest face that is a critical hit.
    pub critical_on: u8,
    /// Any hit is a critical hit: the target is helpless, say.
    pub any_hit_is_critical: bool,
    /// No hit is a critical hit: the target's armor prevents it, say.
    #[doc(hidden)]
    pub is_never_critical: bool,
    /// The roll hit, but a reaction or a duplicate took the blow; the outcome is then a miss.
    pub foiled: bool,
    /// The roll missed, and a trait made it a hit.
    pub rescued: bool,
    /// How it came out.
    pub outcome: AttackOutcome,
}

/// Why a saving throw is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SavePurpose {
    /// Another creature's move or rider forces it.
    Forced,
    /// To end an effect.
    Repeated,
    /// To keep concentration.
    Concentration,
    /// One of its own traits calls for it.
    Own,
}

/// Why an ability check is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CheckPurpose {
    /// To get out of an effect.
    Escape,
    /// To counter or dispel a spell of a higher level.
    Spell,
    /// To stabilise the dying.
    Medicine,
    /// To hide.
    Stealth,
}

/// A saving throw, with all that is needed to work out its odds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SaveRoll {
    /// Why it is made.
    pub purpose: SavePurpose,
    /// Which save.
    pub ability: Ability,
    /// The die; none if the save fails or succeeds by rule.
    pub d20: Option<D20>,
    /// All that is added to it, with any bonus dice already rolled.
    pub bonus: i32,
    /// What it had to reach.
    pub dc: i32,
    /// The conditions at stake.
    pub against: Conditions,
    /// The roll failed, and a trait or a reaction made it a success.
    pub rescued: bool,
    /// How it came out.
    pub saved: bool,
    /// It is not the move's own roll, but follows from that: a bite's poison, say.
    pub is_rider: bool,
    /// Always false under the rules, in which no save is critical. A drill's observer sets it.
    pub critical: bool,
}

/// What led to damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Via {
    /// No roll: an aura or a wound, say. Damage on a miss counts as this too.
    #[default]
    NoRoll,
    /// An attack roll.
    Attack(AttackOutcome),
    /// A forced save that failed.
    FailedSave,
    /// A forced save that succeeded.
    MadeSave,
}
