//! Words of bits that say which rules are worth a look, so that a creature pays only for those that it has.

use highlander_statblock::{Ability, Trigger};

use super::Status;

bitflags::bitflags! {
    /// What is known of a creature without looking at its effects.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Hints: u16 {
        /// It bears an effect or has made one.
        const HAS_EFFECTS = 1;
        /// An effect on it has a trigger.
        const CARRIES_TRIGGERS = 1 << 1;
        /// An effect on it can be ended with an action.
        const ESCAPABLE = 1 << 2;
        /// An effect on it counts those that it catches.
        const AURA = 1 << 3;
        /// An effect keeps it out of the fight until damage ends that.
        const SUBDUED = 1 << 4;
        /// No rare rule bears on the attacks that it makes. Clearing this or the next two is always safe.
        const PLAIN_ATTACKER = 1 << 5;
        /// None but its defences and wards bear on attacks at it.
        const PLAIN_TARGET = 1 << 6;
        /// It is a plain target, with no defence or ward either.
        const DEFENCELESS = 1 << 7;
    }
}

bitflags::bitflags! {
    /// The occasions on which a situational modifier is looked at. A roll can be several at once.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Occasions: u64 {
        /// Saves against each condition, with the bits of [`Status`].
        const SAVE_AGAINST_CONDITIONS = Status::CONDITIONS.bits();
        /// Saves of each ability.
        const SAVE_OF_ABILITIES = 0b11_1111 << 16;
        const SAVE_AGAINST_MAGIC = 1 << 22;
        const SAVE_AGAINST_SPELL = 1 << 23;
        const SAVE_AGAINST_POISON = 1 << 24;
        const CONCENTRATION_SAVE = 1 << 25;
        const DEATH_SAVE = 1 << 26;
        const ATTACK = 1 << 27;
        const MELEE_ATTACK = 1 << 28;
        const BEING_ATTACKED = 1 << 29;
        const CHECK = 1 << 30;
        const INITIATIVE = 1 << 31;
        const DAMAGE = 1 << 32;
        const WEAPON_DAMAGE = 1 << 33;
        const HEALING = 1 << 34;
        /// A condition is about to be given.
        const CONDITION = 1 << 35;
        /// An enemy's move is about to affect it.
        const BEING_AFFECTED = 1 << 36;
        /// Its spell forces a save.
        const FORCING = 1 << 37;
        /// Its damage meets a miss, a save or a resistance.
        const FALLING_SHORT = 1 << 38;
    }
}

impl Occasions {
    pub(crate) const ANY_SAVE: Self = Self::from_bits_retain(Self::DEATH_SAVE.bits() * 2 - 1);
    pub(crate) const ANY_ATTACK: Self = Self::ATTACK.union(Self::MELEE_ATTACK);
    pub(crate) const ANY_DAMAGE: Self = Self::DAMAGE.union(Self::WEAPON_DAMAGE);

    #[inline(always)]
    pub(crate) const fn save_of(ability: Ability) -> Self {
        Self::from_bits_retain(1 << (16 + ability as u8))
    }

    #[inline(always)]
    pub(crate) fn save_against(conditions: Status) -> Self {
        Self::from_bits_truncate(conditions.bits()) & Self::SAVE_AGAINST_CONDITIONS
    }
}

/// The triggers that a creature is waiting for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moments(u32);

impl Moments {
    /// The triggers of an effect that its maker's turn sets off.
    pub(crate) const OF_THE_SOURCE: Self = Self::of(&[Trigger::SourceTurnStart, Trigger::SourceTurnEnd]);

    /// Those that an attack on a friend sets off.
    pub(crate) const AROUND_AN_ALLY: Self = Self::of(&[Trigger::AllyAttacked, Trigger::AllyHit]);

    pub(crate) const fn of(triggers: &[Trigger]) -> Self {
        match triggers {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    #[inline(always)]
    pub(crate) fn has(self, trigger: Trigger) -> bool {
        self.0 & 1 << trigger as u8 != 0
    }

    #[inline(always)]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub(crate) const fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
