//! Moving square by square, and the attacks that this draws.

use highlander_dice::DiceSource;
use highlander_ground::{Space, Step, Travel};
use highlander_statblock::Stride;

use super::LiveFight;
use crate::field::{About, Allowance, IDS, Journey, Spent};
use crate::tables::Status;
use crate::tactics::Chooser;
use crate::{Beat, Choice, Event, Fate, Goal, Id, Motion, Observer, Referee};

/// A creature that is slowed, moved or knocked down on its way sets out again, so many times at most.
const MOST_SETBACKS: usize = 4;

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// Makes for a goal, with `spent` of its allowance gone already, and says whether that ran out on the way.
    #[inline(never)]
    pub(super) fn travel(&mut self, id: Id, goal: Goal, allowance: Allowance, spent: &mut i16) -> bool {
        let (start, before) = (self.field.space(id), *spent);
        self.table.beat(Beat::SetsOut(id, goal));
        self.field.board[id].is_passing = true;
        let mut ways = (0..MOST_SETBACKS).map(|_| self.follow_a_route(id, goal, allowance, spent));
        let (is_short, left) = ways.find_map(|way| way).unwrap_or_default();
        self.field.board[id].is_passing = false;
        self.table.beat(Beat::Halts(id));
        let (round, has_moved) = (self.field.round, self.field.space(id) != start);
        let board = &mut self.field.board;
        if let Goal::Flight { .. } = goal {
            board[id].is_cornered = !has_moved && before == 0;
        }
        if let Some(left) = left.filter(|left| has_moved && *left < board[id].nearest_yet) {
            (board[id].nearest_yet, board.lull.progress) = (left, round);
        }
        if has_moved {
            board.lull.movement = round;
            self.after_moving(id, true);
        }
        is_short
    }

    /// Gives whether it fell short and what is left of its way, or nothing if it has to find its way afresh.
    #[inline(always)]
    fn follow_a_route(
        &mut self,
        id: Id,
        goal: Goal,
        allowance: Allowance,
        spent: &mut i16,
    ) -> Option<(bool, Option<u16>)> {
        let (mut journey, pace) = (Journey::default(), self.field.pace_for(id, allowance, *spent));
        self.field.plan_journey(id, goal, &pace, &mut journey);
        self.spend(journey.route.len());
        let (zones, was_prone) = (self.field.board.zones.len(), self.field[id].is(Status::PRONE));
        let size = self.field[id].size;
        let has_changed = |fight: &mut Self, journey: &mut Journey, at: Space, steps_taken: usize| {
            let field = &*fight.field;
            (field.space(id), field.board.zones.len(), field[id].is(Status::PRONE), field[id].size)
                != (at, zones, was_prone, size)
                || !field.pace_for(id, allowance, 0).is_like(&pace)
                || !field[id].is_able()
                || fight.is_over()
                || !fight.field.review_journey(id, &pace, journey, steps_taken)
        };
        for place in 0..journey.route.len() {
            let (from, step) = (self.field.space(id), journey.route[place]);
            let provokes = journey.provoking >> place & 1 == 1
                && pace.provokes_by(step.travel)
                && self.table.referee.provokes();
            let is_upset = (provokes
                && self.draw_attacks(id, from, step.to, false)
                && has_changed(self, &mut journey, from, place))
                || (self.take_step(id, &step, spent, journey.is_awaited)
                    && has_changed(self, &mut journey, step.to, place + 1));
            if is_upset {
                return (!self.field[id].is_able() || self.is_over()).then_some((false, None));
            }
        }
        Some((journey.is_short, journey.left))
    }

    /// Says whether anything came of it.
    #[inline(always)]
    fn take_step(&mut self, id: Id, step: &Step, spent: &mut i16, is_awaited: bool) -> bool {
        let from = self.field.space(id);
        self.field.board.trail.add((id, self.field.turn), from);
        let is_clinging =
            step.travel == Travel::Climb && step.to.corner.z > self.field.board.map.floor(step.to);
        let body = &mut self.field.board[id];
        (body.space, body.is_clinging, *spent) = (step.to, is_clinging, *spent + i16::from(step.cost));
        self.table.see(Event::Steps { id, to: step.to, motion: Motion::Own(step.travel), cost: step.cost });
        let is_among_zones = !self.field.board.zones.is_empty();
        if is_among_zones {
            self.feel_zones(id, true);
        }
        (is_awaited && self.draw_attacks(id, step.to, from, true)) || is_among_zones
    }

    /// Lets each enemy strike that has `within` in its reach and not `without`, and says whether any did.
    #[inline(never)]
    fn draw_attacks(&mut self, id: Id, within: Space, without: Space, is_readied: bool) -> bool {
        let (mut has_drawn, mut place, mut was_offered) = (false, 0, [false; IDS]);
        while place < self.field.order.count() {
            let foe = self.field.order.at(place);
            place += 1;
            if was_offered[foe.index()] || (is_readied && !self.field.is_lying_in_wait(foe)) {
                continue;
            }
            let (there, reach) = (self.field.space(foe), self.field[foe].profile.style.guard);
            if there.gap(without) > reach && there.gap(within) <= reach && self.may_strike(foe, id, within) {
                was_offered[foe.index()] = true;
                if self.seize_the_moment(foe, id, is_readied) {
                    // The blow may have woken an enemy, or shown the mover to one, or turned a friend into one.
                    (has_drawn, place) = (true, if is_readied { place } else { 0 });
                }
            }
        }
        has_drawn
    }

    /// Whether `id` is still `at` its place, and `foe` has the means to strike it there.
    fn may_strike(&self, foe: Id, id: Id, at: Space) -> bool {
        let field = &*self.field;
        let is_there = field[id].fate == Fate::Up && field.space(id) == at && !self.is_over();
        is_there && field.guard_against(foe, id).is_some() && field.is_open_to(foe, id) && field.sees(foe, id)
    }

    /// Offers `foe` its attack, and says whether it made it.
    #[inline(never)]
    fn seize_the_moment(&mut self, foe: Id, id: Id, is_readied: bool) -> bool {
        self.table.see(Event::Provokes { id, foe, is_readied });
        // The mover may be answering a blow, on the turn of one that is held to a single attack.
        if self.field.is_out_of_attacks(foe) {
            return false;
        }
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
        let allowance = Allowance::Stride { stride, provokes };
        let pace = self.field.pace_for(id, allowance, 0);
        if self.is_over() || !self.field[id].is_able() || pace.left() == 0 {
            return;
        }
        let focus = self.next_target(id);
        if let Choice::Go(goal) =
            self.decide(id, focus, About::Stride { provokes: pace.provokes, only_nearer })
        {
            let is_short = self.travel(id, goal, allowance, &mut 0);
            self.field.board[id].is_short &= is_short;
        }
    }
}
