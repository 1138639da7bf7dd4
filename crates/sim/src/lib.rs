//! Scenarios, and the odds of them. Each layer knows only those above it in this table.
//!
//! | Module | Job |
//! |---|---|
//! | `scenario` | what a user asks: a [`Scenario`], which resolves to a [`Matchup`] |
//! | `runs` | many fights on many threads, counted in a [`RunTally`] |
//! | [`odds`] | a [`Question`] and its [`Answer`]: rates, intervals and verdicts |
//! | [`audit`] | many fights, checked against the laws |
//! | `bout` | the one run of a scenario that is a [`Bout`] |
//!
//! [`fight`], [`combat`] and [`faults`] are other crates, so that a program needs only this one.

pub mod audit;
mod bout;
pub mod odds;
mod options;
mod runs;
mod scenario;
#[doc(hidden)]
pub mod schemas;

/// Bugs that a drill puts into combats on purpose.
pub mod faults {
    pub use highlander_combat::{Drill, ShareError};
    pub use highlander_faults::{Fault, MYSTERY, UnknownFault};
}

pub use bout::Bout;
pub use highlander_combat as combat;
pub use highlander_log::{self as fight, Fight, Recorder};
pub use odds::{Answer, Question, Simulation};
pub use options::{Choice, Named, UnknownChoice, fresh_seed};
pub use runs::{Effort, ForeignTally, RunTally, RunTally as Tally, Stopped, Worker};
pub use scenario::{Matchup, Precision, Scenario, ScenarioError, SideSpec, SideTable};
