//! Which parts of a map have nothing on them that could be in a line's way.

use crate::{Map, Space};

#[derive(Debug, Default)]
pub(crate) struct Clearings {
    /// For each tile, whether there is nothing on it or along its edges.
    tiles: Vec<bool>,
    /// For each corner between tiles, how many to its north-west are not clear.
    sums: Vec<u16>,
}

impl Clearings {
    pub(crate) fn of(map: &Map) -> Self {
        let width = map.plan.width;
        let is_clear = |place: usize| {
            let (x, y) = ((place % width) as i16, (place / width) as i16);
            !(map.tile(x, y).is_in_the_way()
                || map.tile(x - 1, y).has_wall_east
                || map.tile(x, y - 1).has_wall_south)
        };
        let tiles: Vec<_> = (0..map.plan.tiles.len()).map(is_clear).collect();
        let mut sums = vec![0; width + 1];
        for row in tiles.chunks(width) {
            let mut in_the_row = 0;
            sums.push(0);
            for is_clear in row {
                in_the_row += u16::from(!is_clear);
                sums.push(sums[sums.len() - width - 1] + in_the_row);
            }
        }
        Self { tiles, sums }
    }
}

impl Map {
    #[inline(always)]
    pub(crate) fn is_clear(&self, x: i16, y: i16) -> bool {
        self.place_of(x, y).is_some_and(|place| self.clearings.tiles[place])
    }

    /// Whether all is clear in the least rectangle that holds both.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_clear_around(&self, one: Space, other: Space) -> bool {
        let (ours, theirs) = (one.corner, other.corner);
        let (west, east) = (ours.x.min(theirs.x), (ours.x + one.span).max(theirs.x + other.span));
        let (north, south) = (ours.y.min(theirs.y), (ours.y + one.span).max(theirs.y + other.span));
        if self.place_of(west, north).and(self.place_of(east - 1, south - 1)).is_none() {
            return false;
        }
        let sum = |x: i16, y: i16| self.clearings.sums[y as usize * (self.plan.width + 1) + x as usize];
        sum(east, south) - sum(west, south) == sum(east, north) - sum(west, north)
    }
}
