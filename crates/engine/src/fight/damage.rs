//! Rolling damage, and landing it.
//!
//! The order is the SRD's: the roll; a save's halving and any reduction; then resistance; then vulnerability.

use highlander_dice::{DiceSource, Formula};
use highlander_statblock::{Bonus, DamageType, Modifier, Trigger};

use super::LiveFight;
use crate::field::{Answer, Blow, DamageTerms, Roles, Scene, Spent};
use crate::tables::{Ends, Occasions, Part, Results, Status};
use crate::tactics::Chooser;
use crate::{AttackOutcome, Event, Fate, Observer, Referee, Susceptibility, Via};

const ENDED_BY_A_WOUND: Ends = Ends::AT_A_WOUND.union(Ends::CONCENTRATION);

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// Puts the damage at the head of `results` in flight, rolling it only if `shared` does not hold it yet.
    pub(super) fn open_blow(
        &mut self,
        scene: &mut Scene<'p>,
        results: &'p Results,
        shared: &mut Option<Blow>,
    ) {
        if results.damage.is_empty() {
            return;
        }
        match *shared {
            Some(blow) => scene.blow = blow,
            None => self.roll_damage(scene, &results.damage),
        }
        *shared = Some(scene.blow);
        scene.blow.halved |= results.halved;
    }

    /// The same at half strength, for a move that has come to nothing.
    #[cold]
    pub(super) fn half_all_the_same(
        &mut self,
        scene: &mut Scene<'p>,
        full: &'p Results,
        shared: &mut Option<Blow>,
    ) {
        if !self.field[scene.roles.target].fate.is_gone() {
            self.open_blow(scene, full, shared);
            scene.blow.halved |= !full.damage.is_empty();
        }
    }

    /// Adds `parts` to the blow in flight. The user's modifiers apply to the first part of a blow.
    #[inline]
    pub(super) fn roll_damage(&mut self, scene: &mut Scene<'p>, parts: &[Part]) {
        let user = scene.roles.user;
        for part in parts {
            let critical = scene.via == Via::Attack(AttackOutcome::CriticalHit) && part.doubles;
            let me = &self.field[user];
            let has_rules = me.rules.intersects(Occasions::ANY_DAMAGE) || me.is(Status::WEAKENED);
            let terms = has_rules.then(|| self.damage_terms(scene, critical));
            let terms = terms.filter(|terms| *terms != DamageTerms::default());
            let damage_type = scene.type_of(part);
            let rolling = self.field.options.damage;
            scene.blow.add(
                damage_type,
                self.table.roll_part(user, part.dice, damage_type, critical, terms, rolling),
            );
            scene.blow.halved |= terms.is_some_and(|terms| terms.halved);
        }
    }

    #[cold]
    fn damage_terms(&mut self, scene: &Scene<'p>, critical: bool) -> DamageTerms {
        let (rolling, is_first) = (self.field.options.damage, !scene.blow.in_flight);
        let terms = self.field.damage_terms(scene, |Bonus { sign, dice }| {
            let count = if critical && sign > 0 { dice.count * 2 } else { dice.count };
            if is_first { i32::from(sign) * self.table.settle(Formula { count, ..dice }, rolling) } else { 0 }
        });
        if !is_first {
            let DamageTerms { triple_critical, is_greatest, .. } = terms;
            return DamageTerms { triple_critical, is_greatest, ..DamageTerms::default() };
        }
        self.field[scene.roles.user].spent |=
            if terms.is_rolled_twice { Spent::SAVAGERY } else { Spent::empty() };
        terms
    }

    /// Lands the blow in flight, if there is one.
    #[inline]
    pub(super) fn land(&mut self, scene: &mut Scene<'p>) {
        if std::mem::take(&mut scene.blow.in_flight) && !self.field[scene.roles.target].fate.is_gone() {
            self.take_the_blow(scene);
        }
    }

    #[inline(never)]
    fn take_the_blow(&mut self, scene: &mut Scene<'p>) {
        let Roles { user, target, .. } = scene.roles;
        let mut answer = self.ask(Trigger::TakingDamage, target, user, scene, Answer::default());
        // What was passed on is untyped, so two that hold each other do not pass it back and forth.
        let is_shared = self.field[target].status.contains(Status::SHARES_DAMAGE | Status::HOLDING)
            && scene.blow.types != DamageType::Untyped.into();
        let (mut absorbed, mut passed_on, mut dealt) = (0, 0, 0);
        for damage_type in scene.blow.types.iter() {
            let rolled = scene.blow.of(damage_type);
            let mut amount = rolled >> (u8::from(scene.blow.halved) + u8::from(answer.halved));
            let reduction = answer.reduction.min(amount);
            (amount, answer.reduction) = (amount - reduction, answer.reduction - reduction);
            let susceptibility = match self.field.susceptibility(scene.roles, scene.using, damage_type) {
                Susceptibility::Plain => Susceptibility::Plain,
                it if self.field.makes_up_with(Modifier::Irresistible, scene) => it.unresisted(),
                it => it,
            };
            let mut taken = susceptibility.applied_to(amount);
            absorbed += if susceptibility == Susceptibility::Absorbed { amount } else { 0 };
            if is_shared {
                passed_on += taken - taken / 2;
                taken /= 2;
            }
            if scene.using.is_nonlethal {
                let it = &self.field[target];
                taken = taken.min((it.hit_points - 1).max(0) + it.temporary - dealt);
                dealt += taken;
            }
            scene.blow.set(damage_type, taken);
            self.table.see(Event::Damage {
                strike: scene.strike(),
                via: scene.via,
                damage_type,
                rolled,
                taken,
                susceptibility,
            });
        }
        let held = if is_shared {
            self.field.made_by(target).find(|it| it.status.intersects(Status::HELD)).map(|it| it.bearer)
        } else {
            None
        };
        self.wound(scene);
        if absorbed > 0 {
            self.heal(target, target, absorbed);
        }
        if let Some(held) = held.filter(|_| passed_on > 0) {
            let mut shared = Scene::new(scene.roles.at(held), scene.using);
            shared.blow.add(DamageType::Untyped, passed_on);
            self.chained(|fight| fight.aiming_at(held, |fight| fight.land(&mut shared)));
        }
    }

    /// Takes the landed blow off the target's hit points, and sees to what follows.
    #[inline]
    fn wound(&mut self, scene: &mut Scene<'p>) {
        self.field.is_lively |= scene.blow.total > 0;
        let it = &mut self.field[scene.roles.target];
        let has_aftermath = it.ends.intersects(ENDED_BY_A_WOUND)
            || it.is(Status::LINGERS)
            || it.moments.has(Trigger::Damaged);
        if let Some(excess) = self.table.lose_hit_points(it, scene.strike(), scene.via, scene.blow.total) {
            self.beaten_down(scene, excess);
        }
        if has_aftermath {
            self.aftermath(scene);
        }
    }

    #[inline(never)]
    fn aftermath(&mut self, scene: &mut Scene<'p>) {
        let Roles { user, target, .. } = scene.roles;
        let it = &mut self.field[target];
        if it.fate.is_gone() {
            return;
        }
        if it.profile.passives.bane.iter().any(|bane| scene.blow.of(bane) > 0) {
            it.spent |= Spent::SEARED;
        }
        if scene.blow.total > 0 {
            let is_unfortified = self.field[target].temporary == 0;
            self.end_own(
                target,
                if is_unfortified { Ends::DAMAGED | Ends::UNFORTIFIED } else { Ends::DAMAGED },
            );
            if self.field[target].ends.contains(Ends::SAVE_WHEN_DAMAGED) {
                self.repeat_saves(target, |rule| rule.save_when_damaged.as_ref());
            }
            if self.field[target].is(Status::CONCENTRATING) && self.field[target].fate == Fate::Up {
                self.keep_concentration(target, scene.blow.total);
            }
        }
        if self.field[target].moments.has(Trigger::Damaged) {
            self.fire(Trigger::Damaged, target, user, &mut scene.as_suffered());
        }
    }
}
