//! Whether a stat block's `if` and `unless` are met.

use highlander_engine::{Edge, Fate, Id};
use highlander_statblock::{Ability, Attack, Fact, Modifier, Quality, Requirement, Shape, State, Target};

use super::{Books, Move, Scene, Steps};
use crate::geometry::squares;

impl<'p> Books<'p> {
    pub(crate) fn allow(&self, [requires, unless]: [&[Requirement]; 2], scene: &Scene<'p>) -> bool {
        let is_met = |any: &Requirement| any.0.iter().any(|fact| self.is_true(fact, scene));
        requires.iter().all(is_met) && !unless.iter().any(is_met)
    }

    fn is_true(&self, fact: &Fact, scene: &Scene<'p>) -> bool {
        let of = |who: &_| &self[scene.who(*who)];
        let last_attack = || self[scene.me].spent.last_attack.filter(|_| self.acting == Some(scene.me));
        match fact {
            Fact::Is(who, any) => any.0.iter().any(|state| self.is_in(of(who).id, state, scene)),
            Fact::IsNot(who, any) => !any.0.iter().any(|state| self.is_in(of(who).id, state, scene)),
            Fact::ItIs(any) => any.0.iter().any(|quality| self.it_is(quality, scene)),
            Fact::ItIsNot(any) => !any.0.iter().any(|quality| self.it_is(quality, scene)),
            Fact::HitPointsAtMost(who, most) => of(who).hit_points <= (*most).into(),
            Fact::ArmorClassAtMost(who, most) => self.armor_class(of(who).id) <= (*most).into(),
            Fact::ScoreAtMost(who, Ability::Strength, most) => of(who).strength <= (*most).into(),
            Fact::ScoreAtMost(who, ability, most) => of(who).block.abilities.score(*ability) <= *most,
            Fact::ChallengeAtMost(who, most) => {
                let block = of(who).block;
                block.level.map_or(block.challenge_rating.value().floor(), f64::from) <= (*most).into()
            }
            Fact::Has(who, least, name) => self.count(of(who).id, name) >= (*least).into(),
            Fact::HasUses(least, pool) => self.uses_left_in(scene.me, pool) >= (*least).into(),
            Fact::HasMoved => {
                self.is_on_a_map() && self.acting == Some(scene.me) && self[scene.me].body.moved > 0
            }
            Fact::SaveAgainst(any) => any.0.iter().any(|it| scene.answer.against.contains(*it)),
            Fact::KillsOutright => scene.answer.is_fatal,
            Fact::Sees(who, whom) => self.sees(of(who).id, of(whom).id),
            Fact::HasAttacked => last_attack().is_some(),
            Fact::HasAttackedWith(any) => last_attack().is_some_and(|attack| {
                any.0.iter().any(|quality| self.it_is(quality, &Scene::new(scene.me, scene.target, attack)))
            }),
            Fact::AllyNear => self.has_ally_near(scene.me, scene.target),
            Fact::Charges(feet) if self.is_on_a_map() => {
                self.run_at(scene.me, scene.target) >= squares(*feet)
            }
            Fact::Charges(_) => self.has_a_run_at(scene.me, scene.target),
            Fact::DamageAtMost(most) => scene.blow.total() - scene.answer.reduction <= (*most).into(),
            Fact::DamageIs(types) => scene.blow.types.overlaps(*types),
            Fact::FirstRound => self.round <= 1,
            Fact::Sunlight => self.options.sunlight,
            Fact::InLair => self[scene.me].terms.in_lair,
            _ => self.doubt(),
        }
    }

    fn is_in(&self, id: Id, state: &State, scene: &Scene<'p>) -> bool {
        let it = &self[id];
        match state {
            State::Suffering(condition) => self.is(id, *condition),
            State::SufferingFrom(condition, who) => self.is_from(id, *condition, scene.who(*who)),
            State::Proof(condition) => self.is_proof(id, *condition, scene),
            State::Undeceived => self.has_blindsight(id) || it.block.senses.truesight > 0,
            State::Same(who) => id == scene.who(*who),
            State::Type(kind) => it.block.creature_type == *kind,
            State::Tagged(tag) => it.block.tags.contains(tag),
            State::AtMost(size) => it.size <= *size,
            State::AtLeast(size) => it.size >= *size,
            State::InWater => self.is_on_a_map() && self.tiles().is_wet(self.space(id)),
            State::Within(feet) if self.is_on_a_map() => {
                self.is_decided || self.gap(scene.me, id) <= squares(*feet)
            }
            State::Within(_) => self.is_beside(scene.me, id, scene.it),
            State::Bloodied => it.hit_points * 2 <= it.maximum,
            State::Hurt => it.hit_points < it.maximum,
            State::Down => it.hit_points == 0,
            State::Dead => it.fate == Fate::Dead,
            State::Surprised => self.is_surprised(id),
            State::YetToAct => !it.has_had_a_turn && self.acting != Some(id),
            State::Acting => self.acting == Some(id),
            State::Concentrating => self.is_concentrating(id),
            State::Spellcaster => it.moves.iter().any(|it| it.is_casting()),
            State::Transformed => it.former.is_some(),
            State::Summoned => it.is_summoned,
            State::Unopposed => self.standing().all(|other| self.side(other.id) == self.side(id)),
            State::SwallowedBy(who) => self.has_from(id, Modifier::Swallowed, scene.who(*who)),
            State::HeldBy(who) => self.holds(scene.who(*who), id),
            State::Holding => self.made_by(id).any(|it| it.is_hold()),
            State::Full => self.made_by(id).any(|it| it.has(Modifier::Swallowed)),
            State::UnderFrom(name, who) => {
                self.borne_by(id).any(|it| it.name == name && it.source == scene.who(*who))
            }
            State::Under(name) => self.count(id, name) > 0,
            _ => self.doubt(),
        }
    }

    fn it_is(&self, quality: &Quality, scene: &Scene<'p>) -> bool {
        let (it, attack) = (scene.it, scene.it.attack());
        match quality {
            Quality::Attack => attack.is_some(),
            Quality::Melee => attack.is_some_and(Attack::is_melee),
            Quality::Ranged => attack.is_some_and(|it| !it.is_melee()),
            Quality::Weapon => attack.is_some_and(Attack::is_weapon),
            Quality::Spell => it.feature.spell.is_some(),
            Quality::SpellUpTo(most) => it.feature.spell.is_some_and(|level| level <= *most),
            Quality::Magical => self.is_magical(scene.wielder, it),
            Quality::Line => matches!(it.aim(), Some(Target::Area(_, Shape::Line))),
            Quality::Hit => scene.is_hit,
            Quality::Critical => scene.is_critical,
            Quality::WithAdvantage => scene.edge == Edge::Advantage,
            Quality::WithDisadvantage => scene.edge == Edge::Disadvantage,
            Quality::Natural20 => scene.is_natural_20,
            Quality::Dealing(types) => it.outcome().opening_types().overlaps(*types),
            Quality::AtOne => it.is_at_one(),
            Quality::Save => it.fresh().is_some_and(|it| it.save.is_some()),
            Quality::Tagged(tag) => it.feature.tags.contains(tag),
            Quality::Named(name) => it.name() == name,
            _ => self.doubt(),
        }
    }

    pub(crate) fn is_magical(&self, wielder: Id, using: Move<'p>) -> bool {
        using.is_magical() || (using.attack().is_some() && self.has(wielder, Modifier::MagicWeapons))
    }
}
