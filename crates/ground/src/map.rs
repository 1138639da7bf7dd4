//! A map, with all that can be worked out before anyone stands on it.

use crate::clearings::Clearings;
use crate::footing::{Footing, LARGEST_SPAN};
use crate::landmarks::Landmarks;
use crate::memo::Memo;
use crate::{Light, MapError, Plan, Space, Terrain, Tile};

/// Nothing flies higher than this many squares.
const SKY: i16 = 120;

/// A ground with positions. Any number of fights and threads can share one.
pub struct Map {
    pub(crate) plan: Plan,
    pub(crate) depth: usize,
    /// For each tile and each span.
    footings: Vec<[Footing; LARGEST_SPAN]>,
    pub(crate) landmarks: Landmarks,
    pub(crate) views: Memo,
    pub(crate) clearings: Clearings,
    /// Something on it can be in the way of a line.
    pub(crate) has_obstacles: bool,
    has_shadows: bool,
    has_gaps: bool,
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

    fn bare(plan: Plan) -> Self {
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

    #[doc(hidden)]
    pub fn new(plan: Plan) -> Result<Self, MapError> {
        plan.check()?;
        let mut map = Self::bare(plan);
        map.footings = map.survey();
        map.clearings = Clearings::of(&map);
        map.has_gaps = map.footings.iter().flatten().any(|footing| footing.is_a_gap());
        map.landmarks = Landmarks::of(&map)?;
        Ok(map)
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
