//! Which squares are in an area: those whose middles are.

use highlander_ground::{Area, Space, Square};

use super::{apart, axes, facing, level, moved, single};

/// A middle that is outside a cone or a line by less than this is too close to call.
const HAIR: f64 = 0.01;
const WALL_HEIGHT: i16 = 4;

fn from_to(from: Square, to: Square) -> [i64; 3] {
    [0, 1, 2].map(|it| i64::from(axes(to)[it] - axes(from)[it]))
}

/// Whether a square is in a cone or a line that starts at the edge of `from`, and has the `width` that is given for each distance.
fn is_in_a_beam(
    [from, toward]: [Square; 2],
    length: i16,
    width: impl Fn(f64) -> f64,
    square: Square,
) -> Option<bool> {
    let ([a, b, c], [x, y, z]) = (from_to(from, toward), from_to(from, square));
    let norm = |it: [i64; 3]| (it.iter().map(|it| it * it).sum::<i64>() as f64).sqrt();
    let axis = norm([a, b, c]).max(1.0);
    let along = (a * x + b * y + c * z) as f64 / axis - 0.5;
    let off = norm([b * z - c * y, c * x - a * z, a * y - b * x]) / axis;
    let margin = along.min(f64::from(length) - along).min(width(along) / 2.0 - off);
    (!(-HAIR..-1e-9).contains(&margin)).then_some(margin >= -HAIR)
}

fn has(area: Area, square: Square) -> Option<bool> {
    Some(match area {
        Area::Around { space, radius } => apart(space, single(square)) <= radius,
        Area::Cube(cube) => apart(cube, single(square)) == 0,
        Area::Sphere { centre, radius } => {
            // In half squares, since its centre is on a corner.
            let [x, y, z] = from_to(centre, square);
            (2 * x + 1).pow(2) + (2 * y + 1).pow(2) + (2 * z).pow(2) <= (2 * i64::from(radius)).pow(2)
        }
        Area::Cone { from, toward, length } => is_in_a_beam([from, toward], length, |along| along, square)?,
        Area::Line { from, toward, length, width } => {
            is_in_a_beam([from, toward], length, |_| width.into(), square)?
        }
        Area::Wall { middle, facing, length } => {
            let ([east, south, _], [x, y, _]) = (from_to(middle, facing), from_to(middle, square));
            let east = if (east, south) == (0, 0) { 1 } else { east };
            let aside = 2 * (x * south - y * east);
            let to_spare = i64::from(length).pow(2) * (east * east + south * south) - aside * aside;
            2 * (x * east + y * south).abs() <= east.abs() + south.abs()
                && (to_spare > 0 || (to_spare == 0 && aside > 0))
                && square.z < middle.z + WALL_HEIGHT
        }
    })
}

/// Whether any square of `space` is in `area`, unless that is too close to call.
pub(crate) fn takes_in(area: Area, space: Space) -> Option<bool> {
    let mut verdict = Some(false);
    for square in (0..space.span).flat_map(|up| level(space, up)) {
        match has(area, square) {
            Some(true) => return Some(true),
            Some(false) => {}
            None => verdict = None,
        }
    }
    verdict
}

/// Whether `area` has a square of the straight way between two spaces.
pub(crate) fn is_across(area: Area, one: Space, other: Space) -> bool {
    let [from, to] = facing(one, other);
    let (run, steps) = (from_to(from, to), i64::from(apart(single(from), single(to)).max(1)));
    (0..=steps).any(|step| {
        let shift =
            run.map(|length| (length.signum() * ((2 * length.abs() * step + steps) / (2 * steps))) as i16);
        has(area, moved(single(from), shift).corner) != Some(false)
    })
}

/// Where it spreads from.
pub(crate) fn origin_of(area: Area) -> Space {
    match area {
        Area::Around { space, .. } => space,
        Area::Cube(cube) => single(moved(cube, [cube.span / 2, cube.span / 2, 0]).corner),
        Area::Sphere { centre: it, .. }
        | Area::Cone { from: it, .. }
        | Area::Line { from: it, .. }
        | Area::Wall { middle: it, .. } => single(it),
    }
}
