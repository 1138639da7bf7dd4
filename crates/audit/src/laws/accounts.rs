//! The engine's own accounts, set beside our books. They show what a creature has lost without cause.

use highlander_engine::{Account, Bearings, Beat, Id};
use highlander_ground::Travel;
use highlander_statblock::Modifier;

use super::Case;
use crate::Law;
use crate::geometry::squares;
use crate::tape::{Mark, Reading, require};

/// How far apart the sides start on open ground, in feet, when nothing is said.
const USUAL_START: u32 = 60;

impl Case<'_> {
    /// Reads the accounts that are next. A fight that is steered from outside gives none.
    pub(super) fn accounts(&mut self) -> Reading {
        while let Mark::Beat(Beat::Account(account)) = *self.tape.next() {
            self.tape.pass();
            let books = &self.books;
            match account {
                Account::Muster(feet) => self.muster(feet)?,
                Account::Bearings(bearings) => {
                    books.acting.map_or(Ok(()), |id| self.bearings(id, bearings))?
                }
                Account::Slots { id, level, left } => {
                    let (me, name) = (&books[id], books.name(id));
                    let due = me.block.slots(level).saturating_sub(me.slots_spent[usize::from(level)]);
                    require!(
                        self.tape,
                        Law::Spells,
                        left == due,
                        "{name} was to have {due} slots of level {level} left, not {left}"
                    );
                }
                Account::Uses { id, of, left } => {
                    let due = books[id].moves.get(of.index()).map_or(0, |it| books.uses_left(id, *it));
                    require!(
                        self.tape,
                        Law::LimitedUses,
                        usize::from(left) == due,
                        "{} was to have {due} uses of {} left, not {left}",
                        books.name(id),
                        of.name()
                    );
                }
            }
        }
        Ok(())
    }

    fn muster(&mut self, feet: Option<u32>) -> Reading {
        let books = &self.books;
        let Some(feet) = feet.or(books.tiles().is_open().then_some(USUAL_START)) else { return Ok(()) };
        let gaps = books.ids().flat_map(|id| books.enemies(id).map(move |foe| books.gap(id, foe)));
        let is_kept = gaps.min().is_none_or(|gap| gap == squares(feet.cast_signed()));
        require!(self.tape, Law::Displacement, is_kept, "the sides were to start {feet} feet apart");
        Ok(())
    }

    fn bearings(
        &mut self,
        id: Id,
        Bearings { speeds, knacks, is_guarded, is_concealed }: Bearings,
    ) -> Reading {
        use Travel::*;
        let (books, name) = (&self.books, self.books.name(id));
        let ways = [(Walk, "walk"), (Climb, "climb"), (Swim, "swim"), (Fly, "fly"), (Burrow, "burrow")];
        for ((travel, verb), speed) in ways.into_iter().zip(speeds) {
            let due = books.own_speed(id, travel);
            require!(
                self.tape,
                Law::Speed,
                speed == due,
                "{name} can {verb} {} feet, not {}",
                5 * due,
                5 * speed
            );
        }
        for (knack, has) in Bearings::KNACKS.into_iter().zip(knacks) {
            let due = books.has(id, knack);
            require!(
                self.tape,
                law_of(knack),
                has == due,
                "{name} {} `{knack}`",
                if due { "has" } else { "lacks" }
            );
        }
        let due = books.enemies(id).any(|foe| books.may_strike(foe, id));
        let who = if due { "an" } else { "no" };
        require!(
            self.tape,
            Law::Provocation,
            is_guarded == due,
            "{who} enemy could strike {name} if it left"
        );
        if let Some(is_concealed) = is_concealed {
            let due = books.is_concealed(id);
            let place = if due { "out of" } else { "in" };
            require!(self.tape, Law::Actions, is_concealed == due, "{name} is {place} plain view");
        }
        Ok(())
    }
}

fn law_of(knack: Modifier) -> Law {
    use Modifier::*;
    match knack {
        QuickDash | QuickDisengage | QuickHide | HidesInShadows => Law::Actions,
        NeverProvokes | Flyby => Law::Provocation,
        _ => Law::Speed,
    }
}
