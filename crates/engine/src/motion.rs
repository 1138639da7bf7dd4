//! What happens only on a map.

use highlander_ground::Travel;

/// An action that anyone can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Basic {
    /// It has its speed again.
    Dash,
    /// It provokes no opportunity attack for the rest of its turn.
    Disengage,
    /// Until its next turn, those that it sees attack it with disadvantage, and it has advantage on Dexterity saves.
    Dodge,
    /// It makes a Stealth check to be unseen.
    Hide,
    /// It will make one melee attack on the first enemy that comes within its reach before its next turn.
    Ready,
}

/// Why a creature changes its place.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Own(Travel),
    Pushed,
    Pulled,
    /// It is swallowed by a creature, dragged by one, or clings to one.
    Carried,
    /// It has no room where it is, and goes to the nearest place that has.
    Nudged,
    /// This alone is not from one square to the next.
    Teleported,
    Fell,
}
