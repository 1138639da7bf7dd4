//! Cones, lines, cubes, spheres and walls. A square is in one if its middle is.

use crate::{Space, Square};

type Point = [f32; 3];

/// Keeps a middle that lies on an edge inside.
const SLACK: f32 = 1e-3;
/// A wall is so many squares high.
const WALL_HEIGHT: i16 = 4;

/// An area, with its lengths in squares.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Area {
    /// Its centre is on the north-western corner of a square, half way up.
    Sphere {
        centre: Square,
        radius: i16,
    },
    /// Everything within so many squares of a space, as the grid counts.
    Around {
        space: Space,
        radius: i16,
    },
    Cube(Space),
    /// It starts half a square from the middle of `from`, and goes towards the middle of `toward`.
    Cone {
        from: Square,
        toward: Square,
        length: i16,
    },
    Line {
        from: Square,
        toward: Square,
        length: i16,
        width: i16,
    },
    /// It stands on `middle`, one square thick, across the direction of `facing`.
    Wall {
        middle: Square,
        facing: Square,
        length: i16,
    },
}

#[inline(always)]
fn from_to(from: Square, to: Square) -> Point {
    [f32::from(to.x - from.x), f32::from(to.y - from.y), f32::from(to.z - from.z)]
}

#[inline(always)]
fn dot(one: Point, other: Point) -> f32 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

/// How far `square` is along the axis from its start, and the square of how far it is off it.
#[inline(always)]
fn along_and_off(from: Square, toward: Square, square: Square) -> (f32, f32) {
    let (axis, point) = (from_to(from, toward), from_to(from, square));
    let along = dot(axis, point) / dot(axis, axis).max(1.0).sqrt();
    (along - 0.5, dot(point, point) - along * along)
}

/// Lengths are in half squares, since the centre is on a corner.
#[inline(always)]
fn is_in_a_sphere(centre: Square, radius: i16, Space { corner, span }: Space) -> bool {
    let across = |low: i16| i32::from(2 * low.max(-low - span).max(0) + 1).pow(2);
    let up = |low: i16| i32::from(2 * low.max(1 - low - span).max(0)).pow(2);
    across(corner.x - centre.x) + across(corner.y - centre.y) + up(corner.z - centre.z)
        <= i32::from(2 * radius).pow(2)
}

impl Area {
    #[inline(always)]
    pub fn holds(&self, square: Square) -> bool {
        match *self {
            Self::Sphere { centre, radius } => is_in_a_sphere(centre, radius, square.space()),
            Self::Around { space, radius } => space.gap(square.space()) <= radius,
            Self::Cube(space) => space.gap(square.space()) == 0,
            Self::Cone { from, toward, length } => {
                let (along, off) = along_and_off(from, toward, square);
                along > 0.0 && along <= f32::from(length) + SLACK && off <= along * along / 4.0 + SLACK
            }
            Self::Line { from, toward, length, width } => {
                let (along, off) = along_and_off(from, toward, square);
                along > 0.0
                    && along <= f32::from(length) + SLACK
                    && off <= f32::from(width).powi(2) / 4.0 + SLACK
            }
            Self::Wall { middle, facing, length } => {
                let ([east, south, _], [x, y, _]) = (from_to(middle, facing), from_to(middle, square));
                let (east, south) = if (east, south) == (0.0, 0.0) { (1.0, 0.0) } else { (east, south) };
                // Of an even length, the odd square is on one side.
                let (aside, half) = ((x * south - y * east) / east.hypot(south), f32::from(length) / 2.0);
                // A slanting wall takes in every square that it touches, so that nobody slips between two.
                (x * east + y * south).abs() <= (east.abs() + south.abs()) / 2.0 + SLACK
                    && (SLACK - half..half + SLACK).contains(&aside)
                    && square.z < middle.z + WALL_HEIGHT
            }
        }
    }

    /// Whether any square of `space` is in it.
    #[inline(always)]
    pub fn touches(&self, space: Space) -> bool {
        match *self {
            Self::Sphere { centre, radius } => is_in_a_sphere(centre, radius, space),
            _ if space.span == 1 => self.holds(space.corner),
            _ => self.touches_a_large(space),
        }
    }

    #[inline(never)]
    fn touches_a_large(&self, space: Space) -> bool {
        let extent = match *self {
            Self::Sphere { centre, radius } => return is_in_a_sphere(centre, radius, space),
            Self::Around { space: centre, radius } => return centre.gap(space) <= radius,
            Self::Cube(cube) => return cube.gap(space) == 0,
            Self::Cone { length, .. } => 2 * length + 1,
            Self::Line { length, width, .. } => length + width + 1,
            Self::Wall { length, .. } => length + 1,
        };
        self.origin().gap_on_the_plan(space) <= extent
            && self.may_touch(space)
            && space.squares().any(|it| self.holds(it))
    }

    /// False only if `space` is too far off the axis of a cone or a line.
    #[inline(always)]
    fn may_touch(&self, space: Space) -> bool {
        let (Self::Cone { from, toward, .. } | Self::Line { from, toward, .. }) = *self else { return true };
        let ((along, off), radius) =
            (along_and_off(from, toward, space.corner), 1.75 * f32::from(space.span - 1));
        let widest =
            if let Self::Line { width, .. } = *self { f32::from(width) } else { along + radius } / 2.0;
        along + radius > 0.0 && off <= (widest + radius).powi(2)
    }

    /// Where it spreads from. Total cover from there keeps it off.
    #[inline(always)]
    pub fn origin(&self) -> Space {
        match *self {
            Self::Around { space, .. } => space,
            Self::Cube(space) => space.shifted([space.span / 2, space.span / 2, 0]).corner.space(),
            Self::Sphere { centre: square, .. }
            | Self::Cone { from: square, .. }
            | Self::Line { from: square, .. }
            | Self::Wall { middle: square, .. } => square.space(),
        }
    }

    /// Whether the straight line between the middles of two squares has a square in it, the ends included.
    pub fn lies_between(&self, one: Square, other: Square) -> bool {
        let (run, steps) = (from_to(one, other), one.space().gap(other.space()).max(1));
        (0..=steps).any(|step| {
            let shift = run.map(|length| (length * f32::from(step) / f32::from(steps)).round() as i16);
            self.holds(one.space().shifted(shift).corner)
        })
    }
}
