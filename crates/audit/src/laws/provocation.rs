//! Opportunity attacks, and those that were readied.

use highlander_engine::{Event, Id};
use highlander_ground::{Space, Travel};
use highlander_statblock::{Condition, Modifier, Size};

use super::Case;
use crate::Law;
use crate::books::Books;
use crate::geometry::apart;
use crate::tape::{Mark, Reading, due, require};

/// What came before a step. Where that leads is told only afterwards.
#[derive(Default)]
pub(super) struct Parting {
    /// Those who could strike if it left their reach.
    watching: Vec<Id>,
    /// Those who were given the chance, and where they stood.
    provoked: Vec<(Id, Space)>,
    /// A blow has changed its going, so the step that drew the blow may not be the one that it takes.
    is_upset: bool,
}

/// All that bears on where a creature can step, and at what cost.
#[derive(PartialEq)]
struct Going {
    is_prone: bool,
    speeds: [i16; 5],
    knacks: [bool; 6],
    zones: Vec<u32>,
    /// Everyone's place and size, and whether it takes up room, is able, is the mover's foe, and is feared by it.
    crowd: Vec<(Space, Size, [bool; 4])>,
}

impl Case<'_> {
    /// Reads the attacks that the next step draws.
    pub(super) fn parting_blows(&mut self, id: Id, may_provoke: bool) -> Reading<Parting> {
        let provokes = |books: &Books<'_>| {
            may_provoke && !books[id].body.is_disengaged && !books.has(id, Modifier::NeverProvokes)
        };
        let watchers = |books: &Books<'_>| {
            books.ids().filter(|foe| provokes(books) && books.threatens(*foe, id)).collect()
        };
        let mut parting = Parting { watching: watchers(&self.books), ..Parting::default() };
        while let Mark::Event(Event::Provokes { id: who, foe, is_readied: false, .. }) = *self.tape.next() {
            self.tape.pass();
            let (books, before) = (&self.books, self.books.going(id));
            let is_new = parting.is_upset || parting.provoked.iter().all(|(other, _)| *other != foe);
            let may = who == id && provokes(books) && is_new && books.may_strike(foe, id);
            require!(self.tape, Law::Provocation, may, "{} has no opportunity attack here", books.name(foe));
            parting.provoked.push((foe, books.space(foe)));
            self.blow(foe, id, false)?;
            parting.watching = watchers(&self.books);
            parting.is_upset |= self.books.going(id) != before;
        }
        Ok(parting)
    }

    /// Holds them to the step that comes next.
    pub(super) fn leave(&mut self, id: Id, parting: &Parting, to: Space, travel: Travel) -> Reading {
        let (books, name) = (&self.books, self.books.name(id));
        let is_safe = travel == Travel::Fly && books.has(id, Modifier::Flyby);
        let provokes = |foe: Id, there: Space| !is_safe && apart(there, to) > books[foe].guard;
        if parting.is_upset {
            self.tape.abstain(Law::Provocation);
        } else if let Some((foe, _)) = parting.provoked.iter().find(|(foe, there)| !provokes(*foe, *there)) {
            let due = format!("this step gave {} no opportunity attack", books.name(*foe));
            return Err(self.tape.missed(Law::Provocation, due));
        }
        for &foe in &parting.watching {
            let was_passed_over =
                provokes(foe, books.space(foe)) && parting.provoked.iter().all(|it| it.0 != foe);
            if was_passed_over && books.may_strike(foe, id) {
                let due = format!(
                    "{name} leaves the reach of {}, which was due an opportunity attack",
                    books.name(foe)
                );
                return Err(self.tape.missed(Law::Provocation, due));
            }
            self.tape.hold(Law::Provocation);
        }
        Ok(())
    }

    /// Reads the attacks of those whose reach it has just entered.
    pub(super) fn readied_blows(&mut self, id: Id, from: Space, to: Space) -> Reading {
        let mut place = 0;
        while let Some(&foe) = self.books.order.get(place) {
            place += 1;
            let (books, it) = (&self.books, &self.books[foe]);
            if !it.spent.ready
                || it.spent.reaction
                || apart(it.body.space, from) <= it.guard
                || books.space(id) != to
                || !books.may_strike(foe, id)
            {
                continue;
            }
            due!(
                self.tape,
                Law::Provocation,
                Mark::Event(Event::Provokes { id: who, foe: by, is_readied: true, .. }) if (who, by) == (id, foe),
                "{} was due the attack that it had readied",
                it.block.name
            );
            self.blow(foe, id, true)?;
        }
        Ok(())
    }

    /// Reads the attack that `foe` has the chance of, if it takes that.
    fn blow(&mut self, foe: Id, id: Id, was_readied: bool) -> Reading {
        let Mark::Event(Event::Seizes { strike, is_readied, .. }) = *self.tape.next() else {
            return self.no_idle_reaction(foe, id);
        };
        self.tape.pass();
        let attack = self.choice(foe, |it| it.is_for_an_opportunity());
        let attack = attack.filter(|it| it.is(strike) && it.target == id && is_readied == was_readied);
        require!(
            self.tape,
            Law::Provocation,
            attack.is_some(),
            "{} was due one melee attack on the mover",
            self.books.name(foe)
        );
        if !was_readied && self.books.has_an_extra_opportunity(foe) {
            self.books[foe].body.extra_opportunities += 1;
        } else {
            self.books[foe].spent.reaction = true;
        }
        self.books.is_lively = true;
        attack.map_or(Ok(()), |it| self.chosen(it).map(drop))
    }
}

impl Books<'_> {
    fn going(&self, id: Id) -> Going {
        use {Modifier::*, Travel::*};
        let as_met = |it: Id| {
            let is_feared = self.is_from(id, Condition::Frightened, it);
            (
                self.space(it),
                self[it].size,
                [self.takes_up_room(it), self.is_able(it), self.is_foe(it, id), is_feared],
            )
        };
        Going {
            is_prone: self.is(id, Condition::Prone),
            speeds: [Walk, Climb, Swim, Fly, Burrow].map(|it| self.own_speed(id, it)),
            knacks: [NeverProvokes, Flyby, SureFooted, Amorphous, SlipsPast, Incorporeal]
                .map(|it| self.has(id, it)),
            zones: self.zones().iter().map(|it| it.upkeep).collect(),
            crowd: self.ids().map(as_met).collect(),
        }
    }

    fn has_an_extra_opportunity(&self, id: Id) -> bool {
        let more =
            |(it, count)| if let Modifier::ExtraOpportunities(n) = it { i32::from(n) * count } else { 0 };
        self[id].body.extra_opportunities < self.modifiers(id).map(more).sum()
    }

    /// One that is swallowed, dragged or clinging is never left behind, though it is moved only afterwards.
    fn comes_along(&self, foe: Id, id: Id) -> bool {
        self[foe].body.is_inside
            || self.is_from(foe, Condition::Grappled, id)
            || self.has_from(id, Modifier::Attached, foe)
    }

    /// Whether `foe` has `id` in its reach, and a reaction to spend on it. A thrall is not hostile to its masters.
    fn threatens(&self, foe: Id, id: Id) -> bool {
        let it = &self[foe];
        self.gap(foe, id) <= it.guard
            && it.guard > 0
            && self.is_foe(foe, id)
            && (self.side(foe) != self.side(id) || self.has(foe, Modifier::Berserk))
            && self.is_ready(foe)
            && !self.has(foe, Modifier::NoReactions)
            && (!it.spent.reaction || self.has_an_extra_opportunity(foe))
            && !self.comes_along(foe, id)
    }

    /// Whether it also sees it and can get at it.
    pub(super) fn may_strike(&self, foe: Id, id: Id) -> bool {
        let is_at_stake = self[id].is_up() && !self.is_over() && self.threatens(foe, id);
        is_at_stake && self.is_open_to(foe, id) && self.sees(foe, id)
    }
}
