//! Bugs that a drill puts into fights on purpose, to be found from the metrics alone.
//!
//! The rules know nothing of them: each wraps the dice, the data or the observer, or is a bad call by
//! the engine's referee.

mod fault;
mod misreadings;
mod wrappers;

pub use fault::{Fault, MYSTERY, UnknownFault};
pub use misreadings::Misreadings;
pub use wrappers::fight;
