//! What a page needs to play a fight on its map. Every length is in feet.

use highlander_engine::Motion;
use highlander_ground::{Area, FEET, Light, Map, Square, Tile, Travel};
use serde::Serialize;
use utoipa::ToSchema;

pub(crate) fn feet(squares: i16) -> i32 {
    i32::from(squares) * i32::from(FEET)
}

/// The map that a fight is on. Open ground has no size and no rows.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = FightGround)]
#[non_exhaustive]
pub struct Ground<'p> {
    /// Its name.
    #[schema(example = "forest")]
    pub name: &'p str,
    /// The feet between the sides at the start, if that was asked for.
    pub distance: Option<u32>,
    /// Its feet from west to east.
    pub width: Option<usize>,
    /// Its feet from north to south.
    pub depth: Option<usize>,
    /// The height of its ceiling, if it has one.
    pub ceiling: Option<i32>,
    /// Its rows from the north, with a map file's standard character for each square.
    pub tiles: Vec<String>,
    /// The height of each square, row by row; empty if all is level.
    pub heights: Vec<Vec<i32>>,
    /// Rows of `.` for bright light, `-` for dim and `#` for darkness; empty if all is bright.
    pub light: Vec<String>,
    /// The thin walls, a square long each: `x` and `y` of one end, and of the other.
    pub walls: Vec<[i32; 4]>,
    /// What the map leaves out.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(crate) map: &'p Map,
}

impl<'p> Ground<'p> {
    pub(crate) fn new(map: &'p Map, distance: Option<u32>) -> Self {
        let plan = map.plan();
        let (width, depth) = map.size().map(|(x, y)| (x * FEET as usize, y * FEET as usize)).unzip();
        let rows_if = |is_notable: fn(&Tile) -> bool| {
            let tiles = if plan.tiles.iter().any(is_notable) { &plan.tiles[..] } else { &[] };
            tiles.chunks(plan.width.max(1))
        };
        let mut walls = Vec::new();
        for (y, row) in (0..).zip(rows_if(|tile| tile.has_wall_east || tile.has_wall_south)) {
            for (x, tile) in (0..).zip(row) {
                walls.extend(tile.has_wall_east.then(|| [x + 1, y, x + 1, y + 1].map(feet)));
                walls.extend(tile.has_wall_south.then(|| [x, y + 1, x + 1, y + 1].map(feet)));
            }
        }
        let shade = |tile: &Tile| match tile.light {
            Light::Bright => '.',
            Light::Dim => '-',
            Light::Dark => '#',
        };
        Self {
            name: map.name(),
            distance,
            width,
            depth,
            ceiling: plan.ceiling.map(|squares| feet(squares.into())),
            tiles: rows_if(|_| true)
                .map(|row| row.iter().map(|tile| highlander_maps::symbol(tile.terrain)).collect())
                .collect(),
            heights: rows_if(|tile| tile.height > 0)
                .map(|row| row.iter().map(|tile| feet(tile.height.into())).collect())
                .collect(),
            light: rows_if(|tile| tile.light != Light::Bright)
                .map(|row| row.iter().map(shade).collect())
                .collect(),
            walls,
            notes: plan.notes.clone(),
            map,
        }
    }
}

/// The lowest north-western corner of a square, or of the cube that a creature takes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = MapPosition)]
#[non_exhaustive]
pub struct Position {
    /// Feet to the east.
    pub x: i32,
    /// Feet to the south.
    pub y: i32,
    /// Feet up.
    pub z: i32,
}

impl Position {
    pub(crate) fn of(square: Square) -> Self {
        Self { x: feet(square.x), y: feet(square.y), z: feet(square.z) }
    }

    pub(crate) fn square(self) -> Square {
        let [x, y, z] = [self.x, self.y, self.z].map(|feet| (feet / i32::from(FEET)) as i16);
        Square { x, y, z }
    }
}

/// How a change of place comes about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Movement {
    /// It walks, or crawls.
    Walk,
    /// It climbs.
    Climb,
    /// It swims.
    Swim,
    /// It flies.
    Fly,
    /// It burrows.
    Burrow,
    /// It is pushed.
    Pushed,
    /// It is pulled.
    Pulled,
    /// It is swallowed by a creature, dragged by one, or clings to one.
    Carried,
    /// It has no room where it is, and goes to the nearest place that has.
    Nudged,
    /// It teleports. This alone is not from one square to the next.
    Teleported,
    /// It falls.
    Fell,
}

impl Movement {
    pub(crate) fn of(motion: Motion) -> Self {
        match motion {
            Motion::Own(Travel::Walk) => Self::Walk,
            Motion::Own(Travel::Climb) => Self::Climb,
            Motion::Own(Travel::Swim) => Self::Swim,
            Motion::Own(Travel::Fly) => Self::Fly,
            Motion::Own(Travel::Burrow) => Self::Burrow,
            Motion::Pushed => Self::Pushed,
            Motion::Pulled => Self::Pulled,
            Motion::Carried => Self::Carried,
            Motion::Nudged => Self::Nudged,
            Motion::Teleported => Self::Teleported,
            Motion::Fell => Self::Fell,
        }
    }
}

/// A creature's nearest standing enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct NearestEnemy {
    /// Its id.
    pub id: usize,
    /// How far off it is; 5 is adjacent.
    pub feet: i32,
}

/// An area of effect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = AreaOfEffect)]
#[non_exhaustive]
pub struct Shape {
    /// `sphere`, `emanation`, `cube`, `cone`, `line` or `wall`.
    pub shape: &'static str,
    /// A sphere's centre, a cube's corner, the creature at the heart of an emanation, the square that a cone or a
    /// line comes from, or the square in the middle of a wall.
    pub origin: Position,
    /// The square that a cone or a line is aimed at, or that a wall faces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toward: Option<Position>,
    /// Its radius, its side or its length.
    pub size: i32,
    /// The width of a line, or of the creature at the heart of an emanation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<i32>,
    #[serde(skip)]
    pub(crate) area: Area,
}

impl Shape {
    pub(crate) fn of(area: Area) -> Self {
        let (shape, origin, toward, size, width) = match area {
            Area::Sphere { centre, radius } => ("sphere", centre, None, radius, None),
            Area::Around { space, radius } => ("emanation", space.corner, None, radius, Some(space.span)),
            Area::Cube(space) => ("cube", space.corner, None, space.span, None),
            Area::Cone { from, toward, length } => ("cone", from, Some(toward), length, None),
            Area::Line { from, toward, length, width } => ("line", from, Some(toward), length, Some(width)),
            Area::Wall { middle, facing, length } => ("wall", middle, Some(facing), length, None),
        };
        let (origin, toward) = (Position::of(origin), toward.map(Position::of));
        Self { shape, origin, toward, size: feet(size), width: width.map(feet), area }
    }
}
