//! Runs of turns in which each creature has one thing to do, and nothing gets in its way.
//!
//! Their loop calls nothing that could change the field behind its back, so its state stays in registers.

use highlander_dice::DiceSource;

use super::volley::{Felling, is_plain_target};
use super::{LiveFight, Table};
use crate::field::{Creature, Field, Spent};
use crate::tables::{Hints, Move};
use crate::tactics::Chooser;
use crate::{Beat, Id, Observer, Phase, ROUND_LIMIT, Referee, Rolling};

/// What ended a run of plain turns.
enum Interruption<'p> {
    TimeUp,
    /// This creature's turn has to be taken in full.
    Turn(Id),
    /// This creature's turn has started, and the first enemy that it saw, if any, needs more thought.
    Doubt(Id, Option<Id>),
    Felling(Felling<'p>),
}

/// The one thing that a creature does with a plain turn, if nothing about itself is in the way.
#[inline(always)]
fn habit<'p>(me: &Creature<'p>) -> Option<&'p Move> {
    me.habit.filter(|_| me.has(Hints::PLAIN_ATTACKER))
}

/// Whether `user` has no reason to think of another action against `target`, and its habit meets no rare rule.
#[inline(always)]
fn keeps_to_habit(field: &Field<'_>, user: Id, habit: &Move, target: Id) -> bool {
    let it = &field[target];
    it.has(Hints::DEFENCELESS)
        || (is_plain_target(it, habit)
            && field.is_ordinary_target(&field[user].profile.actions, user, target))
}

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// Takes any plain turns that come next, in this round or later ones, and then one that is not.
    #[inline(always)]
    pub(super) fn take_turns(&mut self) {
        let next = self.field.order.at(self.field.place);
        let is_plain = self.table.referee.allows_shortcuts()
            && habit(&self.field[next]).is_some()
            && self.field.allows_plain_turns()
            && self.field.options.damage == Rolling::Rolled;
        match if is_plain { self.table.plain_turns(self.field) } else { Interruption::Turn(next) } {
            Interruption::TimeUp => return,
            Interruption::Turn(id) => self.turn(id),
            Interruption::Doubt(id, glance) => {
                let focus = self.field.confirm_target(id, glance, self.table.dice);
                self.deliberate(id, focus);
                self.close_turn(id, true);
            }
            Interruption::Felling(felling) => {
                self.fell(&felling);
                self.close_turn(felling.strike.user, true);
            }
        }
        self.field.place += 1;
    }
}

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee> Table<'_, D, O, R> {
    /// The first turn is one of habit, so each round that ends here was lively.
    #[inline(never)]
    fn plain_turns(&mut self, field: &mut Field<'p>) -> Interruption<'p> {
        // Between two, each one's enemy is the other.
        let pair = if let [one, other] = field.formation.everyone() { Some(one.0 ^ other.0) } else { None };
        loop {
            let id = field.order.at(field.place);
            if let Some(habit) = habit(&field[id]) {
                self.open_turn(field, id);
                self.beat(Beat::Turn(id, Phase::Main));
                let glance = pair.map(|pair| Id(pair ^ id.0)).or_else(|| field.first_glance(id, self.dice));
                let Some(target) = glance.filter(|target| keeps_to_habit(field, id, habit, *target)) else {
                    return Interruption::Doubt(id, glance);
                };
                (field[id].spent, field.is_lively) = (Spent::ACTION, true);
                if let Err(felling) = self.volley(field, id, habit, target, Rolling::Rolled) {
                    return Interruption::Felling(felling);
                }
                field[id].has_acted = true;
                self.beat(Beat::Turn(id, Phase::End));
                self.beat(Beat::Turn(id, Phase::After));
            } else if !field[id].fate.is_gone() {
                field.acting = None;
                return Interruption::Turn(id);
            }
            field.place += 1;
            if field.place == field.order.count() {
                if field.round >= ROUND_LIMIT {
                    field.acting = None;
                    return Interruption::TimeUp;
                }
                self.open_round(field);
            }
        }
    }
}
