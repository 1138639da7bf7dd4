//! Who bears which effects, and the modifiers and defences that those and its traits give it.

use highlander_statblock::{DamageType, DamageTypes, Modifier, Name};

use super::{Course, Effect, Field, Roles, Scene};
use crate::tables::{Defences, EffectRule, Ends, Guard, Move, Occasions, Origin, Status};
use crate::{Id, Susceptibility};

impl<'p> Field<'p> {
    /// The course of an effect that starts now.
    #[inline(always)]
    pub(crate) fn next_course(&mut self, bearer: Id, source: Id) -> Course {
        self.effects_made += 1;
        let (status, serial, turn, round) = (Status::empty(), self.effects_made, self.turn, self.round);
        let is_hostile = self[bearer].home != self[source].home;
        Course {
            status,
            bearer,
            source,
            is_hostile,
            count: 1,
            wear: 0,
            caught: 0,
            serial,
            place: 0,
            turn,
            round,
            age: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn borne_by(&self, id: Id) -> impl Iterator<Item = &Effect<'p>> {
        self.effects.borne_by(id).inspect(|_| self.meter.count(1))
    }

    #[inline(always)]
    pub(crate) fn made_by(&self, id: Id) -> impl Iterator<Item = &Effect<'p>> {
        self.effects.made_by(id).inspect(|_| self.meter.count(1))
    }

    /// Whether `source` has given `bearer` any of `status`.
    #[inline]
    pub(crate) fn owes(&self, bearer: Id, status: Status, source: Id) -> bool {
        self[bearer].is(status)
            && self.borne_by(bearer).any(|it| it.source == source && it.status.intersects(status))
    }

    pub(crate) fn count(&self, bearer: Id, name: &Name) -> i32 {
        self.borne_by(bearer).filter(|effect| effect.rule.name == *name).map(|effect| effect.count).sum()
    }

    /// The effect that `rule` would renew. A condition is had from each source apart.
    pub(crate) fn twin(&self, rule: &EffectRule, roles: Roles) -> Option<&Effect<'p>> {
        self.borne_by(roles.target)
            .find(|it| it.rule.identity == rule.identity && (!rule.is_personal || it.source == roles.user))
    }

    /// Calls `visit` with each modifier that `id` has against `other` on any of these occasions, and its count.
    #[inline(always)]
    pub(crate) fn modifiers(
        &self,
        id: Id,
        occasions: Occasions,
        other: Id,
        scene: &Scene<'p>,
        visit: impl FnMut(Modifier, i32),
    ) {
        self.modifiers_if(id, occasions, other, |guard, roles| self.allows(guard, roles, scene), visit);
    }

    /// The same, where `allows` answers those that have a guard.
    #[inline(always)]
    pub(crate) fn modifiers_if(
        &self,
        id: Id,
        occasions: Occasions,
        other: Id,
        allows: impl Fn(&Guard, Roles) -> bool,
        mut visit: impl FnMut(Modifier, i32),
    ) {
        let me = &self[id];
        if !me.rules.intersects(occasions) {
            return;
        }
        let (mut passives, mut roles, mut count) = (&me.profile.passives, Roles::new(id, other), 1);
        let mut effects = self.borne_by(id).filter(|it| it.rule.passives.occasions.intersects(occasions));
        loop {
            for rule in passives.rules.iter().filter(|rule| rule.occasions.intersects(occasions)) {
                self.meter.count(rule.work);
                if rule.guard.is_open() || allows(&rule.guard, roles) {
                    visit(rule.modifier, count);
                }
            }
            let Some(effect) = effects.next() else { return };
            (passives, roles, count) = (&effect.rule.passives, effect.roles(other), effect.count);
        }
    }

    /// The conditions that the scene's target cannot be given.
    #[inline]
    pub(crate) fn proof(&self, target: Id, other: Id, scene: &Scene<'p>) -> Status {
        let mut proof = self[target].profile.proof;
        if self[target].rules.contains(Occasions::CONDITION) {
            self.modifiers(target, Occasions::CONDITION, other, &scene.as_suffered(), |modifier, _| {
                if let Modifier::Proof(condition) = modifier {
                    proof |= Status::of(condition);
                }
            });
        }
        proof
    }

    /// Whether the scene's target is proof against it, and on what face of a d6 it sends it back.
    #[inline(always)]
    pub(crate) fn ward(&self, scene: &Scene<'p>) -> Option<Option<u8>> {
        if self[scene.roles.target].wards.overlaps(scene.using.keywords) {
            self.find_ward(scene)
        } else {
            None
        }
    }

    #[inline(never)]
    fn find_ward(&self, scene: &Scene<'p>) -> Option<Option<u8>> {
        let scene = &Scene { it: scene.using, ..*scene };
        let Roles { user, target, .. } = scene.roles;
        let mut ward = None;
        self.modifiers(target, Occasions::BEING_AFFECTED, user, scene, |modifier, _| {
            ward = Some(if let Modifier::Reflects(face) = modifier { Some(face) } else { ward.flatten() });
        });
        ward.filter(|_| self.is_foe(user, target) || scene.using.extent.spread.is_some())
    }

    /// How the target meets one type of the damage of `using`.
    #[inline(always)]
    pub(crate) fn susceptibility(
        &self,
        roles: Roles,
        using: &Move,
        damage_type: DamageType,
    ) -> Susceptibility {
        if self[roles.target].guarded.contains(damage_type) {
            return self.defences(roles, using, damage_type.into()).against(damage_type);
        }
        Susceptibility::Plain
    }

    #[inline(always)]
    pub(crate) fn defences(
        &self,
        Roles { user, target, .. }: Roles,
        using: &Move,
        types: DamageTypes,
    ) -> Defences {
        self.defences_against(target, self[user].origin_of(using.origin), types)
    }

    /// Its defences, as far as these types of damage go.
    #[inline(always)]
    pub(crate) fn defences_against(&self, target: Id, origin: Origin, types: DamageTypes) -> Defences {
        let innate = self[target].profile.defences[usize::from(origin.bits()) % Origin::COUNT];
        if self[target].guarded_by_effects.overlaps(types) {
            self.add_defences(innate, target, origin)
        } else {
            innate
        }
    }

    #[cold]
    fn add_defences(&self, innate: Defences, id: Id, origin: Origin) -> Defences {
        self.borne_by(id)
            .fold(innate, |defences, effect| defences.with(&effect.rule.passives.defences, origin))
    }

    /// Whether the scene's user has this effect on as many others as it can, or has no limb to spare.
    #[inline]
    pub(crate) fn is_at_limit(&self, rule: &EffectRule, scene: &Scene<'p>) -> bool {
        let Roles { user, target, .. } = scene.roles;
        let others = || {
            self.made_by(user).filter(|it| it.rule.identity == rule.identity && it.bearer != target).count()
        };
        let limbs = scene.using.limbs.filter(|_| rule.passives.status.intersects(Status::HELD));
        rule.limit.is_some_and(|limit| others() >= usize::from(limit))
            || limbs.is_some_and(|limbs| !self.has_limb_for(user, target, scene.using, limbs))
    }

    /// Whether `effect` is a spell that `user` would want ended.
    pub(crate) fn is_dispellable(&self, effect: &Effect<'p>, user: Id) -> bool {
        effect.using.spell.is_some()
            && !effect.ends(Ends::STANDS)
            && self[effect.source].side != self[user].side
    }
}
