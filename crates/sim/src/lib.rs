//! Scenarios, and the odds of them.
//!
//! | Module | Job |
//! |---|---|
//! | `scenario` | what a user asks: a [`Scenario`], which resolves to a [`Matchup`] |
//! | [`grounds`] | a [`Ground`] from a name, a path or the text of a map, and what a result says of it |
//! | [`odds`] | a [`Question`] and its [`Answer`]: rates, intervals and verdicts, from a [`RunTally`] |
//! | `bout` | the one run of a scenario that is a [`Bout`] |
//! | `day` | fights in a row, with rests between them |
//!
//! The rest is from the crates below, so that a program needs only this one: a [`fight`] and its log, a
//! [`combat`] and its replay id, the [`faults`] of drills, and the [`audit`] of many fights.

mod bout;
#[doc(hidden)]
pub mod day;
mod form;
pub mod grounds;
pub mod odds;
mod options;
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
pub use highlander_runs::{
    Effort, ForeignTally, Ground, Matchup, RunTally, RunTally as Tally, Stopped, audit,
};
#[doc(hidden)]
pub use highlander_runs::{Lottery, Worker};
pub use odds::{Answer, Question, Simulation};
pub use options::{Choice, Named, UnknownChoice, fresh_seed};
pub use scenario::{Precision, Scenario, ScenarioError, SideSpec, SideTable};
#[doc(hidden)]
pub use scenario::{changed, read_file};
