//! What one search for a route knows: its window, its estimates, and when to stop.

use crate::legs::Leg;
use crate::{Cover, Errand, Heading, Map, Mover, Space, Square};

/// Once it has come beside its target and cannot stop there, it looks so much further for a better place.
const DETOUR: u32 = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    /// The search that it is of.
    pub(crate) stamp: u16,
    /// The cost of getting here with the tolls, and without.
    pub(crate) price: u16,
    pub(crate) spent: u8,
    pub(crate) came_by: Heading,
    pub(crate) z: i8,
    pub(crate) span: u8,
}

/// What does not change during one search.
pub(crate) struct Search<'s> {
    pub(crate) map: &'s Map,
    pub(crate) errand: &'s Errand<'s>,
    pub(crate) target: Option<Space>,
    /// The north-western square of the window.
    pub(crate) origin: [i16; 2],
    pub(crate) is_greedy: bool,
}

impl Search<'_> {
    #[inline(always)]
    pub(crate) fn place_of(&self, space: Space) -> Option<u16> {
        let (x, y) =
            (u8::try_from(space.corner.x - self.origin[0]), u8::try_from(space.corner.y - self.origin[1]));
        Some(u16::from_le_bytes([x.ok()?, y.ok()?]))
    }

    #[inline(always)]
    pub(crate) fn space_of(&self, place: u16, node: Node) -> Space {
        let [x, y] = place.to_le_bytes().map(i16::from);
        Space {
            corner: Square { x: self.origin[0] + x, y: self.origin[1] + y, z: node.z.into() },
            span: node.span.into(),
        }
    }

    /// The least that is left of the way to the target.
    #[inline(always)]
    pub(crate) fn left(&self, here: Space) -> u32 {
        let Some(target) = self.target else { return 0 };
        let mut left = here.gap_on_the_plan(target);
        if !self.map.is_boundless() && !self.errand.mover.is_incorporeal {
            left = left.max(
                self.map.least_toil(&self.errand.mover, here.corner, target.corner)
                    - (here.span.max(target.span) - 1),
            );
        }
        left.max(1) as u32
    }

    /// What the whole way through a place is taken to cost.
    #[inline(always)]
    pub(crate) fn estimate(&self, price: u16, left: u32) -> u32 {
        u32::from(price) + left + if self.is_greedy { left / 2 } else { 0 }
    }

    /// Whether it has gone further than it can now, and is nearer to its target for it.
    #[inline(always)]
    pub(crate) fn is_well_on_the_way(&self, node: Node, here: Space) -> bool {
        let is_nearer = |target| here.gap_on_the_plan(target) + 1 < self.errand.from.gap_on_the_plan(target);
        u16::from(node.spent) > self.errand.movement && self.target.is_some_and(is_nearer)
    }

    /// Whether steps that each come nearer lead from `here` to the target, at whatever cost.
    ///
    /// To have it in view would not do: trees are seen past, and a mover would pace up and down a row of them.
    pub(crate) fn has_a_straight_way(&self, mut here: Space) -> bool {
        let Some(target) = self.target.filter(|_| self.map.has_obstacles) else { return true };
        while let gap @ 2.. = here.gap_on_the_plan(target) {
            let mut places = legs_towards(self.map, &self.errand.mover, here, target).map(|leg| leg.step.to);
            let Some(next) = places.find(|it| it.gap_on_the_plan(target) < gap) else { return false };
            here = next;
        }
        self.has_no_wall_between(here, target)
    }

    /// The dearest way that is still worth a look, now that `here` has been reached and will not do.
    #[inline(always)]
    pub(crate) fn patience(&self, estimate: u32, here: Space) -> u32 {
        let Some(target) = self.target.filter(|it| here.gap_on_the_plan(*it) <= 1) else { return u32::MAX };
        let floor = self.map.floor(target);
        // The way up or down to a target that stands on another level may be long.
        let is_a_climb_away =
            target.corner.z == floor && here.at_height(self.map.floor(here)).gap(target) > 1;
        if is_a_climb_away || !self.has_no_wall_between(here, target) {
            return u32::MAX;
        }
        estimate + DETOUR + 2 * u32::from(floor.abs_diff(here.corner.z))
    }

    #[inline(always)]
    fn has_no_wall_between(&self, one: Space, other: Space) -> bool {
        let above_ground = |space: Space| space.at_height(space.corner.z.max(self.map.floor(space)));
        self.map.view(above_ground(one), above_ground(other)).cover != Cover::Total
    }
}

/// The leg that leads straight to `target`, and those on either side of it.
#[inline(always)]
fn legs_towards(map: &Map, mover: &Mover, here: Space, target: Space) -> impl Iterator<Item = Leg> {
    let [east, south, _] = here.offset(target);
    let ahead = Heading::along(east.into(), south.into());
    [0, 1, -1].into_iter().filter_map(move |turn| map.leg(mover, here, ahead.turned(turn)))
}
