//! What the service says about itself. What it says about fights is in `highlander_metrics`.

mod logs;
#[cfg(target_os = "linux")]
mod process;
mod traces;
mod traffic;

pub use logs::{LogFormat, LogLevel, Logs};
#[cfg(target_os = "linux")]
pub(crate) use process::Process;
pub(crate) use traces::Traces;
pub(crate) use traffic::Traffic;
