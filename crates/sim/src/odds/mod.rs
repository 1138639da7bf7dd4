//! The odds: from a question to its answer. An answer holds no timing, so equal input gives equal bytes.

mod assumptions;
mod budget;
mod comparison;
mod estimate;
mod export;
mod idle;
mod options;
mod question;
mod simulation;
mod stopping;
mod sweep;
mod text;
#[doc(hidden)]
pub mod wording;

use serde::Serialize;
use utoipa::ToSchema;

pub use budget::{Difficulty, XpBudget};
pub use comparison::{Comparison, Difference};
pub use estimate::Chance;
pub use options::{Options, RankedOption};
pub use question::Question;
pub use simulation::{
    ActionOdds, CreatureOdds, Draws, HitPointsLeft, NotableRun, NotableRuns, PartyRisk, RoundShare, Rounds,
    SideOdds, Simulation,
};
pub use sweep::{Sweep, SweepPoint};

pub(crate) use assumptions::assumptions_of_a_day;
pub(crate) use estimate::paired_interval;
pub(crate) use export::{differences_table, sweep_chart};
pub(crate) use idle::idle_overrides;

pub use crate::scenario::{Precision, PrecisionError};

/// What a scenario is answered with: a simulation, unless it has a `sweep`, a `what_if` or a `compare`.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Answer {
    /// The odds of one line-up.
    Simulation(Box<Simulation>),
    /// The odds for each value of a placeholder.
    Sweep(Sweep),
    /// The odds of two line-ups, and the difference.
    Comparison(Box<Comparison>),
}
