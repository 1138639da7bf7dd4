//! The observer.

use highlander_engine::{Beat, Event, Finish, Observer};

use crate::laws::Case;
use crate::tape::Mark;
use crate::{Breach, Findings, Law};

/// A fight that reports more than this is passed over. Twenty monsters seldom report a tenth of it.
const MOST_MARKS: usize = 65_000;

/// Rules that set each other off without end report more than this before they are stopped.
const SHORTEST_RUNAWAY: usize = 500;

/// Audits each fight that it watches, as that ends. It stops at a fight's first breach, since its books are wrong
/// from there on.
#[derive(Default)]
pub struct Auditor<'p> {
    case: Case<'p>,
}

impl<'p> Auditor<'p> {
    /// An auditor that has seen no fight.
    pub fn new() -> Self {
        Self::default()
    }

    /// The checks of the last fight.
    pub fn findings(&self) -> &Findings {
        &self.case.tape.findings
    }

    /// The law that the last fight broke, if it broke one.
    pub fn breach(&self) -> Option<&Breach> {
        self.case.tape.breach.as_ref()
    }

    #[inline]
    fn note(&mut self, mark: Mark<'p>) {
        if self.case.tape.marks.len() < MOST_MARKS {
            self.case.tape.marks.push(mark);
        }
    }

    fn review(&mut self, finish: Finish) {
        let Case { tape, books } = &mut self.case;
        tape.rewind();
        books.clear();
        let is_whole = match finish {
            Finish::Interrupted => false,
            Finish::Runaway => tape.marks.len() < SHORTEST_RUNAWAY,
            _ => tape.marks.len() < MOST_MARKS,
        };
        if !is_whole {
            tape.skip(Law::FightEnd);
        } else if self.case.fight().is_err() && *self.case.books.is_in_doubt.get_mut() {
            self.case.tape.withdraw();
        }
        self.case.tape.marks.clear();
    }
}

impl<'p> Observer<'p> for Auditor<'p> {
    #[inline]
    fn see(&mut self, event: Event<'p>) {
        self.note(Mark::Event(event));
        if let Event::Ends { outcome, .. } = event {
            self.review(outcome.finish);
        }
    }

    #[inline]
    fn die(&mut self, sides: u16, face: u16) {
        self.note(Mark::Die(sides, face));
    }

    #[inline]
    fn beat(&mut self, beat: Beat<'p>) {
        self.note(Mark::Beat(beat));
    }

    fn takes_stock(&self) -> bool {
        true
    }
}

impl std::fmt::Debug for Auditor<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Auditor").field("breach", &self.breach()).finish_non_exhaustive()
    }
}
