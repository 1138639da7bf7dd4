//! "I changed the engine." A [`Baseline`] records one build's fights, and a [`Diff`] says what another makes of them.
//!
//! The auditor holds the engine to the stat blocks, so it cannot see a wrong number in one. This can.

mod causes;
mod diff;
mod error;
mod file;
mod pairing;
mod record;
mod rematch;
mod shifts;
mod text;
mod threads;

pub use causes::{Feature, Suspect};
pub use diff::Diff;
pub use error::Error;
pub use record::Baseline;
pub use rematch::Parting;
pub use shifts::Shift;
