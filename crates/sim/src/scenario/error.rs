//! Why a scenario cannot be run.

use crate::grounds::GroundError;

/// A scenario that cannot be run, with the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScenarioError {
    /// A name, a side or a monster is at fault.
    #[error(transparent)]
    Bestiary(#[from] highlander_bestiary::Error),
    /// Anything else is.
    #[error("{0}")]
    Invalid(String),
}

impl From<GroundError> for ScenarioError {
    fn from(error: GroundError) -> Self {
        Self::Invalid(error.to_string())
    }
}

pub(crate) fn invalid<T>(message: impl Into<String>) -> Result<T, ScenarioError> {
    Err(ScenarioError::Invalid(message.into()))
}
