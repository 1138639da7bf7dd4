//! Whether to spend a reaction, or a trait with limited uses, at the moment that calls for it.

use highlander_statblock::{Deed, Target, Trigger};

use super::aim::SECOND_THOUGHTS;
use super::outlook::worthiest;
use super::weights::*;
use super::worth::is_grave;
use crate::Id;
use crate::field::{Field, Roles, Scene};
use crate::tables::{Move, Needs, Occasions, Op, Qualities, SaveRule, SaveTest, Status};

fn twins(step: &Op) -> bool {
    match step {
        Op::Apply(rule) => rule.passives.status.contains(Status::TWINNED),
        Op::Branch(branch) => branch.then.rest.iter().any(twins),
        _ => false,
    }
}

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
            (_, Some(Op::Deed(Deed::Succeed | Deed::Reroll | Deed::RerollWell | Deed::RerollAdding(_)))) => {
                scene.answer.grave
            }
            (_, Some(Op::Deed(Deed::Sharpen(dice) | Deed::Inspire(dice) | Deed::Blunt(dice)))) => {
                HOPEFUL * dice.mean() as f32 >= scene.answer.needed as f32
            }
            (_, Some(Op::Deed(deed @ (Deed::Regain(..) | Deed::RegainSlot(_))))) => {
                self.appraiser(roles.user).deed(&scene.answered_by(roles.at(roles.me), using), deed) > 0.0
            }
            (Some(Trigger::Damaged | Trigger::AfterBeingHit), _)
                if using.slot.is_some() && using.appeal.hurts =>
            {
                let appraiser = self.appraiser(roles.user);
                let gross = appraiser.in_scene(&scene.answered_by(roles, using));
                gross > 0.0 && appraiser.less_its_price(using, gross) > gross * SLIGHT
            }
            (Some(Trigger::Casting), Some(step)) if twins(step) => {
                self.second_target(scene.it, roles).is_some()
            }
            (Some(Trigger::Hitting), _) if using.appeal.price > 0.0 => {
                self.is_worth_a_hit(using, roles, scene)
            }
            _ => true,
        }
    }

    /// A rider that runs out is not wasted on one that is about to fall. A smite takes a higher slot for a critical
    /// hit, and for a target with plenty left.
    fn is_worth_a_hit(&self, rider: &'p Move, roles: Roles, scene: &Scene<'p>) -> bool {
        let (me, it) = (&self[roles.user], &self[roles.target]);
        if rider.concentration && me.is(Status::CONCENTRATING) {
            return false;
        }
        let left =
            (it.hit_points + it.temporary - if scene.blow.in_flight { scene.blow.total } else { 0 }) as f32;
        let mean =
            |rider: &Move| rider.always.mean + if scene.critical { rider.always.dice_mean } else { 0.0 };
        if rider.always.damage.is_empty() {
            let aside = scene.answered_by(roles, rider);
            let is_for_the_target = rider.aim.is_none() && !rider.appeal.ceiling.is_below(0.0);
            return !is_for_the_target || (left > 0.0 && self.appraiser(roles.user).in_scene(&aside) > 0.0);
        }
        let is_better = |other: &Move| {
            let room = if scene.critical { 1.0 } else { PLENTY * (1.0 + THRIFT * f32::from(me.thrift)) };
            other.repeats(Some(rider))
                && mean(other) > mean(rider)
                && left >= room * mean(other)
                && self.can_pay(roles.user, other)
        };
        let felt = self.defences(roles, rider, rider.always.damage_types).ignored;
        // With more fights to come, a smite waits for a target that is worth it, or a critical hit.
        let later = if me.thrift > 0 && !scene.critical { self.worth_later(roles.user, rider) } else { 0.0 };
        left >= WASTE * mean(rider) + PLENTY * later
            && !rider.always.damage_types.without(felt).is_empty()
            && !me.profile.triggered_by(Trigger::Hitting).any(is_better)
    }

    /// The other creature on which a twinned spell does most, if it does anything.
    pub(crate) fn second_target(&self, spell: &'p Move, roles: Roles) -> Option<Id> {
        let appraiser = self.appraiser(roles.user);
        let is_open = |id: &Id| *id != roles.target && self.qualifies(spell, roles.at(*id));
        let others =
            self.candidates(spell.aim.unwrap_or(Target::Enemy), roles).filter(is_open).take(SECOND_THOUGHTS);
        let weighed = others.map(|id| (id, appraiser.on_one(spell, roles.at(id))));
        let best = worthiest(weighed);
        best.filter(|(_, worth)| *worth > 0.0 && spell.qualities.contains(Qualities::AT_ONE))
            .map(|(id, _)| id)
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
