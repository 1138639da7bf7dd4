//! The status that each library's error gets.

use axum::http::StatusCode;
use highlander_sim::ScenarioError;
use highlander_sim::combat::{GroundError, ReplayError};

use crate::http::Problem;

impl From<highlander_bestiary::Error> for Problem {
    fn from(error: highlander_bestiary::Error) -> Self {
        Self::invalid(error)
    }
}

impl From<ScenarioError> for Problem {
    fn from(error: ScenarioError) -> Self {
        Self::invalid(error)
    }
}

impl From<GroundError> for Problem {
    fn from(error: GroundError) -> Self {
        match error {
            GroundError::Unknown(_) => Self::malformed(format_args!("parameter `ground`: {error}")),
            GroundError::Distance(_) => Self::malformed(format_args!("parameter `distance`: {error}")),
            GroundError::DistanceInThePit => Self::invalid(format_args!("parameter `distance`: {error}")),
            _ => Self::invalid(error),
        }
    }
}

impl From<ReplayError> for Problem {
    fn from(error: ReplayError) -> Self {
        match error {
            ReplayError::Malformed => Self::not_found(error),
            _ => Self::new(StatusCode::CONFLICT, error),
        }
    }
}

impl From<highlander_tournament::Error> for Problem {
    fn from(error: highlander_tournament::Error) -> Self {
        match error {
            highlander_tournament::Error::Invalid(_) => Self::invalid(error),
            _ => Self::busy(error),
        }
    }
}
