//! What an operator can choose.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use highlander_sim::combat::Ground;
use highlander_sim::faults::Drill;
use highlander_statblock::Edition;

use crate::AuditShare;

/// How a [`Server`](crate::Server) runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Where it listens. Port 0 is any free port.
    pub listen: SocketAddr,
    /// The edition of a request that names none.
    pub edition: Edition,
    /// The ground and the distance of autoplay, and of a `/combat` request that names no ground.
    pub ground: Ground,
    /// Files and folders of monsters, added to both editions.
    pub bestiary: Vec<PathBuf>,
    /// The rate of fights that no client asks for.
    pub autoplay: Option<Rate>,
    /// The share of fights that are audited. By default all; but autoplay at full speed audits what costs it a tenth.
    pub audit: Option<AuditShare>,
    /// The OTLP/HTTP receiver of its traces, such as `http://localhost:4318`.
    pub otlp_endpoint: Option<String>,
    /// The fault that combats get from the start.
    pub drill: Option<Drill>,
    /// Whether any client can switch the fault.
    pub allow_fault_switch: bool,
    /// How long a client can take to send a request's head, to send its body, or to read more of a reply.
    pub client_timeout: Duration,
    /// The most connections that are served at once.
    pub max_connections: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 8280).into(),
            edition: Edition::default(),
            ground: Ground::PIT,
            bestiary: Vec::new(),
            autoplay: None,
            audit: None,
            otlp_endpoint: None,
            drill: None,
            allow_fault_switch: false,
            client_timeout: Duration::from_secs(10),
            max_connections: 2048,
        }
    }
}

/// How many fights a second autoplay aims for: a number, or `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate(pub(crate) f64);

impl FromStr for Rate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<f64>() {
            Ok(rate) if rate.is_finite() && rate >= 0.0 => Ok(Self(rate)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self(f64::INFINITY)),
            _ => Err("write a number of fights a second, such as 100 or 0.5, or `max`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_is_a_number_or_max() {
        assert_eq!("MAX".parse(), Ok(Rate(f64::INFINITY)));
        assert!(["-1", "NaN", "inf", "fast", ""].iter().all(|text| text.parse::<Rate>().is_err()));
    }
}
