//! Fifth-edition damage per turn, for builds side by side.
//!
//! A [`Build`] is what the user wrote; a `Routine` is that, checked; a `Turn` is its damage against
//! one target. The combat engine shares none of this, so each checks the other.

mod build;
mod report;
mod request;
mod routine;
mod show;
mod summary;
mod target;
mod turn;

pub use build::{Build, OnSave, PowerAttack, Preset};
pub use report::{DprReport, View};
pub use request::{Budget, DprRequest, HitPoints};
