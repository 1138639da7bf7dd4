//! One step: where it leads, how it is made, and what it costs.

use std::cmp::Ordering;
use std::ops::{Deref, DerefMut};

use crate::footing::Footing;
use crate::{Heading, Map, Space};

/// The most squares in one route. A creature with more movement than that takes another.
const LONGEST_ROUTE: usize = 64;

/// How a step is made.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Travel {
    #[default]
    Walk,
    Climb,
    Swim,
    Fly,
    Burrow,
}

/// What the map has to know of a creature that moves.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mover {
    /// Its own span, and the least that it can squeeze into.
    pub span: i16,
    pub least_span: i16,
    /// It flies, or burrows, or else it walks, climbs and swims as the ground asks.
    pub travel: Travel,
    /// The speeds that it has.
    pub walks: bool,
    pub climbs: bool,
    pub swims: bool,
    pub ignores_difficult_terrain: bool,
    pub squeezes_freely: bool,
    /// Walls are difficult terrain to it.
    pub is_incorporeal: bool,
    /// The level that a flyer makes for.
    pub height: i16,
}

/// One square of a route.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub to: Space,
    pub travel: Travel,
    /// In squares of movement.
    pub cost: u8,
    /// That counts difficult terrain already, or the mover ignores it.
    pub counts_terrain: bool,
}

/// The first squares of a way, without the one that it starts from.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Route {
    steps: [Step; LONGEST_ROUTE],
    count: usize,
    /// What all of the way is thought to cost, if there is one.
    pub length: Option<u16>,
}

impl Default for Route {
    #[inline(always)]
    fn default() -> Self {
        Self { steps: [Step::default(); _], count: 0, length: None }
    }
}

impl Deref for Route {
    type Target = [Step];

    #[inline(always)]
    fn deref(&self) -> &[Step] {
        &self.steps[..self.count]
    }
}

impl DerefMut for Route {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Step] {
        &mut self.steps[..self.count]
    }
}

impl Route {
    #[inline(always)]
    pub fn clear(&mut self) {
        (self.count, self.length) = (0, None);
    }

    #[inline(always)]
    pub fn truncate(&mut self, count: usize) {
        self.count = self.count.min(count);
    }

    #[inline(always)]
    pub fn push(&mut self, step: Step) {
        if let Some(place) = self.steps.get_mut(self.count) {
            (*place, self.count) = (step, self.count + 1);
        }
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.count == LONGEST_ROUTE
    }

    /// Adds a leg square by square: up a cliff before it goes across, or across before it goes down.
    #[inline(always)]
    pub(crate) fn add(&mut self, from: Space, leg: Leg) {
        let (start, end) = (from.corner.z, leg.step.to.corner.z);
        let upright = Step { cost: leg.each_upright, counts_terrain: true, ..leg.step };
        (start + 1..end).for_each(|z| self.push(Step { to: from.at_height(z), ..upright }));
        // One that is half way down keeps to its cliff.
        (end + 1..start).rev().for_each(|z| {
            self.push(match z.cmp(&leg.foot_of_the_cliff.to.corner.z) {
                Ordering::Greater => Step { to: from.at_height(z), ..upright },
                Ordering::Equal => leg.foot_of_the_cliff,
                Ordering::Less => Step { to: leg.step.to.at_height(z), ..upright },
            })
        });
        self.push(leg.step);
    }

    /// Goes straight up or down.
    #[inline(always)]
    pub(crate) fn add_rise(&mut self, from: Space, z: i16, mover: &Mover) {
        let (travel, counts_terrain) = (mover.travel, mover.ignores_difficult_terrain);
        let way = (z - from.corner.z).signum();
        for level in 1..=(z - from.corner.z).abs() {
            self.push(Step { to: from.shifted([0, 0, way * level]), travel, cost: 1, counts_terrain });
        }
    }
}

/// The way to a neighbouring tile, which is several steps where the ground rises or falls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    /// The last of them.
    pub(crate) step: Step,
    each_upright: u8,
    /// The step down to the ground of the tile that it starts from, if it is climbing above that.
    foot_of_the_cliff: Step,
    pub(crate) cost: u16,
}

impl Map {
    #[inline(always)]
    pub(crate) fn leg(&self, mover: &Mover, from: Space, heading: Heading) -> Option<Leg> {
        let mut to = Space { span: mover.span, ..from.shifted(heading.step()) };
        let is_open = self.footing(Space { span: mover.least_span, ..from }).leads(heading);
        if !is_open && !mover.is_incorporeal {
            return None;
        }
        // A search keeps one way to each tile, so the span there must not depend on the way.
        while !self.has_room(to) && to.span > mover.least_span {
            to.span -= 1;
        }
        if !is_open && !self.is_on_the_map(to) {
            return None;
        }
        let (footing, z) = (self.footing(to), from.corner.z);
        let floor = i16::from(footing.floor);
        let (travel, level, is_slow) = match mover.travel {
            Travel::Fly => {
                (Travel::Fly, (z + (mover.height - z).signum()).min(self.headroom(to)).max(floor), false)
            }
            Travel::Burrow => (Travel::Burrow, (z + (floor - to.span - z).signum()).min(floor), false),
            _ if floor != z && (mover.climbs || mover.walks) => (Travel::Climb, floor, !mover.climbs),
            _ if footing.is_water() && floor == z && (mover.swims || mover.walks) => {
                (Travel::Swim, z, !mover.swims)
            }
            _ if floor == z && mover.walks => (Travel::Walk, z, false),
            _ => return None,
        };
        let is_on_foot = !matches!(travel, Travel::Fly | Travel::Burrow);
        let each_upright = 1 + u8::from(is_slow);
        let onto = |to: Space, is_difficult: bool| Step {
            to,
            travel,
            cost: each_upright
                + u8::from(is_difficult)
                + u8::from(to.span < mover.span && !mover.squeezes_freely),
            counts_terrain: is_difficult || mover.ignores_difficult_terrain,
        };
        let slows =
            |footing: Footing| is_on_foot && footing.is_difficult() && !mover.ignores_difficult_terrain;
        let step = onto(to.at_height(level), !is_open || slows(footing));
        let foot_of_the_cliff = match travel {
            Travel::Climb => onto(from.at_height(self.floor(from)), slows(self.footing(from))),
            _ => Step { to: from, ..step },
        };
        let uprights = (level - z).unsigned_abs().saturating_sub(1);
        Some(Leg {
            step,
            each_upright,
            foot_of_the_cliff,
            cost: u16::from(step.cost) + u16::from(each_upright) * uprights,
        })
    }

    fn is_on_the_map(&self, Space { corner, span }: Space) -> bool {
        self.place_of(corner.x, corner.y)
            .and(self.place_of(corner.x + span - 1, corner.y + span - 1))
            .is_some()
    }

    /// Where a mover comes to rest on the tile of `space`.
    #[inline(always)]
    pub(crate) fn resting_level(&self, mover: &Mover, space: Space) -> i16 {
        match mover.travel {
            Travel::Fly => mover.height.min(self.headroom(space)).max(self.floor(space)),
            Travel::Burrow => self.floor(space),
            _ => space.corner.z,
        }
    }

    /// Where a shove takes a space, unless a wall or rising ground stops it.
    #[doc(hidden)]
    pub fn shoved(&self, from: Space, heading: Heading) -> Option<Space> {
        let to = from.shifted(heading.step());
        (self.footing(from).leads(heading) && self.floor(to) <= to.corner.z).then_some(to)
    }
}
