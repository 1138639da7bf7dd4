//! A day: fights in a row, with rests between them.
//!
//! A [`Scenario`](crate::Scenario) stands for one, with the party as its first side and a step as each of the others.

mod export;
mod file;
mod odds;
mod question;
mod text;

pub use file::Day;
pub use odds::{DayComparison, DayOdds, DaySweep};
pub use question::{DayAnswer, DayLog, DayQuestion};
