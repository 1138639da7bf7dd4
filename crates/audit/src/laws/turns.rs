//! Rounds and turns, and what comes back at the start of one.

use highlander_engine::{Beat, Event, Id, Phase};
use highlander_statblock::{Ending, Modifier, Trigger, Uses};

use super::Case;
use crate::Law;
use crate::books::{Move, Scene, Spent};
use crate::tape::{Mark, Reading, due};

/// An audit cannot be stopped, and lines of sight across so many squares take it under a second.
const MOST_SQUARES: usize = 10_000_000;

impl Case<'_> {
    pub(super) fn round(&mut self) -> Reading {
        let round = self.books.round + 1;
        due!(self.tape, Law::TurnOrder, Mark::Event(Event::Round { number, .. }) if number == round, "round {round} was to start");
        (self.books.round, self.books.place, self.books.is_lively) = (round, 0, false);
        if round == 1 {
            self.skip_to_the_turn();
        }
        while let Some(&id) =
            self.books.order.get(self.books.place).filter(|_| !self.books.is_over() && !self.is_stopped())
        {
            if *self.books.squares_looked_at.get_mut() > MOST_SQUARES {
                return Err(self.tape.give_up(Law::Distance));
            }
            // The effects of the dead still run out when their turns would have come.
            if !self.books[id].is_gone()
                || self.books.effects.iter().any(|it| it.source == id || it.bearer == id)
            {
                self.turn(id)?;
            }
            self.books.place += 1;
        }
        Ok(())
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.books.options.turn_limit.is_some_and(|limit| self.books.turn >= limit)
    }

    fn turn(&mut self, id: Id) -> Reading {
        let is_present = !self.books[id].is_gone();
        self.open_turn(id)?;
        if is_present {
            self.renew(id)?;
        }
        self.start_of_turn(id)?;
        self.phase(id, Phase::Main, Law::TurnOrder)?;
        if self.books[id].is_dying() && !self.books.is_over() {
            self.death_save(id)?;
        }
        if self.books[id].is_up() && !self.books.is_over() {
            self.own_turn(id)?;
        }
        self.phase(id, Phase::End, Law::Actions)?;
        if !self.books.is_over() {
            self.end_of_turn(id, is_present)?;
        }
        (self.books[id].has_had_a_turn, self.books.acting) = (true, None);
        self.phase(id, Phase::After, Law::TurnOrder)?;
        if is_present { self.legendary_actions(id) } else { Ok(()) }
    }

    pub(super) fn open_turn(&mut self, id: Id) -> Reading {
        let name = self.books.name(id);
        if !matches!(
            self.tape.next(),
            Mark::Beat(Beat::Turn(..)) | Mark::Event(Event::Round { .. } | Event::Ends { .. })
        ) {
            self.phase(id, Phase::Start, Law::TurnOrder)?;
        }
        due!(self.tape, Law::TurnOrder, Mark::Beat(Beat::Turn(who, Phase::Start)) if who == id, "it was {name}'s turn");
        if !self.books[id].is_gone() {
            due!(self.tape, Law::TurnOrder, Mark::Event(Event::Turn { id: who, .. }) if who == id, "it was {name}'s turn");
            self.books[id].spent = Spent::default();
        }
        self.books.acting = Some(id);
        self.books.turn += 1;
        Ok(())
    }

    fn phase(&mut self, id: Id, phase: Phase, law: Law) -> Reading {
        self.tape.reach(law, |beat| matches!(*beat, Beat::Turn(who, it) if (who, it) == (id, phase)))
    }

    /// What comes back with every turn, whosever it is.
    pub(super) fn renew_everyone(&mut self) {
        for place in 0..self.books.creatures.len() {
            let anyone = self.books.creatures[place].id;
            if self.books.has(anyone, Modifier::Reactive) {
                self.books[anyone].spent.reaction = false;
            }
            self.books[anyone].used.retain(|it| it.limit() != Some(Uses::OncePerTurn));
        }
    }

    fn renew(&mut self, id: Id) -> Reading {
        self.renew_everyone();
        self.books[id].legendary_spent = 0;
        if self.books[id].used.is_empty() { Ok(()) } else { self.recharge(id) }
    }

    fn recharge(&mut self, id: Id) -> Reading {
        let me = &mut self.books[id];
        me.used.retain(|it| !matches!(it.limit(), Some(Uses::PerRound(_))));
        let first_to_share = |used: &Move<'_>| me.moves.iter().position(|it| it.shares_uses_with(*used));
        let recharging = me.used.iter().filter(|it| matches!(it.limit(), Some(Uses::Recharge(_))));
        let mut recharging: Vec<_> = recharging.filter_map(first_to_share).collect();
        recharging.sort_unstable();
        for using in recharging.into_iter().map(|index| me.moves[index]) {
            let Some(limit @ Uses::Recharge(lowest)) = using.limit() else { continue };
            let rolled = self.tape.die(Law::Recharge, 6)?;
            let is_back = rolled >= lowest.into();
            due!(
                self.tape,
                Law::Recharge,
                Mark::Event(Event::Recharge { id: who, of, face, ready, .. })
                    if (who, of.index(), face, ready) == (id, using.index(), rolled, is_back),
                "{} has {limit}, so on a {rolled} it {}",
                using.name(),
                if is_back { "comes back" } else { "stays spent" }
            );
            me.used.retain(|it| !(is_back && it.shares_uses_with(using)));
        }
        Ok(())
    }

    fn start_of_turn(&mut self, id: Id) -> Reading {
        self.moment_alone(Trigger::TurnStart, id)?;
        self.books.effects.iter_mut().filter(|it| it.bearer == id).for_each(|it| it.caught = 0);
        self.moment_of_source(Trigger::SourceTurnStart, id)?;
        let (turn, round) = (self.books.turn, self.books.round);
        self.run_out(|it| {
            let is_up = it.rounds().is_some_and(|rounds| round - it.round >= rounds)
                || it.ends(&Ending::SourceTurnStart);
            it.turn != turn
                && ((it.source == id && is_up) || (it.bearer == id && it.ends(&Ending::TurnStart)))
        })?;
        self.moment_of_all(Trigger::EnemyTurnStart, |case, other| {
            let is_exposed = case.books.is_foe(other, id) || (case.books.is_on_a_map() && other != id);
            if case.books[id].is_up() && case.books[other].is_up() && is_exposed {
                case.moment_in(Trigger::EnemyTurnStart, other, id, || Scene::alone(other))?;
            }
            Ok(())
        })
    }

    fn end_of_turn(&mut self, id: Id, is_present: bool) -> Reading {
        self.moment_alone(Trigger::TurnEnd, id)?;
        self.moment_of_source(Trigger::SourceTurnEnd, id)?;
        self.repeat_saves(id, |ending| if let Ending::Save(save) = ending { Some(save) } else { None })?;
        if is_present {
            self.moment_of_all(Trigger::AnyTurnEnd, |case, anyone| {
                case.moment_alone(Trigger::AnyTurnEnd, anyone)
            })?;
        }
        let (turn, newest) = (self.books.turn, self.books.effects.last().map_or(0, |it| it.serial));
        self.run_out(|it| {
            let is_up = (it.bearer == id && it.ends(&Ending::TurnEnd))
                || (it.source == id && it.ends(&Ending::SourceTurnEnd));
            it.turn != turn && is_up
        })?;
        self.run_out(|it| it.serial <= newest && it.ends(&Ending::ThisTurn))
    }

    /// Gives everyone who is still in the fight a go, while it lasts.
    pub(super) fn each_present(&mut self, mut go: impl FnMut(&mut Self, Id) -> Reading) -> Reading {
        let mut place = 0;
        while let Some(it) = self.books.creatures.get(place) {
            if !it.is_gone() && !self.books.is_over() {
                go(self, it.id)?;
            }
            place += 1;
        }
        Ok(())
    }
}
