//! What is particular to casting a spell: Metamagic, and those who would counter it.

use highlander_dice::DiceSource;
use highlander_statblock::{Section, Trigger};

use super::LiveFight;
use crate::field::{Among, Scene, Spent};
use crate::tables::{Ends, Status, Supply};
use crate::tactics::Chooser;
use crate::{Event, Observer, Referee};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// Says whether the spell gets past those who would counter it.
    #[inline(never)]
    pub(super) fn cast(&mut self, scene: &Scene<'p>) -> bool {
        let (user, spell) = (scene.roles.user, scene.using);
        let me = &mut self.field[user];
        me.spent |= if spell.slot.is_some() { Spent::SLOT } else { Spent::empty() };
        me.spent |= match spell.section {
            Section::BonusAction => Spent::BONUS_SPELL,
            _ if spell.spell > Some(0) => Spent::LEVELLED_SPELL,
            _ => Spent::empty(),
        };
        self.end_own(user, Ends::CASTS);
        if spell.when.is_none() && self.field[user].moments.has(Trigger::Casting) {
            self.fire(Trigger::Casting, user, scene.roles.target, &mut Scene::new(scene.roles, spell));
        }
        if !self.field.watched.has(Trigger::EnemyCasting)
            || spell.is_subtle
            || self.field[user].is(Status::SUBTLE)
        {
            return true;
        }
        let mut casting = Scene::new(scene.roles, spell);
        self.for_watchers(Trigger::EnemyCasting, |fight, watcher| {
            if fight.field.is_foe(watcher, user) && fight.field.is_open_to(watcher, user) {
                fight.fire(Trigger::EnemyCasting, watcher, user, &mut casting);
            }
        });
        if casting.answer.turned {
            self.table.see(Event::Cancelled { strike: scene.strike() });
            if let Some(level) = spell.slot.filter(|_| self.field.ruleset.countered_slot_is_kept) {
                let slot = Supply::slot(level);
                self.field.set_left(user, slot, self.field.left(user, slot) + 1);
            }
        }
        !casting.answer.turned
    }

    /// A twinned spell goes on to a second target, and then what was to last for the spell ends.
    #[inline(always)]
    pub(super) fn finish_spell(&mut self, scene: &Scene<'p>, went_ahead: bool) {
        let user = scene.roles.user;
        if went_ahead && self.field[user].is(Status::TWINNED) {
            self.twin(scene);
        }
        if self.field[user].ends.contains(Ends::SPELL_OVER) {
            self.end_where(Among::MadeBy(user), |effect| effect.ends(Ends::SPELL_OVER));
        }
    }

    #[cold]
    fn twin(&mut self, &Scene { roles, using, .. }: &Scene<'p>) {
        let is_able = !self.is_over() && self.field[roles.user].is_able();
        if let Some(second) = self.field.second_target(using, roles).filter(|_| is_able) {
            self.aiming_at(second, |fight| fight.settle(&mut Scene::new(roles.at(second), using), &mut None));
        }
    }
}
