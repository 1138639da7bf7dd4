//! A fight that starts as an earlier one left its party, or as it is given.

use highlander_engine::{Beat, Event, Fall, Fate, Given, Id};

use super::Case;
use crate::Law;
use crate::books::{Creature, Effect};
use crate::tape::{Mark, Reading, due};

impl<'p> Case<'p> {
    /// Reads that something is given of a creature, if that is next and `picks` it.
    pub(super) fn given<T>(&mut self, picks: impl Fn(Id, Given<'p>) -> Option<T>) -> Option<T> {
        let Mark::Beat(Beat::Given(id, given)) = *self.tape.next() else { return None };
        picks(id, given).inspect(|_| self.tape.pass())
    }

    /// The hit points and the maximum that are due to one who returns from the last fight, if the next does.
    pub(super) fn returning(&mut self) -> Reading<Option<(i32, i32)>> {
        let Some(id) = self.given(|id, given| matches!(given, Given::Returns).then_some(id)) else {
            return Ok(None);
        };
        let Some(before) = self.books.inheritance.creatures.get(id.index()) else {
            return Err(self.tape.give_up(Law::Rests));
        };
        self.books.returned.push(id);
        Ok(Some((before.hit_points.max(1), before.maximum.max(1))))
    }

    /// Those who return have what our own books left them.
    pub(super) fn bring_reserves(&mut self) -> Reading {
        let mut last = std::mem::take(&mut self.books.inheritance);
        for id in self.books.returned.clone() {
            let before = &mut last.creatures[id.index()];
            self.books[id].take_over_from(before);
            let Creature { fate, temporary, .. } = *before;
            match fate {
                Fate::Up | Fate::Fled => {}
                Fate::Stable => self.becomes(id, Fate::Stable, id)?,
                _ => self.becomes(id, Fate::Out, id)?,
            }
            if !self.books[id].is_gone() {
                self.set_temporary(id, temporary)?;
            }
        }
        last.effects.retain(|it| self.books.returned.contains(&it.bearer));
        last.effects.sort_by_key(|it| it.bearer);
        for old in last.effects {
            let source = if self.books.returned.contains(&old.source) { old.source } else { old.bearer };
            let serial = due!(
                self.tape,
                Law::Rests,
                Mark::Event(Event::EffectStarts { effect: it, .. })
                    if (it.name, it.bearer, it.source, it.count) == (old.name, old.bearer, source, old.count) => it.serial,
                "{} was still under {}",
                self.books.name(old.bearer),
                old.name
            );
            self.books.add_effect(Effect { serial, source, caught: 0, turn: 0, round: 0, ..old });
        }
        Ok(())
    }

    /// Enters all that is given of how the creatures stand.
    pub(super) fn straits(&mut self) -> Reading {
        let is_a_state = |given| !matches!(given, Given::Initiative(_) | Given::Turn);
        while let Some((id, given)) = self.given(|id, given| is_a_state(given).then_some((id, given))) {
            let me = &mut self.books[id];
            match given {
                Given::Slots { level, left } => {
                    me.slots_spent[usize::from(level)] = me.block.slots(level).saturating_sub(left);
                }
                Given::Uses { of, left } => self.books.set_uses(id, of.index(), left),
                Given::Temporary(temporary) => self.set_temporary(id, temporary)?,
                Given::Reacted => me.spent.reaction = true,
                Given::LegendaryLeft(left) => me.legendary_spent = me.legendary_left().saturating_sub(left),
                Given::Fall(Fall { fate, successes, failures }) => {
                    self.becomes(id, fate, id)?;
                    (self.books[id].successes, self.books[id].failures) = (successes, failures);
                }
                _ => return Err(self.tape.broken(Law::Arrivals, "this has no place here")),
            }
        }
        Ok(())
    }

    /// Reads whose turn the first round goes on with, if that is given.
    pub(super) fn skip_to_the_turn(&mut self) {
        let Some(id) = self.given(|id, given| matches!(given, Given::Turn).then_some(id)) else { return };
        let books = &mut self.books;
        books.place = books.order.iter().position(|it| *it == id).unwrap_or_default();
        books.is_lively = true;
        let engaged: Vec<_> = books.ids().filter(|_| !books.is_on_a_map()).collect();
        for it in &mut books.creatures {
            (it.has_had_a_turn, it.engaged) = (true, engaged.clone());
        }
    }

    pub(super) fn set_temporary(&mut self, id: Id, due: i32) -> Reading {
        if std::mem::replace(&mut self.books[id].temporary, due) != due {
            due!(
                self.tape,
                Law::Rests,
                Mark::Event(Event::Fortified { id: who, temporary, .. }) if (who, temporary) == (id, due),
                "{} was to have {due} temporary hit points",
                self.books.name(id)
            );
        }
        Ok(())
    }
}
