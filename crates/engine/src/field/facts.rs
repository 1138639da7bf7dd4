//! Answering a rule's `if`.

use highlander_statblock::{Ability, Who};

use super::{Field, Roles, Scene, Spent};
use crate::tables::{Guard, Measure, Move, Qualities, Question, Status};
use crate::{Edge, Id};

impl Roles {
    #[inline(always)]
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
        guard.is_open()
            || (self.passes_at_a_glance(guard, roles, scene.it)
                && self.follows_the_chart(guard, roles, scene))
    }

    /// The questions that are not on a guard's chart.
    #[inline(always)]
    pub(crate) fn passes_at_a_glance(&self, guard: &Guard, roles: Roles, it: &Move) -> bool {
        !self[roles.target].nature.intersects(guard.ruled_out)
            && it.qualities.intersects(guard.qualities)
            && (!guard.needs_sight || self.sees(roles.me, roles.target))
    }

    #[inline(always)]
    pub(crate) fn follows_the_chart(&self, guard: &Guard, roles: Roles, scene: &Scene<'p>) -> bool {
        guard.follow(|fork| Some(self.answer(&fork.question, roles.who(fork.who), roles, scene)))
            == Some(true)
    }

    #[inline(never)]
    fn answer(&self, question: &Question, id: Id, roles: Roles, scene: &Scene<'p>) -> bool {
        let it = &self[id];
        match question {
            Question::Is(status) => it.is(*status),
            Question::IsOf(nature) => it.nature.intersects(*nature),
            Question::AtMost(measure, most) => self.measure(id, measure, scene) <= *most,
            Question::ItIs(qualities) => self.has_quality(*qualities, scene),
            Question::Sees(whom) => self.sees(id, roles.who(*whom)),
            Question::Owes(status, source) => self.owes(id, *status, roles.who(*source)),
            Question::Same(other) => id == roles.who(*other),
            Question::Fares(fate) => it.fate == *fate,
            Question::Tagged(tag) => it.profile.block.tags.contains(tag),
            Question::Under(name, source) => {
                self.borne_by(id).any(|it| it.rule.name == *name && it.source == roles.who(*source))
            }
            Question::Proof(condition) => self.proof(id, roles.user, scene).contains(*condition),
            Question::ItIsNamed(name) => scene.it.name == *name,
            Question::ItIsTagged(tag) => scene.it.tags.contains(tag),
            Question::ItDeals(types) => scene.it.damage_types.overlaps(*types),
            Question::DamageIs(types) => scene.blow.types.overlaps(*types),
            Question::SaveIsAgainst(any) => {
                scene.answer.against.iter().any(|it| any.contains(Status::of(it)))
            }
            Question::KillsOutright => scene.answer.fatal,
            Question::HasAttacked(guard) => self.has_attacked(id, guard, roles),
            Question::Averts(save) => self.averts_its_eyes(save, roles, scene),
            Question::IsActing => self.acting == Some(id),
            Question::HasActed => it.has_acted,
            Question::HasMoved => self.is_placed(id) && self.acting == Some(id) && self.board[id].moved > 0,
            Question::IsSummoned => it.is_summoned,
            Question::IsSwallowing => self.made_by(id).any(|it| it.status.contains(Status::SWALLOWED)),
            Question::WasSurprised => self.terms(id).surprised,
            Question::IsWithin(squares) => self.is_within(roles.me, id, scene.it, *squares),
            Question::HasAllyNear => self.has_ally_near(id, roles.target),
            Question::Charges(squares) => self.charges(id, roles.target, *squares),
            Question::IsInWater => self.is_placed(id) && self.board.map.is_in_water(self.space(id)),
            Question::InLair => self.terms(id).in_lair,
            Question::InSunlight => self.options.sunlight,
        }
    }

    #[inline(never)]
    fn has_attacked(&self, id: Id, guard: &Guard, roles: Roles) -> bool {
        let latest =
            || Scene::new(Roles::new(id, roles.target), self[id].profile.move_at(self[id].last_attack));
        self.acting == Some(id)
            && self[id].spent.contains(Spent::ATTACK)
            && self.allows(guard, roles, &latest())
    }

    #[inline(always)]
    fn measure(&self, id: Id, measure: &Measure, scene: &Scene<'p>) -> i32 {
        let it = &self[id];
        match measure {
            Measure::HitPoints => it.hit_points,
            Measure::HitPointsLost => it.maximum - it.hit_points,
            Measure::HitPointsOverHalf => it.hit_points - it.maximum / 2,
            Measure::ArmorClass => it.armor_class,
            Measure::Score(Ability::Strength) => it.strength(),
            Measure::Score(ability) => it.profile.block.abilities.score(*ability).into(),
            Measure::Challenge => it.profile.rank as i32,
            Measure::Enemies => self.formation.enemy_count(it.side).into(),
            Measure::Count(name) => self.count(id, name),
            Measure::Uses(name) => it.profile.pool_named(name).map_or(0, |pool| self.left(id, pool).into()),
            Measure::Damage => scene.blow.total - scene.answer.reduction,
            Measure::Round => self.round.cast_signed(),
        }
    }

    #[inline(always)]
    fn has_quality(&self, wanted: Qualities, scene: &Scene<'p>) -> bool {
        let passing = || {
            let is_enchanted = scene.it.qualities.contains(Qualities::WEAPON)
                && self[scene.wielder].is(Status::MAGIC_WEAPONS);
            let mut qualities = Qualities::empty();
            qualities.set(Qualities::MAGICAL, is_enchanted);
            qualities.set(Qualities::HIT, scene.is_hit);
            qualities.set(Qualities::CRITICAL, scene.critical);
            qualities.set(Qualities::NATURAL_20, scene.is_natural_20);
            qualities.set(Qualities::ADVANTAGE, scene.edge == Edge::Advantage);
            qualities.set(Qualities::DISADVANTAGE, scene.edge == Edge::Disadvantage);
            qualities
        };
        scene.it.qualities.intersects(wanted)
            || (wanted.intersects(Qualities::PASSING) && passing().intersects(wanted))
    }

    #[inline(always)]
    pub(crate) fn sees(&self, viewer: Id, seen: Id) -> bool {
        !(self[viewer].status | self[seen].status).intersects(Status::SIGHT) || self.makes_out(viewer, seen)
    }

    #[inline(never)]
    fn makes_out(&self, viewer: Id, seen: Id) -> bool {
        let (me, it) = (&self[viewer], &self[seen]);
        if me.is(Status::PLACED) {
            return viewer == seen || (!me.is(Status::UNCONSCIOUS) && self.sees_on_a_map(viewer, seen));
        }
        let either = me.status | it.status;
        let hidden = me.is(Status::BLINDED)
            || either.contains(Status::IN_FOG)
            || (either.contains(Status::IN_DARKNESS) && !me.is(Status::SEES_IN_DARKNESS))
            || (it.is(Status::INVISIBLE) && !me.is(Status::SEES_INVISIBLE))
            || self.owes(viewer, Status::AVERTED, seen);
        viewer == seen || (!me.is(Status::UNCONSCIOUS) && (!hidden || me.is(Status::BLINDSIGHT)))
    }
}
