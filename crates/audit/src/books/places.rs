//! Where everyone is on a map, and what follows from that.

use highlander_engine::Id;
use highlander_ground::{Space, Travel};
use highlander_statblock::{Condition, Modifier, Size};

use super::{Books, Move};
use crate::geometry::{Tiles, apart};

impl<'p> Books<'p> {
    #[inline]
    pub(crate) fn is_on_a_map(&self) -> bool {
        self.ground.is_some()
    }

    /// The dying are tended wherever they lie.
    #[inline]
    pub(crate) fn minds_distance(&self) -> bool {
        self.is_on_a_map() && !self.is_decided
    }

    pub(crate) fn tiles(&self) -> Tiles<'p> {
        static NONE: std::sync::LazyLock<highlander_ground::Plan> =
            std::sync::LazyLock::new(Default::default);
        Tiles(self.ground.as_ref().map_or_else(|| &*NONE, |it| it.map.plan()))
    }

    pub(crate) fn space(&self, id: Id) -> Space {
        self[id].body.space
    }

    pub(crate) fn gap(&self, one: Id, other: Id) -> i16 {
        apart(self.space(one), self.space(other))
    }

    pub(crate) fn is_in_range(&self, id: Id, other: Id, using: Move<'p>) -> bool {
        !self.minds_distance() || using.farthest().is_none_or(|most| self.gap(id, other) <= most)
    }

    /// The least span that it can squeeze into, and its own.
    pub(crate) fn spans(&self, id: Id) -> [i16; 2] {
        let own = match self[id].size {
            Size::Large => 2,
            Size::Huge => 3,
            Size::Gargantuan => 4,
            _ => 1,
        };
        [if self.has(id, Modifier::Amorphous) { 1 } else { (own - 1).max(1) }, own]
    }

    pub(crate) fn is_squeezed(&self, id: Id, space: Space) -> bool {
        space.span < self.spans(id)[1] && !self.has(id, Modifier::Amorphous)
    }

    /// Only the 2014 rules hinder one that squeezes.
    pub(crate) fn is_cramped(&self, id: Id) -> bool {
        !self.is_revised() && !self[id].body.is_inside && self.is_squeezed(id, self.space(id))
    }

    pub(crate) fn is_dodging(&self, id: Id) -> bool {
        self[id].spent.dodge && self.is_able(id) && self.can_move(id)
    }

    pub(crate) fn takes_up_room(&self, id: Id) -> bool {
        self[id].is_up() && !self.has(id, Modifier::Away) && !self[id].body.is_inside
    }

    /// The others who are in `space`.
    pub(crate) fn occupants(&self, id: Id, space: Space) -> impl Iterator<Item = Id> {
        self.ids()
            .filter(move |it| *it != id && apart(self.space(*it), space) == 0 && self.takes_up_room(*it))
    }

    /// Whether it could stay there.
    pub(crate) fn is_free_for(&self, id: Id, space: Space) -> bool {
        let [least, own] = self.spans(id);
        (least..=own).contains(&space.span)
            && self.tiles().fits(space)
            && self.occupants(id, space).next().is_none()
    }

    /// How many steps it has just run at `other`.
    pub(crate) fn run_at(&self, id: Id, other: Id) -> i16 {
        let body = &self[id].body;
        body.runs.get(other.index()).copied().filter(|_| body.run_turn == self.turn).unwrap_or(0)
    }

    /// Enters a step of its own, which ends anyone else's run.
    pub(crate) fn step(&mut self, id: Id, to: Space) {
        let mut runs = std::mem::take(&mut self[id].body.runs);
        self.creatures.iter_mut().for_each(|it| it.body.runs.clear());
        runs.truncate(if self[id].body.run_turn == self.turn { runs.len() } else { 0 });
        runs.resize(self.creatures.len(), 0);
        for (run, other) in runs.iter_mut().zip(self.ids()) {
            *run = if apart(to, self.space(other)) < self.gap(id, other) { run.saturating_add(1) } else { 0 };
        }
        let turn = self.turn;
        let body = &mut self[id].body;
        (body.space, body.runs, body.run_turn) = (to, runs, turn);
    }

    /// Whether it is in the air with nothing to hold it up.
    pub(crate) fn must_fall(&self, id: Id) -> bool {
        use Condition::*;
        let (me, speed) = (&self[id], &self[id].block.speed);
        if me.body.space.corner.z <= self.tiles().floor(me.body.space) {
            return false;
        }
        let is_carried = self.is(id, Grappled)
            || self.has(id, Modifier::Away)
            || self.made_by(id).any(|it| it.has(Modifier::Attached));
        let hovers = (speed.fly > 0 && speed.hover)
            || self.modifiers(id).any(|(it, _)| matches!(it, Modifier::Flies(_)));
        let flies = speed.fly > 0
            && !self.is(id, Prone)
            && self.own_speed(id, Travel::Fly) > 0
            && (self.is_able(id) || !self.is_revised());
        let clings = me.body.is_clinging && !self.is(id, Prone) && self.is_able(id);
        !(is_carried || (hovers && me.is_up()) || flies || clings)
    }
}
