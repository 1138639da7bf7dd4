//! Where a mover wants to be, and which steps serve that.

use crate::legs::Leg;
use crate::{Heading, Map, Mover, Route, Space};

/// What those who are in the way make of one step.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Toll {
    /// How many squares out of its way the mover would go to avoid it.
    pub detour: u16,
    /// It cannot stop there.
    pub is_taken: bool,
}

/// Where a mover wants to be, and what is in its way.
#[doc(hidden)]
pub struct Errand<'e> {
    pub mover: Mover,
    pub from: Space,
    /// The movement that it has. Further off than that, whoever is in the way now will have moved.
    pub movement: u16,
    /// `None` forbids a step.
    pub toll: &'e dyn Fn(Space, Space) -> Option<Toll>,
    /// Whether a place will do.
    pub suits: &'e dyn Fn(Space) -> bool,
}

impl Errand<'_> {
    #[inline(always)]
    pub(crate) fn toll(&self, spent: u16, from: Space, to: Space) -> Option<Toll> {
        if spent <= self.movement { (self.toll)(from, to) } else { Some(Toll::default()) }
    }

    #[inline(always)]
    pub(crate) fn ends_at(&self, map: &Map, spent: u16, here: Space) -> bool {
        let at_rest = here.at_height(map.resting_level(&self.mover, here));
        (self.suits)(at_rest)
            && map.has_room(at_rest)
            && self.toll(spent, at_rest, at_rest).is_some_and(|toll| !toll.is_taken)
    }

    /// The cheapest leg that comes nearer and has no toll, or else a step to one side.
    #[inline(always)]
    pub(crate) fn next_leg(&self, map: &Map, here: Space, target: Space, spent: u16) -> Option<Leg> {
        let (gap, [east, south, _]) = (here.gap_on_the_plan(target), here.offset(target));
        let (ahead, mut best) = (Heading::along(east.into(), south.into()), None::<Leg>);
        for turn in [0, 1, -1, 2, -2] {
            let is_aside = turn == 2 || turn == -2;
            if gap <= 1 || best.is_some_and(|best| best.cost == 1 || is_aside) {
                break;
            }
            let Some(leg) = map.leg(&self.mover, here, ahead.turned(turn)) else { continue };
            if leg.step.to.gap_on_the_plan(target) < gap + i16::from(is_aside)
                && best.is_none_or(|best| leg.cost < best.cost)
                && self.toll(spent, here, leg.step.to).is_some_and(|toll| toll.detour == 0)
            {
                best = Some(leg);
            }
        }
        best
    }

    /// Takes a flyer to its height, or a burrower to the surface, and gives the cost.
    #[inline(always)]
    pub(crate) fn come_to_rest(&self, map: &Map, here: Space, route: &mut Route) -> u16 {
        let level = map.resting_level(&self.mover, here);
        route.add_rise(here, level, &self.mover);
        level.abs_diff(here.corner.z)
    }
}
