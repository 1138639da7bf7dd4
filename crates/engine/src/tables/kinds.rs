//! What a creature is, and what a move is, as words of bits that an `if` can ask about.

use highlander_statblock::{CreatureType, Size};

bitflags::bitflags! {
    /// What a creature is.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Nature: u32 {
        /// It has one of the types, and one of the sizes.
        const TYPES = (1 << 20) - 1;
        const SIZES = 0b11_1111 << 20;
        const SPELLCASTER = 1 << 26;
        const TRUESIGHT = 1 << 27;
    }
}

impl Nature {
    pub(crate) fn of(creature_type: CreatureType) -> Self {
        Self::from_bits_retain(1 << creature_type as u8)
    }

    pub(crate) fn of_size(size: Size) -> Self {
        Self::from_bits_retain(1 << (20 + size as u8))
    }
}

bitflags::bitflags! {
    /// What a move is, and then how it is going.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Qualities: u32 {
        /// A spell of each level.
        const SPELL = (1 << 16) - 1;
        const MELEE = 1 << 16;
        const RANGED = 1 << 17;
        const WEAPON = 1 << 18;
        const MAGICAL = 1 << 19;
        const LINE = 1 << 20;
        /// Every move has this.
        const A_MOVE = 1 << 25;
        const AT_ONE = 1 << 26;
        const SAVE = 1 << 27;

        const HIT = 1 << 21;
        const CRITICAL = 1 << 22;
        const ADVANTAGE = 1 << 23;
        const DISADVANTAGE = 1 << 24;
        const NATURAL_20 = 1 << 28;
    }
}

impl Qualities {
    /// Those that a move can have in one scene and not in another.
    pub(crate) const PASSING: Self = Self::MAGICAL
        .union(Self::HIT)
        .union(Self::CRITICAL)
        .union(Self::ADVANTAGE)
        .union(Self::DISADVANTAGE)
        .union(Self::NATURAL_20);

    pub(crate) fn spell_of(level: u8) -> Self {
        Self::from_bits_retain(1 << level.min(15))
    }
}
