//! A fight as a value: stopped at a decision, copied, and resumed.
//!
//! A decision can come up deep inside a turn, as a reaction does. So a position is the field as that turn began,
//! with the dice and the choices since. Resuming plays those again, unobserved, and goes on from there.

mod helm;

use highlander_dice::DiceSource;

use crate::field::{Register, Snapshot};
use crate::{Arena, Choice, Id, Lineup, Observer, Outcome};
use helm::Helm;

/// A fight that is waiting for a choice. It holds no reference, and belongs with the line-up that it came from.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    story: Story,
    fingerprint: u64,
    pub chooser: Id,
    /// The enemy that the chooser's selector has picked.
    pub focus: Option<Id>,
    pub asked_for: AskedFor,
    /// What its side's policy would choose.
    pub preferred: Choice,
    choices: Vec<Choice>,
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
struct Story {
    /// The field and the fuel as the latest turn began; `None` before the first.
    start: Option<(Snapshot, u32)>,
    draws: Vec<u16>,
    choices: Vec<Choice>,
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
    fn with<'p>(&self, lineup: &Lineup<'p>, choice: Choice) -> Result<(Register<'p>, Story), ResumeError> {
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

#[doc(hidden)]
impl<'p> Arena<'p> {
    /// Fights until the first decision. An arena has no standings to give while a fight is waiting.
    pub fn start(
        &mut self,
        lineup: &Lineup<'p>,
        dice: &mut impl DiceSource,
        observer: impl Observer<'p>,
    ) -> Progress {
        let register = Register::of(lineup);
        self.steer(
            lineup,
            register.fingerprint(lineup),
            Helm::new(register, Story::default(), true, dice, observer),
        )
    }

    /// Makes a choice, and fights on until the next decision.
    pub fn update(
        &mut self,
        lineup: &Lineup<'p>,
        position: &Position,
        choice: Choice,
        dice: &mut impl DiceSource,
        observer: impl Observer<'p>,
    ) -> Result<Progress, ResumeError> {
        let (register, story) = position.with(lineup, choice)?;
        Ok(self.steer(lineup, position.fingerprint, Helm::new(register, story, true, dice, observer)))
    }

    /// Makes a choice, and leaves all the later ones to the sides' policies.
    pub fn play_out(
        &mut self,
        lineup: &Lineup<'p>,
        position: &Position,
        choice: Choice,
        dice: &mut impl DiceSource,
        observer: impl Observer<'p>,
    ) -> Result<Outcome, ResumeError> {
        let (register, story) = position.with(lineup, choice)?;
        let helm = Helm::new(register, story, false, dice, observer);
        Ok(helm.run(self, lineup))
    }

    fn steer(
        &mut self,
        lineup: &Lineup<'p>,
        fingerprint: u64,
        helm: Helm<'_, 'p, impl DiceSource, impl Observer<'p>>,
    ) -> Progress {
        let outcome = helm.run(self, lineup);
        match helm.waiting.take() {
            Some(position) => Progress::Waiting(Box::new(Position { fingerprint, ..position })),
            None => Progress::Over(outcome),
        }
    }
}
