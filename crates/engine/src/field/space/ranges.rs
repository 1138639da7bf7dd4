//! Distance and cover on a map.

use highlander_ground::{Area, Cover, Space};
use highlander_statblock::{Target, Trigger};

use crate::field::{Field, Roles};
use crate::tables::{ANYWHERE, Extent, Knacks, Move, Status};
use crate::{Fate, Id};

impl Field<'_> {
    #[inline(always)]
    pub(crate) fn space(&self, id: Id) -> Space {
        self.board[id].space
    }

    /// In squares; 1 for neighbours.
    #[inline(always)]
    pub(crate) fn gap(&self, one: Id, other: Id) -> i16 {
        self.space(one).gap(self.space(other))
    }

    /// Whether it has a space that others cannot stand in.
    #[inline(always)]
    pub(crate) fn takes_up_room(&self, id: Id) -> bool {
        self[id].fate == Fate::Up && !self[id].is(Status::AWAY) && !self.board[id].is_inside
    }

    /// The others who stand within 5 feet.
    pub(crate) fn neighbours(&self, id: Id) -> impl Iterator<Item = Id> {
        let is_beside =
            move |other: &Id| *other != id && self.gap(id, *other) <= 1 && self.is_open_to(*other, id);
        self.formation.everyone().iter().copied().filter(is_beside)
    }

    /// How near a creature with no wings can come to `target`.
    #[inline(always)]
    pub(crate) fn gap_from_below(&self, id: Id, target: Id) -> i16 {
        let there = self.space(target);
        if self.board[target].is_clinging {
            return 1;
        }
        (there.corner.z - self.board.map.floor(there) - self.space(id).span + 1).max(1)
    }

    /// The gap at which `user` would use a move: the real one, unless it means to move first.
    #[inline(always)]
    pub(crate) fn gap_when_using(&self, user: Id, target: Id, extent: &Extent) -> i16 {
        let gap = self.gap(user, target);
        match self.board.intent_of(user) {
            Some(intent)
                if (intent.closes || !extent.is_close || !self.is_foe(user, target))
                    && !self.owes(user, Status::FRIGHTENED, target) =>
            {
                let nearest = if intent.flies { 1 } else { self.gap_from_below(user, target) };
                let wanted = if extent.is_close { 1 } else { extent.near.min(extent.normal) };
                (gap - intent.stride).max(nearest).max(wanted).min(gap)
            }
            _ => gap,
        }
    }

    #[inline(always)]
    pub(crate) fn is_in_range(&self, user: Id, target: Id, extent: &Extent) -> bool {
        extent.limit == ANYWHERE
            || self.gap(user, target) <= extent.limit
            || self.board.intent_of(user).is_some()
                && self.gap_when_using(user, target, extent) <= extent.limit
    }

    /// Whether the other party of a trigger is near enough. An aura that is no area is for enemies alone.
    pub(crate) fn sets_off(&self, using: &Move, Roles { me, target, .. }: Roles) -> bool {
        let is_near = || self.is_in_range(me, target, &using.extent);
        match (using.when, using.aim) {
            (Some(Trigger::EnemyTurnStart), _) => {
                (self.is_foe(me, target) || using.extent.spread.is_some_and(|it| !it.spares_friends))
                    && is_near()
            }
            (_, None) => is_near(),
            (_, Some(Target::Enemy)) => !self.is_foe(me, target) || is_near(),
            _ => true,
        }
    }

    /// Whether `id` means to move before it acts, and so expects to get round what is in its way.
    #[inline(always)]
    pub(crate) fn expects_a_clear_view(&self, id: Id) -> bool {
        self.board.intent_of(id).is_some_and(|intent| intent.stride > 0)
    }

    /// Whether `target` is without total cover from `user`.
    #[inline(always)]
    pub(crate) fn has_a_line_to(&self, user: Id, target: Id) -> bool {
        self.cover_between(self.space(user), self.space(target)) != Cover::Total
            || self.expects_a_clear_view(user)
    }

    /// What the map and its barriers give.
    #[inline(always)]
    pub(crate) fn cover_between(&self, from: Space, to: Space) -> Cover {
        match self.board.map.view(from, to).cover {
            _ if !self.board.zones.is_empty() && self.is_barred(from, to) => Cover::Total,
            Cover::None => Cover::None,
            _ if from.gap(to) == 0 => Cover::None,
            cover => cover,
        }
    }

    #[inline(never)]
    fn is_barred(&self, from: Space, to: Space) -> bool {
        let mut barriers =
            self.zones().filter(|(_, rule)| rule.within.passives.mobility.knacks.contains(Knacks::BARRIER));
        barriers.any(|(zone, _)| {
            let is_outside = |space| !zone.area.touches(space);
            is_outside(from)
                && is_outside(to)
                && zone.area.lies_between(from.nearest_to(to), to.nearest_to(from))
        })
    }

    /// The cover that `target` has against an attack. A creature in the way that is not much smaller gives half.
    pub(crate) fn cover_against(&self, user: Id, target: Id) -> Cover {
        let (from, to) = (self.space(user), self.space(target));
        if self.expects_a_clear_view(user) {
            return Cover::None;
        }
        let (cover, gap) = (self.cover_between(from, to), from.gap(to));
        if cover != Cover::None || gap <= 1 {
            return cover;
        }
        let (one, other) = (from.nearest_to(to), to.nearest_to(from));
        let screens = |id: &Id| {
            self.space(*id).gap(from).max(self.space(*id).gap(to)) <= gap
                && ![user, target].contains(id)
                && self[*id].size as u8 + 1 >= self[target].size as u8
                && self.space(*id).stands_between(one, other)
                && self.takes_up_room(*id)
        };
        self.meter.count(self.formation.everyone().len() / 4);
        if self.formation.everyone().iter().any(screens) { Cover::Half } else { Cover::None }
    }

    /// What cover adds to the Dexterity save of `target`, against the area being settled or else against `user`.
    pub(crate) fn cover_on_a_save(&self, user: Id, target: Id, using: &Move) -> i32 {
        let origin = self
            .board
            .area
            .filter(|_| using.extent.spread.is_some())
            .map_or(self.space(user), |area| area.origin());
        self.cover_between(origin, self.space(target)).bonus()
    }

    /// Whether `area` takes in some of `space`, and nothing gives that total cover from its origin.
    #[inline(always)]
    pub(crate) fn covers(&self, area: &Area, space: Space) -> bool {
        let origin = area.origin();
        area.touches(space)
            && (origin.gap(space) == 0 || self.board.map.view(origin, space).cover != Cover::Total)
    }

    /// Whether it is in a space that is too small for it, and suffers for that.
    pub(crate) fn is_squeezing(&self, id: Id) -> bool {
        self.space(id).span < super::span_of(self[id].size)
            && self.ruleset.squeezing_hinders
            && !self.board[id].is_inside
            && !self.mobility(id).knacks.contains(Knacks::AMORPHOUS)
    }

    /// The squares that `user` has just run straight at `target`, and those that it means to.
    pub(crate) fn run_at(&self, user: Id, target: Id) -> i16 {
        let (trail, gap) = (&self.board.trail, self.gap(user, target));
        let ahead = self.board.intent_of(user).map_or(0, |intent| intent.stride.min(gap - 1));
        let has_run = trail.runner(self.turn) == Some(user);
        ahead + if has_run { trail.run_at(target, self.space(target), gap) } else { 0 }
    }

    /// `id` is about to be moved. That ends its own run, and leaves another's run at it as long as it is.
    pub(crate) fn settle_the_run_at(&mut self, id: Id) {
        self.board.trail.forget(id);
        if let Some(runner) = self.board.trail.runner(self.turn) {
            let run = self.board.trail.run_at(id, self.space(id), self.gap(runner, id));
            self.board.trail.restart_at(id, run);
        }
    }
}
