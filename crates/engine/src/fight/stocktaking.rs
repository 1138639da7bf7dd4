//! Giving [accounts](Account) to an observer that asks for them.

use highlander_dice::DiceSource;
use highlander_ground::Travel;

use super::LiveFight;
use crate::field::Field;
use crate::tables::{Knacks, Status, Supply};
use crate::tactics::Chooser;
use crate::{Account, Bearings, Beat, Id, Observer, Referee};

/// In the order of [`Bearings::KNACKS`].
const KNACKS: [Knacks; 10] = [
    Knacks::QUICK_DASH,
    Knacks::QUICK_DISENGAGE,
    Knacks::QUICK_HIDE,
    Knacks::HIDES_IN_SHADOWS,
    Knacks::NEVER_PROVOKES,
    Knacks::FLYBY,
    Knacks::SURE_FOOTED,
    Knacks::AMORPHOUS,
    Knacks::SLIPS_PAST,
    Knacks::INCORPOREAL,
];

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    #[inline(always)]
    pub(super) fn give_bearings(&mut self, id: Id) {
        if self.table.observer.takes_stock() && !self.is_over() {
            let bearings = self.field.meter.uncounted(|| self.field.bearings(id));
            self.table.beat(Beat::Account(Account::Bearings(bearings)));
        }
    }

    #[inline(always)]
    pub(super) fn count_supplies(&mut self) {
        if self.table.observer.takes_stock() {
            self.field.supplies(&mut |account| self.table.beat(Beat::Account(account)));
        }
    }
}

impl<'p> Field<'p> {
    #[inline(never)]
    fn bearings(&self, id: Id) -> Bearings {
        use Travel::*;
        let pace = self.speeds(id);
        let hides = pace.knacks.intersects(Knacks::QUICK_HIDE | Knacks::HIDES_IN_SHADOWS);
        Bearings {
            speeds: [Walk, Climb, Swim, Fly, Burrow].map(|it| if pace.has(it) { pace.speed(it) } else { 0 }),
            knacks: KNACKS.map(|it| pace.knacks.contains(it)),
            is_guarded: self.is_guarded(id),
            is_concealed: hides.then(|| self.is_concealed_at(id, self.space(id))),
        }
    }

    /// Those that last the fight, of everyone who is in its own form.
    #[inline(never)]
    fn supplies(&self, tell: &mut dyn FnMut(Account<'p>)) {
        for id in self.ids().filter(|id| self[*id].profile.has_supplies && !self[*id].is(Status::TRANSFORMED))
        {
            let profile = self[id].profile;
            for level in (1..=9).filter(|level| profile.block.slots(*level) > 0) {
                tell(Account::Slots { id, level, left: self.left(id, Supply::slot(level)) });
            }
            for (index, pool) in (0..).zip(&profile.pools).filter(|(_, it)| it.uses.in_a_fight().is_some()) {
                let (of, left) = (profile.move_at(pool.owner), self.left(id, Supply::pool(index)));
                tell(Account::Uses { id, of, left });
            }
        }
    }
}
