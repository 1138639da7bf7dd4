//! The ground: who can reach whom, who is in an area, and who has a run at whom.
//!
//! The only ground is the pit, which has no map. No other module knows that.

use highlander_statblock::{Shape, Target};

use super::Field;
use crate::Id;
use crate::tables::{Move, Status};

/// The bit of a creature's memory of another that says that they have come to blows. The other bits are
/// moves that the other has become immune to.
pub(crate) const ENGAGED: u16 = 1;

const CUT_OFF: Status = Status::REACH.difference(Status::BACK_RANK);

/// How many creatures a target of several takes in; `None` for one creature.
#[inline]
pub(crate) fn capacity(target: Target) -> Option<usize> {
    Some(match target {
        Target::Area(feet, shape) => {
            let feet_each = match shape {
                Shape::Cone => 10,
                Shape::Line => 30,
                _ => 5,
            };
            usize::from(feet.div_ceil(feet_each).max(1))
        }
        Target::Enemies(count) | Target::Allies(count) => count.into(),
        Target::EveryEnemy | Target::EveryAlly => usize::MAX,
        _ => return None,
    })
}

impl<'p> Field<'p> {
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
        self.is_open_to(user, target)
            && !self.owes(target, Status::SWALLOWED, user)
            && !(using.is_close && self.is_screened(user, target))
    }

    /// Whether nothing at all stands between the two.
    #[inline(always)]
    pub(crate) fn is_open_to(&self, user: Id, target: Id) -> bool {
        !(self[user].status | self[target].status).intersects(CUT_OFF) || self.is_in_touch(user, target)
    }

    #[cold]
    fn is_in_touch(&self, user: Id, target: Id) -> bool {
        let is_inside = |inner: Id, outer: Id| {
            !self[inner].is(Status::SWALLOWED) || self.owes(inner, Status::SWALLOWED, outer)
        };
        let is_away = (self[user].status | self[target].status).contains(Status::AWAY);
        user == target
            || (!is_away
                && is_inside(user, target)
                && is_inside(target, user)
                && !self.owes(user, Status::CHARMED, target))
    }

    /// A back rank is safe from melee on foot while its front stands.
    fn is_screened(&self, user: Id, target: Id) -> bool {
        let is_front = |id: &Id| !self[*id].is(Status::BACK_RANK | Status::AWAY | Status::SWALLOWED);
        self[target].is(Status::BACK_RANK)
            && self[user].side != self[target].side
            && self[user].profile.block.speed.fly == 0
            && !self.owes(target, Status::HELD, user)
            && self.formation.allies(self[target].side).iter().any(is_front)
    }

    /// Everyone, from `first` outwards: an area spreads from its target along the order of turns, which is
    /// new in each fight.
    #[inline(always)]
    pub(crate) fn around(&self, first: Id) -> impl Iterator<Item = Id> {
        let (count, mut place) = (self.order.count(), self[first].place);
        (0..count).map(move |_| {
            let id = self.order.at(place);
            place = if place + 1 == count { 0 } else { place + 1 };
            id
        })
    }

    /// Whether the two are within 5 feet when one uses `using` on the other.
    pub(crate) fn is_beside(&self, one: Id, other: Id, using: &Move) -> bool {
        using.is_in_person || self.owes(one, Status::HELD, other) || self.owes(other, Status::HELD, one)
    }

    /// Whether an enemy within 5 feet spoils its aim: one that holds it or is held by it, sees it, and can act.
    pub(crate) fn is_harried(&self, id: Id) -> bool {
        let holders = self.borne_by(id).filter(|it| it.status.intersects(Status::HELD)).map(|it| it.source);
        let held = self.made_by(id).filter(|it| it.status.intersects(Status::HELD)).map(|it| it.bearer);
        holders
            .chain(held)
            .any(|other| self.is_foe(other, id) && self[other].is_able() && self.sees(other, id))
    }

    /// Any ally that is able is taken to be next to the target.
    pub(crate) fn has_ally_near(&self, id: Id) -> bool {
        let is_near = |ally: &Id| {
            *ally != id && !self[*ally].is(Status::INCAPACITATED | Status::AWAY | Status::SWALLOWED)
        };
        self.formation.allies(self[id].side).iter().any(is_near)
    }

    /// A creature has a run at each target once, on its own turn.
    pub(crate) fn can_charge(&self, user: Id, target: Id) -> bool {
        let is_free =
            !self[user].is(Status::IMMOBILE | Status::PRONE) && !self.owes(user, Status::FRIGHTENED, target);
        is_free && self.acting == Some(user) && self.memory(user, target) & ENGAGED == 0
    }

    #[inline]
    pub(crate) fn memory(&self, id: Id, of: Id) -> u16 {
        self.memories.get(id.index() * self.room + of.index()).copied().unwrap_or(0)
    }

    pub(crate) fn remember(&mut self, id: Id, of: Id, memory: u16) {
        self.memories.resize(self.memories.len().max((id.index() + 1) * self.room), 0);
        self.memories[id.index() * self.room + of.index()] |= memory;
    }
}
