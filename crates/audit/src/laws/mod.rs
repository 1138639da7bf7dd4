//! The laws, a family to a file. Each function reads one thing off the tape, holds it to the books, and enters it.

mod actions;
mod area;
mod arrivals;
mod attacks;
mod checks;
mod d20;
mod damage;
mod deeds;
mod displacement;
mod distance;
mod dying;
mod effects;
mod endings;
mod falling;
mod fight_end;
mod forms;
mod healing;
mod idling;
mod map_turn;
mod provocation;
mod rests;
mod resuming;
mod saves;
mod speed;
mod steps;
mod targets;
mod triggers;
mod turns;
mod zones;

use highlander_engine::Beat;

use crate::Law;
use crate::books::Books;
use crate::tape::{Mark, Reading, Tape};

/// One fight under audit.
#[derive(Default)]
pub(crate) struct Case<'p> {
    pub(crate) tape: Tape<'p>,
    pub(crate) books: Books<'p>,
}

impl Case<'_> {
    pub(crate) fn fight(&mut self) -> Reading {
        let Mark::Beat(Beat::Begins(options)) = *self.tape.next() else {
            return Err(self.tape.give_up(Law::Arrivals));
        };
        self.tape.pass();
        self.books.options = options;
        self.line_up()?;
        self.initiative()?;
        loop {
            self.round()?;
            if let Some(finish) = self.finish()? {
                return self.end(finish);
            }
        }
    }
}
