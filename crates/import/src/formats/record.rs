//! What every reader gives: monsters and errors, each with its line.

use highlander_statblock::{Problem, StatBlock};

use crate::raw::Raw;

/// One monster of a file.
pub(crate) enum Record {
    /// In English.
    Raw(Box<Raw>),
    /// In Highlander's own terms already, with its line.
    Written(Box<StatBlock>, Option<usize>),
}

impl From<Raw> for Record {
    fn from(raw: Raw) -> Self {
        Self::Raw(Box::new(raw))
    }
}

pub(crate) type Records = Vec<Result<Record, Problem>>;

pub(crate) fn problem(line: Option<usize>, message: impl Into<String>) -> Problem {
    let mut problem = Problem::new(message);
    problem.line = line;
    problem
}

/// Finds the lines of places in a text, in linear time when they are asked for in order.
pub(super) struct Lines<'t> {
    text: &'t str,
    offset: usize,
    line: usize,
}

impl<'t> Lines<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    /// The line that `part`, a slice of the text, starts on.
    pub(super) fn of(&mut self, part: &str) -> usize {
        let offset = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()).min(self.text.len());
        if offset < self.offset {
            *self = Self::new(self.text);
        }
        self.line += self.text.as_bytes()[self.offset..offset].iter().filter(|byte| **byte == b'\n').count();
        self.offset = offset;
        self.line
    }
}
