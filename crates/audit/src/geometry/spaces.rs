//! Squares and spaces, and the distances between them.

use highlander_ground::{Space, Square};

pub(crate) fn squares(feet: impl Into<i32>) -> i16 {
    (feet.into() / 5).clamp(0, 10_000) as i16
}

pub(crate) fn axes(square: Square) -> [i16; 3] {
    [square.x, square.y, square.z]
}

pub(crate) fn single(corner: Square) -> Space {
    Space { corner, span: 1 }
}

pub(crate) fn moved(space: Space, [x, y, z]: [i16; 3]) -> Space {
    let Square { x: east, y: south, z: up } = space.corner;
    Space { corner: Square { x: east + x, y: south + y, z: up + z }, ..space }
}

/// With so many squares more on each side, seen from above.
pub(crate) fn widened(space: Space, squares: i16) -> Space {
    Space { span: space.span + 2 * squares, ..moved(space, [-squares, -squares, 0]) }
}

/// The steps along each axis, with their signs, from one space until it overlaps another.
pub(crate) fn way(from: Space, to: Space) -> [i16; 3] {
    let (ours, theirs) = (axes(from.corner), axes(to.corner));
    [0, 1, 2].map(|axis| {
        match (theirs[axis] - (ours[axis] + from.span - 1), theirs[axis] + to.span - 1 - ours[axis]) {
            (ahead @ 1.., _) => ahead,
            (_, behind) => behind.min(0),
        }
    })
}

/// In squares: 1 for neighbours, and 0 for two that overlap.
pub(crate) fn apart(one: Space, other: Space) -> i16 {
    let [x, y, z] = way(one, other);
    x.abs().max(y.abs()).max(z.abs())
}

/// The distance between two spaces, seen from above.
pub(crate) fn across(one: Space, other: Space) -> i16 {
    let [east, south, _] = way(one, other);
    east.abs().max(south.abs())
}

/// The square of each that is nearest to the middle of the other.
pub(crate) fn facing(one: Space, other: Space) -> [Square; 2] {
    [(one, other), (other, one)].map(|(own, far)| {
        let (low, aim) = (axes(own.corner), axes(far.corner));
        let [x, y, z] = [0, 1, 2].map(|it| (aim[it] + far.span / 2).min(low[it] + own.span - 1).max(low[it]));
        Square { x, y, z }
    })
}

/// The squares of one of its levels, counted from its lowest.
pub(super) fn level(space: Space, up: i16) -> impl Iterator<Item = Square> + Clone {
    (0..space.span).flat_map(move |y| (0..space.span).map(move |x| moved(space, [x, y, up]).corner))
}

/// The least rectangle of the plan that holds two spaces. Its eastern and southern edges are just outside it.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub(super) west: i16,
    pub(super) east: i16,
    pub(super) north: i16,
    pub(super) south: i16,
}

impl Stretch {
    pub(crate) fn under(space: Space) -> Self {
        Self::round(space, space)
    }

    pub(crate) fn round(one: Space, other: Space) -> Self {
        let ends = |ours: i16, theirs: i16| (ours.min(theirs), (ours + one.span).max(theirs + other.span));
        let ((west, east), (north, south)) =
            (ends(one.corner.x, other.corner.x), ends(one.corner.y, other.corner.y));
        Self { west, east, north, south }
    }

    /// How far off a space is: 1 if it is beside it, and less if it is in it.
    pub(crate) fn gap(self, Space { corner, span }: Space) -> i16 {
        let beyond = |low: i16, high: i16, at: i16| (at - high).max(low - at - span);
        1 + beyond(self.west, self.east, corner.x).max(beyond(self.north, self.south, corner.y))
    }
}
