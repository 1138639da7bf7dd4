//! A fight in words.

mod line;
mod phrases;
mod summary;

pub(crate) use line::Line;
pub(crate) use summary::{escapes, summary};
