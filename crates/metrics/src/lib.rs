//! Counts what happens in fights, and shows it to Prometheus.
//!
//! A worker counts its [`Observations`] in plain integers and publishes them to [`Metrics`], the one collector,
//! so no fight ever waits for a lock.
//!
//! | Module | Job |
//! |---|---|
//! | `labels` | the closed vocabularies that label values come from |
//! | `tally` | the observer, and the odds that it works out by itself |
//! | `ledger` | the totals of one edition, within the cap on series |
//! | `families` | totals → metric families |
//! | `exposition` | metric families → text, with exemplars |

mod collector;
mod exposition;
mod families;
mod labels;
mod ledger;
mod tally;

pub use collector::Metrics;
pub use exposition::{Format, weight};
pub use ledger::MOST_SERIES;
pub use tally::{Draw, Observations, Observations as Tally};
