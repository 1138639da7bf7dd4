//! Grounds as people give them, and as results name them.

mod atlas;
mod venue;

pub use atlas::{Atlas, GroundError};
pub(crate) use atlas::{ground_of, is_a_map};
pub use highlander_maps::{BUILT_IN, Map};
pub use venue::Venue;
