//! After the last blow: the losers' dying die, and the winners tend theirs.
//!
//! Turns go on in their order, for the dying and their friends alone. Effects stay as the fight left them.

use highlander_dice::DiceSource;

use super::LiveFight;
use super::limits::FUEL_OF_A_REMEDY;
use crate::field::{About, Roles, Scene};
use crate::tactics::Chooser;
use crate::{CheckPurpose, Event, Fate, Id, Observer, Referee};

const FIRST_AID_DC: i32 = 10;

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    #[cold]
    pub(super) fn tend_the_dying(&mut self) {
        self.call_it_over();
        if self.field.ids().any(|id| self.field.is_dying(id)) {
            self.table.see(Event::Aftermath {});
        }
        for id in self.field.ids() {
            if self.field.is_dying(id) && !self.field.formation.stands(self.field[id].home) {
                self.become_(id, Fate::Dead, id);
            }
        }
        // Each death save brings an end nearer, so this takes five rounds at most.
        while self.field.ids().any(|id| self.field.is_dying(id)) && !self.field.meter.has_run_out() {
            self.field.place %= self.field.order.count();
            let id = self.field.order.at(self.field.place);
            self.renew_everyone();
            if self.field.is_dying(id) {
                self.table.open_turn(self.field, id);
                self.death_save(id);
            } else if self.field[id].can_act() && self.field.patient_for(id).is_some() {
                self.table.open_turn(self.field, id);
                self.give_first_aid(id);
            }
            self.field.place += 1;
        }
    }

    fn give_first_aid(&mut self, id: Id) {
        let profile = self.field[id].profile;
        self.fuel = FUEL_OF_A_REMEDY;
        match (
            self.pick_move(id, None, About::FirstAid(&profile.actions)),
            self.field.patient_for(id),
            profile.medicine,
        ) {
            (Some(remedy), ..) => _ = self.perform(remedy),
            (None, Some(patient), Some(bonus)) => {
                let scene = Scene::new(Roles::new(id, patient), &profile.no_move);
                if self.check(&scene, CheckPurpose::Medicine, bonus, FIRST_AID_DC, false).1 {
                    self.become_(patient, Fate::Stable, id);
                }
            }
            _ => {}
        }
        if let Some(remedy) = self.pick_move(id, None, About::FirstAid(&profile.bonus_actions)) {
            self.perform(remedy);
        }
        self.fuel = 0;
    }
}
