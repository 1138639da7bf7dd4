//! The HTTP service.
//!
//! | Module | Job |
//! |---|---|
//! | `server` | starts and stops it |
//! | `settings` | what an operator can choose |
//! | `app` | what every request shares |
//! | `routes` | one file for each group of routes |
//! | `combats`, `autoplay`, `sampler` | the fights that feed the metrics, and which of them are audited |
//! | `pits` | where a client's combat is fought: on its request's thread, or on a worker if it is long |
//! | `drill_switch` | the fault that new combats get |
//! | `telemetry` | logs, traces, and the metrics of HTTP |
//! | `http` | connections, extractors and errors; it knows nothing of fights |
//! | `workers` | long computations, off the threads that answer requests |

mod app;
mod autoplay;
mod combats;
mod drill_switch;
mod error;
mod http;
mod pits;
mod routes;
mod sampler;
mod server;
mod settings;
mod telemetry;
mod workers;

pub use error::Error;
pub use sampler::AuditShare;
pub use server::Server;
pub use settings::{Rate, Settings};
pub use telemetry::{LogFormat, LogLevel, Logs};
