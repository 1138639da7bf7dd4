//! Exact damage: where an answer can be worked out, nothing is sampled.
//!
//! Each calculator turns a request into a report. A request is at once a command's flags and a route's
//! fields, so both have one vocabulary; a report is JSON, text, a table and a chart.

pub mod dice;
pub mod dpr;
pub mod nethack;

mod figures;
mod refusal;
mod words;

use figures::Spread;
pub use refusal::Refusal;
pub use words::Notation;
