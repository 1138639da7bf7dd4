//! Damage, from the dice to the hit points.

use highlander_engine::{AttackOutcome, Event, Rolling, Susceptibility, Via};
use highlander_statblock::{
    Attack, DamageType, Ending, Fact, Formula, Modifier, Quality, Requirement, Roll, Step, Trigger,
};

use super::Case;
use crate::Law;
use crate::books::{Answer, Blow, Scene, Steps, damage_of};
use crate::tape::{Mark, Reading, due};

/// What changes how dice of damage fall.
#[derive(Clone, Copy, Default, PartialEq)]
struct Throw {
    reroll: u16,
    floor: u16,
    low_rerolls: u8,
    is_twice: bool,
    is_greatest: bool,
}

impl<'p> Case<'p> {
    /// Dice of damage or healing, which a fight may take at their average.
    pub(super) fn settle(&mut self, law: Law, dice: Formula) -> Reading<i32> {
        if self.books.options.damage == Rolling::Average {
            Ok(dice.average())
        } else {
            self.tape.roll(law, dice)
        }
    }

    /// Damage that is rolled once for everyone in an area.
    pub(super) fn shared_dice(
        &mut self,
        scene: &mut Scene<'p>,
        head: &[Step],
        requires: &[Requirement],
        shared: &mut Option<Blow>,
    ) -> Reading {
        match *shared {
            _ if head.is_empty() => return Ok(()),
            Some(blow) => scene.blow = blow,
            None => self.damage_dice(scene, head, requires)?,
        }
        *shared = Some(scene.blow);
        Ok(())
    }

    /// Adds damage steps to the blow. Those that `requires` gives only to a critical hit are not doubled by it.
    pub(super) fn damage_dice(
        &mut self,
        scene: &mut Scene<'p>,
        head: &[Step],
        requires: &[Requirement],
    ) -> Reading {
        let is_its_own = |any: &Requirement| matches!(any.0.as_slice(), [Fact::ItIs(it)] if it.0 == [Quality::Critical] || it.0 == [Quality::Natural20]);
        let doubles =
            scene.via == Via::Attack(AttackOutcome::CriticalHit) && !requires.iter().any(is_its_own);
        for (written, own_type) in head.iter().filter_map(damage_of) {
            let kind = own_type.unwrap_or_else(|| scene.it.weapon_type());
            let (due, is_halved) = self.damage_roll(scene, written, doubles)?;
            let total = due!(
                self.tape,
                Law::DamageDice,
                Mark::Event(Event::DamageRoll { user, dice, damage_type, critical, total, .. })
                    if (user, dice, damage_type, critical) == (scene.user, written, kind, doubles)
                        && due.is_none_or(|due| due == total) => total,
                "{written} {kind}{} comes to {}",
                if doubles { ", with its dice doubled," } else { "" },
                due.unwrap_or_default()
            );
            scene.blow.add(kind, total.max(0));
            scene.blow.is_halved |= is_halved;
        }
        Ok(())
    }

    /// The total of one roll, unless the auditor abstains, and whether its user's blow is halved.
    fn damage_roll(
        &mut self,
        scene: &Scene<'p>,
        written: Formula,
        doubles: bool,
    ) -> Reading<(Option<i32>, bool)> {
        use Modifier::*;
        let attack = scene.using.attack().filter(|_| matches!(scene.via, Via::Attack(_)));
        let (is_first, is_weapon) = (!scene.blow.is_in_flight, attack.is_some_and(Attack::is_weapon));
        let bears = |modifier| match modifier {
            TripleCritical => doubles,
            Add(_, roll) => is_first && (roll == Roll::Damage || (roll == Roll::WeaponDamage && is_weapon)),
            ExtraCriticalDice(_) => is_first && doubles && written.count > 0,
            RerollDamage(_) | DamageFloor(_) => is_first && attack.is_some(),
            Enfeebled | Savage => is_first && is_weapon,
            RerollLow(_) => is_first,
            MostDamage => true,
            _ => false,
        };
        let is_weak = is_first && matches!(attack, Some(Attack::MeleeWeapon(_)));
        let mut bonus = if is_weak { -self.books[scene.user].melee_weakness() } else { 0 };
        let (mut times, mut extra, mut throw, mut is_halved) =
            (1 + u16::from(doubles), 0, Throw::default(), false);
        let mut bearing = Vec::new();
        self.books.modifiers_in(scene.user, scene.target, scene, bears).for_each(|it| bearing.push(it));
        for (modifier, count) in bearing {
            match modifier {
                Add(more, _) => {
                    let dice =
                        Formula { count: more.dice.count << u8::from(doubles && more.sign > 0), ..more.dice };
                    let more =
                        (i32::from(more.sign) * self.settle(Law::DamageDice, dice)?).saturating_mul(count);
                    bonus = bonus.saturating_add(more).clamp(-1_000_000, 1_000_000);
                }
                TripleCritical => times = 3,
                ExtraCriticalDice(dice) => extra = (extra + u16::from(dice)).min(1000),
                RerollDamage(face) => throw.reroll = face.into(),
                DamageFloor(face) => throw.floor = face.into(),
                RerollLow(dice) => throw.low_rerolls = throw.low_rerolls.max(dice),
                Savage => {
                    throw.is_twice |= !std::mem::replace(&mut self.books[scene.user].spent.savagery, true)
                }
                MostDamage => throw.is_greatest = true,
                _ => is_halved = true,
            }
        }
        let total = self.throw(Formula { count: written.count * times + extra, ..written }, throw)?;
        Ok((total.map(|total| total + bonus), is_halved))
    }

    fn throw(&mut self, dice: Formula, mut throw: Throw) -> Reading<Option<i32>> {
        if throw.is_greatest {
            return Ok(Some(dice.max()));
        } else if throw == Throw::default() {
            return self.settle(Law::DamageDice, dice).map(Some);
        } else if self.books.options.damage == Rolling::Average {
            self.tape.skip(Law::DamageDice);
            return Ok(None);
        }
        let mut totals = [0; 2];
        for total in &mut totals[..=throw.is_twice.into()] {
            for _ in 0..dice.count {
                let mut face = self.tape.die(Law::DamageDice, dice.sides)?;
                let is_low = face > throw.reroll && face * 2 <= dice.sides && throw.low_rerolls > 0;
                throw.low_rerolls -= u8::from(is_low);
                if is_low || face <= throw.reroll {
                    face = self.tape.die(Law::DamageDice, dice.sides)?;
                }
                *total += i32::from(face.max(throw.floor));
            }
        }
        Ok(Some(totals[0].max(totals[1]) + dice.modifier))
    }

    pub(super) fn spared(&mut self, scene: &Scene<'p>, steps: &[Step]) -> Reading {
        due!(
            self.tape,
            Law::DamageTaken,
            Mark::Event(Event::Spared { strike, via, damage_types, .. })
                if scene.is(strike) && via == scene.via && damage_types == steps.opening_types(),
            "{} was to be spared the damage",
            self.books.name(scene.target)
        );
        Ok(())
    }

    /// Lands the blow in flight, if there is one.
    pub(super) fn land(&mut self, scene: &mut Scene<'p>) -> Reading {
        let Scene { user, target, using, .. } = *scene;
        if !std::mem::take(&mut scene.blow.is_in_flight) || self.books[target].is_gone() {
            return Ok(());
        }
        let mut answer = self.ask(Trigger::TakingDamage, target, user, scene, Answer::default())?;
        let shares =
            scene.blow.types != DamageType::Untyped.into() && self.books.has(target, Modifier::SharesDamage);
        let sharer = self.books.made_by(target).find(|it| shares && it.is_hold()).map(|it| it.bearer);
        let it = &self.books[target];
        let mut most =
            if using.is_tagged("nonlethal") { (it.hit_points - 1).max(0) + it.temporary } else { i32::MAX };
        let (mut absorbed, mut passed_on) = (0, 0);
        for kind in scene.blow.types.iter() {
            let (whole, defence) = (scene.blow.of(kind), self.books.susceptibility(scene, kind));
            let halved = whole >> (u8::from(scene.blow.is_halved) + u8::from(answer.is_halved));
            let reduced = (halved - answer.reduction).max(0);
            answer.reduction -= halved - reduced;
            let (felt, why) = match defence {
                Susceptibility::Plain => (reduced, ""),
                Susceptibility::Resistant => (reduced / 2, ", which it resists"),
                Susceptibility::Vulnerable => (reduced * 2, ", to which it is vulnerable"),
                Susceptibility::ResistantAndVulnerable => (reduced / 2 * 2, ", which is halved and doubled"),
                _ => (0, ", to which it is immune"),
            };
            absorbed += if defence == Susceptibility::Absorbed { reduced } else { 0 };
            let own = if sharer.is_some() { felt / 2 } else { felt };
            let due = own.min(most);
            (passed_on, most) = (passed_on + felt - own, most - due);
            due!(
                self.tape,
                Law::DamageTaken,
                Mark::Event(Event::Damage { strike, via, damage_type, rolled, taken, susceptibility, .. })
                    if scene.is(strike) && (via, damage_type, rolled, taken, susceptibility) == (scene.via, kind, whole, due, defence),
                "{} was to take {due} of the {whole} {kind} damage{why}",
                self.books.name(target)
            );
            scene.blow.amounts[kind as usize] = due;
        }
        self.wound(scene)?;
        self.heal(target, target, absorbed)?;
        let Some(sharer) = sharer.filter(|_| passed_on > 0) else { return Ok(()) };
        let mut share = Scene { me: scene.me, ..Scene::new(user, sharer, using) };
        share.blow.add(DamageType::Untyped, passed_on);
        self.at(Law::DamageTaken, sharer, |case| case.land(&mut share))
    }

    fn wound(&mut self, scene: &Scene<'p>) -> Reading {
        let (Scene { user, target, .. }, total) = (*scene, scene.blow.total());
        self.books.is_lively |= total > 0;
        let it = &mut self.books[target];
        let felt = total - total.min(it.temporary);
        let excess = felt - it.hit_points;
        (it.temporary, it.hit_points) = (it.temporary - (total - felt), (-excess).max(0));
        due!(
            self.tape,
            Law::HitPoints,
            Mark::Event(Event::Wounded { strike, via, taken, hit_points, temporary, .. })
                if scene.is(strike) && (via, taken, hit_points, temporary) == (scene.via, total, it.hit_points, it.temporary),
            "{total} damage leaves {} with {} hit points, and {} temporary ones",
            it.block.name,
            it.hit_points,
            it.temporary
        );
        if felt > 0 && excess >= 0 {
            self.beaten_down(scene, excess)?;
        }
        if total > 0 && !self.books[target].is_gone() {
            let endings = [Ending::Damaged, Ending::Unfortified];
            self.end_at(target, &endings[..=usize::from(self.books[target].temporary == 0)])?;
            self.repeat_saves(target, |it| {
                if let Ending::SaveWhenDamaged(save) = it { Some(save) } else { None }
            })?;
            if self.books[target].is_up() && self.books.is_concentrating(target) {
                self.keep_concentration(target, total)?;
            }
        }
        self.moment_in(Trigger::Damaged, target, user, || scene.as_suffered())
    }
}
