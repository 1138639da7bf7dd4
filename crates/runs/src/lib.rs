//! Many fights, counted in integers, so that how they are shared out cannot change the result.
//!
//! The fight loop is compiled here for each of its observers, so that the crates above need no optimising.

pub mod audit;
mod blows;
mod days;
mod effort;
mod ending;
mod ground;
mod itinerary;
mod lottery;
mod matchup;
mod paired;
mod runner;
mod scorer;
mod tally;

pub use blows::Blows;
pub use days::{DayTallies, DayTally, LegTally, RemainsTally};
pub use effort::{Effort, Stopped, Worker};
pub use ground::Ground;
pub use itinerary::{Itinerary, Leg};
pub use lottery::Lottery;
pub use matchup::{Matchup, Member, Team};
pub use paired::{Gap, PairedTally};
pub use tally::{ActionTally, CreatureTally, ForeignTally, Mark, RunTally, SideTally};
