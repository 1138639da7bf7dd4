//! Being beaten out of a form.

use highlander_dice::DiceSource;
use highlander_statblock::Name;

use super::LiveFight;
use crate::field::Among;
use crate::tactics::Chooser;
use crate::{Event, Fate, Id, Observer, Referee};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    #[cold]
    pub(super) fn announce_form(&mut self, id: Id, form: Option<&'p Name>) {
        let me = &self.field[id];
        let (profile, hit_points, maximum) = (me.profile, me.hit_points, me.maximum);
        self.table.see(Event::Transforms { id, profile, form, hit_points, maximum });
    }

    /// Ends the form of one that is to drop, with `excess` damage to spare. If it still has to, this gives what is left of that.
    #[cold]
    pub(super) fn break_form(&mut self, id: Id, mut excess: i32) -> Option<i32> {
        let mut stands = false;
        if let Some((own, _)) = self.field.former(id).and_then(|it| it.health.as_mut()) {
            (stands, *own, excess) = (*own > excess, (*own - excess).max(0), excess - *own);
        }
        self.end_where(Among::BorneBy(id), |effect| effect.rule.form.is_some());
        (!stands && self.field[id].fate == Fate::Up).then_some(excess)
    }

    /// A fight's results are of the creatures that started it.
    #[cold]
    pub(super) fn leave_every_form(&mut self) {
        while let Some((_, former)) = self.field.formers.last() {
            self.field.leave_form(former.id);
        }
    }
}
