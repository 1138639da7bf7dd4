//! Being moved on a map: pushes, pulls, teleports, being carried along, and falls.

use highlander_dice::{DiceSource, Formula};
use highlander_ground::{FEET, Heading, Space};
use highlander_statblock::{DamageType, Deed};

use super::LiveFight;
use crate::field::{About, Among, Body, Effect, Roles, Scene, span_of};
use crate::tables::{Knacks, Status, squares};
use crate::tactics::Chooser;
use crate::{Choice, Event, Fate, Goal, Id, Motion, Observer, Referee};

/// A fall does a d6 for each so many feet, up to so many dice.
const FEET_TO_A_DIE: i16 = 10;
const HARDEST_FALL: i16 = 20;
/// Nobody is pushed further than so many squares.
const FURTHEST_SHOVE: i16 = 60;

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// A step that moves somebody.
    #[inline(never)]
    pub(super) fn shift(&mut self, scene: &Scene<'p>, deed: &Deed) {
        let Roles { user, target, .. } = scene.roles;
        match *deed {
            Deed::Push(feet) => self.shove(user, target, squares(feet), Motion::Pushed),
            Deed::Pull(feet) => self.shove(user, target, squares(feet), Motion::Pulled),
            Deed::Teleport(feet) => self.teleport(target, squares(feet)),
            Deed::Move(stride) => self.stride(user, stride, true, false),
            Deed::Slip(stride) => self.stride(user, stride, false, false),
            Deed::Advance(stride) => self.stride(user, stride, true, true),
            _ => {}
        }
    }

    /// A climber that only makes room for itself keeps its grip, for as long as it has a cliff beside it.
    fn put(&mut self, id: Id, to: Space, motion: Motion) {
        let keeps_its_grip =
            self.field.board[id].is_clinging && motion == Motion::Nudged && self.field.is_on_a_cliff(to);
        self.field.settle_the_run_at(id);
        (self.field.board[id].space, self.field.board[id].is_clinging) = (to, keeps_its_grip);
        self.table.see(Event::Steps { id, to, motion, cost: 0 });
    }

    /// Takes it there square by square, through whatever is in the way.
    fn carry(&mut self, id: Id, to: Space, motion: Motion) {
        while self.field.space(id) != to {
            let (here, there) = (self.field.space(id).corner, to.corner);
            let step = [there.x - here.x, there.y - here.y, there.z - here.z].map(i16::signum);
            self.put(id, Space { corner: here, ..to }.shifted(step), motion);
        }
    }

    /// A wall, a cliff or another creature stops it.
    fn shove(&mut self, user: Id, id: Id, squares: i16, motion: Motion) {
        if self.field[id].fate.is_gone() || self.field.board[id].is_inside || user == id {
            return;
        }
        let (from, start) = (self.field.space(user), self.field.space(id));
        for _ in 0..squares.min(FURTHEST_SHOVE) {
            let (field, here) = (&*self.field, self.field.space(id));
            let next = match motion {
                Motion::Pushed => field.board.map.shoved(here, Heading::between(from, start)),
                _ if here.gap(from) <= 1 => None,
                _ => {
                    let [east, south, up] = here.offset(from);
                    // Only a hold can lift it.
                    let is_lifted = up.abs() > 1 && (up < 0 || field.owes(id, Status::HELD, user));
                    let here = here.shifted([0, 0, if is_lifted { up.signum() } else { 0 }]);
                    let is_level = east.abs().max(south.abs()) > 1;
                    if is_level {
                        field.board.map.shoved(here, Heading::along(east.into(), south.into()))
                    } else {
                        Some(here).filter(|_| is_lifted)
                    }
                }
            };
            let is_clear = |next: &Space| {
                next.corner.z >= field.board.map.floor(*next).min(here.corner.z)
                    && field.is_vacant(id, *next)
                    && field.cover_between(here, *next) != highlander_ground::Cover::Total
            };
            let Some(next) = next.filter(is_clear) else { break };
            self.put(id, next, motion);
        }
        if self.field.space(id) != start {
            self.after_moving(id, false);
        }
    }

    fn teleport(&mut self, id: Id, squares: i16) {
        self.end_where(Among::BorneBy(id), |effect| effect.is_slippable());
        if self.field[id].fate != Fate::Up || self.field[id].is(Status::HELD) || self.is_over() {
            return;
        }
        let focus = self.next_target(id);
        let Choice::Go(goal) = self.decide(id, focus, About::Stride { provokes: false, only_nearer: false })
        else {
            return;
        };
        let (field, here) = (&*self.field, self.field.space(id));
        let (other, wanted, heading) = match goal {
            Goal::Near { target, within, .. } => (target, field.gap(id, target) - i16::from(within), 0),
            Goal::Away { from, up_to } => (from, i16::from(up_to) - field.gap(id, from), 4),
            Goal::Flight { from } => (from, squares, 4),
            Goal::Gap { .. } | Goal::Safety | Goal::Cover => return,
        };
        let (there, far) = (field.space(other), wanted.clamp(0, squares.min(FURTHEST_SHOVE)));
        let wish = match heading {
            0 => {
                here.shifted(here.offset(there).map(|steps| steps.signum() * (steps.abs() - 1).clamp(0, far)))
            }
            _ => here.shifted(Heading::between(there, here).step().map(|step| step * far)),
        };
        let flies = field.speeds(id).has(highlander_ground::Travel::Fly);
        let is_in_range = |space: Space| space.corner.space().gap(here.corner.space()) <= squares;
        if let Some(to) = field.vacancy(id, wish, (here, flies), is_in_range).filter(|to| *to != here) {
            self.put(id, to, Motion::Teleported);
            self.field.board[id].is_short = false;
            self.after_moving(id, false);
        }
    }

    /// Whoever is tied to a creature that has moved comes along, or is let go.
    pub(super) fn after_moving(&mut self, id: Id, is_its_own_doing: bool) {
        if self.field[id].is(Status::HELD | Status::HOLDING) {
            let is_a_hold = |effect: &Effect<'p>| effect.status.intersects(Status::HELD);
            self.for_effects(Among::Either(id), is_a_hold, |fight, hold| {
                fight.strain(hold, id, is_its_own_doing)
            });
        }
        if !is_its_own_doing && !self.field.board.zones.is_empty() {
            self.feel_zones(id, true);
        }
        self.keep_footing(id);
        if self.field.acting != Some(id) || !self.field[id].is(Status::HIDDEN) {
            self.find_the_hidden();
        }
    }

    fn strain(&mut self, hold: Effect<'p>, mover: Id, is_its_own_doing: bool) {
        let other = if hold.source == mover { hold.bearer } else { hold.source };
        let (field, there) = (&*self.field, self.field.space(mover));
        if hold.status.contains(Status::SWALLOWED) {
            return self.carry(hold.bearer, self.field.space(hold.source).corner.space(), Motion::Carried);
        }
        let reach = if hold.using.extent.limit < FURTHEST_SHOVE { hold.using.extent.limit } else { 1 };
        if field.gap(mover, other) <= reach {
            return;
        }
        let comes_along = match hold.status.contains(Status::ATTACHED) {
            true => hold.bearer == mover,
            false => hold.source == mover && is_its_own_doing,
        } && !field.board[other].is_inside;
        let behind = Heading::between(there, field.space(other)).step();
        let wish = there.nearest_to(field.space(other)).space().shifted(behind);
        match field
            .vacancy(other, wish, (there, true), |space| space.gap(there) <= reach)
            .filter(|_| comes_along)
        {
            Some(to) => {
                self.carry(other, to, Motion::Carried);
                self.chained(|fight| fight.after_moving(other, false));
            }
            None => self.end_effect(&hold),
        }
    }

    /// After anything that may have changed what holds it up, or whether it has a space of its own.
    #[inline(never)]
    pub(super) fn keep_footing(&mut self, id: Id) {
        let field = &*self.field;
        if field[id].fate.is_gone() || self.is_decided {
            return;
        }
        let swallower =
            field.borne_by(id).find(|it| it.status.contains(Status::SWALLOWED)).map(|it| it.source);
        let was_inside = std::mem::replace(&mut self.field.board[id].is_inside, swallower.is_some());
        if let Some(swallower) = swallower {
            return self.carry(id, self.field.space(swallower).corner.space(), Motion::Carried);
        }
        if self.field.is_aloft(id) && !self.field.is_held_up(id) {
            self.chained(|fight| fight.fall(id));
        }
        if !self.field.takes_up_room(id) {
            return;
        }
        let is_resized = std::mem::take(&mut self.field.board[id].is_resized);
        let (field, here) = (&*self.field, self.field.space(id));
        let has_room = || field.board.map.has_room(here) && field.is_vacant(id, here);
        if is_resized || was_inside || !(field.board[id].is_passing || has_room()) {
            // One that has only grown can stay as it is. Any other has to go somewhere, if need be round a corner.
            let to = field.vacancy(id, here, (here, field.is_aloft(id)), |_| true).or_else(|| {
                if is_resized && !was_inside && has_room() { None } else { field.vacancy_out_of_sight(id) }
            });
            self.carry(id, to.unwrap_or(here), Motion::Nudged);
            if self.field.space(id) != here {
                self.feel_zones_anew(id, self.field.space(id).corner != here.corner);
            }
            if self.field.is_aloft(id) && !self.field.is_held_up(id) {
                self.chained(|fight| fight.keep_footing(id));
            }
        }
    }

    fn fall(&mut self, id: Id) {
        let here = self.field.space(id);
        let floor = self.field.board.map.floor(here);
        let feet = (here.corner.z - floor) * FEET;
        self.carry(id, here.at_height(floor), Motion::Fell);
        let count = (feet / FEET_TO_A_DIE).min(HARDEST_FALL).cast_unsigned();
        let is_soft = count == 0 || self.field.mobility(id).knacks.contains(Knacks::FALLS_SOFTLY);
        self.table.see(Event::Lands { id, feet: feet.cast_unsigned(), is_hurt: !is_soft });
        if !is_soft {
            let (mut scene, dice) = (self.field.alone(id), Formula { count, sides: 6, modifier: 0 });
            let rolled = self.table.roll_part(
                id,
                dice,
                DamageType::Bludgeoning,
                false,
                None,
                self.field.options.damage,
            );
            scene.blow.add(DamageType::Bludgeoning, rolled);
            self.land(&mut scene);
            if scene.blow.total > 0 && !self.field[id].is(Status::PRONE) {
                self.apply(&scene, &self.field[id].profile.prone);
            }
            self.table.beat(crate::Beat::Done);
        }
        self.after_moving(id, false);
    }

    /// A newcomer appears as near to whoever brought it as there is room.
    #[inline(never)]
    pub(super) fn find_a_place(&mut self, id: Id, summoner: Id) {
        // One that has split is smaller than it was.
        let before = self.field.space(summoner);
        let there = Space { span: before.span.min(span_of(self.field[summoner].size)), ..before };
        self.carry(summoner, there, Motion::Nudged);
        self.field.board[id] = Body { space: there, ..Body::default() };
        let space = self.field.vacancy(id, there, (there, false), |_| true).unwrap_or(there);
        self.field.board[id].space = space;
        self.field.board.trail.restart_at(id, 0);
        self.table.see(Event::Placed { id, at: space });
        if there != before {
            self.keep_footing(summoner);
            self.feel_zones_anew(summoner, false);
        }
        self.feel_zones_anew(id, false);
    }
}
