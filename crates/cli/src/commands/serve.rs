//! `highlander serve`.

use std::net::SocketAddr;

use clap::Args;
use highlander_server::{Error, Server, Settings};

use crate::failure::{Failure, Outcome};
use crate::monsters::Monsters;

const EXAMPLES: &str = "\
Examples:
  highlander serve                           then: curl localhost:8280/combat/4?format=text";

/// Serve fights over HTTP, and their metrics to Prometheus
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Serve {
    /// The address and port; port 0 is any free one
    #[arg(long, env = "HIGHLANDER_LISTEN", value_name = "ADDR", default_value_t = Settings::default().listen)]
    listen: SocketAddr,

    #[command(flatten)]
    monsters: Monsters,
}

impl Serve {
    pub(crate) fn run(self) -> Outcome {
        let mut settings = Settings::default();
        settings.listen = self.listen;
        settings.edition = self.monsters.edition;
        settings.bestiary = self.monsters.bestiary;
        Ok(Server::start(settings)?.run_until_signal()?)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Bestiary(_) => Self::bad_input(error),
            _ => Self::other(error),
        }
    }
}
