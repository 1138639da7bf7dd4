//! One fight under audit, from its first mark to its last.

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
