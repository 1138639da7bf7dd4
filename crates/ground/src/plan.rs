//! A map as it is drawn.

/// The most squares along a side of a map.
pub const LONGEST_SIDE: usize = 250;
/// The highest that the ground goes, in squares.
pub const HIGHEST: u8 = 60;
/// The most sides that a map can mark starting places for.
pub const MOST_STARTS: usize = 8;

/// What a square is made of.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terrain {
    #[default]
    Floor,
    /// Difficult terrain.
    Rough,
    /// Deep enough to swim in.
    Water,
    /// Difficult terrain, and half cover for whoever is in it or just behind it.
    LowWall,
    /// Difficult terrain that is heavily obscured, 10 feet high.
    Thicket,
    /// Nothing passes it. It gives cover, but never total cover.
    Tree,
    /// Nothing passes it or sees past it, at any height.
    Wall,
}

impl Terrain {
    #[inline(always)]
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Tree | Self::Wall)
    }

    #[inline(always)]
    pub fn is_difficult(self) -> bool {
        matches!(self, Self::Rough | Self::LowWall | Self::Thicket)
    }
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Light {
    Dark,
    Dim,
    #[default]
    Bright,
}

/// One square of a map, seen from above.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub terrain: Terrain,
    /// The level of its ground, in squares.
    pub height: u8,
    pub light: Light,
    /// A thin wall runs along its eastern edge, or its southern one.
    pub has_wall_east: bool,
    pub has_wall_south: bool,
}

impl Tile {
    /// Whether it could be in the way of a line.
    pub(crate) fn is_in_the_way(self) -> bool {
        !matches!(self.terrain, Terrain::Floor | Terrain::Rough | Terrain::Water)
            || (self.height, self.has_wall_east, self.has_wall_south) != (0, false, false)
    }
}

/// All that a [`Map`](crate::Map) is made from.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub name: String,
    pub width: usize,
    /// Row by row, from the north-west.
    pub tiles: Vec<Tile>,
    /// The marked starting places of each side, as `x` and `y`. Others are chosen, as far away as can be.
    pub starts: Vec<Vec<(usize, usize)>>,
    /// The level above which nothing flies, in squares.
    pub ceiling: Option<u8>,
    /// Its ground is earth, which can be burrowed through, and not stone.
    pub is_earth: bool,
    /// What its reader had to decide or leave out, for results to repeat.
    pub notes: Vec<String>,
}

/// A map that cannot be fought on. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// It is empty, ragged or too large.
    #[error("a map is a rectangle of 1 to {LONGEST_SIDE} squares each way, not {0} by {1}")]
    Size(usize, usize),
    /// Some ground is too high.
    #[error("the ground at row {1}, column {0} is higher than {feet} feet", feet = 5 * usize::from(HIGHEST))]
    TooHigh(usize, usize),
    /// It has too many starts.
    #[error("a map can mark starting places for {MOST_STARTS} sides at most")]
    TooManyStarts,
    /// A side has no start, though a later one has.
    #[error("side {0} has no starting place, though a later side has one")]
    MissingStart(usize),
    /// A start is in a wall or off the map.
    #[error("the starting place at row {1}, column {0} is off the map, or in a wall or a tree")]
    BlockedStart(usize, usize),
    /// Walls part two starts.
    #[error(
        "the sides cannot meet: no way leads from the first starting place to the one at row {1}, column {0}"
    )]
    CutOff(usize, usize),
    /// It is all walls.
    #[error("the map has no two open squares side by side")]
    NoRoom,
}

impl Plan {
    pub(crate) fn depth(&self) -> usize {
        self.tiles.len() / self.width.max(1)
    }

    pub(crate) fn check(&self) -> Result<(), MapError> {
        let (width, depth) = (self.width, self.depth());
        let fits = |side| (1..=LONGEST_SIDE).contains(&side);
        if !fits(width) || !fits(depth) || width * depth != self.tiles.len() {
            return Err(MapError::Size(width, depth));
        }
        if let Some(place) = self.tiles.iter().position(|tile| tile.height > HIGHEST) {
            return Err(MapError::TooHigh(place % width + 1, place / width + 1));
        }
        if self.starts.len() > MOST_STARTS {
            return Err(MapError::TooManyStarts);
        }
        if let Some(side) = self.starts.iter().position(Vec::is_empty) {
            return Err(MapError::MissingStart(side + 1));
        }
        let is_blocked = |(x, y): &&(usize, usize)| {
            *x >= width || *y >= depth || self.tiles[y * width + x].terrain.is_solid()
        };
        match self.starts.iter().flatten().find(is_blocked) {
            Some((x, y)) => Err(MapError::BlockedStart(x.saturating_add(1), y.saturating_add(1))),
            None => Ok(()),
        }
    }
}
