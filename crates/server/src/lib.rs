//! The HTTP service.
//!
//! | Module | Job |
//! |---|---|
//! | `server` | starts and stops it |
//! | `app` | what every request shares |
//! | `routes` | one file for each group of routes |
//! | `combats`, `autoplay`, `sampler` | the fights that feed the metrics, and which of them are audited |
//! | `telemetry` | logs, traces, and the metrics of HTTP |
//! | `http` | connections, extractors and errors; it knows nothing of fights |
//! | `workers` | long computations, off the threads that answer requests |

mod app;
mod autoplay;
mod combats;
mod drill_switch;
mod http;
mod pits;
mod routes;
mod sampler;
mod server;
mod settings;
mod telemetry;
mod workers;

pub use autoplay::Rate;
pub use sampler::AuditShare;
pub use server::{Error, Server};
pub use settings::Settings;
pub use telemetry::{LogFormat, LogLevel, Logs};
