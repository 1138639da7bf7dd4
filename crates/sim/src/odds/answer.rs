//! The three kinds of answer.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Comparison, Simulation, Sweep};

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
