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
mod read;
mod text;
mod vtt;
mod write;

pub use built_in::{BUILT_IN, built_in};
#[doc(hidden)]
pub use draw::draw;
pub use error::Error;
pub use highlander_ground::Map;
#[doc(hidden)]
pub use legend::symbol;
pub use read::{read, read_with_starts};
pub use write::write;
