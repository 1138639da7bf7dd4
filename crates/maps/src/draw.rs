//! A map and those who stand on it, in characters.

use std::collections::BTreeSet;
use std::ops::Range;

use highlander_ground::{FEET, Space, Terrain};

use crate::{Map, legend};

/// The most characters in a line.
const WIDEST: usize = 100;
/// A map is drawn whole along a side of no more squares than this.
const SMALL: usize = 50;
/// The squares that are shown around a token on a map, and on open ground.
const MARGIN: i32 = 5;
const OPEN_MARGIN: i32 = 1;
/// No shorter run of empty squares is folded.
const SHORTEST_FOLD: i32 = 12;
/// Floor that is above the lowest level.
const RAISED: char = '+';

/// A row or a column of the picture.
#[derive(Clone, Copy)]
enum Strip {
    Squares(i16),
    /// So many are left out.
    Fold(i32),
}

/// The picture from above, in lines that each end with a line break. Of two tokens on a square, the higher shows.
pub fn draw(map: &Map, tokens: &[(char, Space)]) -> String {
    let (width, depth) = map.size().unzip();
    let extents = |low: fn(Space) -> i16| {
        Vec::from_iter(
            tokens.iter().map(|(_, it)| i32::from(low(*it))..i32::from(low(*it)) + i32::from(it.span)),
        )
    };
    let (across, down) = (extents(|it| it.corner.x), extents(|it| it.corner.y));
    let margin = if width.is_some() { MARGIN } else { OPEN_MARGIN };
    let rows = strips(&down, depth, margin, depth.is_none());
    // Each is tighter than the one before it.
    let layouts = [
        (margin, width.is_none(), true),
        (margin, width.is_none(), false),
        (1, true, false),
        (0, true, false),
    ];
    let mut lines = Vec::new();
    for (margin, folds, is_spaced) in layouts {
        let columns = strips(&across, width, margin, folds);
        lines = Picture { map, tokens, columns: &columns, rows: &rows, is_spaced }.lines();
        if lines.iter().all(|line| line.chars().count() <= WIDEST) {
            return lines.into_iter().map(|line| line + "\n").collect();
        }
    }
    let cut = |line: &String| String::from_iter(line.chars().take(WIDEST)).trim_end().to_owned() + "\n";
    lines.iter().map(cut).collect::<String>() + "(the rest, to the east, is left out)\n"
}

/// What to show along one axis, where the map has `length` squares and the tokens take up `extents`.
fn strips(extents: &[Range<i32>], length: Option<usize>, margin: i32, folds: bool) -> Vec<Strip> {
    if let Some(length) = length.filter(|length| extents.is_empty() || (*length <= SMALL && !folds)) {
        return (0..length as i16).map(Strip::Squares).collect();
    }
    let bounds = length.map_or(i16::MIN.into()..i16::MAX.into(), |length| 0..length as i32);
    let near = extents.iter().flat_map(|extent| extent.start - margin..extent.end + margin);
    let shown: BTreeSet<i32> = near.filter(|it| bounds.contains(it)).collect();
    let (mut strips, mut next) = (Vec::new(), shown.first().copied().unwrap_or(0));
    for place in shown {
        if folds && place - next >= SHORTEST_FOLD {
            strips.push(Strip::Fold(place - next));
            next = place;
        }
        strips.extend((next..=place).map(|it| Strip::Squares(it as i16)));
        next = place + 1;
    }
    strips
}

fn fold_mark(squares: i32) -> String {
    format!("<{} ft>", squares * i32::from(FEET))
}

struct Picture<'p> {
    map: &'p Map,
    tokens: &'p [(char, Space)],
    columns: &'p [Strip],
    rows: &'p [Strip],
    /// A blank follows each square, which makes it about as wide as it is high.
    is_spaced: bool,
}

impl Picture<'_> {
    fn lines(&self) -> Vec<String> {
        let has_wall =
            |x, row: &Strip| matches!(*row, Strip::Squares(y) if self.map.tile(x, y).has_wall_east);
        let has_gutter = |column: &Strip| {
            self.is_spaced
                || matches!(*column, Strip::Squares(x) if self.rows.iter().any(|row| has_wall(x, row)))
        };
        let gutters: Vec<_> = self.columns.iter().map(has_gutter).collect();
        let mut lines = Vec::new();
        for row in self.rows {
            match *row {
                Strip::Fold(squares) => lines.push(fold_mark(squares)),
                Strip::Squares(y) => {
                    let east = |x| if self.map.tile(x, y).has_wall_east { '|' } else { ' ' };
                    lines.push(self.line(&gutters, lines.is_empty(), |x| [self.square(x, y), east(x)]));
                    let walls = self.line(&gutters, false, |x| self.under(x, y));
                    lines.extend(walls.contains('-').then_some(walls));
                }
            }
        }
        lines
    }

    /// `cell` gives what is in a column, and in the gutter after it.
    fn line(&self, gutters: &[bool], is_first: bool, cell: impl Fn(i16) -> [char; 2]) -> String {
        let mut line = String::new();
        for (column, has_gutter) in self.columns.iter().zip(gutters) {
            match *column {
                Strip::Squares(x) => line.extend(&cell(x)[..=usize::from(*has_gutter)]),
                Strip::Fold(squares) => {
                    line.extend(fold_mark(squares).chars().map(|it| if is_first { it } else { ' ' }));
                    line.extend(has_gutter.then_some(' '));
                }
            }
        }
        line.trim_end().to_owned()
    }

    fn square(&self, x: i16, y: i16) -> char {
        let covers =
            |low: i16, span: i16, at: i16| (0..i32::from(span)).contains(&(i32::from(at) - i32::from(low)));
        let here = self
            .tokens
            .iter()
            .filter(|(_, it)| covers(it.corner.x, it.span, x) && covers(it.corner.y, it.span, y));
        let tile = self.map.tile(x, y);
        match here.max_by_key(|(_, space)| space.corner.z) {
            Some((token, _)) => *token,
            None if tile.terrain == Terrain::Floor && tile.height > 0 => RAISED,
            None => legend::symbol(tile.terrain),
        }
    }

    /// The southern edge of a square, and its south-eastern corner.
    fn under(&self, x: i16, y: i16) -> [char; 2] {
        let tile = self.map.tile(x, y);
        let corner = if tile.has_wall_south || self.map.tile(x + 1, y).has_wall_south {
            '-'
        } else if tile.has_wall_east || self.map.tile(x, y + 1).has_wall_east {
            '|'
        } else {
            ' '
        };
        [if tile.has_wall_south { '-' } else { ' ' }, corner]
    }
}
