//! Whether to spend a reaction, or a trait with limited uses, at the moment that calls for it.

use highlander_statblock::Deed;

use crate::Id;
use crate::field::{Field, Roles, Scene};
use crate::tables::{Move, Occasions, Op, Results, SaveRule, SaveTest, Status};

/// A creature looks away from a gaze that is at least this likely to get it.
const DREADED: f32 = 0.25;

impl<'p> Field<'p> {
    /// A trigger fires whenever it may, unless it would be wasted.
    pub(crate) fn is_timely(&self, using: &'p Move, roles: Roles, scene: &Scene<'p>) -> bool {
        let answer = scene.answer;
        using.always.rest.iter().all(|op| match op {
            Op::Deed(Deed::Parry(bonus) | Deed::Boost(bonus)) => {
                !answer.turned && i32::from(*bonus) >= answer.needed
            }
            Op::Deed(Deed::Succeed | Deed::Reroll) => !answer.turned && !answer.rerolled && answer.grave,
            Op::Deed(Deed::Hit | Deed::Endure) => !answer.turned,
            Op::Deed(Deed::Act) => {
                let me = &self[roles.user];
                me.can_act() && !me.is(Status::MELEE_ONLY) && !self.is_out_of_attacks(roles.user)
            }
            Op::Deed(Deed::Redirect) => self.stand_in(roles.me).is_some(),
            Op::Deed(Deed::Counter) => {
                self.is_worth_countering(scene) && !self.has_a_surer_counter(roles.user, using, scene)
            }
            _ => true,
        }) && (using.when != Some(highlander_statblock::Trigger::EnemyCasting)
            || self.is_worth_countering(scene))
    }

    /// Whether a trigger would make any difference.
    pub(crate) fn would_tell(&self, using: &'p Move, roles: Roles, scene: &Scene<'p>) -> bool {
        let answer = scene.answer;
        let is_open = using.when != Some(highlander_statblock::Trigger::EnemyCasting) || !answer.turned;
        is_open
            && using.always.rest.iter().all(|op| match op {
                Op::Deed(Deed::Parry(bonus) | Deed::Boost(bonus)) => {
                    !answer.turned && i32::from(*bonus) >= answer.needed
                }
                Op::Deed(Deed::Succeed | Deed::Reroll) => !answer.turned && !answer.rerolled,
                Op::Deed(Deed::Hit | Deed::Endure | Deed::Counter) => !answer.turned,
                Op::Deed(Deed::Act) => {
                    let me = &self[roles.user];
                    me.can_act() && !me.is(Status::MELEE_ONLY) && !self.is_out_of_attacks(roles.user)
                }
                Op::Deed(Deed::Redirect) => self.stand_in(roles.me).is_some(),
                _ => true,
            })
    }

    fn is_worth_countering(&self, scene: &Scene<'p>) -> bool {
        !scene.answer.turned && scene.it.spell.is_some_and(|level| level > 0)
    }

    /// Whether a higher slot would stop the spell without a check.
    fn has_a_surer_counter(&self, user: Id, using: &Move, scene: &Scene<'p>) -> bool {
        let is_sure = |other: &Move| {
            other.name == using.name && other.spell >= scene.it.spell && self.can_pay(user, other)
        };
        using.spell < scene.it.spell && self[user].profile.moves.iter().any(is_sure)
    }

    /// The ally that `id` would rather see hit: the least dangerous.
    pub(crate) fn stand_in(&self, id: Id) -> Option<Id> {
        let others = self
            .formation
            .allies(self[id].side)
            .iter()
            .filter(|ally| **ally != id && self.is_open_to(id, **ally));
        others.copied().min_by(|a, b| self[*a].profile.threat.total_cmp(&self[*b].profile.threat))
    }

    /// Whether failing `test` would cost the scene's target enough to spend Legendary Resistance on.
    pub(crate) fn is_grave(&self, scene: &Scene<'p>, test: &'p SaveTest) -> bool {
        let cost = |results: &'p Results| self.appraiser().results(scene, results).abs();
        let is_disabling =
            !(test.against - Status::PRONE - self[scene.roles.target].profile.proof).is_empty();
        let hobbles =
            |op: &Op| matches!(op, Op::Apply(rule) if rule.essence.is_empty() && rule.is_disabling());
        is_disabling
            || test.fail.rest.iter().any(hobbles)
            || (cost(&test.fail) - cost(&test.success)) * 4.0 >= self[scene.roles.target].hit_points as f32
    }

    pub(crate) fn averts_its_eyes(&self, save: &SaveRule, roles: Roles, scene: &Scene<'p>) -> bool {
        let it = &self[roles.target];
        let is_off_guard = it.is(Status::SURPRISED) || (self.terms(roles.target).surprised && !it.has_acted);
        let scene = Scene { roles, ..*scene };
        !is_off_guard && it.is_able() && self.failure_chance(&scene, save, Occasions::empty()) >= DREADED
    }
}
