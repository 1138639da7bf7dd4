//! Ability checks: escapes, and spells that undo spells.

use highlander_engine::{CheckPurpose, Event, Id};
use highlander_statblock::{Ability, Ending, Roll};

use super::Case;
use crate::Law;
use crate::books::Scene;
use crate::tape::{Mark, Reading, due};

impl<'p> Case<'p> {
    /// Reads a check by `id`, and says whether it is passed.
    pub(super) fn check(&mut self, id: Id, bonus: i32, dc: i32, is_hard: bool) -> Reading<bool> {
        let mut lean = self.lean_of_check(Law::AbilityChecks, id, Roll::Checks)?;
        (lean.bonus, lean.disadvantage) = (lean.bonus + bonus, lean.disadvantage || is_hard);
        let natural = self.d20(Law::AbilityChecks, lean)?;
        let is_passed = i32::from(natural) + lean.bonus >= dc;
        let d20 = due!(
            self.tape,
            Law::AbilityChecks,
            Mark::Event(Event::Check { strike, d20, bonus, dc: against, passed, .. })
                if (strike.user, bonus, against, passed) == (id, lean.bonus, dc, is_passed) => d20,
            "{}'s check is {natural}{:+} against DC {dc}",
            self.books.name(id),
            lean.bonus
        );
        self.confirm(Law::AbilityChecks, d20, lean, natural)?;
        Ok(is_passed)
    }

    /// Whether the scene's spell undoes one of `level`.
    pub(super) fn overcomes(&mut self, scene: &Scene<'p>, level: Option<u8>) -> Reading<bool> {
        let block = self.books[scene.user].block;
        let bonus = block.casting_modifier(block.spellcasting.first().and_then(|list| list.ability));
        Ok(scene.using.feature.spell >= level
            || self.check(scene.user, bonus, 10 + i32::from(level.unwrap_or(0)), false)?)
    }

    pub(super) fn is_struggling(&self, id: Id) -> bool {
        match *self.tape.after_dice() {
            Mark::Event(Event::Struggles { id: who, .. }) => who == id,
            Mark::Event(Event::Check { strike, purpose: CheckPurpose::Escape, .. }) => strike.user == id,
            _ => false,
        }
    }

    /// Reads an action that is spent on ending an effect.
    pub(super) fn struggle(&mut self, id: Id) -> Reading {
        let rolled =
            if let Mark::Event(Event::Check { dc, .. }) = *self.tape.after_dice() { Some(dc) } else { None };
        let Some(&Event::Struggles { effect: note, check, .. }) = self.tape.events().nth(rolled.iter().len())
        else {
            return Err(self.tape.missed(Law::AbilityChecks, "nothing calls for this check".to_owned()));
        };
        let (books, block) = (&self.books, self.books[id].block);
        let effect = books.effects.iter().find(|it| it.serial == note.serial);
        let may_help =
            |it: Id| books.side(it) == books.side(id) && books[it].is_up() && books.is_open_to(id, it);
        let is_the_way = |way: &&Ending| match (way, rolled, check) {
            (Ending::Action, None, None) => may_help(note.bearer),
            _ if note.bearer != id => false,
            (Ending::Escape(dc) | Ending::HardEscape(dc) | Ending::Check(_, dc), Some(it), _) => {
                it == i32::from(*dc)
            }
            (Ending::Destroyed(_, most), None, Some((_, it))) => it == i32::from(*most),
            _ => false,
        };
        // Of two checks with one DC, it makes the one that it is better at.
        let bonus = |way: &Ending| match way {
            Ending::Check(ability, _) => block.abilities.modifier(*ability),
            _ => {
                block.skill("athletics", Ability::Strength).max(block.skill("acrobatics", Ability::Dexterity))
            }
        };
        let way = effect.and_then(|it| it.until.iter().filter(is_the_way).max_by_key(|way| bonus(way)));
        let is_free = match (way, rolled, check) {
            (None, ..) => {
                return Err(self
                    .tape
                    .missed(Law::AbilityChecks, format!("{} cannot be ended so", note.name)));
            }
            (Some(way), Some(dc), _) => {
                self.check(id, bonus(way), dc, matches!(way, Ending::HardEscape(_)))?
            }
            (_, None, Some((wear, most))) => {
                // What it hacks at a web with is its own choice, which the tape does not tell.
                self.tape.skip(Law::DamageDice);
                wear >= most
            }
            (_, None, None) => true,
        };
        due!(
            self.tape,
            Law::AbilityChecks,
            Mark::Event(Event::Struggles { freed, .. }) if freed == is_free,
            "{} {}",
            note.name,
            if is_free { "was to end" } else { "was to hold" }
        );
        if is_free { self.end_effect(Law::EffectsEnd, note.serial) } else { Ok(()) }
    }
}
