//! Cones, lines, cubes, spheres and walls. A square is in one if its middle is, or is on its edge.
//!
//! That is worked out in whole numbers: a middle can lie nearer to a slanting edge than any tolerance.

use crate::{Space, Square};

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
fn from_to(from: Square, to: Square) -> [i64; 3] {
    [to.x - from.x, to.y - from.y, to.z - from.z].map(i64::from)
}

#[inline(always)]
fn dot(one: [i64; 3], other: [i64; 3]) -> i128 {
    (one[0] * other[0] + one[1] * other[1] + one[2] * other[2]).into()
}

/// Where a square lies to the axis of a cone or a line.
#[derive(Clone, Copy)]
struct Bearing {
    /// The square of the length of the axis.
    scale: i128,
    /// How far along the axis it is from the middle of the first square, times that length.
    along: i128,
    /// The square of how far it is off the axis, times `scale`.
    off: i128,
}

impl Bearing {
    #[inline(always)]
    fn of(square: Square, from: Square, toward: Square) -> Self {
        let (axis, point) = (from_to(from, toward), from_to(from, square));
        let (scale, along) = (dot(axis, axis).max(1), dot(axis, point));
        Self { scale, along, off: dot(point, point) * scale - along * along }
    }

    /// Whether it is past the start, which is half a square out, and not past the end.
    #[inline(always)]
    fn is_within(self, length: i16) -> bool {
        let end = (2 * i128::from(length) + 1).pow(2) * self.scale;
        self.along > 0 && (self.scale + 1..=end).contains(&(4 * self.along.pow(2)))
    }

    /// Whether it is no more than half as far off the axis as it is past the start: `4√off + √scale ≤ 2 along`.
    #[inline(always)]
    fn is_in_a_cone(self) -> bool {
        let to_spare = 4 * self.along.pow(2) - 16 * self.off - self.scale;
        to_spare >= 0 && 64 * self.off * self.scale <= to_spare.pow(2)
    }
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
                let it = Bearing::of(square, from, toward);
                it.is_within(length) && it.is_in_a_cone()
            }
            Self::Line { from, toward, length, width } => {
                let it = Bearing::of(square, from, toward);
                it.is_within(length) && 4 * it.off <= i128::from(width).pow(2) * it.scale
            }
            Self::Wall { middle, facing, length } => {
                let ([east, south, _], point) = (from_to(middle, facing), from_to(middle, square));
                let ahead = if (east, south) == (0, 0) { [1, 0, 0] } else { [east, south, 0] };
                let aside = 2 * dot([ahead[1], -ahead[0], 0], point);
                let end = i128::from(length).pow(2) * dot(ahead, ahead);
                // A slanting wall takes in every square that it touches, so that nobody slips between two.
                2 * dot(ahead, point).abs() <= (ahead[0].abs() + ahead[1].abs()).into()
                    // Of an even length, the odd square is on one side.
                    && (1 - end..=end).contains(&(aside * aside.abs()))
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
            Self::Cone { length, .. } => length + length / 8 + 2,
            Self::Line { length, width, .. } => length + width + 1,
            Self::Wall { length, .. } => length + 1,
        };
        self.origin().gap_on_the_plan(space) <= extent && self.may_touch(space) && self.holds_some_of(space)
    }

    /// An area that is aimed at a creature holds its nearest square or its middle, so those are tried first.
    #[inline(always)]
    fn holds_some_of(&self, space: Space) -> bool {
        let (half, along) = (space.span / 2, || 0..space.span);
        let holds = |shift| self.holds(space.shifted(shift).corner);
        self.holds(space.nearest_to(self.origin()))
            || holds([half; 3])
            || along().any(|z| along().any(|y| along().any(|x| holds([x, y, z]))))
    }

    /// False only if `space` is too far off the axis of a cone or a line.
    #[inline(always)]
    fn may_touch(&self, space: Space) -> bool {
        let (Self::Cone { from, toward, .. } | Self::Line { from, toward, .. }) = *self else { return true };
        // It is measured from a square at most half a square off its middle.
        let (middle, span) = (space.shifted([space.span / 2; 3]).corner, f32::from(space.span / 2));
        let (it, radius) = (Bearing::of(middle, from, toward), 1.75 * span);
        let scale = it.scale as i64 as f32;
        let along = it.along as i64 as f32 / scale.sqrt() - 0.5;
        let widest =
            if let Self::Line { width, .. } = *self { f32::from(width) } else { along + radius } / 2.0;
        along + radius > 0.0 && it.off <= (((widest + radius).powi(2) * scale) as i64).into()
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
            let shift = run.map(|length| (length as f32 * f32::from(step) / f32::from(steps)).round() as i16);
            self.holds(one.space().shifted(shift).corner)
        })
    }
}
