//! The observer that counts. Whatever it does for an event is a few additions in flat arrays.

mod attackers;
mod cells;
mod close;
mod counts;
mod exemplars;
mod maps;
mod observations;
mod odds;
mod watch;

pub(crate) use attackers::Row;
pub(crate) use cells::{Absorb, Faces, Histogram, Scale, Summary};
pub(crate) use counts::{ARMOR_CLASSES, Counts, Drawn, FIGHT_ROUNDS};
pub(crate) use exemplars::{Exemplar, Exemplars, Topic};
pub(crate) use maps::{GROUNDS, MapCounts, ground_label};
pub use observations::{Draw, Observations};
pub(crate) use odds::{Odds, Sums};
