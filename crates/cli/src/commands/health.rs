//! `highlander health`.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use clap::Args;
use highlander_server::Settings;

use crate::failure::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  highlander health                          for a container that has no shell and no curl";

/// Ask a running service whether it is well: exit 0 if it is, and 1 if not
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Health {
    /// The address and port that it listens on
    #[arg(long, env = "HIGHLANDER_LISTEN", value_name = "ADDR", value_parser = super::serve::address)]
    #[arg(default_value_t = Settings::default().listen)]
    listen: SocketAddr,
}

impl Health {
    pub(crate) fn run(self) -> Outcome {
        let mut address = self.listen;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        let client = ureq::Agent::config_builder().proxy(None).timeout_global(Some(Duration::from_secs(3)));
        let reply = client.build().new_agent().get(format!("http://{address}/healthz")).call();
        reply
            .map(drop)
            .map_err(|cause| Failure::other(format!("the service at {address} is not well: {cause}")))
    }
}
