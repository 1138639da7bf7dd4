//! Fights: one with its log, or many with their statistics.
//!
//! | Module | Job |
//! |---|---|
//! | `scenario` | what a user asks: a [`Scenario`], which resolves to a [`Matchup`] |
//! | [`fight`] | one fight's JSON and log |
//! | [`combat`] | fights between random monsters, and replay ids |
//! | [`faults`] | bugs that a drill puts into combats |
//! | [`audit`] | many fights, checked against the laws |
//! | `runs` | many fights on many threads, counted in a [`Tally`] |
//! | [`odds`] | a [`Question`] and its [`Answer`]: rates, intervals and verdicts |

pub mod audit;
pub mod combat;
pub mod faults;
pub mod fight;
pub mod odds;
mod options;
mod runs;
mod scenario;
#[doc(hidden)]
pub mod schemas;

pub use fight::{Fight, Recorder};
pub use odds::{Answer, Precision, Question, Simulation};
pub use options::{Choice, Named, UnknownChoice, fresh_seed};
pub use runs::{Effort, ForeignTally, Stopped, Tally, Worker};
pub use scenario::{Bout, Matchup, Scenario, ScenarioError, SideSpec, SideTable};
