//! The ground with no map. Everyone can reach everyone, and an area catches a number of enemies.

use highlander_statblock::{Shape, Target};

use crate::Id;
use crate::field::Field;
use crate::tables::{Move, Status};

/// The bit of a creature's memory of another that says that they have come to blows. The other bits are
/// moves that the other has become immune to.
pub(crate) const ENGAGED: u16 = 1;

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
    /// A back rank is safe from melee on foot while its front stands.
    pub(super) fn is_screened(&self, user: Id, target: Id) -> bool {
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
    pub(super) fn is_beside_in_the_pit(&self, one: Id, other: Id, using: &Move) -> bool {
        using.is_in_person || self.owes(one, Status::HELD, other) || self.owes(other, Status::HELD, one)
    }

    /// Those who hold it or are held by it, who alone are sure to be within 5 feet.
    pub(super) fn at_grips_with(&self, id: Id) -> impl Iterator<Item = Id> {
        let holders = self.borne_by(id).filter(|it| it.status.intersects(Status::HELD)).map(|it| it.source);
        holders.chain(self.made_by(id).filter(|it| it.status.intersects(Status::HELD)).map(|it| it.bearer))
    }

    /// A creature has a run at each target once, on its own turn.
    pub(super) fn can_charge_in_the_pit(&self, user: Id, target: Id) -> bool {
        let is_free =
            !self[user].is(Status::IMMOBILE | Status::PRONE) && !self.owes(user, Status::FRIGHTENED, target);
        is_free && self.acting == Some(user) && self.memory(user, target) & ENGAGED == 0
    }

    #[inline]
    pub(crate) fn memory(&self, id: Id, of: Id) -> u16 {
        self.memories.get(id.index() * self.room + of.index()).copied().unwrap_or(0)
    }

    /// It has a run at everyone again.
    pub(crate) fn disengage_from_all(&mut self, id: Id) {
        self.memories
            .iter_mut()
            .skip(id.index() * self.room)
            .take(self.room)
            .for_each(|memory| *memory &= !ENGAGED);
    }

    pub(crate) fn remember(&mut self, id: Id, of: Id, memory: u16) {
        self.memories.resize(self.memories.len().max((id.index() + 1) * self.room), 0);
        self.memories[id.index() * self.room + of.index()] |= memory;
    }
}
