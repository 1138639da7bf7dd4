//! Which parts of a map have nothing on them that could be in a line's way.

use crate::Plan;

#[derive(Debug, Default)]
pub(crate) struct Clearings {
    /// For each tile, whether there is nothing on it or along its edges.
    pub(crate) tiles: Vec<bool>,
    /// For each corner between tiles, how many to its north-west are not clear.
    pub(crate) sums: Vec<u16>,
}

impl Clearings {
    pub(crate) fn of(plan: &Plan) -> Self {
        let width = plan.width;
        let is_clear = |place: usize| {
            let has_wall_west = !place.is_multiple_of(width) && plan.tiles[place - 1].has_wall_east;
            let has_wall_north = place >= width && plan.tiles[place - width].has_wall_south;
            !(plan.tiles[place].is_in_the_way() || has_wall_west || has_wall_north)
        };
        let tiles: Vec<_> = (0..plan.tiles.len()).map(is_clear).collect();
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
