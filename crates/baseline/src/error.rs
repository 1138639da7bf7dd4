//! What can go wrong.

/// Why a baseline cannot be made, read or compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A monster cannot be used.
    #[error(transparent)]
    Bestiary(#[from] highlander_bestiary::Error),
    /// A line-up cannot be made.
    #[error(transparent)]
    Scenario(#[from] highlander_sim::ScenarioError),
    /// A line-up cannot be put on its map.
    #[error(transparent)]
    Lineup(#[from] highlander_engine::LineupError),
    /// The bytes are not a baseline that this release can read.
    #[error("{0}")]
    File(String),
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] highlander_sim::Stopped),
}
