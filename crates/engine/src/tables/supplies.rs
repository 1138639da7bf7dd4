//! What using a move takes: a slot, a use from a pool, and the time to do it.

use std::ops::Range;

use highlander_statblock::Uses;

/// The most separately limited features that one creature can have.
pub(crate) const MOST_POOLS: usize = 40;
/// A form that it takes has pools of its own, which come after those.
pub(crate) const FORM_POOLS: Range<u8> = MOST_POOLS as u8..MOST_POOLS as u8 + 5;
const SLOT_LEVELS: usize = 10;

/// Something that runs out: the slots of one level, or the uses of one pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Supply(u8);

impl Supply {
    #[inline(always)]
    pub(crate) fn slot(level: u8) -> Self {
        Self(level)
    }

    #[inline(always)]
    pub(crate) fn pool(pool: u8) -> Self {
        Self(SLOT_LEVELS as u8 + pool)
    }
}

/// A limit on uses, which several moves can share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pool {
    pub(crate) uses: Uses,
    pub(crate) size: u8,
    /// The first move that draws on it.
    pub(crate) owner: u16,
}

/// How much a creature has left of each supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stock([u8; 64]);

impl Stock {
    pub(crate) const EMPTY: Self = Self([0; _]);

    /// The supplies that it has none of.
    pub(crate) fn lacks(&self) -> Needs {
        let supplies = (0..SLOT_LEVELS as u8 + FORM_POOLS.end).map(Supply);
        supplies.filter(|supply| self[*supply] == 0).map(Needs::of).collect()
    }
}

impl std::ops::Index<Supply> for Stock {
    type Output = u8;

    #[inline(always)]
    fn index(&self, supply: Supply) -> &u8 {
        &self.0[usize::from(supply.0) % 64]
    }
}

impl std::ops::IndexMut<Supply> for Stock {
    #[inline(always)]
    fn index_mut(&mut self, supply: Supply) -> &mut u8 {
        &mut self.0[usize::from(supply.0) % 64]
    }
}

bitflags::bitflags! {
    /// What a move needs, or what a creature lacks. It can be used if the two have nothing in common.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Needs: u64 {
        const SLOTS = (1 << SLOT_LEVELS) - 1;
        const POOLS = ((1 << FORM_POOLS.end) - 1) << SLOT_LEVELS;
        const REACTION = 1 << 55;
        /// A bonus action, if this is its own turn.
        const BONUS_ACTION = 1 << 56;
        const OWN_TURN = 1 << 57;
        const CASTING = 1 << 58;
        /// The 2024 rules allow one slot a turn.
        const FIRST_SLOT = 1 << 59;
        /// The 2014 rules allow only a cantrip beside a bonus-action spell.
        const NO_LEVELLED_SPELL = 1 << 60;
        const NO_BONUS_SPELL = 1 << 61;
        /// Only an [offer](super::Offer) needs these: not to be concentrating, and not to be held to one attack.
        const A_FREE_MIND = 1 << 62;
        const ANOTHER_ATTACK = 1 << 63;
    }
}

impl Needs {
    pub(crate) const SUPPLIES: Self = Self::SLOTS.union(Self::POOLS);

    #[inline(always)]
    pub(crate) fn of(supply: Supply) -> Self {
        Self::from_bits_retain(1 << (supply.0 % 64))
    }

    /// The pools among them, in order.
    #[inline(always)]
    pub(crate) fn pools(self) -> impl Iterator<Item = u8> {
        let mut left = (self & Self::POOLS).bits() >> SLOT_LEVELS;
        std::iter::from_fn(move || {
            let first = (left != 0).then(|| left.trailing_zeros() as u8);
            left &= left.wrapping_sub(1);
            first
        })
    }
}
