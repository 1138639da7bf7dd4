//! The odds: from a question to its answer. An answer holds no timing, so equal input gives equal bytes.

mod answer;
mod assumptions;
mod budget;
mod comparison;
mod creatures;
mod estimate;
mod export;
mod features;
mod idle;
mod notable;
mod options;
mod question;
mod rounds;
mod sides;
mod simulation;
mod stopping;
mod sweep;
mod text;
#[doc(hidden)]
pub mod wording;

pub use answer::Answer;
pub use budget::{Difficulty, XpBudget};
pub use comparison::{Comparison, Difference};
pub use creatures::{ActionOdds, CreatureOdds};
pub use estimate::Chance;
pub use notable::{NotableRun, NotableRuns};
pub use options::{Options, RankedOption};
pub use question::Question;
pub use rounds::{RoundShare, Rounds};
pub use sides::{HitPointsLeft, PartyRisk, SideOdds};
pub use simulation::{Draws, Simulation};
pub use sweep::{Sweep, SweepPoint};

pub(crate) use assumptions::assumptions_of_a_day;
pub(crate) use estimate::paired_interval;
pub(crate) use export::{differences_table, sweep_chart};
pub(crate) use idle::idle_overrides;

pub use crate::scenario::{Precision, PrecisionError};
