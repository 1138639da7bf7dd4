//! The terms of attack rolls, and of their damage.

use highlander_statblock::{Bonus, Modifier};

use super::leaning::{Leaning, added};
use crate::field::{Creature, Field, Roles, Scene, Spent};
use crate::tables::{AttackTest, Occasions, Status};
use crate::{Id, Via};

const HINDERED: Status = Status::POISONED.union(Status::RESTRAINED).union(Status::PRONE);

#[derive(Clone, Copy, Debug)]
pub(crate) struct AttackTerms {
    pub(crate) leaning: Leaning,
    pub(crate) critical_on: u8,
    pub(crate) any_hit_is_critical: bool,
    pub(crate) always_hits: bool,
    pub(crate) is_never_critical: bool,
    /// What cover adds to the target's armor class.
    pub(crate) cover: u8,
}

/// What changes the first damage roll of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DamageTerms {
    pub(crate) bonus: i32,
    pub(crate) extra_critical_dice: u16,
    pub(crate) triple_critical: bool,
    pub(crate) reroll_up_to: u16,
    pub(crate) floor: u16,
    pub(crate) halved: bool,
    pub(crate) low_rerolls: u8,
    pub(crate) is_rolled_twice: bool,
    pub(crate) is_greatest: bool,
}

impl AttackTerms {
    /// What can change the terms, in the attacker and in its target.
    const ATTACKER: Status = HINDERED
        .union(Status::SIGHT)
        .union(Status::FRIGHTENED)
        .union(Status::HELD)
        .union(Status::HOLDING)
        .union(Status::EXHAUSTED)
        .union(Status::WEAKENED);
    const TARGET: Status =
        Status::HELPLESS.union(Status::SIGHT).union(Status::RESTRAINED).union(Status::PRONE);

    /// Whether nothing bears on the attacks of `me` at `it` but their bonus.
    #[inline(always)]
    pub(crate) fn are_plain(me: &Creature<'_>, it: &Creature<'_>) -> bool {
        let has_rules =
            me.rules.intersects(Occasions::ANY_ATTACK) || it.rules.contains(Occasions::BEING_ATTACKED);
        !has_rules && !me.is(Self::ATTACKER) && !it.is(Self::TARGET)
    }

    #[inline(always)]
    pub(crate) fn plain(bonus: i32) -> Self {
        let leaning = Leaning { bonus, ..Leaning::default() };
        Self {
            leaning,
            critical_on: 20,
            any_hit_is_critical: false,
            always_hits: false,
            is_never_critical: false,
            cover: 0,
        }
    }
}

impl<'p> Field<'p> {
    #[inline]
    pub(crate) fn attack_terms(
        &self,
        scene: &Scene<'p>,
        attack: &AttackTest,
        add: impl FnMut(Bonus) -> i32,
    ) -> AttackTerms {
        let plain = AttackTerms::plain(attack.bonus);
        if !AttackTerms::are_plain(&self[scene.roles.user], &self[scene.roles.target]) {
            return self.adjust_attack(plain, scene, attack, add);
        }
        plain
    }

    #[inline(never)]
    fn adjust_attack(
        &self,
        mut terms: AttackTerms,
        scene: &Scene<'p>,
        attack: &AttackTest,
        mut add: impl FnMut(Bonus) -> i32,
    ) -> AttackTerms {
        let Roles { user, target, .. } = scene.roles;
        let (me, it) = (&self[user], &self[target]);
        let conditions = (me.status & AttackTerms::ATTACKER) | (it.status & AttackTerms::TARGET);
        if conditions == Status::PLACED && self.are_in_the_clear(user, target) {
            terms.leaning.disadvantage = !attack.is_melee && self.is_harried(user);
            self.heed_the_map(&mut terms, scene);
        } else if !conditions.is_empty() {
            self.heed_conditions(&mut terms, scene, attack);
        }
        let occasions = if attack.is_melee { Occasions::ANY_ATTACK } else { Occasions::ATTACK };
        self.modifiers(user, occasions, target, scene, |modifier, count| match modifier {
            Modifier::CriticalOn(face) => terms.critical_on = terms.critical_on.min(face.max(2)),
            Modifier::HitsAreCritical => terms.any_hit_is_critical = true,
            Modifier::AlwaysHits => terms.always_hits = true,
            _ => terms.leaning.take(modifier, count, &mut add),
        });
        let mut is_guarded = false;
        self.modifiers(target, Occasions::BEING_ATTACKED, user, scene, |modifier, _| {
            terms.leaning.advantage |= modifier == Modifier::Exposed;
            terms.leaning.disadvantage |= modifier == Modifier::Elusive;
            terms.is_never_critical |= modifier == Modifier::Uncritical;
            is_guarded |= modifier == Modifier::NeverExposed;
        });
        terms.leaning.advantage &= !is_guarded;
        terms
    }

    fn heed_conditions(&self, terms: &mut AttackTerms, scene: &Scene<'p>, attack: &AttackTest) {
        let Roles { user, target, .. } = scene.roles;
        let (me, it) = (&self[user], &self[target]);
        let lean = &mut terms.leaning;
        self.tire(lean, user, 3);
        if (me.status | it.status).intersects(Status::SIGHT) {
            lean.advantage |= !self.sees(target, user);
            lean.disadvantage |= !self.sees(user, target);
        }
        let is_beside = self.is_within(user, target, scene.using, 1);
        lean.advantage |= it.is(Status::HELPLESS | Status::RESTRAINED) || (it.is(Status::PRONE) && is_beside);
        lean.disadvantage |= self.is_hindered(user) || (it.is(Status::PRONE) && !is_beside);
        lean.disadvantage |= !attack.is_melee
            && me.is(Status::HELD | Status::HOLDING | Status::PLACED)
            && self.is_harried(user);
        lean.disadvantage |= self.ruleset.grapple_hinders_attacks
            && me.is(Status::GRAPPLED)
            && !self.owes(user, Status::GRAPPLED, target);
        if me.is(Status::WEAKENED) && attack.is_melee && attack.is_weapon {
            lean.bonus -= me.melee_penalty();
        }
        terms.any_hit_is_critical = is_beside && it.is(Status::PARALYZED | Status::UNCONSCIOUS);
        if me.is(Status::PLACED) {
            self.heed_the_map(terms, scene);
        }
    }

    #[inline(never)]
    fn heed_the_map(&self, terms: &mut AttackTerms, scene: &Scene<'p>) {
        let (Roles { user, target, .. }, extent) = (scene.roles, &scene.using.extent);
        terms.leaning.advantage |= self.is_squeezing(target);
        terms.leaning.disadvantage |= self.gap_when_using(user, target, extent) > extent.normal
            || self.is_squeezing(user)
            || (self[target].dodges() && self.sees(target, user));
        terms.cover = if extent.ignores_cover { 0 } else { self.cover_against(user, target).bonus() as u8 };
    }

    /// Whether its own conditions give its attacks disadvantage, whatever their target.
    #[inline]
    pub(crate) fn is_hindered(&self, id: Id) -> bool {
        self[id].is(HINDERED) || self.is_afraid(id)
    }

    /// Whether the scene's user has this way past a miss, a save or a resistance.
    #[inline(always)]
    pub(crate) fn makes_up_with(&self, wanted: Modifier, scene: &Scene<'p>) -> bool {
        self[scene.roles.user].rules.contains(Occasions::FALLING_SHORT) && self.has_in(wanted, scene)
    }

    #[cold]
    fn has_in(&self, wanted: Modifier, scene: &Scene<'p>) -> bool {
        let (Roles { user, target, .. }, mut has) = (scene.roles, false);
        self.modifiers(user, Occasions::FALLING_SHORT, target, scene, |modifier, _| {
            has |= modifier == wanted
        });
        has
    }

    pub(crate) fn damage_terms(&self, scene: &Scene<'p>, mut add: impl FnMut(Bonus) -> i32) -> DamageTerms {
        let Roles { user, target, .. } = scene.roles;
        let attack = scene.using.attack().filter(|_| matches!(scene.via, Via::Attack(_)));
        let is_weapon = attack.is_some_and(|attack| attack.is_weapon);
        let mut terms = DamageTerms::default();
        if is_weapon && attack.is_some_and(|attack| attack.is_melee) {
            terms.bonus -= self[user].melee_penalty();
        }
        let occasions = if is_weapon { Occasions::ANY_DAMAGE } else { Occasions::DAMAGE };
        self.modifiers(user, occasions, target, scene, |modifier, count| match modifier {
            Modifier::Add(bonus, _) => terms.bonus = added(terms.bonus, add(bonus), count),
            Modifier::ExtraCriticalDice(dice) => {
                terms.extra_critical_dice = terms.extra_critical_dice.saturating_add(dice.into())
            }
            Modifier::TripleCritical => terms.triple_critical = true,
            Modifier::RerollDamage(face) if attack.is_some() => terms.reroll_up_to = face.into(),
            Modifier::DamageFloor(face) if attack.is_some() => terms.floor = face.into(),
            Modifier::Enfeebled => terms.halved = true,
            Modifier::Savage => terms.is_rolled_twice = !self[user].spent.contains(Spent::SAVAGERY),
            Modifier::MostDamage => terms.is_greatest = true,
            Modifier::RerollLow(dice) => terms.low_rerolls = terms.low_rerolls.max(dice),
            _ => {}
        });
        terms
    }
}
