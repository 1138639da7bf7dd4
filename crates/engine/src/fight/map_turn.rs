//! A turn on a map: movement before and after the action, the actions that anyone can take, and morale.

use highlander_dice::DiceSource;

use super::{Finish, LiveFight};
use crate::field::{About, Allowance, Among, Choice, Goal, Spent};
use crate::tables::{Ends, Status};
use crate::tactics::Chooser;
use crate::{Basic, CheckPurpose, Event, Fate, Id, Observer, Referee};

/// Enough to disengage, move, dash and move again.
const MOST_LEGS: usize = 4;
/// A creature that flees is gone once every enemy is so many squares off, or half as many and out of sight.
const CLEAN_AWAY: i16 = 24;
/// A fight ends after so many rounds in which nobody strikes a blow or gets any nearer.
const FRUITLESS_ROUNDS: u32 = 2;
/// While an effect may end or a move come back, it waits so long for that: a minute.
const LONGEST_WAIT: u32 = 10;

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
        if !self.field.board[id].is_fleeing && self.field.loses_heart(id) {
            self.field.board[id].is_fleeing = true;
            self.table.see(Event::Flees { id });
        }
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

    fn has_got_away(&self, id: Id) -> bool {
        let field = &*self.field;
        let is_at_the_edge = field.board.map.is_at_the_edge(field.space(id));
        let is_left_behind = |foe: Id| match field.gap(id, foe) {
            gap if is_at_the_edge => gap > field[foe].profile.style.guard,
            gap => gap > CLEAN_AWAY || (gap > CLEAN_AWAY / 2 && !field.sees(foe, id)),
        };
        let is_free =
            field[id].fate == Fate::Up && !field[id].is(Status::IMMOBILE | Status::HELD | Status::AWAY);
        is_free && !self.is_over() && field.formation.enemies(field[id].side).all(is_left_behind)
    }

    /// It leaves with the hit points that it has.
    fn escape(&mut self, id: Id) {
        let own = self.field.former(id).and_then(|it| it.health).map(|(hit_points, _)| hit_points);
        let (hit_points, has_dropped) =
            (own.unwrap_or(self.field[id].hit_points), self.field[id].has_dropped);
        self.become_(id, Fate::Fled, id);
        (self.field[id].hit_points, self.field[id].has_dropped) = (hit_points, has_dropped);
    }

    /// After a round in which nobody did more than move: how the fight ends, if it is going nowhere.
    #[cold]
    pub(super) fn weigh_the_lull(&mut self) -> Option<Finish> {
        let (round, field) = (self.field.round, &mut *self.field);
        if field.board.lull.quiet + 1 != round || round == 1 {
            field.ids().for_each(|id| field.board[id].nearest_yet = u16::MAX);
            field.board.lull.progress = round;
        }
        let lull = &mut field.board.lull;
        (lull.quiet, lull.is_impatient) = (round, lull.is_impatient || lull.progress < round);
        if round - lull.progress < FRUITLESS_ROUNDS {
            return None;
        }
        // Whoever has fled so long without a blow struck at it is not going to be caught.
        let is_running =
            |fight: &Self, id: Id| fight.field.board[id].is_fleeing && fight.field[id].fate == Fate::Up;
        if let Some(id) =
            self.field.ids().find(|id| is_running(self, *id) && !self.field[*id].is(Status::IMMOBILE))
        {
            self.escape(id);
            return None;
        }
        let finish = if self.field.board.lull.movement == round { Finish::Chase } else { Finish::Stalemate };
        (self.is_hopeless() || round - self.field.board.lull.progress > LONGEST_WAIT).then_some(finish)
    }
}
