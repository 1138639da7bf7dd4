//! The HTTP service.
//!
//! | Module | Job |
//! |---|---|
//! | `server` | starts and stops it |
//! | `app` | what every request shares |
//! | `routes` | one file for each group of routes |
//! | `http` | connections, extractors and errors; it knows nothing of fights |
//! | `workers` | long computations, off the threads that answer requests |

mod app;
mod http;
mod routes;
mod server;
mod settings;
mod workers;

pub use server::{Error, Server};
pub use settings::Settings;
