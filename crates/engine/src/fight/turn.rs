//! One creature's turn, and the legendary actions after it.

use highlander_dice::DiceSource;
use highlander_statblock::Uses;

use super::{LiveFight, Table};
use crate::field::{About, Among, Creature, Field, Spent};
use crate::tables::{Ends, Hints, Status, Supply};
use crate::tactics::Chooser;
use crate::{Beat, Choice, Event, Fate, Id, Observer, Phase, Referee, Strike};

/// The work of the plainest turn, which is counted by the round.
const TURN_WORK: usize = 8;

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee> Table<'_, D, O, R> {
    #[inline(always)]
    pub(super) fn open_round(&mut self, field: &mut Field<'p>) {
        (field.round, field.place, field.is_lively) = (field.round + 1, 0, false);
        field.meter.count(TURN_WORK * field.order.len());
        self.see(Event::Round { number: field.round });
    }

    #[inline(always)]
    pub(super) fn open_turn(&mut self, field: &mut Field<'p>, id: Id) {
        field[id].spent = Spent::empty();
        (field.turn, field.acting) = (field.turn + 1, Some(id));
        self.beat(Beat::Turn(id, Phase::Start));
        self.see(Event::Turn { id });
    }
}

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    #[inline(never)]
    pub(super) fn turn(&mut self, id: Id) {
        // The effects that a dead creature made still run out when its turn would have come.
        let is_present = !self.field[id].fate.is_gone();
        if is_present {
            self.table.open_turn(self.field, id);
            self.renew(id);
        } else if self.field[id].has(Hints::HAS_EFFECTS) {
            (self.field.turn, self.field.acting) = (self.field.turn + 1, Some(id));
            self.table.beat(Beat::Turn(id, Phase::Start));
        } else {
            return;
        }
        self.spend(self.field.order.len());
        self.start_turn(id);
        self.table.beat(Beat::Turn(id, Phase::Main));
        if self.field[id].fate == Fate::Down && !self.is_over() {
            self.death_save(id);
        }
        if self.field[id].fate == Fate::Up && !self.is_over() {
            self.act(id);
        }
        self.close_turn(id, is_present);
    }

    #[inline(always)]
    pub(super) fn close_turn(&mut self, id: Id, is_present: bool) {
        self.table.beat(Beat::Turn(id, Phase::End));
        if !self.is_over() {
            self.end_turn(id, is_present);
        }
        let me = &mut self.field[id];
        me.has_acted = true;
        if me.is(Status::SURPRISED) {
            me.status.remove(Status::SURPRISED);
            me.note_plainness();
        }
        self.field.acting = None;
        self.table.beat(Beat::Turn(id, Phase::After));
        if is_present && !self.field.watchers.is_empty() {
            self.legendary_actions(id);
        }
        if is_present && self.field.has_renewals {
            self.renew_everyone();
        }
    }

    /// What comes back at the start of a creature's turn.
    #[inline(always)]
    fn renew(&mut self, id: Id) {
        let me = &mut self.field[id];
        me.legendary_left = me.legendary_uses;
        let profile = me.profile;
        for index in profile.renewed_by_round.pools() {
            let (pool, supply) = (profile.pools[usize::from(index)], Supply::pool(index));
            let mut ready = true;
            if let (Uses::Recharge(lowest), 0) = (pool.uses, self.field.left(id, supply)) {
                let face = self.table.die(6);
                ready = face >= lowest.into();
                self.table.see(Event::Recharge { id, of: profile.move_at(pool.owner), face, ready });
            }
            self.field.set_left(id, supply, if ready { pool.size } else { 0 });
        }
    }

    fn act(&mut self, id: Id) {
        let me = &self.field[id];
        if me.is(Status::PLACED) {
            return self.act_on_a_map(id);
        }
        if me.loses_its_turn() {
            return self.lose_turn(id);
        }
        if me.is(Status::PRONE) && !me.is(Status::IMMOBILE) {
            self.expire(Among::BorneBy(id), |effect| effect.ends(Ends::STANDS));
        }
        let focus = self.next_target(id);
        self.deliberate(id, focus);
    }

    pub(super) fn lose_turn(&mut self, id: Id) {
        let me = &self.field[id];
        let (conditions, surprised) = (me.status.conditions(), me.is(Status::SURPRISED));
        self.table.see(Event::TurnLost { id, conditions, surprised });
    }

    /// The turn of a creature that has something to decide.
    #[inline(never)]
    pub(super) fn deliberate(&mut self, id: Id, mut focus: Option<Id>) {
        let has_bonus_actions = !self.field[id].profile.bonus_actions.moves.is_empty();
        if has_bonus_actions {
            self.take_bonus_action(id, &mut focus, About::Opening);
        }
        self.take_action(id, &mut focus, About::Action);
        if has_bonus_actions {
            self.take_bonus_action(id, &mut focus, About::BonusAction);
        }
        if !self.field[id].spent.intersects(Spent::ACTION | Spent::BONUS_ACTION) && !self.is_over() {
            self.table.see(Event::Idles { id });
        }
        if let Some(target) = focus.filter(|_| self.field[id].is(Status::CHARGER)) {
            self.table.beat(Beat::Engages(target));
            self.field.engage(id, target);
        }
    }

    /// One more action, which a step gives.
    #[inline(never)]
    pub(super) fn act_again(&mut self, id: Id) {
        let mut focus = self.next_target(id);
        self.take_action(id, &mut focus, About::Action);
    }

    #[inline(always)]
    pub(super) fn take_action(&mut self, id: Id, focus: &mut Option<Id>, about: About<'_, 'p>) {
        let is_on_a_map = matches!(about, About::ActionOnAMap);
        if !self.field[id].can_act() || self.is_over() || (is_on_a_map && !self.field.has_its_action(id)) {
            return;
        }
        self.refocus(id, focus);
        let choice = self.decide(id, *focus, about);
        if let (true, Choice::Take { basic, .. }) = (is_on_a_map, choice) {
            return self.take_basic(id, basic, false);
        }
        if choice != Choice::Pass {
            self.field[id].spent |= Spent::ACTION;
            self.field.is_lively |=
                !is_on_a_map || !matches!(choice, Choice::Use { target, .. } if target == id);
        }
        match choice {
            Choice::Use { using, target } => {
                self.perform(Strike { user: id, target, using: self.field[id].profile.move_at(using) });
            }
            Choice::Escape { bearer, effect, way } => self.struggle(id, bearer, effect, way),
            Choice::Pass | Choice::Steps(_) | Choice::Help(_) | Choice::Go(_) | Choice::Take { .. } => {}
        }
    }

    #[inline(never)]
    pub(super) fn take_bonus_action(&mut self, id: Id, focus: &mut Option<Id>, about: About<'_, 'p>) {
        if !self.field[id].can_take_bonus_action() || self.is_over() {
            return;
        }
        self.refocus(id, focus);
        if let Some(strike) = self.pick_move(id, *focus, about) {
            self.enliven(strike);
            self.perform(strike);
        }
    }

    /// On a map, one that only sees to itself may be waiting for an enemy that never comes.
    #[inline(always)]
    fn enliven(&mut self, Strike { user, target, .. }: Strike<'p>) {
        self.field.is_lively |= user != target || !self.field.is_placed(user);
    }

    /// When its target drops, is subdued, or is a foe no more, a creature turns to the next.
    #[inline(always)]
    pub(super) fn refocus(&mut self, id: Id, focus: &mut Option<Id>) {
        if focus.is_some_and(|target| !self.field.keeps_its_target(id, target)) {
            *focus = self.next_target(id);
        }
    }

    #[inline(never)]
    pub(super) fn next_target(&mut self, id: Id) -> Option<Id> {
        if self.field.is_placed(id) {
            return self.field.choose_target_on_a_map(id, self.table.dice);
        }
        self.field.choose_target(id, self.table.dice)
    }

    #[inline(never)]
    fn legendary_actions(&mut self, after: Id) {
        let is_ready =
            |me: &Creature<'p>| me.legendary_left > 0 && !me.is(Status::INCAPACITATED | Status::SURPRISED);
        self.for_watchers_who(is_ready, |fight, id| {
            if id == after {
                return;
            }
            let focus = fight.next_target(id);
            if let Some(strike) = fight.pick_move(id, focus, About::LegendaryAction) {
                fight.field[id].legendary_left -= strike.using.cost;
                fight.enliven(strike);
                fight.perform(strike);
                fight.expire_the_fleeting(u32::MAX);
            }
        });
    }

    /// What comes back after every turn.
    #[inline(never)]
    pub(super) fn renew_everyone(&mut self) {
        self.field.has_renewals = false;
        for id in self.field.ids() {
            let me = &mut self.field[id];
            if me.is(Status::REACTIVE) {
                me.spent.remove(Spent::REACTION);
            }
            for pool in (me.lacks & me.profile.renewed_by_turn).pools() {
                self.field.set_left(id, Supply::pool(pool), 1);
            }
        }
    }
}
