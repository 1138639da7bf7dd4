//! Those whom a creature comes across as it moves.

use highlander_ground::Space;
use highlander_statblock::Size;

use super::Pace;
use super::meeting::{Meeting, Other};
use crate::field::{Field, Spent};
use crate::tables::{ANYWHERE, Knacks, Status};
use crate::{Fate, Id};

impl Field<'_> {
    /// The reach of the opportunity attack that `foe` is ready to make on `id`, if any.
    #[inline(always)]
    pub(crate) fn guard_against(&self, foe: Id, id: Id) -> Option<i16> {
        let it = &self[foe];
        let has_a_reaction = || {
            let has_more = || self.board[foe].extra_opportunities < self.mobility(foe).extra_opportunities;
            it.can_react()
                || (!it.is(Status::INCAPACITATED | Status::SURPRISED | Status::NO_REACTIONS) && has_more())
        };
        let comes_along = || {
            it.is(Status::SWALLOWED)
                || self.owes(foe, Status::GRAPPLED, id)
                || self.owes(id, Status::ATTACHED, foe)
        };
        // A master turns on its thrall only when it has nobody else left, and never in passing.
        let is_hostile = || it.side != self[id].side || (foe != id && it.is(Status::BERSERK));
        let reach = it.profile.style.guard;
        (reach > 0 && it.fate == Fate::Up && is_hostile() && has_a_reaction() && !comes_along())
            .then_some(reach)
    }

    /// Whether an enemy would strike it if it left.
    #[inline(never)]
    pub(crate) fn is_guarded(&self, id: Id) -> bool {
        self.formation.enemies(self[id].side).any(|foe| {
            self.gap(foe, id) <= self[foe].profile.style.guard
                && self.guard_against(foe, id).is_some()
                && self.is_open_to(foe, id)
                && self.sees(foe, id)
        })
    }

    /// Whether it has readied an attack for whoever comes within its reach.
    #[inline(always)]
    pub(crate) fn is_lying_in_wait(&self, id: Id) -> bool {
        self[id].spent.contains(Spent::READIED) && self[id].can_react()
    }

    /// Whether a zone would do it harm at `space`.
    pub(crate) fn is_hazardous(&self, id: Id, space: Space) -> bool {
        self.zones().any(|(zone, rule)| rule.within.is_a_hazard() && self.would_enfold(zone, id, space))
    }

    /// Lists those whom it could meet with the movement that it has, and says whether any lies in wait.
    pub(super) fn list_others(&self, id: Id, pace: &Pace, others: &mut Vec<Other>) -> bool {
        let (me, here, mut is_awaited) = (&self[id], self.space(id), false);
        let (span, is_slippery) =
            (super::span_of(me.size), pace.knacks.intersects(Knacks::SLIPS_PAST | Knacks::INCORPOREAL));
        others.clear();
        for &other in self.formation.everyone() {
            let (it, space) = (&self[other], self.space(other));
            let is_feared = self.owes(id, Status::FRIGHTENED, other);
            let is_near = space.gap(here) <= pace.furthest() + it.profile.style.guard + span;
            if other == id || !(is_near || is_feared) || it.is(Status::AWAY) || self.board[other].is_inside {
                continue;
            }
            let (is_foe, is_tiny) = (self.is_foe(other, id), it.size == Size::Tiny);
            let gives_way = self.ruleset.friends_give_way && (is_tiny || !it.is_able());
            let is_of_a_size = (it.size as u8).abs_diff(me.size as u8) < 2;
            let reach = self.guard_against(other, id).unwrap_or(0);
            let margin = if is_feared { ANYWHERE } else { reach + span + i16::from(reach > 0) };
            is_awaited |= is_foe && self.is_lying_in_wait(other);
            others.push(Other {
                space,
                notices: [space.corner.x - margin, space.corner.y - margin, space.span + 2 * margin],
                bars_the_way: is_foe && is_of_a_size && !gives_way && !is_slippery,
                slows: !(self.ruleset.friends_give_way && (is_tiny || !is_foe)),
                reach,
                is_feared,
            });
        }
        is_awaited
    }

    #[inline(always)]
    pub(super) fn meeting(&self, id: Id, others: &[Other], from: Space, to: Space) -> Meeting {
        let mut met = Meeting::empty();
        for other in others {
            let [west, north, side] = other.notices;
            let is_inside = |at: i16, edge: i16| at.wrapping_sub(edge).cast_unsigned() < side.cast_unsigned();
            if is_inside(to.corner.x, west) && is_inside(to.corner.y, north) {
                met |= other.meeting(from, to);
            }
        }
        if self.board.zones.is_empty() { met } else { met | self.meeting_with_zones(id, from, to) }
    }

    #[inline(never)]
    fn meeting_with_zones(&self, id: Id, from: Space, to: Space) -> Meeting {
        let mut met = Meeting::empty();
        for (zone, rule) in self.zones().filter(|(zone, _)| zone.area.touches(to)) {
            let (knacks, is_new) = (rule.within.passives.mobility.knacks, !zone.area.touches(from));
            let is_felt = self.would_enfold(zone, id, to);
            met |= Meeting::A_BAN.only_if(knacks.contains(Knacks::BARRIER) && is_new)
                | Meeting::DIFFICULTY.only_if(knacks.contains(Knacks::DIFFICULT_GROUND) && is_felt)
                | Meeting::A_HAZARD.only_if(rule.within.is_a_hazard() && is_felt && is_new);
        }
        met
    }
}
