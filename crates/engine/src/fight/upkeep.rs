//! What happens by itself as a turn starts and ends. Each step is one test of a word of bits unless it is due.

use highlander_dice::DiceSource;
use highlander_statblock::Trigger;

use super::LiveFight;
use crate::field::Among;
use crate::tables::{Ends, Hints};
use crate::tactics::Chooser;
use crate::{Fate, Id, Observer, Referee};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    #[inline(always)]
    pub(super) fn start_turn(&mut self, id: Id) {
        self.fire_alone(Trigger::TurnStart, id);
        if self.field[id].has(Hints::AURA) {
            self.empty_auras(id);
        }
        self.fire_for_source(Trigger::SourceTurnStart, id);
        if self.field[id].ends.intersects(Ends::TIME | Ends::SOURCE_TURN_START | Ends::TURN_START) {
            self.expire_at_the_start(id);
        }
        if self.field.watched.has(Trigger::EnemyTurnStart) {
            self.suffer_auras(id);
        }
    }

    #[inline(always)]
    pub(super) fn end_turn(&mut self, id: Id, is_present: bool) {
        self.fire_alone(Trigger::TurnEnd, id);
        self.fire_for_source(Trigger::SourceTurnEnd, id);
        if self.field[id].ends.contains(Ends::SAVE) {
            self.repeat_saves(id, |rule| rule.save.as_ref());
        }
        if is_present && self.field.watched.has(Trigger::AnyTurnEnd) {
            self.fire_after_any_turn();
        }
        let newest = self.field.effects_made;
        if self.field[id].ends.intersects(Ends::TURN_END | Ends::SOURCE_TURN_END) {
            self.expire_at_the_end(id);
        }
        self.expire_the_fleeting(newest);
    }

    #[inline(always)]
    pub(super) fn expire_the_fleeting(&mut self, newest: u32) {
        if self.field.effects.has_fleeting() {
            self.expire(Among::Fleeting, |effect| effect.serial <= newest);
        }
    }

    #[inline(never)]
    fn empty_auras(&mut self, id: Id) {
        self.for_effects(
            Among::BorneBy(id),
            |it| it.caught > 0,
            |fight, effect| fight.field.effects.get_mut(&effect).into_iter().for_each(|it| it.caught = 0),
        );
    }

    #[inline(never)]
    fn expire_at_the_start(&mut self, id: Id) {
        let (turn, round) = (self.field.turn, self.field.round);
        self.expire(Among::Either(id), |effect| {
            let has_run_out = effect.rule.rounds.is_some_and(|rounds| round >= effect.round + rounds);
            let by_source = effect.source == id && (has_run_out || effect.ends(Ends::SOURCE_TURN_START));
            effect.turn != turn && (by_source || (effect.bearer == id && effect.ends(Ends::TURN_START)))
        });
    }

    #[inline(never)]
    fn expire_at_the_end(&mut self, id: Id) {
        let turn = self.field.turn;
        self.expire(Among::Either(id), |effect| {
            let by_bearer = effect.bearer == id && effect.ends(Ends::TURN_END);
            let by_source = effect.source == id && effect.ends(Ends::SOURCE_TURN_END);
            effect.turn != turn && (by_bearer || by_source)
        });
    }

    #[inline(never)]
    fn suffer_auras(&mut self, id: Id) {
        self.for_watchers(Trigger::EnemyTurnStart, |fight, watcher| {
            if fight.field[id].fate == Fate::Up
                && fight.field[watcher].fate == Fate::Up
                && (fight.field.is_foe(watcher, id) || (fight.field.is_placed(id) && watcher != id))
            {
                fight.fire(Trigger::EnemyTurnStart, watcher, id, &mut fight.field.alone(watcher));
            }
        });
    }

    #[inline(never)]
    fn fire_after_any_turn(&mut self) {
        self.for_watchers(Trigger::AnyTurnEnd, |fight, watcher| {
            fight.fire_alone(Trigger::AnyTurnEnd, watcher)
        });
    }
}
