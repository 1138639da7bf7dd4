//! One reader for each format, and the choice among them.

mod bits;
mod json;
mod layout;
mod markdown;

use highlander_statblock::Problem;

use crate::raw::Raw;

pub(crate) fn read(text: &str) -> Vec<Result<Raw, Problem>> {
    match serde_json::from_str::<Vec<serde_json::Value>>(text) {
        Ok(records) => records.iter().filter_map(bits::read).map(Ok).collect(),
        Err(_) => layout::read(&markdown::lines(text)),
    }
}
