//! Starting as something else left things: an earlier fight of the day, or the first part of this one.

use highlander_dice::DiceSource;

use super::LiveFight;
use crate::field::{Course, Effect, Spent, pit};
use crate::tables::{Status, Supply};
use crate::tactics::Chooser;
use crate::{Beat, Event, Fall, Fate, Given, Id, Lineup, Observer, Policy, Referee, Straits};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// Those who come from an earlier fight take up their effects. The dead and the lost take no part.
    #[cold]
    pub(super) fn bring_reserves(&mut self, lineup: &Lineup<'p>) {
        for &(id, ref reserves) in &lineup.reserves {
            match reserves.fate {
                Fate::Up | Fate::Fled => {}
                Fate::Stable => self.become_(id, Fate::Stable, id),
                _ => self.become_(id, Fate::Out, id),
            }
            if reserves.temporary > 0 && !self.field[id].fate.is_gone() {
                self.set_temporary(id, reserves.temporary);
            }
        }
        for &old in lineup.reserves.iter().flat_map(|(_, reserves)| &reserves.effects) {
            let Course { status, count, is_hostile, age, .. } = old.course;
            let course =
                Course { status, count, is_hostile, age, ..self.field.next_course(old.bearer, old.source) };
            let effect = self.field.effects.add(Effect { course, ..old });
            self.field.take_on(&effect);
            let armor_class = self.field[effect.bearer].armor_class;
            self.table.see(Event::EffectStarts { effect: effect.note(), renewed: false, armor_class });
        }
    }

    #[cold]
    pub(super) fn put_in_straits(&mut self, id: Id, straits: &Straits) {
        let profile = self.field.own_profile(id);
        for level in (1..=9).filter(|_| straits.slots.is_some()) {
            let given = straits.slots.iter().flatten().nth(usize::from(level) - 1);
            let left = given.copied().unwrap_or(0).min(profile.stock[Supply::slot(level)]);
            self.field.set_left(id, Supply::slot(level), left);
            self.table.beat(Beat::Given(id, Given::Slots { level, left }));
        }
        for (name, left) in &straits.uses {
            let Some((of, pool)) = profile.limited(name) else { continue };
            let left = profile.stock[pool].min(*left);
            self.field.set_left(id, pool, left);
            self.table.beat(Beat::Given(id, Given::Uses { of, left }));
        }
        if let Some(temporary) = straits.temporary {
            self.table.beat(Beat::Given(id, Given::Temporary(temporary)));
            self.set_temporary(id, temporary);
        }
        if straits.has_reacted {
            self.field[id].spent |= Spent::REACTION;
            self.table.beat(Beat::Given(id, Given::Reacted));
        }
        if let Some(left) = straits.legendary_left {
            self.field[id].legendary_left = left.min(self.field[id].legendary_uses);
            self.table.beat(Beat::Given(id, Given::LegendaryLeft(left)));
        }
        if let Some(fall @ Fall { fate, successes, failures }) =
            straits.fall.filter(|_| self.field[id].fate == Fate::Up)
        {
            self.table.beat(Beat::Given(id, Given::Fall(fall)));
            self.become_(id, fate, id);
            (self.field[id].death_successes, self.field[id].death_failures) = (successes, failures);
        }
        // A turn is about to start.
        self.renew_everyone();
    }

    /// The round goes on with the turn of `id`. The fight has been on for a while, so nobody has a first blow or a
    /// charge to come.
    #[cold]
    pub(super) fn skip_to_the_turn(&mut self, id: Id, straits: &Straits) {
        let field = &mut *self.field;
        (field.place, field.is_lively, field.bidding) = (field[id].place, true, straits.bidding);
        for one in field.ids() {
            field[one].has_acted = true;
            if field[one].is(Status::CHARGER) && !field.is_placed(one) {
                field.ids().for_each(|other| field.remember(one, other, pit::ENGAGED));
            }
        }
        if straits.bidding.is_some() {
            (field[id].policy, field[id].habit) = (Policy::Bidden, None);
        }
        self.table.beat(Beat::Given(id, Given::Turn));
    }

    pub(super) fn set_temporary(&mut self, id: Id, temporary: i32) {
        if std::mem::replace(&mut self.field[id].temporary, temporary) != temporary {
            self.table.see(Event::Fortified { id, temporary });
        }
    }
}
