//! Moving square by square, and the attacks that this draws.

use highlander_dice::DiceSource;
use highlander_ground::{Space, Step, Travel};
use highlander_statblock::Stride;

use super::LiveFight;
use crate::field::{About, Choice, Goal, Journey, Pace, Spent};
use crate::tables::Status;
use crate::tactics::Chooser;
use crate::{Beat, Event, Fate, Id, Motion, Observer, Referee};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// Makes for a goal, and says whether its movement ran out on the way.
    #[inline(never)]
    pub(super) fn travel(&mut self, id: Id, goal: Goal, pace: &mut Pace) -> bool {
        let (mut journey, start) = (Journey::default(), self.field.space(id));
        self.field.plan_journey(id, goal, pace, &mut journey);
        self.spend(journey.route.len() * (1 + self.field.order.len() / 4));
        self.table.beat(Beat::SetsOut(id));
        let has_arrived = journey.route.iter().all(|step| self.take_step(id, goal, step, pace));
        self.table.beat(Beat::Halts(id));
        let (round, has_moved) = (self.field.round, self.field.space(id) != start);
        let board = &mut self.field.board;
        if let Goal::Flight { .. } = goal {
            board[id].is_cornered = !has_moved && pace.spent == 0;
        }
        if let Some(left) = journey.left.filter(|left| has_moved && *left < board[id].nearest_yet) {
            (board[id].nearest_yet, board.lull.progress) = (left, round);
        }
        if has_moved {
            board.lull.movement = round;
            self.after_moving(id, true);
        }
        has_arrived && journey.is_short
    }

    /// Says whether it can go on.
    #[inline(always)]
    fn take_step(&mut self, id: Id, goal: Goal, step: &Step, pace: &mut Pace) -> bool {
        let from = self.field.space(id);
        let was_prone = self.field[id].is(Status::PRONE);
        let is_unhindered = |fight: &Self, at: Space| {
            let me = &fight.field[id];
            me.fate == Fate::Up
                && !me.is(Status::IMMOBILE | Status::INCAPACITATED | Status::AWAY | Status::SWALLOWED)
                && me.is(Status::PRONE) == was_prone
                && fight.field.space(id) == at
                && !fight.is_over()
        };
        let provokes = pace.provokes_by(step.travel) && self.table.referee.provokes();
        if provokes && self.draw_attacks(id, from, step.to, false) && !is_unhindered(self, from) {
            return false;
        }
        pace.spent += i16::from(step.cost);
        let (turn, floor) = (self.field.turn, self.field.board.map.floor(step.to));
        let nears = |target: Id| step.to.gap(self.field.space(target)) < from.gap(self.field.space(target));
        let run = match goal {
            Goal::Near { target, .. } if nears(target) => (self.field.run_at(id, target) + 1, target),
            _ => (0, id),
        };
        let body = &mut self.field.board[id];
        ((body.run, body.run_at), body.run_turn) = (run, turn);
        (body.space, body.is_clinging) = (step.to, step.travel == Travel::Climb && step.to.corner.z > floor);
        self.table.see(Event::Steps { id, to: step.to, motion: Motion::Own(step.travel), cost: step.cost });
        let is_in_zones = !self.field.board.zones.is_empty();
        if is_in_zones {
            self.feel_zones(id, true);
        }
        !(self.draw_attacks(id, step.to, from, true) || is_in_zones) || is_unhindered(self, step.to)
    }

    /// Lets each enemy strike that has `within` in its reach and not `without`, and says whether any did.
    #[inline(always)]
    fn draw_attacks(&mut self, id: Id, within: Space, without: Space, is_readied: bool) -> bool {
        let mut has_drawn = false;
        for place in 0..self.field.order.count() {
            let foe = self.field.order.at(place);
            if is_readied && !self.field.is_lying_in_wait(foe) {
                continue;
            }
            let (there, reach) = (self.field.space(foe), self.field[foe].profile.style.guard);
            if there.gap(without) > reach && there.gap(within) <= reach {
                has_drawn |= self.seize_the_moment(foe, id, within, is_readied);
            }
        }
        has_drawn
    }

    #[inline(never)]
    fn seize_the_moment(&mut self, foe: Id, id: Id, at: Space, is_readied: bool) -> bool {
        let field = &*self.field;
        let is_there = field[id].fate == Fate::Up && field.space(id) == at && !self.is_over();
        if !is_there
            || field.guard_against(foe, id).is_none()
            || !field.is_open_to(foe, id)
            || !field.sees(foe, id)
        {
            return false;
        }
        self.table.see(Event::Provokes { id, foe, is_readied });
        let attacks = &self.field[foe].profile.opportunity_attacks;
        let Some(strike) = self.pick_move(foe, Some(id), About::Opportunity(attacks)) else { return false };
        if self.field.board[foe].extra_opportunities < self.field.mobility(foe).extra_opportunities
            && !is_readied
        {
            self.field.board[foe].extra_opportunities += 1;
        } else {
            self.field[foe].spent |= Spent::REACTION;
            self.field.has_renewals |= self.field[foe].is(Status::REACTIVE);
        }
        self.field.is_lively = true;
        self.table.see(Event::Seizes { strike, is_readied });
        self.chained(|fight| _ = fight.perform(strike));
        true
    }

    /// Movement that a feature gives, apart from that of its user's turn.
    #[inline(never)]
    pub(super) fn stride(&mut self, id: Id, stride: Stride, provokes: bool, only_nearer: bool) {
        let mut pace = self.field.pace_of(id, stride);
        pace.provokes &= provokes && !self.field[id].spent.contains(Spent::DISENGAGED);
        if self.is_over() || !self.field[id].is_able() || pace.left() == 0 {
            return;
        }
        let focus = self.next_target(id);
        if let Choice::Go(goal) =
            self.decide(id, focus, About::Stride { provokes: pace.provokes, only_nearer })
        {
            let is_short = self.travel(id, goal, &mut pace);
            self.field.board[id].is_short &= is_short;
        }
    }
}
