//! What an audit finds.

use crate::Law;

/// How often one law was put to the test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checks {
    /// It held.
    pub held: u64,
    /// It was broken.
    pub broken: u64,
    /// A rule that the auditor does not follow bore on it.
    pub skipped: u64,
}

/// A broken law.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// Which one.
    pub law: Law,
    /// The event that broke it, or that came in place of what was due: its place among the fight's events, from 0.
    pub event: usize,
    /// What was due, as a sentence.
    pub due: String,
}

/// The checks of one fight, or of many.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings([Checks; Law::ALL.len()]);

impl Default for Findings {
    fn default() -> Self {
        Self([Checks::default(); Law::ALL.len()])
    }
}

impl Findings {
    /// Each law, with its checks.
    pub fn iter(&self) -> impl Iterator<Item = (Law, Checks)> {
        Law::ALL.iter().copied().zip(self.0.iter().copied())
    }

    /// Adds those of more fights.
    pub fn add(&mut self, more: &Self) {
        for (sum, more) in self.0.iter_mut().zip(&more.0) {
            sum.held += more.held;
            sum.broken += more.broken;
            sum.skipped += more.skipped;
        }
    }

    pub(crate) fn of(&mut self, law: Law) -> &mut Checks {
        &mut self.0[law as usize]
    }
}
