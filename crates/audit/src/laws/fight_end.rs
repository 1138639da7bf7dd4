//! When a fight ends, who has won it, and what becomes of the dying.

use highlander_engine::{Event, Fate, Finish, Id, ROUND_LIMIT};
use highlander_statblock::{Ability, Section, Target, Uses};

use super::Case;
use crate::Law;
use crate::books::{Books, Leavings, Move, Scene};
use crate::tape::{Mark, Reading, due, require};

/// A creature with this Intelligence or less makes no check to give first aid.
const DULLEST_HELPER: u8 = 4;
/// On a map, a fight can be called off after so many rounds with nothing but movement.
const LONGEST_LULL: u32 = 3;
/// The same while an effect may yet end or a feature come back, which is waited for for a minute.
const LONGEST_WAIT: u32 = 12;

impl Case<'_> {
    /// How the fight ends after this round, if it does.
    pub(super) fn finish(&mut self) -> Reading<Option<Finish>> {
        let lull = if self.books.is_on_a_map() { self.lull()? } else { None };
        let books = &self.books;
        let goes_on = matches!(self.tape.next(), Mark::Event(Event::Round { .. }));
        let calls_it_off = || matches!(self.tape.marks.last(), Some(Mark::Event(Event::Ends { outcome, .. })) if outcome.finish == Finish::Stalemate);
        Ok(match books.standing().next() {
            None => Some(Finish::Wipeout),
            Some(_) if books.is_over() => Some(Finish::Victory),
            _ if self.is_stopped() => Some(Finish::Stopped),
            _ if lull.is_some() => lull,
            _ if !books.is_on_a_map() && !books.is_lively && books.has_nothing_to_wait_for() => {
                Some(Finish::Stalemate)
            }
            _ if !goes_on && calls_it_off() && books.has_no_harm_left() => Some(Finish::Stalemate),
            _ => (books.round >= ROUND_LIMIT).then_some(Finish::TimeUp),
        })
    }

    /// Reads what comes of rounds with nothing but movement. Whether anyone is getting nearer is a matter of routes,
    /// so the fight may go on.
    fn lull(&mut self) -> Reading<Option<Finish>> {
        let is_quiet = !self.books.is_lively && !self.books.is_over() && !self.is_stopped();
        let Some(ground) = &mut self.books.ground else { return Ok(None) };
        ground.quiet_rounds = if is_quiet { ground.quiet_rounds + 1 } else { 0 };
        if ground.quiet_rounds < LONGEST_LULL {
            return Ok(None);
        }
        let has_waited = ground.quiet_rounds >= LONGEST_WAIT;
        let finish = if ground.last_stir == self.books.round { Finish::Chase } else { Finish::Stalemate };
        match *self.tape.next() {
            Mark::Event(Event::Becomes { id, .. })
                if self.books[id].body.is_fleeing && self.books.can_move(id) =>
            {
                self.escape(id).map(|()| None)
            }
            Mark::Event(Event::Round { .. }) => Ok(None),
            _ => {
                let is_called = matches!(self.tape.marks.last(), Some(Mark::Event(Event::Ends { outcome, .. })) if outcome.finish == finish);
                Ok(Some(finish).filter(|_| is_called && (has_waited || self.books.has_nothing_to_wait_for())))
            }
        }
    }

    pub(super) fn end(&mut self, finish: Finish) -> Reading {
        self.accounts()?;
        let winner = self.books.standing().next().map(|it| it.home).filter(|_| finish == Finish::Victory);
        if finish != Finish::Stopped && self.books.creatures.iter().any(|it| it.is_dying()) {
            self.aftermath()?;
        }
        let lasting = self.respite(winner)?.then(|| self.books.effects.clone());
        while let Mark::Event(Event::EffectEnds { effect, rounds, cut_short: true, .. }) = *self.tape.next() {
            self.tape.pass();
            let since = self.books.remove_effect(|it| it.serial == effect.serial).map(|it| it.round);
            require!(
                self.tape,
                Law::EffectsEnd,
                since.is_some_and(|since| since + rounds == self.books.round),
                "this was not in play so long"
            );
        }
        due!(
            self.tape,
            Law::FightEnd,
            Mark::Event(Event::Ends { outcome, .. })
                if (outcome.finish, outcome.winner, outcome.rounds) == (finish, winner, self.books.round) && self.books.effects.is_empty(),
            "the fight was to end here, {}",
            if winner.is_some() { "won by those who stand" } else { "in a draw" }
        );
        if let Some(effects) = lasting {
            self.books.leavings = Leavings { creatures: std::mem::take(&mut self.books.creatures), effects };
        }
        Ok(())
    }

    fn aftermath(&mut self) -> Reading {
        (self.books.is_decided, self.books.is_hushed, self.books.acting) = (true, true, None);
        due!(
            self.tape,
            Law::FightEnd,
            Mark::Event(Event::Aftermath { .. }),
            "the fight was over, and some were dying"
        );
        for id in Vec::from_iter(self.books.ids()) {
            if self.books[id].is_dying() && self.books.standing().all(|it| it.home != self.books[id].home) {
                self.becomes(id, Fate::Dead, id)?;
            }
        }
        while self.books.creatures.iter().any(|it| it.is_dying()) {
            self.books.place %= self.books.order.len();
            let id = self.books.order[self.books.place];
            self.renew_everyone();
            if self.books[id].is_dying() {
                self.open_turn(id)?;
                self.death_save(id)?;
            } else if self.books.may_act(id) && self.books.patients_of(id).next().is_some() {
                self.open_turn(id)?;
                self.books.is_hushed = false;
                self.first_aid(id)?;
                self.books.is_hushed = true;
            }
            self.books.place += 1;
        }
        Ok(())
    }

    fn first_aid(&mut self, id: Id) -> Reading {
        let block = self.books[id].block;
        if let Some(remedy) = self.choice(id, |it| it.section == Section::Action) {
            self.chosen(remedy)?;
        } else if block.abilities.int > DULLEST_HELPER {
            let patient = match *self.tape.after_dice() {
                Mark::Event(Event::Check { strike, .. })
                    if self.books.patients_of(id).any(|it| it == strike.target) =>
                {
                    strike.target
                }
                _ => {
                    return Err(self
                        .tape
                        .missed(Law::FightEnd, format!("{} was to tend a dying friend", block.name)));
                }
            };
            if self.check(id, block.skill("medicine", Ability::Wisdom), 10, false)? {
                self.becomes(patient, Fate::Stable, id)?;
            }
        }
        self.bonus_action(id).map(drop)
    }
}

impl<'p> Books<'p> {
    fn patients_of(&self, helper: Id) -> impl Iterator<Item = Id> {
        let friends = self.meant_by(Target::AnotherAlly, &Scene::alone(helper));
        friends.filter(move |id| self[*id].is_dying() && self.is_open_to(helper, *id))
    }

    fn has_nothing_to_wait_for(&self) -> bool {
        let is_recharging = |it: &Move<'p>| matches!(it.limit(), Some(Uses::Recharge(_)));
        self.creatures.iter().all(|it| it.fate != Fate::Down && !(self.round == 1 && it.terms.surprised))
            && !self.standing().any(|it| it.used.iter().any(is_recharging))
            && !self.effects.iter().any(|it| it.can_pass())
    }

    /// Whether nobody who stands has a blow at will that would hurt an enemy, if it could only strike.
    fn has_no_harm_left(&self) -> bool {
        let is_at_will =
            |it: &&Move<'p>| it.limit().is_none() && it.feature.slot.is_none() && it.terms() == [[], []];
        !self.standing().any(|me| {
            let mut blows = me.moves.iter().filter(is_at_will).filter(|it| it.when().is_none());
            blows.any(|it| self.foes(me.id).any(|foe| self.would_hurt(&Scene::new(me.id, foe, *it))))
        })
    }
}
