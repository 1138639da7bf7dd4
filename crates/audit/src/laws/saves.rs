//! Saving throws: forced, repeated, and to keep concentration.

use highlander_engine::{Beat, Event, Id, SavePurpose, Via};
use highlander_statblock::{Ability, Condition, DamageType, Ending, Modifier, Roll, Save, Step, Trigger};

use super::Case;
use super::d20::Lean;
use super::steps::is_sure;
use crate::Law;
use crate::books::{Answer, Blow, Effect, Scene, Steps, effect_of};
use crate::tape::{Mark, Reading, due, require};

/// What a save is made for, and against.
struct Stakes<'s> {
    purpose: SavePurpose,
    threatens: &'s dyn Fn(Condition) -> bool,
    is_poison_damage: bool,
    /// It is against the feature itself, on a map.
    heeds_cover: bool,
}

struct Saved {
    is_made: bool,
    is_missed_by_5: bool,
    evades: bool,
}

impl<'p> Case<'p> {
    pub(super) fn forced_save(
        &mut self,
        scene: &mut Scene<'p>,
        save: &Save,
        [fail, fail_by_5, success]: [&'p [Step]; 3],
        shared: &mut Option<Blow>,
    ) -> Reading {
        if self.books[scene.target].is_gone() || self.is_needless(scene, fail)? {
            return Ok(());
        }
        let is_own = scene.user == scene.target;
        let is_the_features =
            scene.using.fresh().and_then(|it| it.save.as_ref()).is_some_and(|it| std::ptr::eq(it, save));
        let stakes = Stakes {
            purpose: if is_own { SavePurpose::Own } else { SavePurpose::Forced },
            threatens: &|condition| fail.threatens(condition),
            is_poison_damage: fail.opening_types().contains(DamageType::Poison),
            heeds_cover: self.books.is_on_a_map() && is_the_features,
        };
        let Saved { is_made, is_missed_by_5, evades } = self.written_save(scene, save, &stakes)?;
        let via = if is_own {
            Via::NoRoll
        } else if is_made {
            Via::MadeSave
        } else {
            Via::FailedSave
        };
        let outer = std::mem::replace(&mut scene.via, via);
        let (is_for_half, (head, rest)) = (success.is_half_damage(), fail.split_head());
        if !is_made {
            self.shared_dice(scene, head, &[], shared)?;
            scene.blow.is_halved |= evades && is_for_half;
            self.each_step(scene, rest)?;
            self.steps(scene, if is_missed_by_5 { fail_by_5 } else { &[] }, &mut None)?;
        } else if is_the_features
            && !(head.is_empty() || is_for_half || evades)
            && success.opening_types().is_empty()
            && self.books.has_in(scene.user, scene.target, scene, Modifier::Potent)
        {
            self.half_of(scene, fail, shared)?;
            self.each_step(scene, success)?;
        } else if (evades && is_for_half)
            || (if is_for_half { fail } else { success }).opening_types().is_empty()
        {
            self.spared(scene, fail)?;
            self.each_step(scene, success)?;
        } else {
            self.lesser(scene, success, fail, shared)?;
        }
        self.land(scene)?;
        scene.via = outer;
        Ok(())
    }

    /// Nobody rolls against nothing but a condition that it cannot be given.
    fn is_needless(&mut self, scene: &Scene<'p>, fail: &'p [Step]) -> Reading<bool> {
        let [only] = fail else { return Ok(false) };
        let sure = effect_of(only).map(|(_, it)| it).filter(|it| is_sure(it));
        let essence = sure.and_then(Effect::essence);
        self.resists(scene, |condition| Some(condition) == essence).map(|resisted| !resisted.is_empty())
    }

    /// A save against each effect on `id` whose endings call for one now.
    pub(super) fn repeat_saves(&mut self, id: Id, called_for: fn(&Ending) -> Option<&Save>) -> Reading {
        self.each_effect(
            |it| it.bearer == id && it.until.iter().any(|ending| called_for(ending).is_some()),
            |case, effect| {
                let Some(save) = effect.until.iter().filter_map(called_for).next_back() else {
                    return Ok(());
                };
                let threatens = &|condition| effect.imposes(condition);
                let stakes = Stakes {
                    purpose: SavePurpose::Repeated,
                    threatens,
                    is_poison_damage: false,
                    heeds_cover: false,
                };
                if case.written_save(&effect.scene(), save, &stakes)?.is_made {
                    case.end_effect(Law::RepeatedSaves, effect.serial)?;
                }
                Ok(())
            },
        )
    }

    pub(super) fn keep_concentration(&mut self, id: Id, damage: i32) -> Reading {
        let dc = (damage / 2).clamp(10, if self.books.is_revised() { 30 } else { i32::MAX });
        let stakes = Stakes {
            purpose: SavePurpose::Concentration,
            threatens: &|_| false,
            is_poison_damage: false,
            heeds_cover: false,
        };
        let saved = self.save(&Scene::alone(id), Ability::Constitution, dc, Lean::default(), &stakes)?;
        if saved.is_made { Ok(()) } else { self.lose_concentration(id) }
    }

    fn written_save(&mut self, scene: &Scene<'p>, save: &Save, stakes: &Stakes<'_>) -> Reading<Saved> {
        let ((abilities, dc), block) = (save.terms(), self.books[scene.target].block);
        let best =
            abilities.iter().copied().max_by_key(|it| block.save(*it)).unwrap_or(Ability::Constitution);
        let (mut dc, mut lean) = (i32::from(dc), Lean::default());
        match save {
            Save::Plain(..) => {}
            Save::WithAdvantage(..) => lean.advantage = true,
            Save::WithDisadvantage(..) => lean.disadvantage = true,
            Save::HardFor(_, _, kinds) => lean.disadvantage = kinds.0.contains(&block.creature_type),
            Save::PlusDamage(..) => dc += scene.blow.total(),
            _ => self.books.doubt(),
        }
        if scene.user != scene.target && scene.using.feature.spell.is_some() {
            let (suffered, raises) =
                (scene.as_suffered(), |it| matches!(it, Modifier::Add(_, Roll::SpellDcs)));
            for (modifier, count) in self.books.modifiers_in(scene.user, scene.target, &suffered, raises) {
                dc += if let Modifier::Add(more, _) = modifier {
                    more.average().saturating_mul(count).clamp(-1_000_000, 1_000_000)
                } else {
                    0
                };
            }
        }
        self.save(scene, best, dc, lean, stakes)
    }

    fn save(
        &mut self,
        scene: &Scene<'p>,
        ability: Ability,
        dc: i32,
        written: Lean,
        stakes: &Stakes<'_>,
    ) -> Reading<Saved> {
        let (Scene { user, target, .. }, name) = (*scene, self.books.name(scene.target));
        let law = match stakes.purpose {
            SavePurpose::Concentration => Law::Concentration,
            SavePurpose::Repeated => Law::RepeatedSaves,
            _ => Law::SaveDc,
        };
        let roll = match *self.tape.after_dice() {
            Mark::Beat(Beat::SaveRolled(strike, roll))
                if (strike.user, strike.target, roll.purpose, roll.ability, roll.dc)
                    == (user, target, stakes.purpose, ability, dc) =>
            {
                roll
            }
            _ => return Err(self.tape.missed(law, format!("{name} was due a DC {dc} {ability} save"))),
        };
        let suffered = scene.as_suffered();
        let mut lean = self.lean_of_save(&suffered, ability, written, stakes)?;
        if stakes.heeds_cover && ability == Ability::Dexterity {
            lean.bonus += self.cover_from_a_save(scene);
        }
        let has = |modifier| self.books.has_in(target, user, &suffered, modifier);
        let is_bodily = matches!(ability, Ability::Strength | Ability::Dexterity);
        let (cannot_fail, evades) =
            (has(Modifier::SavesSucceed), ability == Ability::Dexterity && has(Modifier::Evasion));
        let is_rolled = !(cannot_fail || (is_bodily && self.books.is_helpless(target)));
        let natural = if is_rolled { Some(self.d20(Law::SaveEdge, lean)?) } else { None };
        due!(self.tape, Law::SaveEdge, Mark::Beat(_) if roll.d20.is_some() == is_rolled, "{name}'s save needed no roll");
        self.tape.hold(law);
        if let Some((d20, natural)) = roll.d20.zip(natural) {
            self.confirm(Law::SaveEdge, d20, lean, natural)?;
        }
        require!(
            self.tape,
            Law::SaveBonus,
            roll.bonus == lean.bonus,
            "{name} is at {:+} to this save",
            lean.bonus
        );
        let needed = natural.map(|natural| dc - i32::from(natural) - lean.bonus);
        let mut is_made = needed.map_or(cannot_fail, |needed| needed <= 0);
        let verdict = |is_made| if is_made { "succeeds" } else { "fails" };
        require!(
            self.tape,
            Law::SaveOutcome,
            roll.saved == is_made,
            "against DC {dc}, {name}'s save {}",
            verdict(is_made)
        );
        if !is_made {
            let question = Answer { needed, against: roll.against, ..Answer::default() };
            let answer = self.ask(Trigger::FailingSave, target, user, scene, question)?;
            let answer = self.ask_its_friends(Trigger::AllyFailingSave, target, scene, answer)?;
            lean.advantage |= answer.is_favoured;
            is_made = match answer.reroll.filter(|_| !answer.is_turned && is_rolled) {
                Some(more) => i32::from(self.d20(Law::SaveEdge, lean)?) + lean.bonus + more >= dc,
                None => answer.is_turned,
            };
        }
        due!(self.tape, Law::SaveOutcome, Mark::Event(Event::Save { roll, .. }) if roll.saved == is_made, "{name}'s save {}", verdict(is_made));
        Ok(Saved { is_made, is_missed_by_5: needed.is_none_or(|needed| needed >= 5), evades })
    }

    fn lean_of_save(
        &mut self,
        scene: &Scene<'p>,
        ability: Ability,
        written: Lean,
        stakes: &Stakes<'_>,
    ) -> Reading<Lean> {
        let Scene { user, target, using, .. } = *scene;
        let mut lean = self.lean(Law::SaveBonus, [target, user], scene, |roll| match roll {
            Roll::Saves => true,
            Roll::SavesOf(it) => it == ability,
            Roll::ConcentrationSaves => stakes.purpose == SavePurpose::Concentration,
            Roll::SavesAgainstMagic => user != target && using.is_magical(),
            Roll::SavesAgainstSpells => user != target && using.feature.spell.is_some(),
            Roll::SavesAgainstPoison => stakes.is_poison_damage || (stakes.threatens)(Condition::Poisoned),
            Roll::SavesAgainst(condition) => (stakes.threatens)(condition),
            _ => false,
        })?;
        let me = &self.books[target];
        lean.bonus += me.block.save(ability) - if ability == Ability::Strength { me.weakness() } else { 0 };
        lean.advantage |= written.advantage;
        lean.disadvantage |= written.disadvantage
            || (ability == Ability::Dexterity && self.books.is(target, Condition::Restrained));
        if ability == Ability::Dexterity && self.books.is_on_a_map() {
            lean.advantage |= self.books.is_dodging(target);
            lean.disadvantage |= self.books.is_cramped(target);
        }
        Ok(lean)
    }
}
