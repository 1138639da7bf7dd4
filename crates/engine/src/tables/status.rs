//! A creature's conditions, and the modifiers that are simply on or off.

use highlander_statblock::Condition;

bitflags::bitflags! {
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
        /// Its action is a melee weapon attack.
        const MELEE_ONLY = 1 << 49;
        /// No teleport slips this effect.
        const ANCHORED = 1 << 50;
        /// Its blindsight works by ear.
        const ECHOLOCATES = 1 << 51;
        /// It is on a map.
        const PLACED = 1 << 52;
        const HIDDEN = 1 << 53;
        const TRANSFORMED = 1 << 54;
        /// Its spells go on to a second target; nobody can tell that it casts them.
        const TWINNED = 1 << 55;
        const SUBTLE = 1 << 56;
    }
}

impl Status {
    /// Fails Strength and Dexterity saves, and is attacked with advantage.
    pub(crate) const HELPLESS: Self =
        Self::PARALYZED.union(Self::PETRIFIED).union(Self::STUNNED).union(Self::UNCONSCIOUS);
    /// Is held by an effect's maker.
    pub(crate) const HELD: Self = Self::GRAPPLED.union(Self::SWALLOWED).union(Self::ATTACHED);
    /// Means nothing without the one who caused it.
    pub(crate) const PERSONAL: Self =
        Self::HELD.union(Self::CHARMED).union(Self::FRIGHTENED).union(Self::AVERTED).union(Self::DOMINATED);
    /// Either creature's having one of these may keep one from seeing the other.
    pub(crate) const SIGHT: Self = Self::BLINDED
        .union(Self::INVISIBLE)
        .union(Self::UNCONSCIOUS)
        .union(Self::IN_DARKNESS)
        .union(Self::IN_FOG)
        .union(Self::HIDDEN)
        .union(Self::PLACED)
        .union(Self::AVERTED);
    /// Either creature's having one of these may keep one from reaching the other.
    pub(crate) const REACH: Self =
        Self::AWAY.union(Self::SWALLOWED).union(Self::BACK_RANK).union(Self::CHARMED).union(Self::PLACED);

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
