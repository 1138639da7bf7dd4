//! The grounds that need no file.

use std::sync::{Arc, OnceLock};

use crate::Map;

/// Their names. A replay id holds a place in this list, so new ones go at its end.
pub const BUILT_IN: &[&str] = &["open", "room", "corridor", "rampart", "forest", "lake"];

const FILES: [Option<&str>; BUILT_IN.len()] = [
    None,
    Some(include_str!("../maps/room.map.toml")),
    Some(include_str!("../maps/corridor.map.toml")),
    Some(include_str!("../maps/rampart.map.toml")),
    Some(include_str!("../maps/forest.map.toml")),
    Some(include_str!("../maps/lake.map.toml")),
];

/// The built-in ground of this name, in any letter case.
pub fn built_in(name: &str) -> Option<&'static Arc<Map>> {
    static MAPS: [OnceLock<Option<Arc<Map>>>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
    let place = BUILT_IN.iter().position(|known| known.eq_ignore_ascii_case(name))?;
    let make = || FILES[place].map_or(Ok(Map::open()), |text| crate::read(BUILT_IN[place], text));
    MAPS[place].get_or_init(|| make().ok().map(Arc::new)).as_ref()
}
