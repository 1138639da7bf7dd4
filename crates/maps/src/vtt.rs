//! Reads a Universal VTT file: its walls, moved to the edges of squares.

use highlander_ground::{LONGEST_SIDE, MapError, Plan, Tile};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::Error;

/// Walls are measured in so many parts of a square, so that ties are exact.
const PARTS: i64 = 512;
/// No point is further from the origin than this many squares, which keeps products within 64 bits.
const FURTHEST: f64 = 1e6;
/// A piece of wall takes a step for each row and each column that it crosses.
const MOST_POINTS: usize = 200_000;

/// Other keys, such as the image, are skipped without a copy.
#[derive(Deserialize)]
struct File {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Point>>>,
    objects_line_of_sight: Option<Vec<Vec<Point>>>,
    portals: Option<Vec<Portal>>,
    lights: Option<Vec<IgnoredAny>>,
    environment: Option<Environment>,
}

#[derive(Deserialize)]
struct Resolution {
    map_origin: Option<Point>,
    map_size: Point,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Portal {
    bounds: [Point; 2],
}

#[derive(Deserialize)]
struct Environment {
    ambient_light: Option<String>,
}

pub(crate) fn plan(name: &str, text: &str) -> Result<Plan, Error> {
    let file: File = serde_json::from_str(text).map_err(|error| Error::Vtt(error.to_string()))?;
    let Resolution { map_origin, map_size } = file.resolution;
    let [width, depth] = [map_size.x, map_size.y].map(|side| side.ceil() as usize);
    if ![width, depth].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        return Err(MapError::Size(width, depth).into());
    }
    let walls = [&file.line_of_sight, &file.objects_line_of_sight].into_iter().flatten().flatten();
    let doors = file.portals.as_deref().unwrap_or_default();
    if walls.clone().map(Vec::len).sum::<usize>() + 2 * doors.len() > MOST_POINTS {
        return Err(Error::Vtt(format!("its walls and doors have more than {MOST_POINTS} points")));
    }
    let tiles = vec![Tile::default(); width * depth];
    let mut grid = Grid { origin: map_origin.unwrap_or_default(), size: [width, depth], tiles };
    for ends in walls.flat_map(|wall| wall.iter().zip(wall.iter().skip(1))) {
        grid.set_edges([grid.locate(*ends.0)?, grid.locate(*ends.1)?], true);
    }
    let mut opened = 0;
    for Portal { bounds: [one, other] } in doors {
        opened += usize::from(grid.set_edges(widened([grid.locate(*one)?, grid.locate(*other)?]), false));
    }
    Ok(Plan {
        name: name.to_owned(),
        width,
        tiles: grid.tiles,
        notes: notes(&file, opened),
        ..Plan::default()
    })
}

fn notes(file: &File, doors: usize) -> Vec<String> {
    let ambient = file.environment.as_ref().and_then(|it| it.ambient_light.as_deref());
    let has_lighting = file.lights.as_ref().is_some_and(|lights| !lights.is_empty())
        || ambient.is_some_and(|colour| !colour.to_ascii_lowercase().ends_with("ffffff"));
    let has_objects = file.objects_line_of_sight.as_ref().is_some_and(|objects| !objects.is_empty());
    let notes = [
        (true, "the map's picture is not read: its ground is level stone, with no ceiling"),
        (doors > 0, "the map's doors and windows count as open"),
        (has_objects, "the map's objects that block sight count as walls"),
        (has_lighting, "the map's lighting is left out: all of it is brightly lit"),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}

/// A door that is narrower than a square could lie between two middles, and so open nothing.
fn widened([one, other]: [[i64; 2]; 2]) -> [[i64; 2]; 2] {
    let extent = (other[0] - one[0]).abs().max((other[1] - one[1]).abs());
    if extent == 0 || extent >= PARTS {
        return [one, other];
    }
    let end = |way: i64, axis: usize| {
        (one[axis] + other[axis]) / 2 + way * (other[axis] - one[axis]) * PARTS / (2 * extent)
    };
    [-1, 1].map(|way| [end(way, 0), end(way, 1)])
}

struct Grid {
    origin: Point,
    size: [usize; 2],
    tiles: Vec<Tile>,
}

impl Grid {
    /// In parts, from the middle of the north-western square.
    fn locate(&self, point: Point) -> Result<[i64; 2], Error> {
        let squares = [point.x - self.origin.x, point.y - self.origin.y];
        if squares.iter().any(|it| it.abs() > FURTHEST) {
            return Err(Error::Vtt(format!("a wall or a door is more than {FURTHEST} squares from the map")));
        }
        Ok(squares.map(|it| (it * PARTS as f64).round() as i64 - PARTS / 2))
    }

    /// Closes or opens the edge between each two squares whose middles the line parts, and tells if there was one.
    ///
    /// Each middle counts as a hair east of where it is, and far less than a hair south. No line then goes through
    /// one, so a ring of walls always parts the middles inside it from those outside.
    fn set_edges(&mut self, ends: [[i64; 2]; 2], is_closed: bool) -> bool {
        let mut has_crossed = false;
        for (along, across) in [(0, 1), (1, 0)] {
            let [low, high] = if ends[0][across] <= ends[1][across] { ends } else { [ends[1], ends[0]] };
            let (run, rise) = (high[along] - low[along], high[across] - low[across]);
            let first_from =
                |parts: i64| (parts + PARTS - 1).div_euclid(PARTS).clamp(0, self.size[across] as i64);
            // A line through a middle passes before it, unless it meets a column on its way to the south-east.
            let tie = i64::from(along == 0 || run <= 0);
            for lane in first_from(low[across])..first_from(high[across]) {
                let crossing = low[along] * rise + run * (lane * PARTS - low[across]);
                let before = usize::try_from((crossing - tie).div_euclid(rise * PARTS));
                let Some(before) = before.ok().filter(|it| it + 1 < self.size[along]) else { continue };
                if along == 0 {
                    self.tiles[lane as usize * self.size[0] + before].has_wall_east = is_closed;
                } else {
                    self.tiles[before * self.size[0] + lane as usize].has_wall_south = is_closed;
                }
                has_crossed = true;
            }
        }
        has_crossed
    }
}
