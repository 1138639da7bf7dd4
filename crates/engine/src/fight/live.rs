//! A fight in progress, and what every rule needs of it: a decision, and room to go on.

use highlander_dice::DiceSource;

use super::Table;
use crate::field::{About, Decision, Field};
use crate::tables::Moments;
use crate::tactics::Chooser;
use crate::{Choice, Id, Observer, Referee, Strike};

/// A fight in progress: the rules, at work on a field.
pub(super) struct LiveFight<'f, 'p, D, O, R, C> {
    pub(super) field: &'f mut Field<'p>,
    pub(super) table: Table<'f, D, O, R>,
    pub(super) chooser: C,
    pub(super) fuel: u32,
    /// How much deeper steps can nest.
    pub(super) headroom: u16,
    /// The last blow has been struck.
    pub(super) is_decided: bool,
}

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.field.formation.sides_left <= 1 || self.fuel == 0 || self.is_decided
    }

    /// Nothing that is set off could change the result now, so nothing is; and everyone gets wherever it is needed.
    pub(super) fn call_it_over(&mut self) {
        (self.fuel, self.is_decided) = (0, true);
        (self.field.watched, self.field.acting) = (Moments::default(), None);
        self.field.board.forget_distances();
    }

    /// Puts a decision to whoever chooses.
    #[inline(always)]
    pub(super) fn decide(&mut self, by: Id, focus: Option<Id>, about: About<'_, 'p>) -> Choice {
        let choice = self.chooser.choose(self.field, Decision { by, focus, about }, self.table.dice);
        if self.chooser.has_left() {
            self.fuel = 0;
        }
        choice
    }

    /// The same, where the answer is a move and its target.
    #[inline(always)]
    pub(super) fn pick_move(
        &mut self,
        by: Id,
        focus: Option<Id>,
        about: About<'_, 'p>,
    ) -> Option<Strike<'p>> {
        let Choice::Use { using, target } = self.decide(by, focus, about) else { return None };
        Some(Strike { user: by, target, using: self.field[by].profile.move_at(using) })
    }

    /// Runs something that a rule has set off, unless the fight has run away.
    #[inline(always)]
    pub(super) fn chained(&mut self, consequence: impl FnOnce(&mut Self)) {
        self.fuel = self.fuel.saturating_sub(1);
        self.nested(consequence);
    }

    /// Goes one level deeper, if the stack has room for that.
    #[inline(always)]
    pub(super) fn nested(&mut self, inside: impl FnOnce(&mut Self)) {
        if self.headroom == 0 {
            self.fuel = 0;
        } else if self.fuel > 0 {
            self.headroom -= 1;
            inside(self);
            self.headroom += 1;
        }
    }

    /// Counts work. When the arena will have no more of it, the fight unwinds as one that has run away does.
    #[inline]
    pub(super) fn spend(&mut self, work: usize) {
        if !self.field.meter.spend(work) {
            self.fuel = 0;
        }
    }
}
