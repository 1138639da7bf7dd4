//! A combat: a fight between a catalogue's monsters, as a value small enough to fit in a link.
//!
//! [`Combat`] says which fight it is, a [`Pit`] runs it, and its [`ReplayId`] brings it back anywhere.
//! A [`Drill`] gives some combats a fault.

mod cast;
mod combat;
mod draw;
mod drill;
mod ground;
mod pit;
mod replay;
mod roster;
mod seal;
#[cfg(test)]
mod tests;

pub use cast::{Cast, CastError, MOST_COMBATANTS};
pub use combat::Combat;
pub use drill::{Drill, ShareError};
pub use ground::{Ground, GroundError};
pub use pit::Pit;
pub use replay::{ReplayError, ReplayId};
pub use roster::Roster;
