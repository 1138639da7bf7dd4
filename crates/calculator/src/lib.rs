//! What the exact calculators share, and the simplest of them, [`dice`]. Where an answer can be worked out,
//! nothing is sampled.
//!
//! Each calculator turns a request into a report. A request is at once a command's flags and a route's
//! fields, so both have one vocabulary; a report is JSON, text, a table and a chart.

pub mod dice;

mod figures;
mod refusal;
mod words;

#[doc(hidden)]
pub use figures::{Spread, counted, tidy};
pub use refusal::Refusal;
#[doc(hidden)]
pub use refusal::within;
#[doc(hidden)]
pub use words::Word;
pub use words::{Notation, WordParser};
