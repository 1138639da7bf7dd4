//! What the steps that are one phrase each are worth.

use highlander_statblock::{Amount, Deed};

use super::outlook::{Appraiser, needs_healing};
use super::weights::*;
use crate::Fate;
use crate::field::{Effect, Scene};
use crate::tables::{Ends, Hints, Needs, Status, Supply};

/// A hit point maximum that falls no lower than the hit points only rules out healing.
const LOST_HEADROOM: f32 = 0.05;
/// The chance that a spell is dispelled, over all levels.
const DISPELLED: f32 = 0.7;

/// Whether a deed is never a reason to use its move.
#[deny(clippy::wildcard_enum_match_arm)]
pub(super) fn is_worthless(deed: &Deed) -> bool {
    use Deed::*;
    match deed {
        Heal(_) | HealToHalf(_) | Fortify(_) | Drain(_) | DrainStrength(_) | Die | Drop | Vanish
        | Stabilize | Revive | Cure(_) | End(_) | Teleport(_) | Dispel | BreakConcentration | Act
        | Strike | Suffer(_) | HealFromPool | RegainSlot(_) | Regain(..) => false,
        // These keep a move's books, or change nothing in the pit.
        Remove(..) | Release | Inure | Push(_) | Pull(_) | Move(_) | Slip(_) | Advance(_) | Split => true,
        // These answer a trigger, and are weighed when it fires.
        Parry(_) | Hit | Cancel | Redirect | Counter | Succeed | Reroll | Boost(_) | Halve | Reduce(_)
        | Endure | Sharpen(_) | Inspire(_) | Blunt(_) | RerollAdding(_) | RerollWell | CriticalHit
        | Hinder => true,
        // These are compiled into steps of their own.
        Damage(..) | WeaponDamage(_) | HalfDamage | Impose(_) | Grapple(_) | Use(_) | Summon(..)
        | SummonHurt(..) => true,
        _ => true,
    }
}

impl<'p> Appraiser<'_, 'p> {
    #[inline(never)]
    pub(super) fn deed(&self, scene: &Scene<'p>, deed: &Deed) -> f32 {
        let field = self.field;
        let (user, id, it) = (scene.roles.user, scene.roles.target, &field[scene.roles.target]);
        let relief = |ends: &dyn Fn(&Effect<'p>) -> bool| {
            let ended = field.borne_by(id).filter(|it| ends(it));
            if it.has(Hints::HAS_EFFECTS) {
                -RELIEF * ended.map(|it| self.weight(it)).sum::<f32>()
            } else {
                0.0
            }
        };
        let rescue = || RESCUE.min(self.outlook().rounds) * it.profile.offence.threat;
        let healing = |mean: f32, most: i32| {
            let gained = mean.min((most - it.hit_points).max(0) as f32);
            let outlook = self.outlook();
            let urgency = URGENCY * (self.incoming(it) / (it.hit_points as f32).max(1.0)).min(1.0);
            -gained * (HEALING + urgency) * outlook.recovery - if it.fate.is_down() { rescue() } else { 0.0 }
        };
        let harm = match deed {
            Deed::Heal(_) | Deed::HealToHalf(_) | Deed::HealFromPool if !needs_healing(it) => 0.0,
            Deed::Heal(amount) => healing(self.mean(scene, amount), it.maximum),
            Deed::HealToHalf(amount) => healing(self.mean(scene, amount), it.maximum / 2),
            Deed::HealFromPool => healing(
                scene.using.pool.map_or(0, |pool| field.left(user, Supply::pool(pool))).into(),
                it.maximum,
            ),
            // Nobody stops to make a slot while it has one that is as high.
            Deed::RegainSlot(level) => {
                let is_out = (*level..=9).all(|level| it.lacks.contains(Needs::of(Supply::slot(level))));
                -RECOVERY
                    * SLOT
                    * f32::from(*level)
                    * f32::from(is_out && field.missing(id, Supply::slot(*level)) > 0)
            }
            Deed::Regain(uses, name) => {
                let pool = it.profile.pool_named(name).filter(|pool| field.left(id, *pool) == 0);
                -A_USE * f32::from(pool.map_or(0, |pool| field.missing(id, pool).min(*uses)))
            }
            Deed::Fortify(amount) => {
                -(self.mean(scene, amount) - it.temporary as f32).max(0.0) * HEALING * self.outlook().recovery
            }
            Deed::Drain(Amount::Rolled(dice)) => {
                let (lost, headroom) = (dice.mean() as f32, (it.maximum - it.hit_points) as f32);
                (lost - headroom).clamp(0.0, it.hit_points as f32) + LOST_HEADROOM * lost.min(headroom)
            }
            Deed::Drain(amount) => LOST_HEADROOM * self.mean(scene, amount),
            Deed::Suffer(amount) => self.wound(it, self.mean(scene, amount)),
            Deed::DrainStrength(dice) => {
                dice.mean() as f32 / it.strength().max(1) as f32 * it.hit_points as f32
            }
            Deed::Die | Deed::Drop | Deed::Vanish if it.fate.is_gone() => 0.0,
            Deed::Die | Deed::Drop | Deed::Vanish => it.hit_points as f32 + self.finishing(it),
            Deed::Stabilize => -f32::from(it.fate == Fate::Down),
            Deed::Revive if it.fate == Fate::Dead => -rescue(),
            Deed::Cure(conditions) => {
                relief(&|it| conditions.0.iter().any(|cured| it.status.contains(Status::of(*cured))))
            }
            Deed::End(name) => relief(&|it| it.rule.name == *name),
            Deed::Teleport(_) => SLIPPED.sqrt() * relief(&Effect::is_slippable),
            Deed::Dispel => DISPELLED * relief(&|it| field.is_dispellable(it, user)),
            Deed::BreakConcentration => {
                let sustained = field.made_by(id).filter(|it| it.ends(Ends::CONCENTRATION));
                RELIEF * sustained.map(|it| self.weight(it).abs()).sum::<f32>()
            }
            Deed::Strike if it.profile.weapon_attacks.moves.is_empty() => 0.0,
            Deed::Strike => -it.profile.offence.threat * it.profile.offence.by_attacks / 2.0,
            Deed::Act => return field[user].profile.offence.threat,
            Deed::Revive => 0.0,
            _ => {
                debug_assert!(is_worthless(deed), "{deed} has no worth");
                0.0
            }
        };
        harm * self.enmity(scene.roles)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn mean(&self, scene: &Scene<'p>, amount: &Amount) -> f32 {
        let blow = || scene.it.outcomes().next().map_or(&[][..], |results| &results.damage).iter();
        match amount {
            Amount::Rolled(dice) => dice.mean() as f32,
            Amount::Damage => blow().map(|part| part.mean).sum(),
            Amount::HalfDamage => blow().map(|part| part.mean / 2.0).sum(),
            Amount::DamageOf(of) => {
                blow().filter(|part| scene.type_of(part) == *of).map(|part| part.mean).sum()
            }
            Amount::SpellLevel(more) => f32::from(scene.it.spell.unwrap_or(0)) + f32::from(*more),
            _ => 0.0,
        }
    }
}
