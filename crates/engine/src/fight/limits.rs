//! What stops rules that set each other off without end.

use crate::field::Field;

/// How many triggers, called moves and repeated steps a fight can have for each creature that it has room
/// for. Real fights use a hundredth of it; it stops a homebrew rule that feeds itself.
pub(super) const FUEL_PER_CREATURE: u32 = 10_000;

/// How deep steps can nest and triggers set off triggers: so much, and more for each creature, since each can
/// counter the Counterspell before it, or die of a neighbour's death throes.
const DEEPEST_CHAIN: u16 = 120;
const CHAIN_PER_CREATURE: u16 = 4;

/// A thread's stack that is enough for the deepest chain, even in a debug build.
#[doc(hidden)]
pub const STACK: usize = 16 << 20;

/// The most effects that can be in play at once.
pub(super) const MOST_EFFECTS: usize = 20_000;

#[inline(always)]
pub(super) fn headroom(field: &Field<'_>) -> u16 {
    DEEPEST_CHAIN + CHAIN_PER_CREATURE * field.room as u16
}

/// The fuel of one remedy after a fight: enough for every healing spell that anyone could cast.
pub(super) const FUEL_OF_A_REMEDY: u32 = 10_000;
