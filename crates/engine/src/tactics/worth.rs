//! The expected effect of a move, in hit points of damage done to an enemy.

use highlander_statblock::{Amount, Bonus, DamageTypes, Deed, Target, Trigger};

use crate::field::{Effect, Fate, Field, Roles, Scene, Spent};
use crate::tables::*;
use crate::{Edge, Id, Susceptibility, Via};

/// How deep moves that call on moves are followed.
pub(super) const DEEPEST: u8 = 3;
/// A hit point given to an ally is worth less than one taken from an enemy: it brings the end no nearer.
const HEALING: f32 = 0.6;

#[inline]
pub(super) fn with_edge(chance: f32, edge: Edge) -> f32 {
    match edge {
        Edge::None => chance,
        Edge::Advantage => chance * (2.0 - chance),
        Edge::Disadvantage => chance * chance,
    }
}

#[inline]
pub(super) fn chance_of(needed: i32) -> f32 {
    (21 - needed).clamp(0, 20) as f32 / 20.0
}

/// Looks ahead on behalf of one creature.
#[derive(Clone, Copy)]
pub(super) struct Appraiser<'f, 'p> {
    pub(super) field: &'f Field<'p>,
    pub(super) depth: u8,
}

impl<'p> Field<'p> {
    pub(super) fn appraiser(&self) -> Appraiser<'_, 'p> {
        Appraiser { field: self, depth: 0 }
    }

    #[inline(always)]
    pub(super) fn failure_chance(&self, scene: &Scene<'p>, save: &SaveRule, stakes: Occasions) -> f32 {
        let terms = self.save_terms(scene, save, stakes, Bonus::average);
        let rolled = || with_edge(chance_of(terms.dc - terms.leaning.bonus), terms.leaning.edge());
        1.0 - terms.foregone.map_or_else(rolled, f32::from)
    }
}

impl<'p> Appraiser<'_, 'p> {
    /// The same, one call deeper, unless that is too deep.
    pub(super) fn deeper(self) -> Option<Self> {
        (self.depth < DEEPEST).then_some(Self { depth: self.depth + 1, ..self })
    }

    /// What `using` is worth on one target.
    pub(super) fn on_one(self, roles: Roles, using: &'p Move) -> f32 {
        let mut scene = Scene::new(roles, using);
        if !self.field.meter.spend(using.work) || self.field.ward(&scene).is_some() {
            return 0.0;
        }
        let tested = match &using.test {
            Test::None => 0.0,
            Test::Attack(attack) => self.attack(&mut scene, attack),
            Test::Save(test) => self.save(&scene, test),
            Test::Routine(strokes) => self.routine(roles, strokes),
        };
        let always = if using.always.is_empty() { 0.0 } else { self.results(&scene, &using.always) };
        (tested + always) * f32::from(using.times)
    }

    fn attack(self, scene: &mut Scene<'p>, attack: &'p AttackTest) -> f32 {
        let field = self.field;
        let Roles { user, target, .. } = scene.roles;
        let terms = field.attack_terms(scene, attack, Bonus::average);
        scene.edge = terms.leaning.edge();
        scene.via = Via::Attack(crate::AttackOutcome::Hit);
        let needed = (field[target].armor_class - terms.leaning.bonus).clamp(2, 20);
        let chance = if terms.always_hits { 1.0 } else { with_edge(chance_of(needed), scene.edge) };
        let mut hit = self.results(scene, &attack.hit);
        if field[user].rules.intersects(Occasions::ANY_DAMAGE | Occasions::HEALING) && hit > 0.0 {
            hit = (hit + field.damage_terms(scene, Bonus::average).bonus as f32).max(0.1);
        }
        if let Some(deeper) = self.deeper().filter(|_| field[user].moments.has(Trigger::Hitting)) {
            for rider in field[user].profile.triggered_by(Trigger::Hitting) {
                if field.can_pay(user, rider) && field.allows(&rider.guard, scene.roles, scene) {
                    hit += deeper.results(scene, &rider.always);
                    hit += if let Test::Save(test) = &rider.test { deeper.save(scene, test) } else { 0.0 };
                }
            }
        }
        let miss = if attack.miss.is_empty() { 0.0 } else { self.results(scene, &attack.miss) };
        chance * hit * if terms.any_hit_is_critical { 1.6 } else { 1.0 } + (1.0 - chance) * miss
    }

    fn save(self, scene: &Scene<'p>, test: &'p SaveTest) -> f32 {
        let mut fails = self.field.failure_chance(scene, &test.save, test.occasions);
        if self.field[scene.roles.target].moments.has(Trigger::FailingSave) && test.fail.damage.is_empty() {
            fails *= 0.4;
        }
        let success = if test.success.is_empty() { 0.0 } else { self.results(scene, &test.success) };
        let badly = if test.fail_by_5.is_empty() {
            0.0
        } else {
            (fails - 0.2).max(0.0) * self.results(scene, &test.fail_by_5)
        };
        fails * self.results(scene, &test.fail) + (1.0 - fails) * success + badly
    }

    #[inline(never)]
    fn routine(self, roles: Roles, strokes: &'p [Stroke]) -> f32 {
        let Some(deeper) = self.deeper() else { return 0.0 };
        let mut total = 0.0;
        for stroke in strokes {
            let Some(best) = deeper.best(roles.user, &stroke.picks, Some(roles.target)) else { continue };
            let count = match &stroke.repeat {
                _ if best.using.pool.is_some_and(|pool| {
                    self.field[roles.user].profile.pools[usize::from(pool)].size == 1
                }) =>
                {
                    1.0
                }
                Repeat::Times(dice) => dice.mean() as f32,
                Repeat::Per(name) => self.field.count(roles.user, name) as f32,
            };
            total += best.worth * count * if stroke.sequel == Sequel::Free { 1.0 } else { 0.5 };
        }
        total
    }

    #[inline(always)]
    pub(super) fn results(self, scene: &Scene<'p>, results: &'p Results) -> f32 {
        let blow = if results.damage.is_empty() { 0.0 } else { self.blow(scene, results) };
        results.rest.iter().fold(blow, |worth, op| worth + self.op(scene, op))
    }

    /// The damage at the head of `results`.
    #[inline(always)]
    fn blow(self, scene: &Scene<'p>, results: &'p Results) -> f32 {
        let (target, share) = (&self.field[scene.roles.target], if results.halved { 0.5 } else { 1.0 });
        if target.is(Status::LINGERS | Status::UNCONSCIOUS) || target.guarded.overlaps(results.possible_types)
        {
            return self.damage(scene, &results.damage, share);
        }
        (results.mean * share).min((target.hit_points + target.temporary) as f32) * self.enmity(scene.roles)
    }

    /// 1 if harm to the target is good for the user, and -1 if it is bad.
    #[inline(always)]
    pub(super) fn enmity(self, roles: Roles) -> f32 {
        if self.field.is_foe(roles.user, roles.target) { 1.0 } else { -1.0 }
    }

    #[inline(never)]
    fn damage(self, scene: &Scene<'p>, parts: &[Part], share: f32) -> f32 {
        let target = &self.field[scene.roles.target];
        let (mut total, mut types) = (0.0, DamageTypes::default());
        let defences = self.field.defences(scene.roles, scene.using);
        for part in parts {
            let damage_type = scene.type_of(part);
            types = types | damage_type.into();
            total += part.mean
                * match defences.against(damage_type) {
                    Susceptibility::Plain | Susceptibility::ResistantAndVulnerable => 1.0,
                    Susceptibility::Resistant => 0.5,
                    Susceptibility::Vulnerable => 2.0,
                    Susceptibility::Immune => 0.0,
                    Susceptibility::Absorbed => -1.0,
                };
        }
        let sears = target.is(Status::LINGERS)
            && target.profile.passives.bane.overlaps(types)
            && !target.spent.contains(Spent::SEARED);
        let useful = match target.fate {
            Fate::Up => {
                (total * share).min((target.hit_points + target.temporary) as f32)
                    * if sears { 1.5 } else { 1.0 }
            }
            _ if sears && total > 0.0 => target.maximum as f32,
            _ if target.profile.is_character() => total.min(target.profile.threat),
            _ => 0.0,
        };
        useful * self.enmity(scene.roles)
    }

    #[inline(never)]
    fn op(self, scene: &Scene<'p>, op: &'p Op) -> f32 {
        match op {
            Op::Damage(part) => self.damage(scene, std::slice::from_ref(part), 1.0),
            Op::Deed(deed) => self.deed(scene, deed),
            Op::Apply(rule) => self.effect(scene, rule),
            Op::Save(test) => self.save(scene, test),
            Op::Branch(branch) => self.branch(scene, branch),
            Op::Choose(options) => {
                options.iter().map(|option| self.results(scene, option)).fold(f32::MIN, f32::max)
            }
            Op::Roll(sides, rows) => {
                let ends =
                    rows.iter().skip(1).map(|(from, _)| i32::from(*from)).chain([i32::from(*sides) + 1]);
                let faces = rows.iter().zip(ends).map(|((from, row), end)| {
                    (end - i32::from(*from)).max(0) as f32 * self.results(scene, row)
                });
                faces.sum::<f32>() / f32::from(*sides)
            }
            Op::Use(picks) => {
                let focus =
                    Some(scene.roles.target).filter(|target| self.field.is_foe(scene.roles.user, *target));
                self.deeper()
                    .and_then(|deeper| deeper.best(scene.roles.user, picks, focus))
                    .map_or(0.0, |best| best.worth)
            }
            Op::Summon(summons) => {
                let called = summons.profile.as_ref().unwrap_or(self.field[scene.roles.user].profile);
                summons.count.mean() as f32 * called.threat * self.rounds_left(scene.roles.user)
            }
        }
    }

    #[inline(never)]
    fn branch(self, scene: &Scene<'p>, branch: &'p Branch) -> f32 {
        let field = self.field;
        if branch.to.is_some() && !field.meter.spend(field.order.len()) {
            return 0.0;
        }
        let on = |target: Id| {
            let scene = Scene { roles: scene.roles.at(target), ..*scene };
            self.results(
                &scene,
                if field.allows(&branch.guard, scene.roles, &scene) {
                    &branch.then
                } else {
                    &branch.otherwise
                },
            )
        };
        let once = match branch.to {
            None => on(scene.roles.target),
            Some(to @ (Target::Ally | Target::AnotherAlly)) => {
                self.neediest(to, scene, branch).map_or(0.0, |(_, worth)| worth)
            }
            Some(to) => self.deeper().map_or(0.0, |_| field.aimed_at(to, scene, &branch.guard).map(on).sum()),
        };
        once * branch.per.as_ref().map_or(1.0, |name| field.count(scene.roles.me, name) as f32)
    }

    /// The ally that gains most from a step, and how much.
    pub(super) fn neediest(self, to: Target, scene: &Scene<'p>, branch: &'p Branch) -> Option<(Id, f32)> {
        let (field, deeper) = (self.field, self.deeper()?);
        let scenes =
            field.candidates(to, scene.roles).map(|id| Scene { roles: scene.roles.at(id), ..*scene });
        scenes
            .filter(|it| {
                field.is_open_to(it.roles.me, it.roles.target) && field.allows(&branch.guard, it.roles, it)
            })
            .map(|it| (it.roles.target, deeper.results(&it, &branch.then)))
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    pub(super) fn deed(self, scene: &Scene<'p>, deed: &Deed) -> f32 {
        let field = self.field;
        let (id, target) = (scene.roles.target, &field[scene.roles.target]);
        let mean = |amount: &Amount| if let Amount::Rolled(dice) = amount { dice.mean() as f32 } else { 3.0 };
        let rescue = target.profile.threat * 2.0;
        let relief = |ends: &dyn Fn(&Effect<'p>) -> bool| {
            -field.borne_by(id).filter(|it| ends(it)).map(|it| self.weight(scene.roles.user, it)).sum::<f32>()
        };
        let harm = match deed {
            Deed::Heal(_) | Deed::HealToHalf(_) if target.is(Status::NO_HEALING) || !target.is_bloodied() => {
                0.0
            }
            Deed::Heal(amount) | Deed::HealToHalf(amount) => {
                let gained = mean(amount).min((target.maximum - target.hit_points) as f32);
                -gained * HEALING - if target.fate.is_down() { rescue } else { 0.0 }
            }
            Deed::Fortify(amount) => -(mean(amount) - target.temporary as f32).max(0.0) * HEALING,
            Deed::DrainStrength(dice) => {
                dice.mean() as f32 / target.strength().max(1) as f32 * target.hit_points as f32
            }
            Deed::Die | Deed::Drop | Deed::Vanish if target.fate.is_gone() => 0.0,
            Deed::Die | Deed::Drop | Deed::Vanish => target.hit_points as f32 + target.profile.threat,
            Deed::Stabilize if target.fate == Fate::Down => -1.0,
            Deed::Revive if target.fate == Fate::Dead => -rescue,
            Deed::Cure(conditions) => {
                relief(&|it| conditions.0.iter().any(|cured| it.status.contains(Status::of(*cured))))
            }
            Deed::End(name) => relief(&|it| it.rule.name == *name),
            Deed::Teleport(_) => relief(&Effect::is_slippable),
            Deed::Dispel => 0.7 * relief(&|it| field.is_dispellable(it, scene.roles.user)),
            Deed::Strike if !target.profile.weapon_attacks.is_empty() => -target.profile.threat / 2.0,
            Deed::Act => return field[scene.roles.user].profile.threat,
            _ => 0.0,
        };
        harm * self.enmity(scene.roles)
    }
}
