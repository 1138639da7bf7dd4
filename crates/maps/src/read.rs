//! Reads a map from a file of either format.

use highlander_ground::{Map, Plan};

use crate::{Error, text, vtt};

/// Reads a map file or a Universal VTT file. The map has `name` unless the file gives it another.
pub fn read(name: &str, text: &str) -> Result<Map, Error> {
    Ok(Map::new(plan(name, text)?)?)
}

/// The same, with each side's starting places in place of the file's, as columns and rows from 0.
pub fn read_with_starts(name: &str, text: &str, starts: &[Vec<(usize, usize)>]) -> Result<Map, Error> {
    Map::new(Plan { starts: starts.to_vec(), ..plan(name, text)? }).map_err(Error::counting_from_0)
}

fn plan(name: &str, text: &str) -> Result<Plan, Error> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim_start().starts_with('{') { vtt::plan(name, text) } else { text::plan(name, text) }
}
