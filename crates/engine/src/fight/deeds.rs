//! The steps that are one phrase each.

use highlander_dice::{DiceSource, Formula};
use highlander_statblock::{Amount, DamageType, Deed, Modifier, Trigger};

use super::LiveFight;
use crate::field::{About, Among, Roles, Scene};
use crate::tables::{Occasions, Status, Supply};
use crate::tactics::Chooser;
use crate::{CheckPurpose, Event, Fate, Id, Observer, Referee};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn deed(&mut self, scene: &mut Scene<'p>, deed: &'p Deed) {
        let Roles { user, target, .. } = scene.roles;
        let fate = self.field[target].fate;
        match deed {
            Deed::Heal(amount) => self.mend(scene, amount, i32::MAX),
            Deed::HealToHalf(amount) => {
                self.mend(scene, amount, self.field[target].maximum / 2 - self.field[target].hit_points)
            }
            Deed::HealFromPool => self.lay_on_hands(scene),
            Deed::RegainSlot(level) => self.field.regain(target, Supply::slot(*level), 1),
            Deed::Regain(uses, name) => {
                let pool = self.field[target].profile.pool_named(name);
                pool.into_iter().for_each(|pool| self.field.regain(target, pool, *uses));
            }
            Deed::Fortify(amount) => self.fortify(scene, amount),
            Deed::Drain(amount) => {
                let amount = self.amount(scene, amount);
                self.drain(target, user, amount);
            }
            Deed::Suffer(amount) => {
                let mut aside = Scene::new(scene.roles, scene.using);
                aside.blow.add(DamageType::Untyped, self.amount(scene, amount).max(0));
                self.chained(|fight| fight.land(&mut aside));
            }
            Deed::DrainStrength(dice) => self.weaken(scene, *dice),
            Deed::Die => self.change_fate(scene, Fate::Dead, !fate.is_gone()),
            Deed::Vanish if fate == Fate::Dead && !self.field[target].has_vanished => {
                self.field[target].has_vanished = true;
                self.table.see(Event::Vanishes { id: target });
            }
            Deed::Vanish => self.change_fate(scene, Fate::Out, !fate.is_gone()),
            Deed::Stabilize => self.change_fate(
                scene,
                Fate::Stable,
                fate == Fate::Down && self.field[target].profile.is_character(),
            ),
            Deed::Drop if self.field[target].is(Status::TRANSFORMED) => {
                self.break_form(target, 0).into_iter().for_each(|_| self.drop(target, user));
            }
            Deed::Drop => self.drop(target, user),
            Deed::Revive => self.revive(scene),

            Deed::Cure(conditions) => {
                let cured: Status = conditions.0.iter().copied().map(Status::of).collect();
                self.end_where(Among::BorneBy(target), |effect| effect.status.intersects(cured));
            }
            Deed::End(name) => self.end_where(Among::BorneBy(target), |effect| effect.rule.name == *name),
            Deed::Remove(count, name) => {
                self.wear_down(target, (*count).into(), |effect| effect.rule.name == *name)
            }
            Deed::Dispel => self.dispel(scene),
            Deed::BreakConcentration => self.lose_concentration(target),
            Deed::Inure => self.field.remember(user, target, scene.using.memory),
            Deed::Release => self.end_where(Among::BorneBy(target), |effect| {
                effect.source == user && effect.status.intersects(Status::HELD)
            }),
            Deed::Push(_) => {
                self.end_where(Among::Either(target), |effect| effect.status.contains(Status::GRAPPLED));
            }
            Deed::Pull(_) | Deed::Move(_) | Deed::Slip(_) | Deed::Advance(_) => {}
            Deed::Teleport(_) => self.end_where(Among::BorneBy(target), |effect| effect.is_slippable()),
            Deed::Act => self.chained(|fight| fight.act_again(user)),
            Deed::Strike => self.strike_once(target),
            Deed::Split => self.split(user),

            Deed::Parry(bonus) | Deed::Boost(bonus) => {
                scene.answer.turned |= i32::from(*bonus) >= scene.answer.needed
            }
            Deed::Cancel | Deed::Succeed | Deed::Endure | Deed::Hit => scene.answer.turned = true,
            Deed::Counter => scene.answer.turned |= self.overcomes(scene, scene.it.spell),
            Deed::Redirect => scene.answer.stand_in = self.field.stand_in(scene.roles.me),
            Deed::Sharpen(dice) | Deed::Inspire(dice) | Deed::Blunt(dice) => {
                scene.answer.needed = scene.answer.needed.saturating_sub(self.table.roll(*dice));
                scene.answer.turned |= scene.answer.needed <= 0;
            }
            Deed::CriticalHit => (scene.answer.turned, scene.answer.critical) = (true, true),
            Deed::Hinder => scene.answer.hindered = true,
            Deed::RerollWell => (scene.answer.rerolled, scene.answer.favoured) = (Some(0), true),
            Deed::Reroll => scene.answer.rerolled = Some(0),
            Deed::RerollAdding(more) => scene.answer.rerolled = Some(*more),
            Deed::Halve => scene.answer.halved = true,
            Deed::Reduce(dice) => {
                scene.answer.reduction += self.table.settle(*dice, self.field.options.damage).max(0)
            }

            // These are compiled into steps of their own.
            Deed::Damage(..)
            | Deed::WeaponDamage(_)
            | Deed::HalfDamage
            | Deed::Impose(_)
            | Deed::Grapple(_)
            | Deed::Use(_)
            | Deed::Summon(..)
            | Deed::SummonHurt(..) => {}
            _ => {}
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn amount(&mut self, scene: &Scene<'p>, amount: &Amount) -> i32 {
        match amount {
            Amount::Rolled(dice) => self.table.settle(*dice, self.field.options.damage),
            Amount::Damage => scene.blow.total,
            Amount::HalfDamage => scene.blow.total / 2,
            Amount::DamageOf(damage_type) => scene.blow.of(*damage_type),
            Amount::SpellLevel(more) => i32::from(scene.it.spell.unwrap_or(0)) + i32::from(*more),
            _ => 0,
        }
    }

    fn strike_once(&mut self, id: Id) {
        if !self.field[id].can_act() || self.is_over() {
            return;
        }
        let focus = self.next_target(id);
        let attacks = &self.field[id].profile.weapon_attacks;
        if let Some(strike) = self.pick_move(id, focus, About::Among(attacks)) {
            self.chained(|fight| _ = fight.perform(strike));
        }
    }

    fn change_fate(&mut self, scene: &Scene<'p>, fate: Fate, applies: bool) {
        if applies {
            self.become_(scene.roles.target, fate, scene.roles.user);
        }
    }

    fn mend(&mut self, scene: &mut Scene<'p>, amount: &Amount, most: i32) {
        let Roles { user, target, .. } = scene.roles;
        let is_best = self.field[user].is(Status::BEST_HEALER) || self.field[target].is(Status::BEST_HEALED);
        let mut amount = match amount {
            Amount::Rolled(dice) if is_best => dice.max(),
            _ => self.amount(scene, amount),
        };
        self.field.modifiers(user, Occasions::HEALING, target, scene, |modifier, _| {
            if let Modifier::Add(bonus, _) = modifier {
                amount += self.table.bonus(bonus);
            }
        });
        let before = self.field[target].hit_points;
        self.heal(target, user, amount.min(most));
        if self.field[target].hit_points > before && scene.using.is_casting {
            self.fire(Trigger::Healing, user, target, scene);
        }
    }

    /// The use that it has paid already is good for the first hit point.
    fn lay_on_hands(&mut self, scene: &Scene<'p>) {
        let (Roles { user, target, .. }, Some(pool)) = (scene.roles, scene.using.pool.map(Supply::pool))
        else {
            return;
        };
        let missing = self.field[target].maximum - self.field[target].hit_points;
        let more = (missing - 1).clamp(0, self.field.left(user, pool).into());
        self.field.use_up(user, pool, more as u8);
        self.heal(target, user, 1 + more);
    }

    fn fortify(&mut self, scene: &Scene<'p>, amount: &Amount) {
        let (id, temporary) = (scene.roles.target, self.amount(scene, amount));
        let me = &mut self.field[id];
        if temporary > me.temporary && !me.is(Status::NO_TEMPORARY) && !me.fate.is_gone() {
            me.temporary = temporary;
            self.table.see(Event::Fortified { id, temporary });
        }
    }

    fn weaken(&mut self, scene: &Scene<'p>, dice: Formula) {
        let id = scene.roles.target;
        if self.field[id].fate.is_gone() {
            return;
        }
        let loss = self.table.settle(dice, self.field.options.damage);
        let me = &mut self.field[id];
        me.strength_lost += loss.clamp(0, me.strength()) as u8;
        me.give(Status::WEAKENED);
        let strength = me.strength();
        self.table.see(Event::Weakened { id, strength });
        self.change_fate(scene, Fate::Dead, strength == 0);
    }

    fn revive(&mut self, scene: &Scene<'p>) {
        let Roles { user, target, .. } = scene.roles;
        let it = &mut self.field[target];
        if it.fate == Fate::Dead && !it.has_vanished && it.maximum > 0 && it.strength() > 0 {
            it.hit_points = 1;
            self.table.see(Event::Healed { id: target, by: user, amount: 1, hit_points: 1 });
            self.become_(target, Fate::Up, user);
            self.feel_zones_anew(target, false);
        }
    }

    fn dispel(&mut self, scene: &Scene<'p>) {
        self.for_effects(
            Among::BorneBy(scene.roles.target),
            |_| true,
            |fight, effect| {
                if fight.field.is_dispellable(&effect, scene.roles.user)
                    && fight.overcomes(scene, effect.using.spell)
                {
                    fight.end_effect(&effect);
                }
            },
        );
    }

    /// Whether the scene's spell undoes one of `level`: at once if it is as high, or else by a check.
    fn overcomes(&mut self, scene: &Scene<'p>, level: Option<u8>) -> bool {
        let (bonus, dc) = (self.field[scene.roles.user].profile.casting_modifier, 10 + level.unwrap_or(0));
        scene.using.spell >= level || self.check(scene, CheckPurpose::Spell, bonus, dc.into(), false).1
    }
}
