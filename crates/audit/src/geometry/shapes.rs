//! Which squares are in an area: those whose middles are.

use highlander_ground::{Area, Space, Square};

use super::{apart, axes, facing, level, moved, single};

const WALL_HEIGHT: i16 = 4;

fn from_to(from: Square, to: Square) -> [i64; 3] {
    [0, 1, 2].map(|it| i64::from(axes(to)[it] - axes(from)[it]))
}

/// Whether `factor` times the square root of `root` is at most `most`.
fn is_at_most(factor: i128, root: i128, most: i128) -> bool {
    most >= 0 && factor * factor * root <= most * most
}

/// Whether a square is in a line of some `width`, or else in a cone, that starts at the edge of `from`.
fn is_in_a_beam([from, toward]: [Square; 2], length: i16, width: Option<i16>, square: Square) -> bool {
    let [[a, b, c], [x, y, z]] = [toward, square].map(|it| from_to(from, it).map(i128::from));
    let squared = |it: [i128; 3]| it.iter().map(|it| it * it).sum::<i128>();
    // In half squares, and multiplied by the length of the axis.
    let (axis, along) = (squared([a, b, c]), 2 * (a * x + b * y + c * z));
    let off_squared = 4 * squared([b * z - c * y, c * x - a * z, a * y - b * x]);
    let is_narrow_enough = || match width {
        Some(width) => off_squared <= i128::from(width).pow(2) * axis,
        // Twice `off` is at most `along` less the root of `axis`, with both sides squared.
        None => is_at_most(2 * along, axis, along * along + axis - 4 * off_squared),
    };
    axis > 0
        && is_at_most(1, axis, along)
        && along * along <= (2 * i128::from(length) + 1).pow(2) * axis
        && is_narrow_enough()
}

fn has(area: Area, square: Square) -> bool {
    match area {
        Area::Around { space, radius } => apart(space, single(square)) <= radius,
        Area::Cube(cube) => apart(cube, single(square)) == 0,
        Area::Sphere { centre, radius } => {
            // In half squares, since its centre is on a corner.
            let [x, y, z] = from_to(centre, square);
            (2 * x + 1).pow(2) + (2 * y + 1).pow(2) + (2 * z).pow(2) <= (2 * i64::from(radius)).pow(2)
        }
        Area::Cone { from, toward, length } => is_in_a_beam([from, toward], length, None, square),
        Area::Line { from, toward, length, width } => {
            is_in_a_beam([from, toward], length, Some(width), square)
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
    }
}

/// Whether any square of `space` is in `area`.
pub(crate) fn takes_in(area: Area, space: Space) -> bool {
    (0..space.span).flat_map(|up| level(space, up)).any(|square| has(area, square))
}

/// Whether `area` has a square of the straight way between two spaces.
pub(crate) fn is_across(area: Area, one: Space, other: Space) -> bool {
    let [from, to] = facing(one, other);
    let (run, steps) = (from_to(from, to), i64::from(apart(single(from), single(to)).max(1)));
    (0..=steps).any(|step| {
        let shift =
            run.map(|length| (length.signum() * ((2 * length.abs() * step + steps) / (2 * steps))) as i16);
        has(area, moved(single(from), shift).corner)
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

#[cfg(test)]
mod tests {
    use highlander_dice::{DiceSource, Stream};

    use super::*;

    #[test]
    fn the_map_and_the_auditor_agree_on_every_square_of_a_slanting_area() {
        let (mut dice, from) = (Stream::new(1, 0), Square::default());
        for _ in 0..150 {
            let [x, y, z, length] = [41, 41, 5, 12].map(|count| dice.pick(count).cast_signed());
            let (toward, length) = (Square { x: x - 20, y: y - 20, z: z - 2 }, length + 1);
            for area in [
                Area::Cone { from, toward, length },
                Area::Line { from, toward, length, width: 1 + length % 2 },
                Area::Wall { middle: from, facing: toward, length: 2 * length },
            ] {
                for square in level(Space { span: 27, ..moved(single(from), [-13, -13, 0]) }, 0) {
                    assert_eq!(area.holds(square), has(area, square), "{area:?} {square:?}");
                }
            }
        }
    }
}
