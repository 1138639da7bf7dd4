//! Distances, tiles, lines and shapes, worked out afresh from a map as it is drawn. Of the ground crate this uses the
//! plain data alone.

mod lines;
mod shapes;
mod sight;
mod spaces;
mod tiles;

pub(crate) use lines::is_in_the_way;
pub(crate) use shapes::{is_across, origin_of, takes_in};
use spaces::level;
pub(crate) use spaces::{Stretch, across, apart, axes, facing, moved, single, squares, way, widened};
pub(crate) use tiles::Tiles;
