//! What can keep the service from starting.

use std::io;
use std::net::SocketAddr;

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A user's monsters cannot be used.
    #[error(transparent)]
    Bestiary(#[from] highlander_bestiary::Error),
    /// Random monsters have no places on the ground of the settings.
    #[error(transparent)]
    Ground(#[from] highlander_sim::combat::GroundError),
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {0}: {1}; choose another address with --listen")]
    Listen(SocketAddr, io::Error),
    /// The settings for traces cannot be used.
    #[error("{0}")]
    Traces(String),
    /// The system refused a thread or a signal handler.
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
}

impl From<prometheus::Error> for Error {
    fn from(error: prometheus::Error) -> Self {
        Self::System(io::Error::other(error))
    }
}
