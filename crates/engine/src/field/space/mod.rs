//! The seam of space: who can get at whom, who is near whom, and who has a run at whom.
//!
//! Each question has one answer in the pit and one on a map. A creature on a map is [`Status::PLACED`], which
//! takes it off every shortcut, so the pit pays nothing for maps.
//!
//! | Module | Job |
//! |---|---|
//! | `pit` | the answers where there are no positions |
//! | `board`, `trail` | where everyone is on a map; the way that the latest to move has come |
//! | `ranges`, `senses` | distance and cover; who sees whom, and who can hide |
//! | `zones` | the areas that stay |
//! | `speeds`, `routes`, `crowd`, `meeting` | how far a creature can go, by which squares, and who is in its way |
//! | `vacancies` | where there is room for a creature that is put somewhere |

mod board;
mod crowd;
mod meeting;
pub(crate) mod pit;
mod ranges;
mod routes;
mod senses;
mod speeds;
mod trail;
mod vacancies;
mod zones;

pub(crate) use board::{Board, Body, Intent, SavedBoard, Zone};
pub(crate) use routes::Journey;
pub(crate) use speeds::{Allowance, Pace, least_span, span_of};

use super::Field;
use crate::Id;
use crate::tables::{Move, Status};

const CUT_OFF: Status = Status::REACH.difference(Status::BACK_RANK);

impl Field<'_> {
    #[inline(always)]
    pub(crate) fn is_placed(&self, id: Id) -> bool {
        self[id].is(Status::PLACED)
    }

    /// Whether `user` can get at `target` with `using`. Nothing bites what is in its own stomach.
    #[inline(always)]
    pub(crate) fn reaches(&self, user: Id, target: Id, using: &Move) -> bool {
        let (me, it) = (&self[user], &self[target]);
        let is_in_doubt =
            (me.status | it.status).intersects(CUT_OFF) || (it.is(Status::BACK_RANK) && using.is_close);
        !is_in_doubt || self.gets_at(user, target, using)
    }

    #[inline(never)]
    fn gets_at(&self, user: Id, target: Id, using: &Move) -> bool {
        let is_near_enough = if self.is_placed(user) {
            self.is_in_range(user, target, &using.extent) && self.has_a_line_to(user, target)
        } else {
            !(using.is_close && self.is_screened(user, target))
        };
        let is_in_doubt = (self[user].status | self[target].status).intersects(CUT_OFF - Status::PLACED);
        is_near_enough
            && (!is_in_doubt || user == target || self.is_in_touch(user, target))
            && !self.owes(target, Status::SWALLOWED, user)
    }

    /// Whether nothing at all stands between the two.
    #[inline(always)]
    pub(crate) fn is_open_to(&self, user: Id, target: Id) -> bool {
        !(self[user].status | self[target].status).intersects(CUT_OFF) || self.has_a_way_to(user, target)
    }

    #[inline(never)]
    fn has_a_way_to(&self, user: Id, target: Id) -> bool {
        user == target
            || (self.is_in_touch(user, target) && (!self.is_placed(user) || self.has_a_line_to(user, target)))
    }

    /// Whether no effect keeps the two apart.
    #[inline(always)]
    pub(crate) fn is_in_touch(&self, user: Id, target: Id) -> bool {
        let is_inside = |inner: Id, outer: Id| {
            !self[inner].is(Status::SWALLOWED) || self.owes(inner, Status::SWALLOWED, outer)
        };
        !(self[user].status | self[target].status).contains(Status::AWAY)
            && is_inside(user, target)
            && is_inside(target, user)
            && !self.owes(user, Status::CHARMED, target)
    }

    /// Whether the two are within so many squares when one uses `using` on the other.
    pub(crate) fn is_within(&self, one: Id, other: Id, using: &Move, squares: i16) -> bool {
        if self.is_placed(one) {
            self.board.has_forgotten_distances() || self.gap_when_using(one, other, &using.extent) <= squares
        } else {
            self.is_beside_in_the_pit(one, other, using)
        }
    }

    /// Whether an enemy within 5 feet that sees it and can act spoils its aim.
    pub(crate) fn is_harried(&self, id: Id) -> bool {
        let harries = |other: Id| self.is_foe(other, id) && self[other].is_able() && self.sees(other, id);
        if self.is_placed(id) {
            self.neighbours(id).any(harries)
        } else {
            self.at_grips_with(id).any(harries)
        }
    }

    /// Whether an ally of `id` that is able stands next to `target`. In the pit they all do.
    pub(crate) fn has_ally_near(&self, id: Id, target: Id) -> bool {
        let is_near = |ally: &Id| {
            *ally != id
                && !self[*ally].is(Status::INCAPACITATED | Status::AWAY | Status::SWALLOWED)
                && (!self.is_placed(id) || (*ally != target && self.gap(*ally, target) <= 1))
        };
        self.formation.allies(self[id].side).iter().any(is_near)
    }

    /// Whether `user` has a run of so many squares at `target`.
    pub(crate) fn charges(&self, user: Id, target: Id, squares: i16) -> bool {
        if self.is_placed(user) {
            self.run_at(user, target) >= squares
        } else {
            self.can_charge_in_the_pit(user, target)
        }
    }

    /// The two have come to blows, which ends a charge.
    pub(crate) fn engage(&mut self, user: Id, target: Id) {
        if self.is_placed(user) {
            self.board.trail.forget(user);
        } else {
            self.remember(user, target, pit::ENGAGED);
        }
    }

    /// Whether `source` is there for `id` to be afraid of. Line of sight does not need working eyes.
    pub(crate) fn looms_over(&self, source: Id, id: Id) -> bool {
        !self[source].fate.is_gone()
            && !self[source].is(Status::AWAY)
            && (!self.is_placed(id) || self.has_a_line_to(id, source))
    }
}
