//! A turn on a map: movement before and after the action, and the actions that anyone can take.

use highlander_dice::DiceSource;

use super::LiveFight;
use crate::field::{About, Allowance, Among, Spent};
use crate::tables::{Ends, Status};
use crate::tactics::Chooser;
use crate::{Basic, CheckPurpose, Choice, Event, Goal, Id, Observer, Referee};

/// Enough to disengage, move, dash and move again.
const MOST_LEGS: usize = 4;

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    #[inline(never)]
    pub(super) fn act_on_a_map(&mut self, id: Id) {
        let body = &mut self.field.board[id];
        (body.moved, body.dashes, body.extra_opportunities, body.is_short) = (0, 0, 0, false);
        let me = &self.field[id];
        if me.loses_its_turn() {
            self.lose_turn(id);
            if self.field[id].is(Status::INCAPACITATED | Status::SURPRISED) {
                return;
            }
        }
        self.stand_up(id);
        self.test_morale(id);
        self.give_bearings(id);
        let (mut focus, before) = (self.next_target(id), self.field.space(id));
        self.go(id, &mut focus, About::Approach);
        if !self.field[id].profile.bonus_actions.moves.is_empty() {
            self.take_bonus_action(id, &mut focus, About::Opening);
        }
        self.act_from_here(id, &mut focus);
        let has_stirred = self.go(id, &mut focus, About::Parting);
        self.field[id].spent |= Spent::PARTED;
        let has_its_action = self.field.has_its_action(id);
        if has_its_action || has_stirred {
            self.act_from_here(id, &mut focus);
            if has_its_action && self.field.board[id].dashes > 0 && self.go(id, &mut focus, About::Parting) {
                self.act_from_here(id, &mut focus);
            }
        }
        self.field.board.trail.forget(id);
        self.field[id].spent -= Spent::DISENGAGED;
        let me = &self.field[id];
        let is_idle =
            !me.spent.intersects(Spent::ACTION | Spent::BONUS_ACTION) && self.field.space(id) == before;
        if is_idle && !me.loses_its_turn() && !self.is_over() {
            self.table.see(Event::Idles { id });
        }
        self.find_the_hidden();
        if self.field.board[id].is_fleeing && self.has_got_away(id) {
            self.escape(id);
        }
    }

    /// Takes what it has left of its action and its bonus action. Either may give the other a use.
    #[inline(never)]
    fn act_from_here(&mut self, id: Id, focus: &mut Option<Id>) {
        self.take_action(id, focus, About::ActionOnAMap);
        if !self.field[id].profile.bonus_actions.moves.is_empty() && self.field[id].can_take_bonus_action() {
            self.take_bonus_action(id, focus, About::BonusAction);
            if self.field[id].spent.contains(Spent::BONUS_ACTION) {
                self.take_action(id, focus, About::ActionOnAMap);
            }
        }
    }

    /// It takes half of its speed.
    fn stand_up(&mut self, id: Id) {
        if self.field[id].is(Status::PRONE) && !self.field[id].is(Status::IMMOBILE) {
            self.expire(Among::BorneBy(id), |effect| effect.ends(Ends::STANDS));
            if !self.field[id].is(Status::PRONE) {
                self.field.board[id].moved = self.field.speeds(id).left() / 2;
            }
        }
    }

    /// Spends the movement of its turn, for as long as it has a use for that, and says whether it set out at all.
    #[inline(never)]
    pub(super) fn go(&mut self, id: Id, focus: &mut Option<Id>, about: About<'_, 'p>) -> bool {
        let (guise, mut has_set_out) = (self.field[id].profile.guise, false);
        for _ in 0..MOST_LEGS {
            if self.is_over() || !self.field[id].is_able() || self.field[id].profile.guise != guise {
                break;
            }
            self.refocus(id, focus);
            match self.decide(id, *focus, about) {
                Choice::Take { basic, is_quick } => self.take_basic(id, basic, is_quick),
                Choice::Go(goal) => {
                    let mut moved = self.field.board[id].moved;
                    let is_short = self.travel(id, goal, Allowance::OwnTurn, &mut moved);
                    (self.field.board[id].moved, self.field.board[id].is_short) = (moved, is_short);
                    has_set_out = true;
                    if goal == Goal::Cover {
                        self.field[id].spent |= Spent::SOUGHT_COVER;
                    } else if !is_short {
                        break;
                    }
                }
                _ => break,
            }
        }
        has_set_out
    }

    #[inline(never)]
    pub(super) fn take_basic(&mut self, id: Id, basic: Basic, is_quick: bool) {
        self.field[id].spent |= if is_quick { Spent::BONUS_ACTION } else { Spent::ACTION };
        self.table.see(Event::Takes { id, basic, is_quick });
        match basic {
            Basic::Dash => {
                let body = &mut self.field.board[id];
                (body.dashes, body.is_short) = (body.dashes + 1, false);
            }
            Basic::Disengage => self.field[id].spent |= Spent::DISENGAGED,
            Basic::Dodge => self.field[id].spent |= Spent::DODGING,
            Basic::Ready => self.field[id].spent |= Spent::READIED,
            Basic::Hide => {
                let (scene, profile) = (self.field.alone(id), self.field[id].profile);
                if self
                    .check(&scene, CheckPurpose::Stealth, profile.stealth, self.field.hiding_dc(id), false)
                    .1
                {
                    self.apply(&scene, &profile.hidden);
                }
            }
        }
    }

    /// Whoever an enemy now has in plain view is hidden no more.
    pub(super) fn find_the_hidden(&mut self) {
        if self.field.effects.is_empty() {
            return;
        }
        for id in self.field.ids() {
            if self.field[id].is(Status::HIDDEN) && !self.field.is_concealed_at(id, self.field.space(id)) {
                self.end_where(Among::BorneBy(id), |effect| effect.status.contains(Status::HIDDEN));
            }
        }
    }
}
