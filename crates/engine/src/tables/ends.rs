//! The events that end an effect.

bitflags::bitflags! {
    /// The events that end an effect.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Ends: u32 {
        const THIS_TURN = 1;
        const TURN_START = 1 << 1;
        const TURN_END = 1 << 2;
        const SOURCE_TURN_START = 1 << 3;
        const SOURCE_TURN_END = 1 << 4;
        const DAMAGED = 1 << 5;
        const HEALED = 1 << 6;
        const DROPPED = 1 << 7;
        const ATTACKS = 1 << 8;
        const CASTS = 1 << 9;
        const HARMS = 1 << 10;
        const ATTACKED = 1 << 11;
        const SOURCE_DROPS = 1 << 12;
        const SOURCE_INCAPACITATED = 1 << 13;
        const CONCENTRATION = 1 << 14;
        /// It is only being prone, which standing up ends.
        const STANDS = 1 << 15;
        /// It has a number of `rounds`, a `save`, or a `save_when_damaged`.
        const TIME = 1 << 16;
        const SAVE = 1 << 17;
        const SAVE_WHEN_DAMAGED = 1 << 18;
        const SOURCE_ATTACKS = 1 << 19;
        const SPELL_OVER = 1 << 20;
        const UNFORTIFIED = 1 << 21;
    }
}

impl Ends {
    /// Those that happen to an effect's maker, and not to its bearer.
    pub(crate) const BY_THE_SOURCE: Self = Self::SOURCE_TURN_START
        .union(Self::SOURCE_TURN_END)
        .union(Self::SOURCE_DROPS)
        .union(Self::SOURCE_INCAPACITATED)
        .union(Self::CONCENTRATION)
        .union(Self::SPELL_OVER)
        .union(Self::TIME);
    pub(crate) const AT_A_WOUND: Self = Self::DAMAGED.union(Self::SAVE_WHEN_DAMAGED).union(Self::UNFORTIFIED);
    pub(crate) const NEXT_TURN: Self =
        Self::TURN_START.union(Self::TURN_END).union(Self::SOURCE_TURN_START).union(Self::SOURCE_TURN_END);
}
