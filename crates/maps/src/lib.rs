//! Battle maps as text: the built-in ones, map files, Universal VTT files, and pictures for the combat log.
//!
//! ```
//! let map = highlander_maps::read("lane", "format = 1\nmap = '1..~~..2'")?;
//! assert_eq!((map.name(), map.size()), ("lane", Some((8, 1))));
//! assert_eq!(highlander_maps::read("copy", &highlander_maps::write(&map))?, map);
//! # Ok::<(), highlander_maps::Error>(())
//! ```

mod built_in;
mod draw;
mod error;
mod legend;
mod points;
mod text;
mod vtt;
mod write;

pub use built_in::{BUILT_IN, built_in};
#[doc(hidden)]
pub use draw::draw;
pub use error::Error;
pub use highlander_ground::Map;
use highlander_ground::Plan;
#[doc(hidden)]
pub use legend::symbol;
pub use write::write;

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
