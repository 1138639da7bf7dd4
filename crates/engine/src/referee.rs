//! The one seam at which a drill can make the rules go wrong.

use crate::Conditions;

/// Calls that the rules leave to a referee. Each default is the right call.
pub trait Referee {
    /// Whether an attack's total hits, natural 1s and 20s aside.
    #[inline]
    fn hits(&self, total: i32, armor_class: i32) -> bool {
        total >= armor_class
    }

    /// Whether a saving throw's total succeeds.
    #[inline]
    fn saves(&self, total: i32, dc: i32) -> bool {
        total >= dc
    }

    /// Whether one initiative acts before another.
    #[inline]
    fn goes_first(&self, initiative: i32, other: i32) -> bool {
        initiative > other
    }

    /// The modifier that is added to a critical hit's dice.
    #[inline]
    fn critical_modifier(&self, modifier: i32) -> i32 {
        modifier
    }

    /// Whether an effect with these conditions ends when its time is up or its save is made.
    #[inline]
    fn lets_end(&self, _conditions: Conditions) -> bool {
        true
    }

    /// Whether leaving an enemy's reach on a map gives it an opportunity attack.
    #[inline]
    fn provokes(&self) -> bool {
        true
    }

    /// Whether plain turns and attacks may skip the questions about rare rules. No fight depends on it.
    #[doc(hidden)]
    #[inline(always)]
    fn allows_shortcuts(&self) -> bool {
        true
    }
}

/// The referee who makes every call right, at no cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fair;

impl Referee for Fair {}
