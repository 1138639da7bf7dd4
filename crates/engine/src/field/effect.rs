//! Effects in play, and what they add up to.

use highlander_statblock::{DamageType, DamageTypes, Modifier, Name};

use super::{Fate, Field, Link, Roles, Scene};
use crate::tables::{Defences, EffectRule, Ends, Move, Origin, Status};
use crate::{EffectNote, Id, Susceptibility};

const PLIGHTS: [(Status, &str); 4] = [
    (Status::SWALLOWED, "swallowed"),
    (Status::DOMINATED, "dominated"),
    (Status::AWAY, "out of reach"),
    (Status::BERSERK, "berserk"),
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect<'p> {
    pub(crate) rule: &'p EffectRule,
    /// The move that made it.
    pub(crate) using: &'p Move,
    /// The rule's status, less the conditions that its bearer resisted.
    pub(crate) status: Status,
    pub(crate) bearer: Id,
    pub(crate) source: Id,
    pub(crate) count: i32,
    /// Damage done to the web or tendril that it is.
    pub(crate) wear: i32,
    /// How many its aura has caught since its bearer's turn started.
    pub(crate) caught: usize,
    /// Its number among the effects of this fight.
    pub(crate) serial: u32,
    pub(crate) place: Link,
    pub(crate) turn: u32,
    pub(crate) round: u32,
}

impl<'p> Effect<'p> {
    #[inline]
    pub(crate) fn note(&self) -> EffectNote<'p> {
        let Self { rule, bearer, source, count, .. } = *self;
        let (conditions, longest) = (self.status.conditions(), rule.longest());
        let plight = PLIGHTS.iter().find(|(status, _)| self.status.contains(*status)).map(|(_, word)| *word);
        EffectNote {
            name: &rule.name,
            bearer,
            source,
            conditions,
            plight,
            count,
            is_mark: rule.is_mark,
            longest,
            serial: self.serial,
        }
    }

    pub(crate) fn roles(&self, target: Id) -> Roles {
        Roles { user: self.source, me: self.bearer, target }
    }

    /// The scene in which it acts on its bearer.
    pub(crate) fn scene(&self) -> Scene<'p> {
        Scene::new(self.roles(self.bearer), self.using)
    }

    /// Whether teleporting leaves it behind.
    pub(crate) fn is_slippable(&self) -> bool {
        let is_hold = self.status.intersects(Status::HELD)
            || self.status.contains(Status::RESTRAINED | Status::ESCAPABLE);
        is_hold && !self.status.contains(Status::ANCHORED)
    }

    #[inline]
    pub(crate) fn ends(&self, ends: Ends) -> bool {
        self.rule.ends.intersects(ends)
    }
}

impl<'p> Field<'p> {
    pub(crate) fn borne_by(&self, id: Id) -> impl Iterator<Item = &Effect<'p>> {
        self.effects.borne_by(id).inspect(|_| self.meter.count(1))
    }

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
        let personal = rule.count.is_none()
            && rule.passives.status.intersects(Status::CONDITIONS | Status::HELD | Status::AVERTED);
        let personal = personal && !rule.ends.contains(Ends::STANDS);
        self.borne_by(roles.target)
            .find(|it| it.rule.identity == rule.identity && (!personal || it.source == roles.user))
    }

    /// Calls `visit` with each situational modifier of `kind` that `id` has against `other`, and its count.
    #[inline]
    pub(crate) fn modifiers(
        &self,
        id: Id,
        kind: Status,
        other: Id,
        scene: &Scene<'p>,
        mut visit: impl FnMut(Modifier, i32),
    ) {
        if self[id].is(kind) {
            self.visit_modifiers(id, kind, other, scene, &mut visit);
        }
    }

    #[inline]
    fn visit_modifiers(
        &self,
        id: Id,
        kind: Status,
        other: Id,
        scene: &Scene<'p>,
        visit: &mut impl FnMut(Modifier, i32),
    ) {
        let mut apply = |rules: &[crate::tables::Rule], roles: Roles, count: i32| {
            for rule in rules {
                self.meter.count(rule.work);
                if rule.kind == kind && self.allows(&rule.guard, roles, scene) {
                    visit(rule.modifier, count);
                }
            }
        };
        apply(&self[id].profile.passives.rules, Roles::new(id, other), 1);
        for effect in self.borne_by(id) {
            apply(&effect.rule.passives.rules, effect.roles(other), effect.count);
        }
    }

    /// The conditions that the scene's target cannot be given.
    #[inline]
    pub(crate) fn proof(&self, target: Id, other: Id, scene: &Scene<'p>) -> Status {
        let mut proof = self[target].profile.proof;
        if self[target].is(Status::PROOF_RULES) {
            self.modifiers(target, Status::PROOF_RULES, other, &scene.as_suffered(), |modifier, _| {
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
        self.modifiers(target, Status::WARD_RULES, user, scene, |modifier, _| {
            ward = Some(if let Modifier::Reflects(face) = modifier { Some(face) } else { ward.flatten() });
        });
        ward.filter(|_| self.is_foe(user, target))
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
            return self.defences(roles, using).against(damage_type);
        }
        Susceptibility::Plain
    }

    #[inline]
    pub(crate) fn defences(&self, Roles { user, target, .. }: Roles, using: &Move) -> Defences {
        let mut origin = using.origin;
        if self[user].is(Status::MAGIC_WEAPONS) && using.attack().is_some_and(|attack| attack.is_weapon) {
            origin |= Origin::MAGICAL;
        }
        let innate = self[target].profile.defences[usize::from(origin.bits()) % Origin::COUNT];
        if self[target].is(Status::DEFENCE_EFFECTS) {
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

    /// Works out again all that follows from the effects that `id` bears and has made.
    pub(crate) fn refresh(&mut self, id: Id) {
        let me = &self[id];
        let innate = &me.profile.passives;
        let mut status =
            innate.status | (me.status & (Status::SURPRISED | Status::BACK_RANK | Status::WEAKENED));
        let (mut moments, mut side, mut exhaustion) = (me.profile.moments, me.home, 0);
        let (mut armor, mut armor_bonus) = (me.profile.armor_class - innate.armor_bonus, innate.armor_bonus);
        let mut wards = innate.wards;
        let mut speed = i32::from(me.profile.block.speed.fastest()) + innate.speed_change;
        for effect in self.made_by(id) {
            status |= Status::HAS_EFFECTS;
            status |= if effect.ends(Ends::CONCENTRATION) { Status::CONCENTRATING } else { Status::empty() };
            status |= if effect.status.intersects(Status::HELD) { Status::HOLDING } else { Status::empty() };
        }
        for effect in self.borne_by(id) {
            let passives = &effect.rule.passives;
            status |= effect.status | Status::HAS_EFFECTS;
            moments = moments.with(effect.rule.moments);
            wards = wards.with(passives.wards);
            armor = armor.max(passives.armor_floor);
            armor_bonus += passives.armor_bonus * effect.count;
            speed += passives.speed_change * effect.count;
            exhaustion += if effect.status.contains(Status::EXHAUSTED) { effect.count } else { 0 };
            side = if effect.status.contains(Status::DOMINATED) { self[effect.source].home } else { side };
        }
        let too_tired =
            if self.ruleset.exhaustion_is_a_penalty { speed <= 5 * exhaustion } else { exhaustion >= 5 };
        status |= if me.fate == Fate::Up { Status::empty() } else { Status::UNCONSCIOUS };
        status =
            self.implied(status) | if speed <= 0 || too_tired { Status::IMMOBILE } else { Status::empty() };

        if side != me.side && me.fate == Fate::Up {
            self.formation.remove(id, &self.creatures[id.index()]);
            self[id].side = side;
            self.formation.add(id, &self.creatures[id.index()]);
        }
        let me = &mut self[id];
        (me.status, me.moments, me.wards, me.side) = (status, moments, wards, side);
        me.guarded =
            if me.is(Status::DEFENCE_EFFECTS) { DamageTypes::ALL } else { me.profile.guarded_damage };
        (me.armor_class, me.exhaustion) = (armor + armor_bonus, exhaustion.min(6) as u8);
        self.enlist_watcher(id);
    }

    /// Some conditions include others.
    fn implied(&self, mut status: Status) -> Status {
        let mut rooted = (Status::HELPLESS | Status::GRAPPLED | Status::RESTRAINED) - Status::STUNNED;
        rooted.set(Status::STUNNED, self.ruleset.stun_stops_movement);
        for (cause, consequence) in [
            (Status::HELPLESS, Status::INCAPACITATED),
            (Status::UNCONSCIOUS, Status::PRONE),
            (rooted, Status::IMMOBILE),
        ] {
            status |= if status.intersects(cause) { consequence } else { Status::empty() };
        }
        if status.contains(Status::DEAFENED | Status::ECHOLOCATES) {
            status.remove(Status::BLINDSIGHT);
        }
        status
    }
}
