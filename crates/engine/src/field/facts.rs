//! Answering a rule's `if`.

use highlander_statblock::{Ability, Fact, Quality, Requirement, Shape, State, Target, Who};

use super::{Fate, Field, Roles, Scene, Spent};
use crate::tables::{Guard, Origin, Status};
use crate::{Edge, Id};

impl Roles {
    fn who(self, who: Who) -> Id {
        match who {
            Who::Oneself => self.me,
            Who::Source => self.user,
            _ => self.target,
        }
    }
}

impl<'p> Field<'p> {
    #[inline(always)]
    pub(crate) fn allows(&self, guard: &Guard, roles: Roles, scene: &Scene<'p>) -> bool {
        let met = |any: &Requirement| any.0.iter().any(|fact| self.holds(fact, roles, scene));
        guard.requires.iter().all(met) && !guard.unless.iter().any(met)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn holds(&self, fact: &Fact, roles: Roles, scene: &Scene<'p>) -> bool {
        let of = |who: &Who| &self[roles.who(*who)];
        let is_any = |who: &Who, states: &[State]| {
            states.iter().any(|state| self.is_in(roles.who(*who), state, roles, scene))
        };
        match fact {
            Fact::Is(who, states) => is_any(who, &states.0),
            Fact::IsNot(who, states) => !is_any(who, &states.0),
            Fact::ItIs(qualities) => qualities.0.iter().any(|quality| self.has_quality(quality, scene)),
            Fact::ItIsNot(qualities) => !qualities.0.iter().any(|quality| self.has_quality(quality, scene)),
            Fact::HitPointsAtMost(who, most) => of(who).hit_points <= i32::from(*most),
            Fact::ArmorClassAtMost(who, most) => of(who).armor_class <= i32::from(*most),
            Fact::ScoreAtMost(who, Ability::Strength, most) => of(who).strength() <= i32::from(*most),
            Fact::ScoreAtMost(who, ability, most) => of(who).profile.block.abilities.score(*ability) <= *most,
            Fact::ChallengeAtMost(who, most) => {
                of(who).profile.block.challenge_rating.value() < f64::from(*most) + 1.0
            }
            Fact::Has(who, least, name) => self.count(roles.who(*who), name) >= i32::from(*least),
            Fact::Sees(who, whom) => self.sees(roles.who(*who), roles.who(*whom)),
            Fact::HasAttacked => {
                self.acting == Some(roles.me) && self[roles.me].spent.contains(Spent::ATTACK)
            }
            Fact::HasAttackedWith(qualities) => {
                let me = &self[roles.me];
                let is_one = |attack| {
                    let scene = Scene::new(Roles::new(roles.me, roles.target), attack);
                    qualities.0.iter().any(|quality| self.has_quality(quality, &scene))
                };
                self.holds(&Fact::HasAttacked, roles, scene) && is_one(me.profile.move_at(me.last_attack))
            }
            Fact::AllyNear => self.has_ally_near(roles.me),
            Fact::Charges(_) => self.can_charge(roles.me, roles.target),
            Fact::Averts(save) => self.averts_its_eyes(save, roles, scene),
            Fact::DamageAtMost(most) => scene.blow.total - scene.answer.reduction <= i32::from(*most),
            Fact::DamageIs(types) => scene.blow.types.overlaps(*types),
            Fact::FirstRound => self.round <= 1,
            Fact::Sunlight => self.options.sunlight,
            Fact::InLair => self.terms(roles.me).in_lair,
            _ => false,
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn is_in(&self, id: Id, state: &State, roles: Roles, scene: &Scene<'p>) -> bool {
        let it = &self[id];
        match state {
            State::Suffering(condition) => it.is(Status::of(*condition)),
            State::SufferingFrom(condition, who) => self.owes(id, Status::of(*condition), roles.who(*who)),
            State::Proof(condition) => self.proof(id, roles.user, scene).contains(Status::of(*condition)),
            State::Undeceived => it.is(Status::BLINDSIGHT) || it.profile.block.senses.truesight > 0,
            State::Same(who) => id == roles.who(*who),
            State::Type(creature_type) => it.profile.block.creature_type == *creature_type,
            State::Tagged(tag) => it.profile.block.tags.contains(tag),
            State::AtMost(size) => it.size <= *size,
            State::AtLeast(size) => it.size >= *size,
            State::Within(_) => self.is_beside(roles.me, id, scene.it),
            State::Bloodied => it.is_bloodied(),
            State::Hurt => it.hit_points < it.maximum,
            State::Down => it.hit_points == 0,
            State::Dead => it.fate == Fate::Dead,
            State::Surprised => self.terms(id).surprised && !it.has_acted && !it.is_summoned,
            State::YetToAct => !it.has_acted && self.acting != Some(id),
            State::Acting => self.acting == Some(id),
            State::Concentrating => it.is(Status::CONCENTRATING),
            State::Spellcaster => it.profile.is_spellcaster,
            State::Summoned => it.is_summoned,
            State::Unopposed => self.formation.enemy_count(it.side) == 0,
            State::SwallowedBy(who) => self.owes(id, Status::SWALLOWED, roles.who(*who)),
            State::HeldBy(who) => self.owes(id, Status::HELD, roles.who(*who)),
            State::Holding => it.is(Status::HOLDING),
            State::Full => self.made_by(id).any(|effect| effect.status.contains(Status::SWALLOWED)),
            State::UnderFrom(name, who) => {
                self.borne_by(id).any(|it| it.rule.name == *name && it.source == roles.who(*who))
            }
            State::Under(name) => self.count(id, name) > 0,
            _ => false,
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn has_quality(&self, quality: &Quality, scene: &Scene<'p>) -> bool {
        let (it, attack) = (scene.it, scene.it.attack());
        let is_weapon = attack.is_some_and(|attack| attack.is_weapon);
        match quality {
            Quality::Attack => attack.is_some(),
            Quality::Melee => attack.is_some_and(|attack| attack.is_melee),
            Quality::Ranged => attack.is_some_and(|attack| !attack.is_melee),
            Quality::Weapon => is_weapon,
            Quality::Spell => it.spell.is_some(),
            Quality::SpellUpTo(most) => it.spell.is_some_and(|level| level <= *most),
            Quality::Magical => {
                it.origin.contains(Origin::MAGICAL)
                    || (is_weapon && self[scene.wielder].is(Status::MAGIC_WEAPONS))
            }
            Quality::Line => matches!(it.aim, Some(Target::Area(_, Shape::Line))),
            Quality::Hit => scene.is_hit,
            Quality::Critical => scene.critical,
            Quality::WithAdvantage => scene.edge == Edge::Advantage,
            Quality::WithDisadvantage => scene.edge == Edge::Disadvantage,
            Quality::Tagged(tag) => it.tags.contains(tag),
            Quality::Named(name) => it.name == *name,
            _ => false,
        }
    }

    pub(crate) fn sees(&self, viewer: Id, seen: Id) -> bool {
        let (me, it) = (&self[viewer], &self[seen]);
        let either = me.status | it.status;
        let hidden = me.is(Status::BLINDED)
            || either.contains(Status::IN_FOG)
            || (either.contains(Status::IN_DARKNESS) && !me.is(Status::SEES_IN_DARKNESS))
            || (it.is(Status::INVISIBLE) && !me.is(Status::SEES_INVISIBLE))
            || self.owes(viewer, Status::AVERTED, seen);
        viewer == seen || (!me.is(Status::UNCONSCIOUS) && (!hidden || me.is(Status::BLINDSIGHT)))
    }
}
