//! `highlander serve`.

use std::net::SocketAddr;
use std::time::Duration;

use clap::builder::{
    BoolishValueParser, PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser,
};
use clap::{Args, value_parser};
use highlander_server::{AuditShare, Error, LogFormat, LogLevel, Logs, Rate, Server, Settings};
use highlander_sim::combat::Ground;
use highlander_sim::faults::{Drill, Fault, MYSTERY};

use crate::failure::{Failure, Outcome};
use crate::monsters::Monsters;

const EXAMPLES: &str = "\
Examples:
  highlander serve                           then: curl 'localhost:8280/combat/4?format=text'
  highlander serve --autoplay 100            a hundred fights a second feed /metrics
  highlander serve --fault short-d12         a drill: find the bug from the metrics
  HIGHLANDER_LISTEN=0.0.0.0:8280 highlander serve --log-format json";

const MYSTERY_HELP: &str = "One of these, unnamed until a guess is sent to POST /faults/guess.";

const LOG_LEVELS: [&str; 5] = ["off", "error", "warn", "info", "debug"];

/// Serve fights over HTTP, and their metrics to Prometheus
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("edition", |flag| flag.env("HIGHLANDER_EDITION")))]
#[command(mut_arg("bestiary", |flag| flag.env("HIGHLANDER_BESTIARY")))]
pub(crate) struct Serve {
    /// The address and port; port 0 is any free one
    #[arg(long, env = "HIGHLANDER_LISTEN", value_name = "ADDR", value_parser = address)]
    #[arg(default_value_t = Settings::default().listen)]
    listen: SocketAddr,

    /// Fight this many times a second without a client, or as fast as every core can
    #[arg(long, env = "HIGHLANDER_AUTOPLAY", value_name = "RATE|max", allow_negative_numbers = true)]
    autoplay: Option<Rate>,

    /// Where autoplay fights, and a /combat that names no ground
    #[arg(long, env = "HIGHLANDER_GROUND", value_name = "NAME", default_value = "pit", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Ground::names()))]
    ground: String,

    /// On a map, the feet between the sides at the start, from 5 to 600 [default: the map's own starting places]
    #[arg(long, env = "HIGHLANDER_DISTANCE", value_name = "FEET", allow_negative_numbers = true)]
    distance: Option<u32>,

    /// The share of fights that are checked against the laws [default: all; for `--autoplay max`, what costs it 10%]
    #[arg(long, env = "HIGHLANDER_AUDIT", value_name = "SHARE", allow_negative_numbers = true)]
    audit: Option<AuditShare>,

    /// The most connections at once; further ones get a 503
    #[arg(long, env = "HIGHLANDER_MAX_CONNECTIONS", value_name = "N")]
    #[arg(default_value_t = Settings::default().max_connections)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1_000_000))]
    max_connections: usize,

    /// How long a client can keep the server waiting
    #[arg(long, env = "HIGHLANDER_CLIENT_TIMEOUT", value_name = "SECONDS")]
    #[arg(default_value_t = Settings::default().client_timeout.as_secs())]
    #[arg(value_parser = value_parser!(u64).range(1..=3600))]
    client_timeout: u64,

    #[command(flatten)]
    monsters: Monsters,

    #[command(flatten)]
    drills: Drills,

    #[command(flatten)]
    telemetry: Telemetry,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Drills")]
struct Drills {
    /// Put this bug into the fights of /combat and autoplay
    #[arg(long, env = "HIGHLANDER_FAULT", value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(faults().chain([PossibleValue::new(MYSTERY).help(MYSTERY_HELP)])))]
    fault: Option<String>,

    /// The share of fights that get it, from 0 to 1; by default all
    #[arg(long, env = "HIGHLANDER_FAULT_SHARE", value_name = "SHARE", requires = "fault")]
    #[arg(allow_negative_numbers = true)]
    fault_share: Option<f64>,

    /// Let any client switch the fault, with PUT and DELETE /faults/active
    #[arg(long, env = "HIGHLANDER_ALLOW_FAULT_SWITCH", value_parser = BoolishValueParser::new())]
    allow_fault_switch: bool,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Logs and traces")]
struct Telemetry {
    /// `info` has a line for each fight that a client asks for, and `debug` for each request
    #[arg(long, env = "HIGHLANDER_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    #[arg(value_parser = PossibleValuesParser::new(LOG_LEVELS).try_map(|level| level.parse::<LogLevel>()))]
    log_level: LogLevel,

    /// How each line is written
    #[arg(long, env = "HIGHLANDER_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    #[arg(value_parser = ["text", "json"])]
    log_format: String,

    /// Send traces to this OTLP/HTTP receiver; by default $OTEL_EXPORTER_OTLP_ENDPOINT, if it is set
    #[arg(long, env = "HIGHLANDER_OTLP_ENDPOINT", value_name = "URL")]
    otlp_endpoint: Option<String>,
}

impl Serve {
    pub(crate) fn run(self) -> Outcome {
        let Telemetry { log_level, log_format, otlp_endpoint } = self.telemetry;
        let standard = ["OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT"];
        let standard = standard.into_iter().filter_map(|name| std::env::var(name).ok());

        let mut settings = Settings::default();
        settings.listen = self.listen;
        settings.autoplay = self.autoplay;
        settings.ground = Ground::new(&self.ground, self.distance).map_err(Failure::bad_input)?;
        settings.audit = self.audit;
        let share = self.drills.fault_share.unwrap_or(1.0);
        let drill = self.drills.fault.map(|name| {
            name.parse().map_or_else(|_| Drill::mystery(share), |fault| Drill::new(fault, share))
        });
        settings.drill = drill.transpose().map_err(Failure::bad_input)?;
        settings.allow_fault_switch = self.drills.allow_fault_switch;
        settings.max_connections = self.max_connections;
        settings.client_timeout = Duration::from_secs(self.client_timeout);
        settings.edition = self.monsters.edition;
        settings.bestiary = self.monsters.bestiary;
        settings.otlp_endpoint = otlp_endpoint.into_iter().chain(standard).find(|url| !url.is_empty());

        let log_format = if log_format == "json" { LogFormat::Json } else { LogFormat::Text };
        let _logs = Logs::start(log_level, log_format).map_err(Failure::other)?;
        Ok(Server::run(settings)?)
    }
}

pub(super) fn faults() -> impl Iterator<Item = PossibleValue> {
    Fault::ALL.iter().map(|fault| PossibleValue::new(fault.name()).help(fault.description()))
}

pub(super) fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.strip_prefix("localhost:").map_or(text.to_owned(), |port| format!("127.0.0.1:{port}"));
    text.parse()
        .map_err(|_| "write an address and a port, such as 127.0.0.1:8280, 0.0.0.0:8280 or [::1]:8280")
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Bestiary(_) | Error::Ground(_) | Error::Traces(_) => Self::bad_input(error),
            _ => Self::other(error),
        }
    }
}
