//! The geometry of a battle map. It knows squares, walls and heights, and nothing of creatures or rules.
//!
//! | Module | Job |
//! |---|---|
//! | `space` | squares, the cubes that creatures take up, and the distances between them |
//! | `plan`, `map` | a map as it is drawn, and with all that is worked out from that once |
//! | `footing`, `landmarks` | where each size can stand and step; how far apart two squares are on foot |
//! | `sight`, `clearings`, `memo` | what stands between two squares, where nothing can, and what is known of that already |
//! | `area` | cones, lines, cubes, spheres and walls |
//! | `legs`, `route`, `search` | one step, and the way to somewhere |
//! | `starts`, `muster` | starting places for a map that marks none; where each creature starts |

mod area;
mod clearings;
mod footing;
mod landmarks;
mod legs;
mod map;
mod memo;
mod muster;
mod plan;
mod route;
mod search;
mod sight;
mod space;
mod starts;

#[doc(hidden)]
pub use area::Area;
#[doc(hidden)]
pub use legs::{Mover, Route, Step, Travel};
pub use map::Map;
#[doc(hidden)]
pub use muster::Recruit;
pub use muster::{FURTHEST_START, MusterError};
#[doc(hidden)]
pub use plan::{HIGHEST, Light, MOST_STARTS, Plan, Terrain, Tile};
pub use plan::{LONGEST_SIDE, MapError};
#[doc(hidden)]
pub use route::{Errand, Router, Toll};
#[doc(hidden)]
pub use sight::{Cover, View};
#[doc(hidden)]
pub use space::{FEET, Heading, Space, Square};
