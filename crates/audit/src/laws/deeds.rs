//! What is due from each step that is one phrase.

use highlander_engine::{Event, Fate, Motion};
use highlander_statblock::{Amount, Attack, Condition, DamageType, Deed, Modifier, Pick, Section, Step};

use super::Case;
use super::speed::Allowance;
use crate::Law;
use crate::books::{Effect, Move, Scene};
use crate::tape::{Mark, Reading, due};

impl<'p> Case<'p> {
    pub(super) fn deed(&mut self, scene: &mut Scene<'p>, step: &'p Step, deed: &'p Deed) -> Reading {
        let Scene { user, target, using, .. } = *scene;
        let it = &self.books[target];
        let is_on_a_map = self.books.is_on_a_map();
        match deed {
            Deed::Push(feet) if is_on_a_map => self.shove([user, target], *feet, Motion::Pushed)?,
            Deed::Pull(feet) if is_on_a_map => self.shove([user, target], *feet, Motion::Pulled)?,
            Deed::Move(stride) | Deed::Advance(stride) => {
                _ = self.journey(user, Allowance::Feature(*stride), true)?
            }
            Deed::Slip(stride) => _ = self.journey(user, Allowance::Feature(*stride), false)?,
            Deed::Impose(_) | Deed::Grapple(_) => self.impose(scene, step)?,
            Deed::Heal(amount) => self.mend(scene, amount, i32::MAX)?,
            Deed::HealToHalf(amount) => self.mend(scene, amount, it.maximum / 2 - it.hit_points)?,
            Deed::Fortify(amount) => {
                self.amount(Law::Healing, scene, amount).and_then(|it| self.fortify(target, it))?
            }
            Deed::Drain(amount) => {
                self.amount(Law::HitPoints, scene, amount).and_then(|it| self.drain(target, user, it))?
            }
            Deed::DrainStrength(dice) => self.weaken(target, user, *dice)?,
            Deed::Die if !it.is_gone() => self.becomes(target, Fate::Dead, user)?,
            Deed::Vanish if !it.is_gone() => self.becomes(target, Fate::Out, user)?,
            Deed::Vanish if it.fate == Fate::Dead && !it.has_vanished => {
                due!(self.tape, Law::Dropping, Mark::Event(Event::Vanishes { id, .. }) if id == target, "no corpse was to be left");
                self.books[target].has_vanished = true;
            }
            Deed::Stabilize if it.is_dying() => self.becomes(target, Fate::Stable, user)?,
            Deed::Die | Deed::Vanish | Deed::Stabilize | Deed::Pull(_) | Deed::HalfDamage => {}
            Deed::Drop => self.out_of_any_form(target, 0)?.map_or(Ok(()), |_| self.drops(target, user))?,
            Deed::HealFromPool => {
                let more =
                    self.books.uses_left(user, using).min((it.maximum - it.hit_points - 1).max(0) as usize);
                self.books[user].used.extend(std::iter::repeat_n(using, more));
                self.heal(target, user, 1 + more as i32)?;
            }
            Deed::RegainSlot(level) => {
                let spent = &mut self.books[target].slots_spent[usize::from(*level)];
                *spent = spent.saturating_sub(1);
            }
            Deed::Regain(uses, pool) => self.books.regain(target, pool, *uses),
            Deed::Suffer(amount) => {
                let mut aside = Scene { me: scene.me, ..Scene::new(user, target, using) };
                aside.blow.add(DamageType::Untyped, self.amount(Law::DamageDice, scene, amount)?.max(0));
                self.land(&mut aside)?;
            }
            Deed::Revive => self.revive(scene)?,
            Deed::Cure(any) => self
                .end_all(|it| it.bearer == target && any.0.iter().any(|one| it.conditions.contains(*one)))?,
            Deed::End(name) => self.end_all(|it| it.bearer == target && it.name == name)?,
            Deed::Remove(count, name) => self.wear_down(target, (*count).into(), |it| it.name == name)?,
            Deed::Dispel => self.dispel(scene)?,
            Deed::BreakConcentration => self.lose_concentration(target)?,
            Deed::Inure => self.books[user].grown_immune.push((target, using.name())),
            Deed::Release => self.end_all(|it| it.bearer == target && it.source == user && it.is_hold())?,
            Deed::Push(_) => self.end_all(|it| {
                [it.bearer, it.source].contains(&target) && it.conditions.contains(Condition::Grappled)
            })?,
            Deed::Teleport(feet) => {
                self.end_all(|it| it.bearer == target && is_left_behind(it))?;
                self.teleport(target, *feet)?;
            }
            Deed::Use(picks) => self.call_on(scene, &picks.0)?,
            Deed::Act => _ = self.action(user)?,
            Deed::Strike => self.strike(scene)?,
            Deed::Summon(count, name) => self.summon(scene, *count, name, None)?,
            Deed::SummonHurt(count, name, hit_points) => {
                self.summon(scene, *count, name, Some(*hit_points))?
            }
            Deed::Split => self.split(user)?,
            Deed::Parry(more) | Deed::Boost(more) => {
                scene.answer.is_turned |= scene.answer.needed.is_some_and(|needed| needed <= (*more).into())
            }
            Deed::Cancel | Deed::Succeed | Deed::Endure | Deed::Hit => scene.answer.is_turned = true,
            Deed::Counter => scene.answer.is_turned |= self.overcomes(scene, scene.it.feature.spell)?,
            Deed::Redirect => scene.answer.is_redirected = true,
            Deed::Sharpen(dice) | Deed::Inspire(dice) | Deed::Blunt(dice) => {
                let rolled = self.tape.roll(Law::Steps, *dice)?;
                scene.answer.needed = scene.answer.needed.map(|needed| needed - rolled);
                scene.answer.is_turned |= scene.answer.needed.is_some_and(|needed| needed <= 0);
            }
            Deed::CriticalHit => (scene.answer.is_turned, scene.answer.is_critical) = (true, true),
            Deed::Hinder => scene.answer.is_hindered = true,
            Deed::Reroll => scene.answer.reroll = Some(0),
            Deed::RerollAdding(more) => scene.answer.reroll = Some((*more).into()),
            Deed::RerollWell => (scene.answer.reroll, scene.answer.is_favoured) = (Some(0), true),
            Deed::Halve => scene.answer.is_halved = true,
            Deed::Reduce(dice) => scene.answer.reduction += self.settle(Law::DamageTaken, *dice)?.max(0),
            _ => self.books.doubt(),
        }
        Ok(())
    }

    pub(super) fn amount(&mut self, law: Law, scene: &Scene<'p>, amount: &Amount) -> Reading<i32> {
        Ok(match amount {
            Amount::Rolled(dice) => self.settle(law, *dice)?,
            Amount::Damage => scene.blow.total(),
            Amount::HalfDamage => scene.blow.total() / 2,
            Amount::DamageOf(damage_type) => scene.blow.of(*damage_type),
            Amount::SpellLevel(more) => i32::from(scene.it.feature.spell.unwrap_or(0)) + i32::from(*more),
            _ => self.books.doubt(),
        })
    }

    fn call_on(&mut self, scene: &Scene<'p>, picks: &[Pick]) -> Reading {
        let is_called =
            |it: Move<'p>| it.index() != scene.using.index() && picks.iter().any(|pick| it.answers_to(pick));
        // What it could call on went with the form that it was in.
        if !self.books[scene.user].moves.iter().any(|it| std::ptr::eq(it.feature, scene.using.feature)) {
            return Ok(());
        }
        match self.choice(scene.user, is_called) {
            Some(called) => self.chosen(called).map(drop),
            None if self.books.is_able(scene.user) => {
                self.no_idling(scene.user, "a free use", |_, it| is_called(it))
            }
            None => Ok(()),
        }
    }

    fn strike(&mut self, scene: &Scene<'p>) -> Reading {
        let is_weapon =
            |it: Move<'p>| it.section == Section::Action && it.attack().is_some_and(Attack::is_weapon);
        match self.choice(scene.target, is_weapon) {
            _ if !self.books.may_act(scene.target) => Ok(()),
            Some(attack) => self.chosen(attack).map(drop),
            None => self.no_idling(scene.target, "a free attack", |_, it| is_weapon(it)),
        }
    }

    fn dispel(&mut self, scene: &Scene<'p>) -> Reading {
        self.each_effect(
            |it| it.bearer == scene.target && it.using.feature.spell.is_some() && !it.is_a_fall(),
            |case, effect| {
                let is_hostile = case.books.side(effect.source) != case.books.side(scene.user);
                if is_hostile && case.overcomes(scene, effect.using.feature.spell)? {
                    case.end_effect(Law::EffectsEnd, effect.serial)?;
                }
                Ok(())
            },
        )
    }
}

/// Whether its bearer slips it by teleporting.
fn is_left_behind(effect: &Effect<'_>) -> bool {
    let is_a_net = effect.conditions.contains(Condition::Restrained) && effect.is_escapable();
    (effect.is_hold() || is_a_net) && !effect.has(Modifier::Anchored)
}
