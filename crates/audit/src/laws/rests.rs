//! Between the fights of a day. The party is the first side.

use highlander_engine::{Beat, Event, Fate, Id, Phase};
use highlander_statblock::{Ability, Condition, Deed, Formula, Modifier, Name, Section, Step, Uses};

use super::Case;
use crate::Law;
use crate::books::{Books, Effect, Move, Role};
use crate::tape::{Mark, Reading, due, require};

/// In minutes.
const BETWEEN_FIGHTS: u32 = 10;
const SHORT_REST: u32 = 60;
const LONG_REST: u32 = 8 * 60;

impl<'p> Case<'p> {
    /// Reads a respite, if one is next, and says whether there was one.
    pub(super) fn respite(&mut self, winner: Option<usize>) -> Reading<bool> {
        if !matches!(self.tape.next(), Mark::Event(Event::Respite { .. })) {
            return Ok(false);
        }
        due!(self.tape, Law::Rests, Mark::Event(_) if winner == Some(0), "only a party that has won goes on");
        (self.books.is_decided, self.books.is_hushed, self.books.acting) = (true, true, None);
        self.pass_time(BETWEEN_FIGHTS)?;
        for id in self.books.party() {
            if self.books[id].fate == Fate::Fled {
                self.becomes(id, Fate::Up, id)?;
            }
        }
        loop {
            match *self.tape.next() {
                Mark::Beat(Beat::Turn(id, Phase::Start)) => self.remedy(id)?,
                Mark::Event(Event::Rests { is_long: false, .. }) => self.short_rest()?,
                Mark::Event(Event::Rests { is_long: true, .. }) => self.long_rest()?,
                Mark::Event(Event::Recovers { id, .. }) => self.recoveries(id, false)?,
                _ => return self.pass_time(0).map(|()| true),
            }
        }
    }

    fn pass_time(&mut self, minutes: u32) -> Reading {
        self.books.effects.iter_mut().for_each(|it| it.minutes += minutes);
        while let Mark::Event(Event::EffectEnds { effect, .. }) = *self.tape.next() {
            self.tape.pass();
            let ended = self.books.remove_effect(|it| it.serial == effect.serial);
            let ended = ended.filter(|it| self.books.lasts(it) != Some(true));
            require!(self.tape, Law::Rests, ended.is_some(), "{} was to last", effect.name);
            ended.iter().try_for_each(|it| self.lift(it))?;
        }
        if let Some(it) = self.books.effects.iter().find(|it| self.books.lasts(it) == Some(false)) {
            let due = format!("{} was to end on {}", it.name, self.books.name(it.bearer));
            return Err(self.tape.missed(Law::Rests, due));
        }
        self.tape.close(Law::Rests)
    }

    fn remedy(&mut self, id: Id) -> Reading {
        self.open_turn(id)?;
        self.renew_everyone();
        let is_offered = |it: Move<'p>| matches!(it.section, Section::Action | Section::BonusAction);
        let remedy = self.choice(id, is_offered).filter(|it| self.books.is_of_the_party(it.target));
        let Some(remedy) = remedy else {
            return Err(self
                .tape
                .missed(Law::Rests, format!("{} was to tend a friend", self.books.name(id))));
        };
        self.books.is_hushed = false;
        self.chosen(remedy)?;
        (self.books.is_hushed, self.books.acting) = (true, None);
        Ok(())
    }

    fn short_rest(&mut self) -> Reading {
        self.tape.pass();
        self.pass_time(SHORT_REST)?;
        for id in self.books.party() {
            self.heal(id, id, (self.books[id].fate == Fate::Stable).into())?;
        }
        let singers = self.books.party().into_iter().filter(|id| self.books[*id].is_up());
        let songs = singers.flat_map(|id| self.books[id].recoveries()).filter_map(|(_, it)| it.healing);
        let song = songs.map(|it| it.0).max_by_key(|it| it.max());
        for id in self.books.party() {
            self.hit_dice(id, song)?;
            self.books.rest(id, false);
            self.recoveries(id, true)?;
        }
        Ok(())
    }

    fn hit_dice(&mut self, id: Id, song: Option<Formula>) -> Reading {
        let count = match *self.tape.after_dice() {
            Mark::Event(Event::SpendsHitDice { id: who, count, .. }) if who == id => usize::from(count),
            _ => return Ok(()),
        };
        let (me, least) = (&self.books[id], i32::from(self.books.is_revised()));
        let (dice, modifier) = (me.block.dice_to_spend(), me.block.abilities.modifier(Ability::Constitution));
        let (spent, name) = (me.hit_dice_spent, self.books.name(id));
        let Some(dice) = dice.get(spent..spent + count) else {
            return Err(self
                .tape
                .missed(Law::Rests, format!("{name} had {} hit dice left", dice.len() - spent)));
        };
        let mut regained = 0;
        for &sides in dice {
            regained += self.settle(Law::Rests, Formula { count: 1, sides, modifier })?.max(least);
        }
        regained += song.map_or(Ok(0), |song| self.settle(Law::Rests, song))?;
        due!(
            self.tape,
            Law::Rests,
            Mark::Event(Event::SpendsHitDice { .. }),
            "{name} was to roll {count} hit dice"
        );
        self.books[id].hit_dice_spent += count;
        self.heal(id, id, regained)
    }

    fn long_rest(&mut self) -> Reading {
        self.tape.pass();
        self.pass_time(LONG_REST)?;
        for id in self.books.party() {
            let (me, is_revised) = (&self.books[id], self.books.is_revised());
            if me.is_gone() {
                continue;
            }
            let (all, full) = (me.block.dice_to_spend().len(), me.full);
            if me.maximum != full {
                self.reshape(id, me.hit_points, full)?;
            }
            self.set_temporary(id, 0)?;
            self.wear_down(id, 1, |it| it.conditions.contains(Condition::Exhaustion))?;
            self.heal(id, id, full)?;
            let me = &mut self.books[id];
            me.hit_dice_spent =
                me.hit_dice_spent.saturating_sub(if is_revised { all } else { (all / 2).max(1) });
            me.recovered_by.clear();
            self.books.rest(id, true);
        }
        Ok(())
    }

    fn recoveries(&mut self, id: Id, is_resting: bool) -> Reading {
        while let Mark::Event(Event::Recovers { id: who, by, slots, uses, .. }) = *self.tape.next()
            && who == id
        {
            self.tape.pass();
            let is_allowed = self.books.recover(id, by, (slots, uses), is_resting);
            require!(self.tape, Law::Rests, is_allowed, "{by} does not give this back now");
        }
        Ok(())
    }
}

impl<'p> Books<'p> {
    fn is_of_the_party(&self, id: Id) -> bool {
        self[id].home == 0 && !self[id].is_summoned
    }

    fn party(&self) -> Vec<Id> {
        self.ids().filter(|id| self.is_of_the_party(*id)).collect()
    }

    /// Whether an effect is to be there for the next fight. What an enemy made, or has no time limit, may or may not.
    fn lasts(&self, effect: &Effect<'p>) -> Option<bool> {
        let is_of_the_fight = effect.can_pass() || effect.role != Role::Plain || effect.block.form.is_some();
        let time_left = effect.minutes_in_all().map(|minutes| effect.minutes < minutes);
        if is_of_the_fight || time_left == Some(false) || !self.is_of_the_party(effect.bearer) {
            return Some(false);
        }
        let mut summons = false;
        effect.using.feature.visit_steps(&mut |step| {
            summons |= matches!(step, Step::Deed(Deed::Summon(..) | Deed::SummonHurt(..)));
        });
        let is_ours = time_left.is_some() && self.is_of_the_party(effect.source) && !summons;
        (is_ours
            || effect.modifiers() == [Modifier::Suffers(Condition::Exhaustion)] && effect.until.is_empty())
        .then_some(true)
    }

    /// Gives back the slots, the uses and the Strength that a rest does.
    fn rest(&mut self, id: Id, is_long: bool) {
        let me = &mut self[id];
        if me.is_gone() {
            return;
        }
        for (level, spent) in (0..).zip(&mut me.slots_spent) {
            *spent = if is_long { 0 } else { spent.saturating_sub(me.block.pact_slots(level)) };
        }
        let mut back: Vec<Move<'p>> = Vec::new();
        me.used.retain(|it| {
            let so_far = back.iter().filter(|other| other.shares_uses_with(*it)).count();
            let comes_back = match it.limit() {
                _ if it.is_tagged("consumable") => false,
                Some(Uses::PerDay(_)) => is_long,
                Some(Uses::PerDayAndRest(_, each_rest)) => is_long || so_far < each_rest.into(),
                _ => true,
            };
            back.extend(comes_back.then_some(*it));
            !comes_back
        });
        me.strength = me.block.abilities.str.into();
    }

    /// Enters what a feature gives back, and says whether it may.
    fn recover(&mut self, id: Id, by: &'p Name, (slots, uses): ([u8; 5], u8), is_resting: bool) -> bool {
        let me = &mut self[id];
        let used = me.recovered_by.iter().filter(|it| **it == by).count();
        let Some((_, recovery)) = me.recoveries().filter(|(name, _)| *name == by).nth(used) else {
            return false;
        };
        me.recovered_by.push(by);
        let (mut levels, mut count, mut were_spent) = (0, 0, true);
        for (level, back) in (1..).zip(slots) {
            were_spent &= back <= me.slots_spent[usize::from(level)]
                && (is_resting || back <= me.block.pact_slots(level));
            me.slots_spent[usize::from(level)] = me.slots_spent[usize::from(level)].saturating_sub(back);
            (levels, count) = (levels + u32::from(level) * u32::from(back), count + u32::from(back));
        }
        recovery.pool.iter().for_each(|pool| self.regain(id, pool, uses));
        were_spent
            && match is_resting {
                true => levels <= recovery.slot_levels.into() && uses <= recovery.uses,
                false => count <= recovery.pact_slots.into() && uses == 0,
            }
    }
}
