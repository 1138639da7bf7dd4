//! A creature's state as bits, so that one test can rule out every rare rule.

use highlander_statblock::{Condition, Trigger};

bitflags::bitflags! {
    /// Conditions, lasting modifiers, and hints that some slower rule is worth a look.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Status: u64 {
        const BLINDED = 1 << Condition::Blinded as u8;
        const CHARMED = 1 << Condition::Charmed as u8;
        const DEAFENED = 1 << Condition::Deafened as u8;
        const EXHAUSTED = 1 << Condition::Exhaustion as u8;
        const FRIGHTENED = 1 << Condition::Frightened as u8;
        const GRAPPLED = 1 << Condition::Grappled as u8;
        const INCAPACITATED = 1 << Condition::Incapacitated as u8;
        const INVISIBLE = 1 << Condition::Invisible as u8;
        const PARALYZED = 1 << Condition::Paralyzed as u8;
        const PETRIFIED = 1 << Condition::Petrified as u8;
        const POISONED = 1 << Condition::Poisoned as u8;
        const PRONE = 1 << Condition::Prone as u8;
        const RESTRAINED = 1 << Condition::Restrained as u8;
        const STUNNED = 1 << Condition::Stunned as u8;
        const UNCONSCIOUS = 1 << Condition::Unconscious as u8;
        const CONDITIONS = (1 << 16) - 1;

        const NO_ACTIONS = 1 << 16;
        const NO_BONUS_ACTIONS = 1 << 17;
        const NO_REACTIONS = 1 << 18;
        const ACTION_OR_BONUS = 1 << 19;
        const ONE_ATTACK = 1 << 20;
        const NO_SPELLS = 1 << 21;
        const NO_HEALING = 1 << 22;
        const NO_TEMPORARY = 1 << 23;
        const IMMOBILE = 1 << 24;
        const REACTIVE = 1 << 25;
        const BLINDSIGHT = 1 << 26;
        const SEES_INVISIBLE = 1 << 27;
        const SEES_IN_DARKNESS = 1 << 28;
        const IN_DARKNESS = 1 << 29;
        const IN_FOG = 1 << 30;
        const AVERTED = 1 << 31;
        const MIRRORED = 1 << 32;
        const DOMINATED = 1 << 33;
        const BERSERK = 1 << 34;
        const AWAY = 1 << 35;
        const SWALLOWED = 1 << 36;
        const ATTACHED = 1 << 37;
        const SHARES_DAMAGE = 1 << 38;
        const MAGIC_WEAPONS = 1 << 39;
        const SURPRISED = 1 << 40;
        const CONCENTRATING = 1 << 41;
        const HOLDING = 1 << 42;
        const BACK_RANK = 1 << 43;
        const CHARGER = 1 << 44;
        const LINGERS = 1 << 45;
        const WEAKENED = 1 << 46;
        const BEST_HEALER = 1 << 47;
        const BEST_HEALED = 1 << 48;

        /// It has a situational rule about its attack rolls.
        const ATTACK_RULES = 1 << 49;
        /// … about attack rolls against it.
        const ATTACKED_RULES = 1 << 50;
        /// … about its saving throws.
        const SAVE_RULES = 1 << 51;
        /// … about its checks or initiative.
        const CHECK_RULES = 1 << 52;
        /// … about the damage or healing that it rolls.
        const DAMAGE_RULES = 1 << 53;
        /// … about conditions that it cannot be given.
        const PROOF_RULES = 1 << 54;
        /// … about moves that cannot affect it.
        const WARD_RULES = 1 << 55;
        /// An effect changes its resistances.
        const DEFENCE_EFFECTS = 1 << 56;
        /// An effect on it ends at something that it does or suffers.
        const FRAGILE_EFFECTS = 1 << 57;
        /// An effect on it can be ended with an action.
        const ESCAPABLE = 1 << 58;
        /// It bears an effect or has made one.
        const HAS_EFFECTS = 1 << 59;
        /// It has a trigger, or a defence of its own.
        const TRIGGERS_OR_DEFENCES = 1 << 60;
        /// Its action is a melee weapon attack.
        const MELEE_ONLY = 1 << 61;
        /// No teleport slips this effect.
        const ANCHORED = 1 << 62;
        /// Its blindsight works by ear.
        const ECHOLOCATES = 1 << 63;
    }
}

impl Status {
    /// Fails Strength and Dexterity saves, and is attacked with advantage.
    pub(crate) const HELPLESS: Self =
        Self::PARALYZED.union(Self::PETRIFIED).union(Self::STUNNED).union(Self::UNCONSCIOUS);
    /// Is held by an effect's maker.
    pub(crate) const HELD: Self = Self::GRAPPLED.union(Self::SWALLOWED).union(Self::ATTACHED);
    /// Either creature's having one of these may keep one from seeing the other.
    pub(crate) const SIGHT: Self = Self::BLINDED
        .union(Self::INVISIBLE)
        .union(Self::UNCONSCIOUS)
        .union(Self::IN_DARKNESS)
        .union(Self::IN_FOG)
        .union(Self::AVERTED);
    /// Either creature's having one of these may keep one from reaching the other.
    pub(crate) const REACH: Self =
        Self::AWAY.union(Self::SWALLOWED).union(Self::BACK_RANK).union(Self::CHARMED);

    #[inline]
    pub(crate) fn of(condition: Condition) -> Self {
        Self::from_bits_retain(1 << condition as u8)
    }

    #[inline]
    pub(crate) fn conditions(self) -> Conditions {
        Conditions(self.bits() as u16)
    }
}

/// A set of conditions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conditions(u16);

impl Conditions {
    /// Whether `condition` is one of them.
    #[inline]
    pub fn contains(self, condition: Condition) -> bool {
        self.0 & 1 << condition as u8 != 0
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each one, in order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Condition> {
        std::iter::from_fn(move || {
            let first = Condition::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(*first)
        })
    }
}

/// The triggers that a creature is waiting for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moments(u32);

impl Moments {
    pub(crate) const fn of(triggers: &[Trigger]) -> Self {
        match triggers {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    #[inline]
    pub(crate) fn has(self, trigger: Trigger) -> bool {
        self.0 & 1 << trigger as u8 != 0
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
