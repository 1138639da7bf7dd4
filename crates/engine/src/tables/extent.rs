//! How far a move goes, and how a creature gets about. Only a profile that was compiled for a map has any of it.

use highlander_statblock::Shape;

/// Further than anything on a map, in squares.
pub(crate) const ANYWHERE: i16 = 10_000;

/// Feet as squares, with what is left over dropped.
#[inline(always)]
pub(crate) fn squares(feet: impl Into<i32>) -> i16 {
    (feet.into() / i32::from(highlander_ground::FEET)).clamp(0, ANYWHERE.into()) as i16
}

/// The distances of a move, in squares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    /// No target is further off than `limit`, and an attack beyond `normal` has disadvantage.
    pub(crate) limit: i16,
    pub(crate) normal: i16,
    /// The least and the most that its user might want to stand from its target.
    pub(crate) near: i16,
    pub(crate) far: i16,
    pub(crate) spread: Option<Spread>,
    /// Its user has to come to blows.
    pub(crate) is_close: bool,
    pub(crate) ignores_cover: bool,
}

impl Extent {
    pub(crate) const BOUNDLESS: Self = Self::up_to(ANYWHERE);

    pub(crate) const fn up_to(limit: i16) -> Self {
        Self {
            limit,
            normal: limit,
            near: limit,
            far: limit,
            spread: None,
            is_close: false,
            ignores_cover: false,
        }
    }

    pub(crate) fn over(spread: Spread) -> Self {
        let (limit, wanted) = match (spread.range, spread.shape) {
            (Some(range), Shape::Radius) => (range + spread.size, range),
            (Some(range), _) => (range + spread.size / 2, range),
            // From so near it reaches along a diagonal too, and takes in more than its target.
            (None, Shape::Cone | Shape::Line) => (spread.size, spread.size * 2 / 3),
            (None, _) => (spread.size, spread.size / 2),
        };
        let wanted = wanted.max(1);
        Self { near: wanted, far: wanted, spread: Some(spread), is_close: limit == 1, ..Self::up_to(limit) }
    }
}

/// An area that has yet to be put anywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    pub(crate) shape: Shape,
    pub(crate) size: i16,
    pub(crate) width: i16,
    /// How far off its point can be; it spreads from its user if it has none.
    pub(crate) range: Option<i16>,
    pub(crate) spares_friends: bool,
    /// It goes between its user and its target, and not on that.
    pub(crate) is_a_barrier: bool,
}

bitflags::bitflags! {
    /// The modifiers that matter only on a map, and are simply on or off.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Knacks: u32 {
        const HALF_SPEED = 1;
        const DOUBLE_SPEED = 1 << 1;
        const CLIMBS = 1 << 2;
        const SWIMS = 1 << 3;
        const QUICK_DASH = 1 << 4;
        const QUICK_DISENGAGE = 1 << 5;
        const QUICK_HIDE = 1 << 6;
        const HIDES_IN_SHADOWS = 1 << 7;
        const NEVER_PROVOKES = 1 << 8;
        const FLYBY = 1 << 9;
        const SURE_FOOTED = 1 << 10;
        const AMORPHOUS = 1 << 11;
        const SLIPS_PAST = 1 << 12;
        const INCORPOREAL = 1 << 13;
        const TUNNELS = 1 << 14;
        const ABDUCTS = 1 << 15;
        const FALLS_SOFTLY = 1 << 16;
        const HOVERS = 1 << 17;
        const FLEES = 1 << 18;
        const DIFFICULT_GROUND = 1 << 19;
        const BARRIER = 1 << 20;
        /// It has these senses at any distance, and not by truesight alone.
        const SEES_INVISIBLE = 1 << 21;
        const SEES_IN_DARKNESS = 1 << 22;
    }
}

/// All the modifiers that matter only on a map. Distances are in feet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mobility {
    pub(crate) knacks: Knacks,
    pub(crate) fly: u16,
    pub(crate) light: u16,
    pub(crate) darkvision: u16,
    pub(crate) extra_opportunities: u8,
}

impl Mobility {
    /// With those of an effect that has this `count`.
    #[inline(always)]
    pub(crate) fn with(self, other: Self, count: i32) -> Self {
        let more = other.extra_opportunities.saturating_mul(count.clamp(0, 255) as u8);
        Self {
            knacks: self.knacks | other.knacks,
            fly: self.fly.max(other.fly),
            light: self.light.max(other.light),
            darkvision: self.darkvision.max(other.darkvision),
            extra_opportunities: self.extra_opportunities.saturating_add(more),
        }
    }
}

/// How a creature fights at each distance.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    /// Roughly its damage in a round at close quarters, and from afar.
    pub(crate) melee: f32,
    pub(crate) ranged: f32,
    /// Where it wants to stand for each, in squares.
    pub(crate) reach: i16,
    pub(crate) range: i16,
    /// The reach of its opportunity attacks; 0 if it has none.
    pub(crate) guard: i16,
    /// It does about as well from afar as close by.
    pub(crate) is_a_shooter: bool,
    /// Some action of its is more than an attack that is always at hand.
    pub(crate) has_specials: bool,
}
