//! The answer to a sweep.

use serde::Serialize;
use utoipa::ToSchema;

use super::Simulation;

/// The odds for each value of one placeholder, all from the same seed.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Sweep {
    /// The placeholder's name.
    pub sweep: String,
    /// Each value, in order.
    pub points: Vec<SweepPoint>,
}

/// One value of a sweep.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SweepPoint {
    /// What took the placeholder's place.
    pub value: String,
    /// The odds with it.
    #[serde(flatten)]
    pub simulation: Simulation,
}

impl Sweep {
    /// The sweep of the placeholder `name` through these values.
    pub fn new(name: &str, points: impl IntoIterator<Item = (String, Simulation)>) -> Self {
        let points = points.into_iter().map(|(value, simulation)| SweepPoint { value, simulation });
        Self { sweep: name.to_owned(), points: points.collect() }
    }
}
