//! What the service says about itself. What it says about fights is in `highlander_metrics`.

mod logs;
mod traces;
mod traffic;

pub use logs::{LogFormat, LogLevel, Logs};
pub(crate) use traces::Traces;
pub(crate) use traffic::Traffic;
