//! Every monster against every other, and what follows from it.
//!
//! | Module | Job |
//! |---|---|
//! | `filter`, `terms`, `tournament` | who is entered, on what terms, and the pairs that they make |
//! | `admission` | which of them a map has room for |
//! | `bouts`, `score` | the fights of many line-ups, shared between threads and counted in integers |
//! | `stats` | ratings from results, and challenge ratings from ratings; it knows no monster |
//! | [`ladder`] | a tournament's result |
//! | [`rate`] | one monster's real challenge rating |
//! | [`shards`] | a tournament or a sweep in pieces, for many machines or many sittings |

mod admission;
mod bouts;
mod filter;
pub mod ladder;
pub mod rate;
mod score;
pub mod shards;
mod stats;
mod terms;
mod tournament;

pub use admission::LeftOut;
pub use filter::{ChallengeRange, Filter};
pub use ladder::Ladder;
pub use terms::Terms;
pub use tournament::Tournament;

/// The version of the manifest, shard and result files.
const FORMAT: u32 = 1;

/// Why there is no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// What was asked, or a file that was named, is at fault.
    #[error("{0}")]
    Invalid(String),
    /// The system would not read or write.
    #[error("{0}")]
    Io(String),
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] highlander_sim::Stopped),
}

impl From<highlander_bestiary::Error> for Error {
    fn from(error: highlander_bestiary::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}

impl From<highlander_sim::ScenarioError> for Error {
    fn from(error: highlander_sim::ScenarioError) -> Self {
        Self::Invalid(error.to_string())
    }
}

impl From<highlander_sim::grounds::GroundError> for Error {
    fn from(error: highlander_sim::grounds::GroundError) -> Self {
        Self::Invalid(error.to_string())
    }
}

fn invalid<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::Invalid(message.into()))
}

/// Further digits would be noise, and could differ with a platform's logarithms.
fn rounded(value: f64, places: i32) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 10_f64.powi(places)).round() / 10_f64.powi(places) + 0.0
}

/// A printed challenge rating as it is printed: `1/4`.
fn printed(value: f64) -> highlander_report::Cell {
    let rating = highlander_statblock::ChallengeRating::new(value);
    highlander_report::Cell::number(value, rating.map_or_else(|| value.to_string(), |it| it.to_string()))
}

/// A measured challenge rating, to the digits that mean something.
fn measured(value: f64) -> String {
    if value < 0.995 { format!("{value:.2}") } else { format!("{value:.1}") }
}
