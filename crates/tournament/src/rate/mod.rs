//! One monster's real challenge rating, read off the SRD's monsters.
//!
//! Nothing is stored: a [`Yardstick`] is fought afresh, so it is always of the rules in force.

mod appraisal;
mod audit;
mod candidate;
mod changes;
mod party;
mod reading;
mod target;
mod text;
mod yardstick;

pub use appraisal::{Appraisal, Equal};
pub use audit::{Audit, Audited, Errors};
pub use candidate::{Candidate, USUAL_RUNS};
pub use changes::Change;
pub use party::PartyLevel;
pub use reading::{Reading, Verdict};
pub use target::{Proposal, Target};
pub use yardstick::Yardstick;
