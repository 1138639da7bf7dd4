//! Squares, the cubes that creatures take up, and the distances between them.

/// The side of a square, in feet.
pub const FEET: i16 = 5;

/// A 5-foot cube. `x` runs east, `y` south and `z` up.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Square {
    pub x: i16,
    pub y: i16,
    pub z: i16,
}

impl Square {
    /// The space of one square.
    #[inline(always)]
    pub fn space(self) -> Space {
        Space { corner: self, span: 1 }
    }

    #[inline(always)]
    fn axes(self) -> [i16; 3] {
        [self.x, self.y, self.z]
    }
}

/// A cube of squares, given by its lowest north-west one.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Space {
    pub corner: Square,
    /// Its squares along each side.
    pub span: i16,
}

impl Space {
    /// The steps along each axis from its nearest square to that of `other`, with their signs.
    #[inline(always)]
    pub fn offset(self, other: Self) -> [i16; 3] {
        let steps = |apart: i16| (apart - self.span + 1).max(0) + (apart + other.span - 1).min(0);
        let (ours, theirs) = (self.corner, other.corner);
        [steps(theirs.x - ours.x), steps(theirs.y - ours.y), steps(theirs.z - ours.z)]
    }

    /// The distance in squares, as the grid counts it: 1 for neighbours, diagonal ones too, and 0 if the two overlap.
    #[inline(always)]
    pub fn gap(self, other: Self) -> i16 {
        let ahead = |ours: i16, theirs: i16| (theirs - ours - self.span).max(ours - theirs - other.span);
        let (ours, theirs) = (self.corner, other.corner);
        (ahead(ours.x, theirs.x).max(ahead(ours.y, theirs.y)).max(ahead(ours.z, theirs.z)) + 1).max(0)
    }

    /// The same, seen from above.
    #[inline(always)]
    pub fn gap_on_the_plan(self, other: Self) -> i16 {
        self.at_height(other.corner.z).gap(other)
    }

    /// The square of the straight distance between the middles of the two nearest squares.
    #[inline(always)]
    pub fn straight_gap_squared(self, other: Self) -> i32 {
        self.offset(other).iter().map(|steps| i32::from(*steps).pow(2)).sum()
    }

    /// Its square that is nearest to `other`.
    #[inline(always)]
    pub fn nearest_to(self, other: Self) -> Square {
        let nearest = |ours: i16, theirs: i16| (theirs + other.span / 2).max(ours).min(ours + self.span - 1);
        let (ours, theirs) = (self.corner, other.corner);
        Square { x: nearest(ours.x, theirs.x), y: nearest(ours.y, theirs.y), z: nearest(ours.z, theirs.z) }
    }

    /// Its middle, in half squares.
    #[inline(always)]
    pub fn middle(self) -> [i32; 3] {
        let middle = |low: i16| 2 * i32::from(low) + i32::from(self.span);
        [middle(self.corner.x), middle(self.corner.y), middle(self.corner.z)]
    }

    /// The level of its highest squares.
    #[inline(always)]
    pub fn top(self) -> i16 {
        self.corner.z + self.span - 1
    }

    #[inline(always)]
    #[must_use]
    pub fn at_height(self, z: i16) -> Self {
        Self { corner: Square { z, ..self.corner }, ..self }
    }

    #[inline(always)]
    #[must_use]
    pub fn shifted(self, [x, y, z]: [i16; 3]) -> Self {
        Self { corner: Square { x: self.corner.x + x, y: self.corner.y + y, z: self.corner.z + z }, ..self }
    }

    /// Each of its squares.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let Self { corner, span } = self;
        (0..span * span * span).map(move |place| Square {
            x: corner.x + place % span,
            y: corner.y + place / span % span,
            z: corner.z + place / (span * span),
        })
    }

    /// Whether the straight line between the middles of two squares goes through it, and not just past a corner.
    pub fn stands_between(self, one: Square, other: Square) -> bool {
        // What is left of the line, as the fractions at which it enters and leaves.
        let (mut enters, mut leaves) = ((0, 1), (1, 1));
        for ((low, from), to) in self.corner.axes().into_iter().zip(one.axes()).zip(other.axes()) {
            let (run, near) = (2 * i32::from(to - from), 2 * i32::from(low - from) - 1);
            let far = near + 2 * i32::from(self.span);
            let (near, far, run) = if run < 0 { (-far, -near, -run) } else { (near, far, run) };
            if far <= 0 || near >= run {
                return false;
            }
            enters = if near * enters.1 > enters.0 * run { (near, run) } else { enters };
            leaves = if far * leaves.1 < leaves.0 * run { (far, run) } else { leaves };
        }
        enters.0 * leaves.1 < leaves.0 * enters.1
    }
}

/// One of the eight ways to go, clockwise from the east.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heading(pub(crate) u8);

impl Heading {
    const STEPS: [[i16; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

    #[inline(always)]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    /// The one that is nearest to a direction; east for none at all.
    #[inline(always)]
    pub fn along(x: i32, y: i32) -> Self {
        let sign =
            |along: i32, across: i32| if 5 * along.abs() > 2 * across.abs() { along.signum() } else { 0 };
        const BY_SIGNS: [u8; 9] = [5, 6, 7, 4, 0, 0, 3, 2, 1];
        Self(BY_SIGNS[(3 * sign(y, x) + sign(x, y) + 4) as usize])
    }

    /// From the middle of one space to that of another.
    #[inline(always)]
    pub fn between(from: Space, to: Space) -> Self {
        let (from, to) = (from.middle(), to.middle());
        Self::along(to[0] - from[0], to[1] - from[1])
    }

    /// So many eighths of a turn to the right.
    #[inline(always)]
    #[must_use]
    pub fn turned(self, eighths: i8) -> Self {
        Self(self.0.wrapping_add_signed(eighths) % 8)
    }

    /// One step this way.
    #[inline(always)]
    pub fn step(self) -> [i16; 3] {
        let [x, y] = Self::STEPS[usize::from(self.0 % 8)];
        [x, y, 0]
    }
}
