//! Why some words change nothing.

/// Why some words change nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::prose) enum Excuse {
    /// It is true on every ground.
    Reason(&'static str),
    /// It is not true on a map, where the words must be read again.
    InThePit(&'static str),
    /// The library has an entry for it, which a ground with positions may bring to life.
    Like(&'static str),
}

pub(super) const INCLUDED: Excuse = Excuse::Reason("Its numbers already include this.");
pub(super) const LATER: Excuse = Excuse::Reason("It matters only after the fight.");
pub(super) const NOTICING: Excuse =
    Excuse::Reason("Every creature knows where the others are, so nobody searches.");
pub(super) const HIDING: Excuse = Excuse::Reason("It helps to lie in wait, and a scenario sets surprise.");
pub(super) const TALKING: Excuse = Excuse::Reason("Nobody talks, lies or reads minds in a fight.");
pub(super) const RIDING: Excuse = Excuse::Reason("Nobody rides or carries a load.");
pub(super) const DRY: Excuse = Excuse::InThePit("The pit is dry.");
pub(super) const SUBMERGED: Excuse =
    Excuse::Reason("It works under water, and every fight is at the surface or on land.");
pub(super) const LIT: Excuse = Excuse::InThePit("The pit is brightly lit.");
pub(super) const BARE: Excuse = Excuse::InThePit("The pit has a bare floor.");
pub(super) const STAYING: Excuse = Excuse::InThePit("Nobody leaves an enemy's reach in the pit.");
pub(super) const WEATHER: Excuse = Excuse::Reason("No ground has weather.");
pub(in crate::prose) const MOVING: &str =
    "It only changes how it moves, and everyone in the pit is within reach.";
pub(super) const UNBREAKABLE: Excuse = Excuse::Reason("Nothing on any ground can be broken.");
pub(super) const SLOW: Excuse = Excuse::Reason("It takes longer than any fight lasts.");
pub(super) const FAR: Excuse = Excuse::Reason("No fight goes so far, or to such a place.");
pub(super) const UNASKED: Excuse = Excuse::Reason("No fight calls for such a check.");
