//! A fight that is waiting for a choice.

use crate::field::{Register, Snapshot};
use crate::{Choice, Id, Lineup, Outcome};

/// A fight that is waiting for a choice. It holds no reference, and belongs with the line-up that it came from.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub(super) story: Story,
    pub(super) fingerprint: u64,
    pub chooser: Id,
    /// The enemy that the chooser's selector has picked.
    pub focus: Option<Id>,
    pub asked_for: AskedFor,
    /// What its side's policy would choose.
    pub preferred: Choice,
    pub(super) choices: Vec<Choice>,
}

/// What a decision is about.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AskedFor {
    Action,
    BonusAction,
    LegendaryAction,
    /// A part of something that it is already doing.
    Part,
    Reaction,
    FirstAid,
    Movement,
}

/// How far a fight has come.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    Waiting(Box<Position>),
    Over(Outcome),
}

/// A fight that cannot be resumed.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ResumeError {
    #[error("the position is from another line-up")]
    OtherLineup,
    #[error("that is not one of the position's choices")]
    IllegalChoice,
}

/// A fight up to some moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Story {
    /// The field and the fuel as the latest turn began; `None` before the first.
    pub(super) start: Option<(Snapshot, u32)>,
    pub(super) draws: Vec<u16>,
    pub(super) choices: Vec<Choice>,
}

impl Position {
    /// Every legal choice. There are at least two.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// All the bytes that it takes.
    pub fn size(&self) -> usize {
        let Story { start, draws, choices } = &self.story;
        let lists = size_of_val(&draws[..]) + size_of_val(&choices[..]) + size_of_val(&self.choices[..]);
        size_of::<Self>() + start.as_ref().map_or(0, |(snapshot, _)| snapshot.heap_size()) + lists
    }

    /// Its story, with `choice` as the last word.
    pub(super) fn with<'p>(
        &self,
        lineup: &Lineup<'p>,
        choice: Choice,
    ) -> Result<(Register<'p>, Story), ResumeError> {
        let register = Register::of(lineup);
        if register.fingerprint(lineup) != self.fingerprint {
            return Err(ResumeError::OtherLineup);
        }
        if !self.choices.contains(&choice) {
            return Err(ResumeError::IllegalChoice);
        }
        let mut story = self.story.clone();
        story.choices.push(choice);
        Ok((register, story))
    }
}
