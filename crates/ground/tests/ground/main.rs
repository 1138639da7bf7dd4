//! The geometry, against slow and plain ways of working it out.

mod areas;
mod musters;
mod routes;
mod sight;
mod spaces;

use highlander_ground::{Map, Plan, Space, Square, Terrain, Tile};

/// SplitMix64.
struct Random(u64);

impl Random {
    /// From `low` to `high`, both included.
    fn between(&mut self, low: i16, high: i16) -> i16 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + ((word >> 32) % (high - low + 1) as u64) as i16
    }

    fn one_in(&mut self, times: i16) -> bool {
        self.between(1, times) == 1
    }

    fn square(&mut self, reach: i16) -> Square {
        let [x, y, z] = [(); 3].map(|()| self.between(-reach, reach));
        Square { x, y, z }
    }

    fn space(&mut self, reach: i16) -> Space {
        Space { corner: self.square(reach), span: self.between(1, 4) }
    }

    /// A map with some of everything, in about one square of `sparseness`.
    fn map(&mut self, side: i16, sparseness: i16) -> Map {
        use Terrain::*;
        let terrains = [Wall, Wall, Tree, Tree, Rough, Water, LowWall, Thicket];
        map_of(side, side, |_, _| Tile {
            terrain: if self.one_in(sparseness) { terrains[self.between(0, 7) as usize] } else { Floor },
            height: if self.one_in(3 * sparseness) { self.between(1, 4) as u8 } else { 0 },
            has_wall_east: self.one_in(4 * sparseness),
            has_wall_south: self.one_in(4 * sparseness),
            ..Tile::default()
        })
    }

    /// Somewhere on the ground that a creature fits, if one turns up.
    fn place(&mut self, map: &Map, span: i16) -> Option<Space> {
        let side = map.size()?.0 as i16;
        let mut tries =
            (0..50).map(|_| standing(map, self.between(0, side - 1), self.between(0, side - 1), span));
        tries.find(|space| fits(map, *space))
    }
}

fn at(x: i16, y: i16, z: i16) -> Square {
    Square { x, y, z }
}

fn plan_of(width: i16, depth: i16, mut tile: impl FnMut(i16, i16) -> Tile) -> Plan {
    let tiles = (0..depth).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| tile(x, y)).collect();
    Plan { width: width as usize, tiles, ..Plan::default() }
}

#[cfg(test)]
fn map_of(width: i16, depth: i16, tile: impl FnMut(i16, i16) -> Tile) -> Map {
    Map::new(plan_of(width, depth, tile)).unwrap()
}

/// `h` is floor 20 feet up, and a digit is a start.
#[cfg(test)]
fn drawn(rows: &[&str]) -> Map {
    let mut starts = Vec::new();
    let plan = plan_of(rows[0].len() as i16, rows.len() as i16, |x, y| {
        let symbol = rows[y as usize].as_bytes()[x as usize];
        if let b'1'..=b'8' = symbol {
            starts.resize(starts.len().max(usize::from(symbol - b'0')), Vec::new());
            starts[usize::from(symbol - b'1')].push((x as usize, y as usize));
        }
        let terrain = match symbol {
            b'#' => Terrain::Wall,
            b'^' => Terrain::Tree,
            b'~' => Terrain::Water,
            b'=' => Terrain::LowWall,
            b'%' => Terrain::Thicket,
            _ => Terrain::Floor,
        };
        Tile { terrain, height: 4 * u8::from(symbol == b'h'), ..Tile::default() }
    });
    Map::new(Plan { starts, ..plan }).unwrap()
}

fn tiles_under(map: &Map, Space { corner, span }: Space) -> impl Iterator<Item = (i16, i16, Tile)> {
    let places = (0..span).flat_map(move |east| (0..span).map(move |south| (east, south)));
    places.map(move |(east, south)| (east, south, map.tile(corner.x + east, corner.y + south)))
}

fn standing(map: &Map, x: i16, y: i16, span: i16) -> Space {
    let space = Space { corner: at(x, y, 0), span };
    space.at_height(tiles_under(map, space).map(|(.., tile)| tile.height.into()).fold(0, i16::max))
}

fn fits(map: &Map, space: Space) -> bool {
    tiles_under(map, space).all(|(east, south, tile)| {
        let is_split =
            (tile.has_wall_east && east < space.span - 1) || (tile.has_wall_south && south < space.span - 1);
        !is_split && !matches!(tile.terrain, Terrain::Wall | Terrain::Tree)
    })
}

/// Whether all that a space sweeps in one step is free of walls, thick and thin.
fn can_step(map: &Map, Space { corner, span }: Space, east: i16, south: i16) -> bool {
    let (xs, ys) = (
        corner.x + east.min(0)..corner.x + span + east.max(0),
        corner.y + south.min(0)..corner.y + span + south.max(0),
    );
    xs.clone().all(|x| {
        ys.clone().all(|y| {
            let tile = map.tile(x, y);
            let is_split = (tile.has_wall_east && x + 1 < xs.end) || (tile.has_wall_south && y + 1 < ys.end);
            !is_split && !matches!(tile.terrain, Terrain::Wall | Terrain::Tree)
        })
    })
}
