//! Saving throws.

use highlander_dice::DiceSource;
use highlander_statblock::{Ability, Modifier, Trigger};

use super::LiveFight;
use crate::field::{Among, Answer, Blow, Leaning, Roles, SaveTerms, Scene};
use crate::tables::{EffectRule, Move, Occasions, SaveRule, SaveTest, Status, Test};
use crate::tactics::Chooser;
use crate::{Beat, Event, Id, Observer, Referee, SavePurpose, SaveRoll, Via};

/// Whether failing a save is serious. That is weighed only when one has failed that can be made good.
#[derive(Clone, Copy)]
enum Gravity<'p> {
    Known(bool),
    Of(&'p SaveTest),
}

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// Makes the scene's target save, and runs what follows. `shared` is an area's one damage roll.
    pub(super) fn force_save(
        &mut self,
        scene: &mut Scene<'p>,
        test: &'p SaveTest,
        shared: &mut Option<Blow>,
    ) {
        let Roles { user, target, .. } = scene.roles;
        if self.field[target].fate.is_gone() || self.is_pointless(scene, test) {
            return;
        }
        let purpose = if user == target { SavePurpose::Own } else { SavePurpose::Forced };
        let mut terms =
            self.field.save_terms(scene, &test.save, test.occasions, |bonus| self.table.bonus(bonus));
        let is_own = matches!(&scene.using.test, Test::Save(own) if std::ptr::eq(&**own, test));
        if self.field.is_placed(user)
            && is_own
            && terms.ability == Ability::Dexterity
            && !scene.using.extent.ignores_cover
        {
            terms.leaning.bonus += self.field.cover_on_a_save(user, target, scene.using);
        }
        let origin = self.field[user].profile.moves.get(scene.using.index());
        let is_rider = !is_own && origin.is_some_and(Move::has_a_roll);
        let roll = self.roll_save(scene, terms, (purpose, is_rider), test.against, Gravity::Of(test));

        let outer = scene.via;
        scene.via = match (purpose, roll.saved) {
            (SavePurpose::Own, _) => Via::NoRoll,
            (_, true) => Via::MadeSave,
            (_, false) => Via::FailedSave,
        };
        let results = if roll.saved { &test.success } else { &test.fail };
        let evades = terms.evasion && test.success.halved;
        let is_potent =
            || is_own && !test.fail.damage.is_empty() && self.field.makes_up_with(Modifier::Potent, scene);
        if roll.saved && results.damage_types.is_empty() && !terms.evasion && is_potent() {
            self.half_all_the_same(scene, &test.fail, shared);
            self.run_ops(scene, &results.rest);
        } else if roll.saved && (evades || results.damage_types.is_empty()) {
            self.table.see(Event::Spared {
                strike: scene.strike(),
                via: scene.via,
                damage_types: test.fail.damage_types,
            });
            self.run_ops(scene, &results.rest);
        } else if roll.saved && !results.halved {
            self.run_results(scene, results);
        } else {
            self.open_blow(scene, results, shared);
            scene.blow.halved |= evades;
            self.run_ops(scene, &results.rest);
        }
        if !roll.saved && roll.d20.is_none_or(|d20| i32::from(d20.natural) + roll.bonus <= roll.dc - 5) {
            self.run_results(scene, &test.fail_by_5);
        }
        self.land(scene);
        scene.via = outer;
    }

    /// Nobody rolls against a condition that it cannot be given.
    fn is_pointless(&mut self, scene: &Scene<'p>, test: &'p SaveTest) -> bool {
        let Roles { user, target, .. } = scene.roles;
        let ([], [crate::tables::Op::Apply(rule)]) = (test.fail.damage.as_slice(), test.fail.rest.as_slice())
        else {
            return false;
        };
        let resisted = self.field.proof(target, user, scene) & rule.essence;
        if !resisted.is_empty() {
            self.table.see(Event::Resists { id: target, conditions: resisted.conditions() });
        }
        !resisted.is_empty()
    }

    fn roll_save(
        &mut self,
        scene: &mut Scene<'p>,
        terms: SaveTerms,
        (purpose, is_rider): (SavePurpose, bool),
        against: Status,
        gravity: Gravity<'p>,
    ) -> SaveRoll {
        let SaveTerms { leaning, ability, dc, foregone, .. } = terms;
        let d20 = foregone.is_none().then(|| self.table.leaning_d20(leaning));
        let total = d20.map(|d20| i32::from(d20.natural) + leaning.bonus);
        let saved =
            foregone.unwrap_or_else(|| total.is_some_and(|total| self.table.referee.saves(total, dc)));
        let (bonus, against) = (leaning.bonus, against.conditions());
        let mut roll = SaveRoll {
            purpose,
            ability,
            d20,
            bonus,
            dc,
            against,
            rescued: false,
            saved,
            is_rider,
            critical: false,
        };
        self.table.beat(Beat::SaveRolled(scene.strike(), roll));
        let has_a_chance = || {
            self.field[scene.roles.target].moments.has(Trigger::FailingSave)
                || self.field.watched.has(Trigger::AllyFailingSave)
        };
        if !saved && has_a_chance() {
            let grave = match gravity {
                Gravity::Of(test) => self.field.is_grave(scene, test),
                Gravity::Known(grave) => grave,
            };
            let question = Answer {
                needed: total.map_or(i32::MAX, |total| dc - total),
                grave,
                against,
                ..Answer::default()
            };
            let answer =
                self.ask(Trigger::FailingSave, scene.roles.target, scene.roles.user, scene, question);
            let answer = self.ask_its_friends(Trigger::AllyFailingSave, scene.roles.target, scene, answer);
            let reroll = answer.rerolled.filter(|_| !answer.turned && foregone.is_none());
            let leaning = Leaning { advantage: leaning.advantage || answer.favoured, ..leaning };
            let again = reroll.map(|more| {
                i32::from(self.table.leaning_d20(leaning).natural) + leaning.bonus + i32::from(more)
            });
            roll.rescued = answer.turned || again.is_some_and(|total| self.table.referee.saves(total, dc));
        }
        roll.saved |= roll.rescued;
        self.table.see(Event::Save { strike: scene.strike(), roll });
        roll
    }

    /// Gives `id` a save against each effect on it for which `save` finds one.
    #[inline(never)]
    pub(super) fn repeat_saves(&mut self, id: Id, save: impl Fn(&'p EffectRule) -> Option<&'p SaveRule>) {
        self.for_effects(
            Among::BorneBy(id),
            |effect| save(effect.rule).is_some(),
            |fight, effect| {
                let (Some(save), mut scene) = (save(effect.rule), effect.scene()) else { return };
                let terms = fight
                    .field
                    .save_terms(&scene, save, effect.rule.occasions(), |bonus| fight.table.bonus(bonus));
                let roll = fight.roll_save(
                    &mut scene,
                    terms,
                    (SavePurpose::Repeated, false),
                    effect.status,
                    Gravity::Known(effect.rule.is_disabling()),
                );
                if roll.saved && fight.table.referee.lets_end(effect.status.conditions()) {
                    fight.end_effect(&effect);
                }
            },
        );
    }

    pub(super) fn keep_concentration(&mut self, id: Id, damage: i32) {
        let mut scene = self.field.alone(id);
        let dc = (damage / 2).clamp(10, self.field.ruleset.hardest_concentration);
        let save = SaveRule::plain(&[Ability::Constitution], dc);
        let terms = self
            .field
            .save_terms(&scene, &save, Occasions::CONCENTRATION_SAVE, |bonus| self.table.bonus(bonus));
        if !self
            .roll_save(
                &mut scene,
                terms,
                (SavePurpose::Concentration, false),
                Status::empty(),
                Gravity::Known(false),
            )
            .saved
        {
            self.lose_concentration(id);
        }
    }
}
