//! How far each square is on foot from each start. That puts a floor under the way between any two, which is
//! what leads a search round a wall.

use crate::MOST_STARTS;

pub(crate) const OUT_OF_REACH: u16 = u16::MAX;

#[derive(Debug, Default)]
pub(crate) struct Landmarks {
    /// For each tile.
    pub(crate) steps: Vec<[u16; MOST_STARTS]>,
    /// The same in movement, for one that only walks. Empty where that is no different.
    pub(crate) toil: Vec<[u16; MOST_STARTS]>,
    /// For each start, every tile that can be reached, in the order in which a side fills them.
    pub(crate) musters: Vec<Vec<u16>>,
}

/// The side that another one faces.
pub(crate) fn enemy_of(side: usize) -> usize {
    usize::from(side == 0)
}
