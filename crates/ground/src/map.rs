//! A map, with all that can be worked out before anyone stands on it.

use crate::clearings::Clearings;
use crate::footing::{Footing, LARGEST_SPAN};
use crate::landmarks::Landmarks;
use crate::memo::Memo;
use crate::{Light, Plan, Space, Square, Terrain, Tile};

/// Nothing flies higher than this many squares.
const SKY: i16 = 120;

/// A ground with positions. Any number of fights and threads can share one.
pub struct Map {
    pub(crate) plan: Plan,
    pub(crate) depth: usize,
    /// For each tile and each span.
    pub(crate) footings: Vec<[Footing; LARGEST_SPAN]>,
    pub(crate) landmarks: Landmarks,
    pub(crate) views: Memo,
    pub(crate) clearings: Clearings,
    /// Something on it can be in the way of a line.
    pub(crate) has_obstacles: bool,
    has_shadows: bool,
    pub(crate) has_gaps: bool,
}

/// Its name alone, so that an event can be read.
impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name().fmt(f)
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.plan == other.plan
    }
}

impl Map {
    /// Flat earth in daylight, with no edge.
    pub fn open() -> Self {
        Self::bare(Plan { name: "open".to_owned(), is_earth: true, ..Plan::default() })
    }

    pub(crate) fn bare(plan: Plan) -> Self {
        let has_obstacles = plan.tiles.iter().any(|tile| tile.is_in_the_way());
        Self {
            depth: plan.depth(),
            footings: Vec::new(),
            landmarks: Landmarks::default(),
            views: Memo::new(if has_obstacles { plan.tiles.len() } else { 0 }),
            has_obstacles,
            has_gaps: false,
            clearings: Clearings::default(),
            has_shadows: plan.tiles.iter().any(|tile| tile.light != Light::Bright),
            plan,
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.plan.name
    }

    /// Its squares from west to east and from north to south, unless it has no edge.
    pub fn size(&self) -> Option<(usize, usize)> {
        (!self.is_boundless()).then_some((self.plan.width, self.depth))
    }

    /// What it was made from. Open ground has no tiles.
    #[doc(hidden)]
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    #[inline(always)]
    pub(crate) fn is_boundless(&self) -> bool {
        self.depth == 0
    }

    #[inline(always)]
    pub(crate) fn place_of(&self, x: i16, y: i16) -> Option<usize> {
        let (x, y) = (usize::from(x.cast_unsigned()), usize::from(y.cast_unsigned()));
        (x < self.plan.width && y < self.depth).then(|| y * self.plan.width + x)
    }

    #[inline]
    pub(crate) fn space_at(&self, place: u16, span: i16) -> Space {
        let width = self.plan.width as u16;
        let space =
            Space { corner: Square { x: (place % width) as i16, y: (place / width) as i16, z: 0 }, span };
        space.at_height(self.floor(space))
    }

    /// Beyond the edge there is only wall.
    #[doc(hidden)]
    #[inline(always)]
    pub fn tile(&self, x: i16, y: i16) -> Tile {
        match self.place_of(x, y) {
            Some(place) => self.plan.tiles[place],
            None if self.is_boundless() => Tile::default(),
            None => Tile { terrain: Terrain::Wall, ..Tile::default() },
        }
    }

    #[inline(always)]
    pub(crate) fn footing(&self, space: Space) -> Footing {
        if self.is_boundless() {
            return Footing::OPEN;
        }
        let span = (space.span - 1) as usize % LARGEST_SPAN;
        self.place_of(space.corner.x, space.corner.y)
            .map_or(Footing::NONE, |place| self.footings[place][span])
    }

    /// Whether a thin wall is in the way of one step that is not diagonal.
    #[inline(always)]
    pub(crate) fn has_thin_wall(&self, x: i16, y: i16, east: i16, south: i16) -> bool {
        let tile = self.tile(x + east.min(0), y + south.min(0));
        if east == 0 { tile.has_wall_south } else { tile.has_wall_east }
    }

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

    /// Whether no wall or tree is in `space`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn has_room(&self, space: Space) -> bool {
        self.footing(space).fits()
    }

    /// The level of the highest ground under `space`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn floor(&self, space: Space) -> i16 {
        self.footing(space).floor.into()
    }

    /// The highest level that `space` can be at.
    #[doc(hidden)]
    #[inline]
    pub fn headroom(&self, space: Space) -> i16 {
        (self.plan.ceiling.map_or(SKY, i16::from).min(SKY) - space.span).max(self.floor(space))
    }

    /// Whether some of `space` is in water or under it.
    #[doc(hidden)]
    #[inline]
    pub fn is_in_water(&self, space: Space) -> bool {
        self.footing(space).is_water() && space.corner.z <= self.floor(space)
    }

    /// Whether all of `space` is below the ground.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_buried(&self, space: Space) -> bool {
        space.top() < self.floor(space)
    }

    /// Whether `space` touches an edge of the map.
    #[doc(hidden)]
    pub fn is_at_the_edge(&self, space: Space) -> bool {
        let (corner, span) = (space.corner, space.span);
        let is_off = |x, y| self.place_of(x, y).is_none();
        !self.is_boundless()
            && (is_off(corner.x - 1, corner.y - 1) || is_off(corner.x + span, corner.y + span))
    }

    /// The best light on any square of `space`.
    #[doc(hidden)]
    #[inline]
    pub fn light(&self, space: Space) -> Light {
        if self.has_shadows { self.footing(space).light } else { Light::Bright }
    }

    /// Whether anywhere on it is so narrow that one creature can hold it.
    #[doc(hidden)]
    #[inline(always)]
    pub fn has_gaps(&self) -> bool {
        self.has_gaps
    }

    /// Whether walls leave `space` only one way in and one way out.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_a_gap(&self, space: Space) -> bool {
        self.footing(space).is_a_gap()
    }

    /// Whether anything on it can keep one creature from seeing another.
    #[doc(hidden)]
    #[inline(always)]
    pub fn can_conceal(&self) -> bool {
        self.has_obstacles || self.has_shadows
    }
}
