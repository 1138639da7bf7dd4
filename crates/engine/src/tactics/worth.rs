//! The expected effect of a move on one target, in hit points of damage done to an enemy.

use highlander_statblock::{Bonus, DamageTypes, Target, Trigger};

use super::outlook::Appraiser;
use super::weights::*;
use crate::field::{AttackTerms, Creature, Fate, Field, Roles, SaveTerms, Scene};
use crate::tables::*;
use crate::{AttackOutcome, Edge, Id, Via};

#[inline(always)]
pub(super) fn with_edge(chance: f32, edge: Edge) -> f32 {
    match edge {
        Edge::None => chance,
        Edge::Advantage => chance * (2.0 - chance),
        Edge::Disadvantage => chance * chance,
    }
}

/// The chance that a d20 shows this or more.
#[inline(always)]
pub(super) fn chance_of(needed: i32) -> f32 {
    (21 - needed).clamp(0, 20) as f32 * 0.05
}

impl SaveTerms {
    #[inline(always)]
    pub(super) fn failure_chance(&self) -> f32 {
        let rolled = || with_edge(chance_of(self.dc - self.leaning.bonus), self.leaning.edge());
        1.0 - self.foregone.map_or_else(rolled, f32::from)
    }
}

impl AttackTerms {
    /// The chance of a hit, and the share of hits that are critical.
    #[inline(always)]
    pub(super) fn chances(&self, armor_class: i32) -> (f32, f32) {
        let (edge, critical_on) = (self.leaning.edge(), i32::from(self.critical_on));
        let hits = with_edge(chance_of((armor_class - self.leaning.bonus).min(critical_on).max(2)), edge);
        match (self.always_hits, self.any_hit_is_critical) {
            (true, _) => (1.0, 0.0),
            (_, true) => (hits, 1.0),
            _ => (hits, with_edge(chance_of(critical_on), edge) / hits),
        }
    }
}

impl<'p> Field<'p> {
    #[inline(never)]
    pub(super) fn failure_chance(&self, scene: &Scene<'p>, save: &SaveRule, against: Occasions) -> f32 {
        self.save_terms(scene, save, against, Bonus::average).failure_chance()
    }
}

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
        let scene = &mut Scene::new(roles, using);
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
        (tested + always) * f32::from(using.times)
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
        let miss = if attack.miss.is_empty() { 0.0 } else { self.steps(scene, &attack.miss) };
        chance * hit + (1.0 - chance) * miss
    }

    /// What the attacker's traits add to a hit's damage, and what else they are worth.
    #[inline(never)]
    fn riders(&self, scene: &Scene<'p>, critical: f32) -> (f32, f32) {
        let (field, user) = (self.field, scene.roles.user);
        let (mut damage, mut rest) = (0.0, 0.0);
        let mut lacks = field.lacks(user);
        for rider in field[user].profile.triggered_by(Trigger::Hitting) {
            if !rider.needs.intersects(lacks) && field.allows(&rider.guard, scene.roles, scene) {
                lacks |= rider.needs - Needs::SUPPLIES;
                damage += rider.always.mean + critical * rider.always.dice_mean;
                rest += self.deeper(|| {
                    let saved = if let Test::Save(test) = &rider.test { self.save(scene, test) } else { 0.0 };
                    saved + self.ops(scene, &rider.always.rest)
                });
            }
        }
        (damage, rest)
    }

    #[inline(never)]
    fn save(&self, scene: &Scene<'p>, test: &'p SaveTest) -> f32 {
        let it = &self.field[scene.roles.target];
        let terms = self.field.save_terms(scene, &test.save, test.occasions, Bonus::average);
        let mut fails = terms.failure_chance();
        let evades = terms.evasion && test.success.halved;
        let mut failure = self.share_of_blow(scene, &test.fail, if evades { 0.5 } else { 1.0 });
        let mut success = self.share_of_blow(
            scene,
            &test.success,
            if evades {
                0.0
            } else if test.success.halved {
                0.5
            } else {
                1.0
            },
        );
        if !test.is_all_damage {
            failure += self.ops(scene, &test.fail.rest);
            success += self.ops(scene, &test.success.rest);
            if fails > 0.25 && !test.fail_by_5.is_empty() {
                failure += (1.0 - 0.2 / fails) * self.steps(scene, &test.fail_by_5);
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
            Some(Op::Deed(highlander_statblock::Deed::Succeed)) => chance.pool.map_or(0.0, |pool| {
                fails * WEARING_DOWN / f32::from(field.left(id, Supply::pool(pool))).max(1.0)
            }),
            Some(Op::Deed(highlander_statblock::Deed::Reroll)) => fails * fails,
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

    /// The last enemy dies once, however many blows come to `total`, and all of them can miss.
    #[inline(always)]
    pub(super) fn once_dead(&self, roles: Roles, total: f32) -> f32 {
        let (field, it) = (self.field, &self.field[roles.target]);
        let hit_points = (it.hit_points + it.temporary) as f32;
        let is_the_end = total > 0.9 * hit_points && field.formation.enemy_count(field[roles.user].side) == 1;
        if is_the_end && it.fate == Fate::Up {
            total.min(0.95 * (hit_points + self.finishing(it)))
        } else {
            total
        }
    }

    /// The best of the moves that a multiattack or a step calls on.
    #[inline(never)]
    fn best_of(&self, user: Id, picks: &Picks, focus: Option<Id>) -> Option<(&'p Move, f32)> {
        let (field, profile) = (self.field, self.field[user].profile);
        if let [only] = picks.moves[..] {
            let using = Some(profile.move_at(only)).filter(|using| field.can_pay(user, using))?;
            return self.aim(user, using, focus).map(|(_, worth)| (using, worth.max(0.0)));
        }
        let menu = profile.menu(picks);
        let best = self.best(field.offers(menu, user, focus), &field.means(user, focus, menu), 0.0)?;
        Some((profile.move_at(best.using), best.worth))
    }

    #[inline(never)]
    pub(super) fn steps(&self, scene: &Scene<'p>, results: &'p Results) -> f32 {
        self.share_of_blow(scene, results, if results.halved { 0.5 } else { 1.0 })
            + self.ops(scene, &results.rest)
    }

    /// The damage at the head of `results`, where no attack roll brings it.
    #[inline(always)]
    fn share_of_blow(&self, scene: &Scene<'p>, results: &'p Results, share: f32) -> f32 {
        if results.damage.is_empty() {
            return 0.0;
        }
        let bonus = if scene.via == Via::NoRoll { scene.using.appeal.bonus } else { 0.0 };
        self.blow(scene, results, (results.mean + bonus).max(0.0) * share)
    }

    /// The damage at the head of `results`, if it comes to `mean` before the target's defences.
    #[inline(always)]
    fn blow(&self, scene: &Scene<'p>, results: &'p Results, mean: f32) -> f32 {
        let it = &self.field[scene.roles.target];
        if it.fate != Fate::Up
            || it.guarded.overlaps(results.possible_types)
            || it.is_seared_by(results.possible_types)
        {
            return self.unusual_blow(scene, &results.damage, mean / results.mean);
        }
        self.wound(it, mean) * self.enmity(scene.roles)
    }

    /// Damage to a standing creature counts up to its hit points, and for more if it may be its end.
    #[inline(always)]
    pub(super) fn wound(&self, it: &Creature<'p>, mean: f32) -> f32 {
        let hit_points = (it.hit_points + it.temporary) as f32;
        if mean <= 0.7 * hit_points {
            return mean;
        }
        mean.min(hit_points) + self.finishing(it) * ((mean / hit_points - 0.7) / 0.6).min(1.0)
    }

    /// What it is worth that a creature falls now and not later.
    #[inline(always)]
    pub(super) fn finishing(&self, it: &Creature<'p>) -> f32 {
        let is_the_last = self.field.formation.enemy_count(self.field[self.judge].side) == 1;
        it.profile.offence.threat * if is_the_last { VICTORY } else { FINISHING }
    }

    /// 1 if harm to the target is good for the user, and -1 if it is bad.
    #[inline(always)]
    pub(super) fn enmity(&self, Roles { user, target, .. }: Roles) -> f32 {
        if self.field.is_foe(user, target) { 1.0 } else { -1.0 }
    }

    #[inline(never)]
    fn unusual_blow(&self, scene: &Scene<'p>, parts: &[Part], share: f32) -> f32 {
        let it = &self.field[scene.roles.target];
        let (mut total, mut types) = (0.0, DamageTypes::default());
        for part in parts {
            let damage_type = scene.type_of(part);
            types = types | damage_type.into();
            total += part.mean
                * share
                * self
                    .field
                    .defences(scene.roles, scene.using, damage_type.into())
                    .share_of(damage_type.into());
        }
        let sears = it.is_seared_by(types);
        let useful = match it.fate {
            Fate::Up => self.wound(it, total) * if sears { 1.5 } else { 1.0 },
            _ if sears && total > 0.0 => it.maximum as f32,
            _ if it.profile.is_character() => total.min(it.profile.offence.threat),
            _ => 0.0,
        };
        useful * self.enmity(scene.roles)
    }

    #[inline(always)]
    fn ops(&self, scene: &Scene<'p>, ops: &'p [Op]) -> f32 {
        ops.iter().fold(0.0, |worth, op| worth + self.op(scene, op))
    }

    #[inline(never)]
    fn op(&self, scene: &Scene<'p>, op: &'p Op) -> f32 {
        match op {
            Op::Damage(part) => self.unusual_blow(scene, std::slice::from_ref(part), 1.0),
            Op::Deed(deed) => self.deed(scene, deed),
            Op::Apply(rule) => self.effect(scene, rule),
            Op::Save(test) => self.save(scene, test),
            Op::Branch(branch) => self.branch(scene, branch),
            Op::Choose(options) => self.best_steps(scene, options).map_or(0.0, |(_, worth)| worth),
            Op::Roll(sides, rows) => self.roll(scene, *sides, rows),
            Op::Use(picks) => self.call(scene.roles, picks),
            Op::Summon(summons) => self.summons(scene.roles.user, summons),
        }
    }

    /// The place of the best of several lists of steps, and its worth.
    #[inline(never)]
    pub(super) fn best_steps(&self, scene: &Scene<'p>, options: &'p [Results]) -> Option<(u16, f32)> {
        let valued = (0..).zip(options.iter().map(|option| {
            if self.has_use_for(scene.roles.target, option.wants) { self.steps(scene, option) } else { 0.0 }
        }));
        valued.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    #[inline(never)]
    fn roll(&self, scene: &Scene<'p>, sides: u8, rows: &'p [(u8, Results)]) -> f32 {
        let ends = rows.iter().skip(1).map(|(from, _)| i32::from(*from)).chain([i32::from(sides) + 1]);
        let faces = rows
            .iter()
            .zip(ends)
            .map(|((from, row), end)| (end - i32::from(*from)).max(0) as f32 * self.steps(scene, row));
        faces.sum::<f32>() / f32::from(sides)
    }

    #[inline(never)]
    fn call(&self, Roles { user, target, .. }: Roles, picks: &Picks) -> f32 {
        let focus = Some(target).filter(|target| self.field.is_foe(user, *target));
        self.deeper(|| self.best_of(user, picks, focus).map_or(0.0, |(_, worth)| worth))
    }

    #[inline(never)]
    fn summons(&self, user: Id, summons: &Summons) -> f32 {
        let called = summons.profile.as_ref().unwrap_or(self.field[user].profile);
        SUMMONED * summons.count.mean() as f32 * called.offence.threat * self.outlook().rounds
    }

    #[inline(never)]
    fn branch(&self, scene: &Scene<'p>, branch: &'p Branch) -> f32 {
        let field = self.field;
        let on = |scene: &Scene<'p>| {
            let results = if field.allows(&branch.guard, scene.roles, scene) {
                &branch.then
            } else {
                &branch.otherwise
            };
            if results.is_empty() { 0.0 } else { self.steps(scene, results) }
        };
        let at = |target: Id| on(&Scene { roles: scene.roles.at(target), ..*scene });
        let once = match branch.to {
            None => on(scene),
            Some(Target::Oneself) => at(scene.roles.me),
            Some(_) if !field.meter.spend(field.order.len()) => 0.0,
            Some(to @ (Target::Ally | Target::AnotherAlly))
                if field.wants_around(scene.roles.me).intersects(branch.then.wants) =>
            {
                self.neediest(to, scene, branch).map_or(0.0, |(_, worth)| worth)
            }
            Some(Target::Ally | Target::AnotherAlly) => 0.0,
            Some(to) => self.deeper(|| field.aimed_at(to, scene, &branch.guard).map(at).sum()),
        };
        once * branch.per.as_ref().map_or(1.0, |name| field.count(scene.roles.me, name) as f32)
    }

    /// The ally that gains most from a step, and how much.
    pub(super) fn neediest(&self, to: Target, scene: &Scene<'p>, branch: &'p Branch) -> Option<(Id, f32)> {
        let gain = |id: Id| (id, self.steps(&Scene { roles: scene.roles.at(id), ..*scene }, &branch.then));
        self.deeper(|| {
            self.field
                .friends_for(to, branch, scene)
                .map(gain)
                .reduce(|best, next| if next.1 > best.1 { next } else { best })
        })
    }
}

/// Whether failing `test`, at this cost, is worth a Legendary Resistance to `it`.
#[inline(always)]
pub(super) fn is_grave(it: &Creature<'_>, test: &SaveTest, cost: f32) -> bool {
    test.hobbles
        || !(test.against - Status::PRONE - it.profile.proof).is_empty()
        || cost.abs() >= GRAVE * it.hit_points as f32
}
