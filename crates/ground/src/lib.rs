//! The geometry of a battle map. It knows squares, walls and heights, and nothing of creatures or rules.
//!
//! | Module | Job |
//! |---|---|
//! | `space` | squares, the cubes that creatures take up, and the distances between them |
//! | `plan`, `map`, `survey` | a map as it is drawn; the same with its tables; the working out of those |
//! | `footing`, `clearings`, `landmarks` | the tables: where each size can stand and step, where nothing is in a line's way, and how far each start is |
//! | `view`, `sight`, `memo` | cover, what gives it between two squares, and what is known of that already |
//! | `area` | cones, lines, cubes, spheres and walls |
//! | `legs`, `distances` | one step, and how far apart two squares are on foot |
//! | `errand`, `search`, `route` | where a mover wants to be, and the way there |
//! | `starts`, `muster` | where each side starts, and where each of its creatures does |

mod area;
mod clearings;
mod distances;
mod errand;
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
mod survey;
mod view;

#[doc(hidden)]
pub use area::Area;
#[doc(hidden)]
pub use errand::{Errand, Toll};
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
pub use route::Router;
#[doc(hidden)]
pub use space::{FEET, Heading, Space, Square};
#[doc(hidden)]
pub use view::{Cover, View};
