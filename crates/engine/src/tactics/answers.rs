//! Whether to spend a reaction, or a trait with limited uses, at the moment that calls for it.

use highlander_statblock::{Deed, Trigger};

use super::weights::*;
use super::worth::is_grave;
use crate::Id;
use crate::field::{Field, Roles, Scene};
use crate::tables::{Move, Needs, Occasions, Op, SaveRule, SaveTest, Status};

impl<'p> Field<'p> {
    /// A trigger fires whenever it would tell, unless it is better kept.
    #[inline(never)]
    pub(super) fn is_timely(&self, using: &'p Move, roles: Roles, scene: &Scene<'p>) -> bool {
        match (using.when, using.always.rest.first()) {
            (Some(Trigger::EnemyCasting), step) => {
                let is_by_level = matches!(step, Some(Op::Deed(Deed::Counter)));
                !(is_by_level && self.has_a_surer_counter(roles.me, using, scene.it))
                    && self.is_worth_countering(using, roles, scene)
            }
            (_, Some(Op::Deed(Deed::Succeed | Deed::Reroll))) => scene.answer.grave,
            _ => true,
        }
    }

    fn is_worth_countering(&self, counter: &Move, roles: Roles, scene: &Scene<'p>) -> bool {
        let (spell, level) = (scene.it, scene.it.spell.unwrap_or(0));
        if level == 0
            || (spell.is_unerring && scene.roles.target == roles.me && self.may_ward_off(roles.me, spell))
        {
            return false;
        }
        let crowd = spell.capacity.unwrap_or(1).min(self.formation.allies(self[roles.me].side).len());
        let is_mortal =
            spell.appeal.hurts && spell.appeal.usual >= self[scene.roles.target].hit_points as f32;
        let worth = (spell.appeal.usual * crowd as f32).max(if spell.appeal.hurts {
            0.0
        } else {
            SLOT * f32::from(level)
        });
        is_mortal || worth >= COUNTERING * SLOT * f32::from(counter.slot.unwrap_or(1))
    }

    /// Whether a higher slot would stop the spell without a check.
    fn has_a_surer_counter(&self, user: Id, counter: &Move, spell: &Move) -> bool {
        let high_enough = Needs::from_bits_truncate(u64::MAX << spell.spell.unwrap_or(0).min(10));
        counter.spell < spell.spell
            && (counter.appeal.higher_slots - self[user].lacks).intersects(high_enough)
    }

    /// Whether it has a reaction at hand for a hit, and a ward that may then be proof against `using`.
    pub(super) fn may_ward_off(&self, id: Id, using: &Move) -> bool {
        let mut reactions = self[id].profile.triggered_by(Trigger::BeingHit);
        self[id].wards.overlaps(using.keywords) && reactions.any(|it| self.can_pay(id, it))
    }

    /// The ally that `id` would rather see hit: the least dangerous.
    pub(crate) fn stand_in(&self, id: Id) -> Option<Id> {
        let threat = |id: &Id| self[*id].profile.offence.threat;
        let others = self.formation.allies(self[id].side).iter().filter(|ally| {
            **ally != id && self.is_open_to(id, **ally) && (!self.is_placed(id) || self.gap(id, **ally) <= 1)
        });
        others.copied().min_by(|a, b| threat(a).total_cmp(&threat(b)))
    }

    /// Whether failing `test` would cost the scene's target enough to spend Legendary Resistance on.
    #[inline(never)]
    pub(crate) fn is_grave(&self, scene: &Scene<'p>, test: &'p SaveTest) -> bool {
        let (it, appraiser) = (&self[scene.roles.target], self.appraiser(scene.roles.user));
        is_grave(it, test, 0.0)
            || is_grave(it, test, appraiser.steps(scene, &test.fail) - appraiser.steps(scene, &test.success))
    }

    pub(crate) fn averts_its_eyes(&self, save: &SaveRule, roles: Roles, scene: &Scene<'p>) -> bool {
        let it = &self[roles.target];
        let is_off_guard = it.is(Status::SURPRISED) || (self.terms(roles.target).surprised && !it.has_acted);
        let scene = Scene { roles, ..*scene };
        !is_off_guard && it.is_able() && self.failure_chance(&scene, save, Occasions::empty()) >= DREADED
    }
}
