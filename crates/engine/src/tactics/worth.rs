//! The expected effect of a move on one target, in hit points of damage done to an enemy.

use highlander_statblock::{Bonus, Deed, Modifier, Trigger};

use super::outlook::Appraiser;
use super::weights::*;
use crate::field::{Creature, Roles, Scene};
use crate::tables::*;
use crate::{AttackOutcome, Fate, Id, Via};

/// The chance of failing a save by less than 5.
const NARROWLY: f32 = 0.2;

impl<'p> Appraiser<'_, 'p> {
    /// What `using` is worth on one target.
    #[inline(never)]
    pub(super) fn on_one(&self, using: &'p Move, roles: Roles) -> f32 {
        let (field, it) = (self.field, &self.field[roles.target]);
        field.meter.count(using.work);
        let is_ordinary =
            it.fate == Fate::Up && it.side != field[roles.user].side && !it.wards.overlaps(using.keywords);
        if using.is_unerring && field.may_ward_off(roles.target, using) {
            return SLIGHT;
        }
        if is_ordinary && !using.appeal.sketch.is_empty() {
            let sketched = self.sketched(using, roles);
            // A multiattack may have other parts than those in its sketch.
            if sketched > 0.0 || !using.is_multiattack() {
                return sketched;
            }
        }
        self.step_by_step(using, roles)
    }

    #[inline(never)]
    fn step_by_step(&self, using: &'p Move, roles: Roles) -> f32 {
        self.in_scene(&Scene::new(roles, using))
    }

    /// The same for the move of a scene, which may be another's rider.
    #[inline(always)]
    pub(super) fn in_scene(&self, scene: &Scene<'p>) -> f32 {
        let (using, scene) = (scene.using, &mut { *scene });
        if self.field.meter.has_run_out() || self.field.ward(scene).is_some() {
            return 0.0;
        }
        let tested = match &using.test {
            Test::None => 0.0,
            Test::Attack(attack) => self.attack(scene, attack),
            Test::Save(test) => self.save(scene, test),
            Test::Routine(strokes) => self.routine(scene.roles, strokes),
        };
        let always = if using.always.is_empty() { 0.0 } else { self.steps(scene, &using.always) };
        if using.times > 1 {
            self.once_all_are_dead(scene.roles, (tested + always) * f32::from(using.times))
        } else {
            tested + always
        }
    }

    #[inline(always)]
    fn attack(&self, scene: &mut Scene<'p>, attack: &'p AttackTest) -> f32 {
        let field = self.field;
        let (me, it) = (&field[scene.roles.user], &field[scene.roles.target]);
        let terms = field.attack_terms(scene, attack, Bonus::average);
        (scene.edge, scene.via) = (terms.leaning.edge(), Via::Attack(AttackOutcome::Hit));
        let (chance, critical) = terms.chances(it.armor_class);
        let mut mean =
            (attack.hit.mean + scene.using.appeal.bonus).max(0.1) + critical * attack.hit.dice_mean;
        let mut rest = self.ops(scene, &attack.hit.rest);
        if me.moments.has(Trigger::Hitting) {
            let (more, besides) = self.riders(scene, critical);
            (mean, rest) = (mean + more, rest + besides);
        }
        let hit =
            if attack.hit.damage.is_empty() { rest } else { rest + self.blow(scene, &attack.hit, mean) };
        let miss = if !attack.miss.is_empty() {
            self.steps(scene, &attack.miss)
        } else if field.makes_up_with(Modifier::Potent, scene) {
            self.blow(scene, &attack.hit, (attack.hit.mean + scene.using.appeal.bonus) / 2.0)
        } else {
            0.0
        };
        chance * hit + (1.0 - chance) * miss
    }

    /// What the attacker's traits add to a hit's damage, and what else they are worth.
    #[inline(never)]
    fn riders(&self, scene: &Scene<'p>, critical: f32) -> (f32, f32) {
        let (field, user) = (self.field, scene.roles.user);
        let (mut damage, mut rest) = (0.0, 0.0);
        let (mut lacks, mut latest) = (field.lacks(user), None);
        for rider in field[user].profile.triggered_by(Trigger::Hitting) {
            if !rider.needs.intersects(lacks)
                && !rider.repeats(latest)
                && field.has_the_uses(user, rider)
                && field.allows(&rider.guard, scene.roles, scene)
            {
                (lacks, latest) = (lacks | (rider.needs - Needs::SLOTS), Some(rider));
                // One that runs out is shared among a spell's rays.
                let rays = if rider.pool.is_some() { f32::from(scene.using.times) } else { 1.0 };
                damage += (rider.always.mean + critical * rider.always.dice_mean) / rays;
                let besides = self.deeper(|| {
                    let saved = if let Test::Save(test) = &rider.test { self.save(scene, test) } else { 0.0 };
                    saved + self.ops(scene, &rider.always.rest)
                });
                // One that runs out is kept back where it would be a loss.
                rest += if rider.appeal.price > 0.0 { besides.max(0.0) } else { besides };
            }
        }
        (damage, rest)
    }

    #[inline(never)]
    pub(super) fn save(&self, scene: &Scene<'p>, test: &'p SaveTest) -> f32 {
        let it = &self.field[scene.roles.target];
        let terms = self.field.save_terms(scene, &test.save, test.occasions, Bonus::average);
        let mut fails = terms.failure_chance();
        let evades = terms.evasion && test.success.halved;
        let half = if test.success.halved { 0.5 } else { 1.0 };
        let (if_failed, if_saved) = if evades { (0.5, 0.0) } else { (1.0, half) };
        let is_potent = || self.field.makes_up_with(Modifier::Potent, scene);
        let mut failure = self.share_of_blow(scene, &test.fail, if_failed);
        let mut success = if test.success.damage.is_empty() && !terms.evasion && is_potent() {
            self.share_of_blow(scene, &test.fail, 0.5)
        } else {
            self.share_of_blow(scene, &test.success, if_saved)
        };
        if !test.is_all_damage {
            failure += self.ops(scene, &test.fail.rest);
            success += self.ops(scene, &test.success.rest);
            if fails > NARROWLY && !test.fail_by_5.is_empty() {
                failure += (1.0 - NARROWLY / fails) * self.steps(scene, &test.fail_by_5);
            }
        }
        if it.moments.has(Trigger::FailingSave) && is_grave(it, test, failure - success) {
            fails = self.after_second_chances(scene.roles.target, fails);
        }
        success + fails * (failure - success)
    }

    /// A grave save that fails is made good, or rolled again, while the target has uses left for that.
    fn after_second_chances(&self, id: Id, fails: f32) -> f32 {
        let field = self.field;
        let ready = field[id].profile.triggered_by(Trigger::FailingSave).filter(|it| field.can_pay(id, it));
        ready.fold(fails, |fails, chance| match chance.always.rest.first() {
            Some(Op::Deed(Deed::Succeed)) => chance.pool.map_or(0.0, |pool| {
                fails * WEARING_DOWN / f32::from(field.left(id, Supply::pool(pool))).max(1.0)
            }),
            Some(Op::Deed(Deed::Reroll | Deed::RerollAdding(_))) => fails * fails,
            _ => fails,
        })
    }

    #[inline(never)]
    fn routine(&self, roles: Roles, strokes: &'p [Stroke]) -> f32 {
        let field = self.field;
        let of_stroke = |stroke: &Stroke| {
            let Some((using, worth)) = self.best_of(roles.user, &stroke.picks, Some(roles.target)) else {
                return 0.0;
            };
            let count = match &stroke.repeat {
                Repeat::Times(_) => stroke.usual_count(),
                Repeat::Per(name) => field.count(roles.user, name) as f32,
            };
            let left = using.pool.map_or(f32::MAX, |pool| field.left(roles.user, Supply::pool(pool)).into());
            let chance = match stroke.sequel {
                Sequel::Free => 1.0,
                Sequel::AfterHit => 0.5,
                Sequel::Elsewhere => f32::from(field.formation.enemy_count(field[roles.user].side) > 1),
            };
            worth * count.min(left) * chance
        };
        self.once_dead(roles, self.deeper(|| strokes.iter().map(of_stroke).sum()))
    }

    /// The best of the moves that a multiattack or a step calls on.
    #[inline(never)]
    pub(super) fn best_of(&self, user: Id, picks: &Picks, focus: Option<Id>) -> Option<(&'p Move, f32)> {
        let (field, profile) = (self.field, self.field[user].profile);
        if !profile.has(picks) {
            return None;
        }
        if let [only] = picks.moves[..] {
            let using = Some(profile.move_at(only)).filter(|using| field.can_pay(user, using))?;
            return self.aim(user, using, focus).map(|(_, worth)| (using, worth.max(0.0)));
        }
        let menu = profile.menu(picks);
        let best = self.best(field.offers(menu, user, focus), &field.means(user, focus, menu), 0.0)?;
        Some((profile.move_at(best.using), best.worth))
    }
}

/// Whether failing `test`, at this cost, is worth a Legendary Resistance to `it`.
#[inline(always)]
pub(super) fn is_grave(it: &Creature<'_>, test: &SaveTest, cost: f32) -> bool {
    test.hobbles
        || !(test.against - Status::PRONE - it.profile.proof).is_empty()
        || cost.abs() >= GRAVE * it.hit_points as f32
}
