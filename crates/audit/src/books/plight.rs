//! What a creature's traits, effects and conditions add up to.

use highlander_engine::{Id, Susceptibility};
use highlander_statblock::{Condition, DamageType, DamageTypes, Defence, Modifier};

use super::stock::{Borne, HELPLESS};
use super::{Books, Scene};

impl<'p> Books<'p> {
    /// Its modifiers that hold whatever the moment, each with its count.
    pub(crate) fn modifiers(&self, id: Id) -> impl Iterator<Item = (Modifier, i32)> {
        self[id].stock.modifiers.iter().map(|it| (it.modifier, it.count))
    }

    /// Its modifiers that are `wanted` and whose terms are met in `scene`, against `other`.
    pub(crate) fn modifiers_in(
        &self,
        id: Id,
        other: Id,
        scene: &Scene<'p>,
        wanted: impl Fn(Modifier) -> bool,
    ) -> impl Iterator<Item = (Modifier, i32)> {
        let borne = self[id].stock.modifiers.iter().filter(move |it| wanted(it.modifier));
        borne.filter(move |it| self.applies(it, id, other, scene)).map(|it| (it.modifier, it.count))
    }

    fn applies(&self, borne: &Borne<'p>, id: Id, other: Id, scene: &Scene<'p>) -> bool {
        borne.terms.iter().all(|it| it.is_empty())
            || self.allow(borne.terms, &Scene { user: borne.source, me: id, target: other, ..*scene })
    }

    #[inline]
    pub(crate) fn has(&self, id: Id, modifier: Modifier) -> bool {
        self[id].stock.kinds.has(modifier.place()) && self.is_among_its_modifiers(id, modifier)
    }

    #[cold]
    fn is_among_its_modifiers(&self, id: Id, modifier: Modifier) -> bool {
        self.modifiers(id).any(|(it, _)| it == modifier)
    }

    /// Whether it has `modifier`, on terms that are met in `scene`, against `other`.
    #[inline]
    pub(crate) fn has_in(&self, id: Id, other: Id, scene: &Scene<'p>, modifier: Modifier) -> bool {
        self.has(id, modifier) && self.modifiers_in(id, other, scene, |it| it == modifier).next().is_some()
    }

    #[inline]
    pub(crate) fn is(&self, id: Id, condition: Condition) -> bool {
        self[id].stock.conditions.has(condition as u32)
    }

    pub(crate) fn is_helpless(&self, id: Id) -> bool {
        HELPLESS.into_iter().any(|it| self.is(id, it))
    }

    pub(crate) fn is_able(&self, id: Id) -> bool {
        !self.is(id, Condition::Incapacitated)
    }

    /// Whether it is surprised, and its first turn is not over.
    pub(crate) fn is_surprised(&self, id: Id) -> bool {
        self[id].terms.surprised && !self[id].has_had_a_turn && !self[id].is_summoned
    }

    /// Whether it can do anything at all. Under the 2014 rules the surprised cannot.
    pub(crate) fn is_ready(&self, id: Id) -> bool {
        self.is_able(id) && (self.is_revised() || !self.is_surprised(id))
    }

    pub(crate) fn is_concentrating(&self, id: Id) -> bool {
        self.made_by(id).any(|it| it.needs_concentration())
    }

    pub(crate) fn is_afraid(&self, id: Id) -> bool {
        let looms = |source: Id| {
            !self[source].is_gone()
                && !self.has(source, Modifier::Away)
                && (!self.is_on_a_map() || self.has_a_line(id, source))
        };
        self.is(id, Condition::Frightened)
            && self.borne_by(id).any(|it| it.conditions.contains(Condition::Frightened) && looms(it.source))
    }

    pub(crate) fn exhaustion(&self, id: Id) -> i32 {
        if !self.is(id, Condition::Exhaustion) {
            return 0;
        }
        self.borne_by(id).filter(|it| it.conditions.contains(Condition::Exhaustion)).map(|it| it.count).sum()
    }

    pub(crate) fn can_move(&self, id: Id) -> bool {
        use Condition::*;
        let change =
            |(it, count)| if let Modifier::SpeedChange(feet) = it { feet.average() * count } else { 0 };
        let speed = i32::from(self[id].block.speed.fastest()) + self.modifiers(id).map(change).sum::<i32>();
        let is_stuck = match self.exhaustion(id) {
            levels if self.is_revised() => speed <= 5 * levels,
            levels => speed <= 0 || levels >= 5 || self.is(id, Stunned),
        };
        let is_rooted =
            [Unconscious, Paralyzed, Petrified, Grappled, Restrained].into_iter().any(|it| self.is(id, it));
        !is_stuck && !is_rooted && !self.has(id, Modifier::Immobile)
    }

    pub(crate) fn armor_class(&self, id: Id) -> i32 {
        let (mut base, mut bonus) = (self[id].block.armor_class, 0);
        self.modifiers(id).for_each(|(modifier, count)| match modifier {
            Modifier::ArmorAtLeast(floor) => base = base.max(floor),
            Modifier::ArmorBonus(more) => bonus += more.average() * count,
            _ => {}
        });
        i32::from(base) + bonus
    }

    pub(crate) fn has_blindsight(&self, id: Id) -> bool {
        let is_deaf_to_it = || self.has(id, Modifier::Echolocates) && self.is(id, Condition::Deafened);
        self[id].block.senses.blindsight > 0 && !is_deaf_to_it()
    }

    pub(crate) fn sees(&self, viewer: Id, seen: Id) -> bool {
        if self.minds_distance() {
            return self.sees_on_a_map(viewer, seen);
        }
        let either = |modifier| self.has(viewer, modifier) || self.has(seen, modifier);
        let pierces = |sense| self[viewer].block.senses.truesight > 0 || self.has(viewer, sense);
        let is_hidden = self.is(viewer, Condition::Blinded)
            || either(Modifier::InFog)
            || (either(Modifier::InDarkness) && !pierces(Modifier::SeesInDarkness))
            || (self.is(seen, Condition::Invisible) && !pierces(Modifier::SeesInvisible))
            || self.has_from(viewer, Modifier::Averted, seen);
        viewer == seen
            || (!self.is(viewer, Condition::Unconscious) && (!is_hidden || self.has_blindsight(viewer)))
    }

    pub(crate) fn is_proof(&self, id: Id, condition: Condition, scene: &Scene<'p>) -> bool {
        let proof = Modifier::Proof(condition);
        self[id].block.condition_immunities.contains(&condition)
            || (self.has(id, proof) && self.has_in(id, scene.user, &scene.as_suffered(), proof))
    }

    /// What makes the scene's target proof against the whole move.
    pub(crate) fn ward(&self, scene: &Scene<'p>) -> Option<Modifier> {
        let is_ward = |it| matches!(it, Modifier::Unaffected | Modifier::Reflects(_));
        self.modifiers(scene.target).find(|(it, _)| is_ward(*it))?;
        let scene = &Scene { it: scene.using, ..*scene };
        let wards = self.modifiers_in(scene.target, scene.user, scene, is_ward).map(|(ward, _)| ward);
        wards.max_by_key(|ward| *ward != Modifier::Unaffected).filter(|_| {
            self.is_foe(scene.user, scene.target) || (self.is_on_a_map() && scene.using.outline().is_some())
        })
    }

    /// How the scene's target meets one type of its damage.
    pub(crate) fn susceptibility(&self, scene: &Scene<'p>, damage_type: DamageType) -> Susceptibility {
        let (block, covers) = (self[scene.target].block, |it: &Defence| self.covers(*it, damage_type, scene));
        let [mut is_immune, mut resists, mut is_vulnerable] =
            [&block.immunities, &block.resistances, &block.vulnerabilities]
                .map(|list| list.iter().any(covers));
        for (modifier, _) in self.modifiers(scene.target) {
            match modifier {
                Modifier::Absorbs(it) if it == damage_type => return Susceptibility::Absorbed,
                Modifier::Immune(it) => is_immune |= covers(&it),
                Modifier::Resists(it) => resists |= covers(&it),
                Modifier::Vulnerable(it) => is_vulnerable |= covers(&it),
                Modifier::Suffers(Condition::Petrified) => resists |= DamageTypes::ALL.contains(damage_type),
                _ => {}
            }
        }
        match (
            resists && !self.has_in(scene.user, scene.target, scene, Modifier::Irresistible),
            is_vulnerable,
        ) {
            _ if is_immune => Susceptibility::Immune,
            (true, true) => Susceptibility::ResistantAndVulnerable,
            (true, false) => Susceptibility::Resistant,
            (false, true) => Susceptibility::Vulnerable,
            (false, false) => Susceptibility::Plain,
        }
    }

    fn covers(&self, defence: Defence, damage_type: DamageType, scene: &Scene<'p>) -> bool {
        let (using, has) = (scene.using, |types: DamageTypes| types.contains(damage_type));
        let is_magical = || self.is_magical(scene.user, using);
        let is_mundane_attack = || using.attack().is_some() && !is_magical();
        let alignment = || self[scene.user].block.alignment.as_deref().unwrap_or_default().to_lowercase();
        let is_good = || alignment().ends_with(" good") && !alignment().starts_with("any");
        match defence {
            Defence::Always(types) => has(types),
            Defence::Nonmagical(types) => has(types) && !is_magical(),
            Defence::NonmagicalAttacks(types) => has(types) && is_mundane_attack(),
            Defence::Unsilvered(types) => has(types) && is_mundane_attack() && !using.is_tagged("silvered"),
            Defence::NotAdamantine(types) => {
                has(types) && is_mundane_attack() && !using.is_tagged("adamantine")
            }
            Defence::Spells(types) => has(types) && using.feature.spell.is_some(),
            Defence::GoodMagic(types) => {
                has(types)
                    && using.attack().is_some()
                    && using.feature.spell.is_none()
                    && is_magical()
                    && is_good()
            }
            _ => self.doubt(),
        }
    }
}
