//! Entering the fight, and initiative.

use highlander_engine::{Beat, Event, Given, Id, Rolling};
use highlander_statblock::{Condition, Formula, Name, Roll, Size, Trigger};

use super::Case;
use crate::Law;
use crate::books::{Creature, Scene};
use crate::tape::{Mark, Reading, due, require};

/// The pit is full with this many summoned creatures in it.
const ROOM_FOR_MORE: usize = 55;

impl Case<'_> {
    pub(super) fn line_up(&mut self) -> Reading {
        while matches!(self.tape.events().next(), Some(Event::Enters { summoner: None, .. })) {
            let health = self.returning()?;
            let id = self.enter(None, health.map(|(_, maximum)| maximum))?;
            if let Some((due, _)) = health {
                let (has, name) = (self.books[id].hit_points, self.books.name(id));
                require!(self.tape, Law::Rests, has == due, "{name} had {due} hit points left");
            }
            self.books.order.push(id);
        }
        self.take_places()?;
        self.bring_reserves()?;
        for id in self.books.order.clone() {
            if self.books[id].is_up() {
                self.moment_alone(Trigger::FightStart, id)?;
            }
        }
        self.straits()
    }

    /// Reads one creature's entry. One that splits off has its maximum from its other half.
    fn enter(&mut self, caller: Option<Id>, given: Option<i32>) -> Reading<Id> {
        let Some(&Event::Enters { id, profile, side, hit_points, maximum, summoner, .. }) =
            self.tape.events().next()
        else {
            return Err(self.tape.missed(Law::Arrivals, "a creature was to join the fight".to_owned()));
        };
        let (sheet, is_average) = (profile.checked(), self.books.options.hit_points == Rolling::Average);
        let (name, dice) = (&sheet.block().name, sheet.block().hit_points.0);
        let due = match given {
            Some(maximum) => maximum,
            None if is_average => dice.average().max(1),
            None => self.tape.roll(Law::Arrivals, dice)?.max(1),
        };
        let (terms, back_rank) = due!(
            self.tape,
            Law::Arrivals,
            Mark::Beat(Beat::Joins { terms, back_rank }) => (terms, back_rank),
            "{name} was to roll {dice} for hit points"
        );
        let is_in_place = id.index() == self.books.creatures.len() && summoner == caller;
        let is_whole = maximum == due && (1..=due).contains(&hit_points);
        due!(self.tape, Law::Arrivals, Mark::Event(_) if is_in_place && is_whole, "{name} was due {due} hit points");
        let mut creature = Creature::new(id, self.books.sheets.of(sheet), side, terms, maximum);
        creature.hit_points = hit_points;
        (creature.is_in_back_rank, creature.is_summoned) = (back_rank, caller.is_some());
        self.books.admit(creature);
        Ok(id)
    }

    pub(super) fn initiative(&mut self) -> Reading {
        let mut totals = Vec::with_capacity(self.books.creatures.len());
        for id in Vec::from_iter(self.books.ids().filter(|_| !self.books.options.listed_order)) {
            if let Some(due) = self.given(|who, it| {
                if let Given::Initiative(total) = it { Some(total).filter(|_| who == id) } else { None }
            }) {
                due!(self.tape, Law::Initiative, Mark::Event(Event::Initiative { total, .. }) if total == due, "its initiative was given as {due}");
                totals.push(due);
                continue;
            }
            let mut lean = self.lean_of_check(Law::Initiative, id, Roll::Initiative)?;
            lean.advantage |= self.books.is_revised() && self.books.is(id, Condition::Invisible);
            lean.disadvantage |= self.books.is_revised() && self.books[id].terms.surprised;
            let natural = self.d20(Law::Initiative, lean)?;
            let due = i32::from(natural) + lean.bonus + self.books[id].block.initiative_bonus();
            let d20 = due!(
                self.tape,
                Law::Initiative,
                Mark::Event(Event::Initiative { id: who, d20, total, .. }) if who == id && total == due => d20,
                "{}'s initiative is {due}",
                self.books.name(id)
            );
            self.confirm(Law::Initiative, d20, lean, natural)?;
            totals.push(due);
        }
        let mut waiting = std::mem::take(&mut self.books.order);
        let total = |id: Id| totals.get(id.index()).copied();
        while let Some(&first) = waiting.iter().rev().max_by_key(|id| total(**id)) {
            let ties = |id: Id| total(id).is_some() && total(id) == total(first) && waiting.contains(&id);
            let next = due!(
                self.tape,
                Law::Initiative,
                Mark::Beat(Beat::Ranks(id)) if id == first || ties(id) => id,
                "{}, with an initiative of {}, was to have place {} in the order of turns",
                self.books.name(first),
                total(first).unwrap_or_default(),
                self.books.order.len() + 1
            );
            waiting.retain(|id| *id != next);
            self.books.order.push(next);
        }
        Ok(())
    }

    pub(super) fn summon(
        &mut self,
        scene: &Scene<'_>,
        count: Formula,
        name: &Name,
        most: Option<u16>,
    ) -> Reading {
        if self.books.is_over() {
            return Ok(());
        }
        for _ in 0..self.tape.roll(Law::Arrivals, count)? {
            if self.is_full(scene.user)? {
                break;
            }
            let id = self.enter(Some(scene.user), None)?;
            let it = &self.books[id];
            let hit_points = most.map_or(it.maximum, |most| i32::from(most).clamp(1, it.maximum));
            let is_as_called = it.hit_points == hit_points && it.home == self.books.side(scene.user);
            require!(
                self.tape,
                Law::Arrivals,
                is_as_called,
                "{name} was to join its caller with {hit_points} hit points"
            );
            self.fall_in(id, scene.user)?;
        }
        Ok(())
    }

    pub(super) fn split(&mut self, id: Id) -> Reading {
        if self.books[id].hit_points < 2 || self.is_full(id)? {
            return Ok(());
        }
        let (half, home) = (self.books[id].hit_points / 2, self.books[id].home);
        let size = Size::ALL[(self.books[id].size as usize).saturating_sub(1)];
        self.reshape(id, half, half)?;
        let twin = self.enter(Some(id), Some(half))?;
        let is_twin = (self.books[twin].hit_points, self.books[twin].home) == (half, home);
        require!(
            self.tape,
            Law::Arrivals,
            is_twin,
            "each half of {} was due {half} hit points",
            self.books.name(id)
        );
        (self.books[id].size, self.books[twin].size) = (size, size);
        self.fall_in(twin, id)
    }

    fn is_full(&mut self, caller: Id) -> Reading<bool> {
        let is_full = self.books.creatures.iter().filter(|it| it.is_summoned).count() >= ROOM_FOR_MORE;
        if is_full {
            due!(self.tape, Law::Arrivals, Mark::Event(Event::NoRoom { summoner, .. }) if summoner == caller, "the pit is full");
        } else if !self.books.tiles().is_open()
            && matches!(*self.tape.next(), Mark::Event(Event::NoRoom { summoner, .. }) if summoner == caller)
        {
            // Walls may leave it no place, which the auditor does not search for.
            self.tape.pass();
            self.tape.abstain(Law::Displacement);
            return Ok(true);
        }
        Ok(is_full)
    }

    /// A newcomer takes its turns right after its caller.
    fn fall_in(&mut self, id: Id, caller: Id) -> Reading {
        let books = &mut self.books;
        let place =
            books.order.iter().position(|other| *other == caller).map_or(books.order.len(), |at| at + 1);
        books.order.insert(place, id);
        books.place += usize::from(books.turn > 0 && place <= books.place);
        if books.is_on_a_map() {
            self.place_a_newcomer(id, caller)?;
        }
        self.moment_alone(Trigger::FightStart, id)
    }
}
