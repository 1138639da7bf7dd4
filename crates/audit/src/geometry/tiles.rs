//! What a map's tiles say of a space.

use highlander_ground::{Plan, Space, Terrain, Tile};

use super::{Stretch, level};

#[derive(Clone, Copy)]
pub(crate) struct Tiles<'p>(pub(crate) &'p Plan);

impl Tiles<'_> {
    /// It has no tiles, and no edge.
    pub(crate) fn is_open(self) -> bool {
        self.0.tiles.is_empty()
    }

    fn drawn(self, x: i16, y: i16) -> Option<Tile> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        self.0.tiles.get(y * self.0.width + x).filter(|_| x < self.0.width).copied()
    }

    pub(super) fn at(self, x: i16, y: i16) -> Tile {
        let beyond = if self.is_open() { Terrain::Floor } else { Terrain::Wall };
        self.drawn(x, y).unwrap_or(Tile { terrain: beyond, ..Tile::default() })
    }

    pub(crate) fn under(self, space: Space) -> impl Iterator<Item = Tile> {
        level(space, 0).map(move |it| self.at(it.x, it.y))
    }

    /// The level of the highest ground under it.
    pub(crate) fn floor(self, space: Space) -> i16 {
        if self.is_open() { 0 } else { self.under(space).map(|it| it.height).max().unwrap_or(0).into() }
    }

    pub(crate) fn is_buried(self, space: Space) -> bool {
        space.corner.z + space.span <= self.floor(space)
    }

    pub(crate) fn is_wet(self, space: Space) -> bool {
        self.under(space).any(|it| it.terrain == Terrain::Water) && space.corner.z <= self.floor(space)
    }

    pub(crate) fn is_rough(self, space: Space) -> bool {
        self.under(space).any(|it| matches!(it.terrain, Terrain::Rough | Terrain::LowWall | Terrain::Thicket))
    }

    pub(crate) fn fits(self, space: Space) -> bool {
        self.is_passable(space, space)
    }

    /// Whether no wall or tree is in the rectangle round both, so that a step between them cuts no corner.
    pub(crate) fn is_passable(self, from: Space, to: Space) -> bool {
        self.is_all(Stretch::round(from, to), |tile| !matches!(tile.terrain, Terrain::Wall | Terrain::Tree))
    }

    /// Whether it is all plain floor at one `level`.
    pub(crate) fn is_bare(self, stretch: Stretch, level: i16) -> bool {
        let is_bare = |tile: Tile| tile.terrain == Terrain::Floor && i16::from(tile.height) == level;
        is_bare(self.at(stretch.west, stretch.north)) && self.is_all(stretch, is_bare)
    }

    /// Whether each tile that is drawn in it `suits`, and no thin wall divides it.
    fn is_all(self, Stretch { west, east, north, south }: Stretch, suits: impl Fn(Tile) -> bool) -> bool {
        let is_closed = |x, y| {
            let tile = self.at(x, y);
            !suits(tile) || (tile.has_wall_east && x + 1 < east) || (tile.has_wall_south && y + 1 < south)
        };
        self.is_open() || !(west..east).any(|x| (north..south).any(|y| is_closed(x, y)))
    }

    /// Whether some of it is beyond the edge.
    pub(crate) fn is_off(self, space: Space) -> bool {
        !self.is_open() && level(space, 0).any(|it| self.drawn(it.x, it.y).is_none())
    }
}
