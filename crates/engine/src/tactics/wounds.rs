//! What damage is worth.

use highlander_statblock::DamageTypes;

use super::outlook::Appraiser;
use super::weights::*;
use crate::field::{Creature, Roles, Scene};
use crate::tables::{Part, Results};
use crate::{Fate, Via};

/// A blow may fell a creature once its mean is this share of its hit points, and is sure to at so much over all.
pub(super) const MAY_FELL: f32 = 0.7;
const WILL_FELL: f32 = 1.3;
/// What damage that keeps a creature from rising again is worth, against other damage.
pub(super) const SEARING: f32 = 1.5;

impl<'p> Appraiser<'_, 'p> {
    /// The damage at the head of `results`, where no attack roll brings it.
    #[inline(always)]
    pub(super) fn share_of_blow(&self, scene: &Scene<'p>, results: &'p Results, share: f32) -> f32 {
        if results.damage.is_empty() {
            return 0.0;
        }
        let bonus = if scene.via == Via::NoRoll { scene.using.appeal.bonus } else { 0.0 };
        self.blow(scene, results, (results.mean + bonus).max(0.0) * share)
    }

    /// The damage at the head of `results`, if it comes to `mean` before the target's defences.
    #[inline(always)]
    pub(super) fn blow(&self, scene: &Scene<'p>, results: &'p Results, mean: f32) -> f32 {
        let it = &self.field[scene.roles.target];
        if it.fate != Fate::Up
            || it.guarded.overlaps(results.possible_types)
            || it.is_seared_by(results.possible_types)
        {
            return self.unusual_blow(scene, &results.damage, mean / results.mean);
        }
        self.wound(it, mean) * self.enmity(scene.roles)
    }

    #[inline(never)]
    pub(super) fn unusual_blow(&self, scene: &Scene<'p>, parts: &[Part], share: f32) -> f32 {
        let it = &self.field[scene.roles.target];
        let (mut total, mut types) = (0.0, DamageTypes::default());
        for part in parts {
            let damage_type = scene.type_of(part);
            types = types | damage_type.into();
            let defences = self.field.defences(scene.roles, scene.using, damage_type.into());
            total += part.mean * share * defences.share_of(damage_type.into());
        }
        let sears = it.is_seared_by(types);
        let useful = match it.fate {
            Fate::Up => self.wound(it, total) * if sears { SEARING } else { 1.0 },
            _ if sears && total > 0.0 => it.maximum as f32,
            _ if it.profile.is_character() => total.min(it.profile.offence.threat),
            _ => 0.0,
        };
        useful * self.enmity(scene.roles)
    }

    /// Damage to a standing creature counts up to its hit points, and for more if it may be its end.
    #[inline(always)]
    pub(super) fn wound(&self, it: &Creature<'p>, mean: f32) -> f32 {
        let hit_points = (it.hit_points + it.temporary) as f32;
        if mean <= MAY_FELL * hit_points {
            return mean;
        }
        mean.min(hit_points)
            + self.finishing(it) * ((mean / hit_points - MAY_FELL) / (WILL_FELL - MAY_FELL)).min(1.0)
    }

    /// What it is worth that a creature falls now and not later.
    #[inline(always)]
    pub(super) fn finishing(&self, it: &Creature<'p>) -> f32 {
        let is_the_last = self.field.formation.enemy_count(self.field[self.judge].side) == 1;
        it.profile.offence.threat * if is_the_last { VICTORY } else { FINISHING }
    }

    /// The last enemy dies once, however many blows come to `total`, and all of them can miss.
    #[inline(always)]
    pub(super) fn once_dead(&self, roles: Roles, total: f32) -> f32 {
        let (field, it) = (self.field, &self.field[roles.target]);
        let hit_points = (it.hit_points + it.temporary) as f32;
        let is_the_end = total > 0.9 * hit_points && field.formation.enemy_count(field[roles.user].side) == 1;
        if is_the_end && it.fate == Fate::Up {
            total.min(0.95 * (hit_points + self.finishing(it)))
        } else {
            total
        }
    }

    /// The same for rays and darts, which go on to others.
    pub(super) fn once_all_are_dead(&self, roles: Roles, total: f32) -> f32 {
        let (total, it) = (self.once_dead(roles, total), &self.field[roles.target]);
        if total <= it.hit_points as f32 || !self.field.is_foe(roles.user, roles.target) {
            return total;
        }
        let foes = &self.outlook().foes;
        total.min(foes.hit_points + VICTORY * foes.threat)
    }

    /// 1 if harm to the target is good for the user, and -1 if it is bad.
    #[inline(always)]
    pub(super) fn enmity(&self, Roles { user, target, .. }: Roles) -> f32 {
        if self.field.is_foe(user, target) { 1.0 } else { -1.0 }
    }
}
