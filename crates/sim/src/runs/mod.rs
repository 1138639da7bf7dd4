//! Many fights, counted in integers, so that how they are shared out cannot change the result.

mod effort;
mod paired;
mod runner;
mod scorer;
mod tally;

pub use effort::{Effort, Stopped, Worker};
pub(crate) use paired::{Gap, PairedTally};
pub(crate) use tally::{ActionTally, CreatureTally, Mark, SideTally};
pub use tally::{ForeignTally, RunTally};
