//! A fight as a value: stopped at a decision, copied, and resumed.
//!
//! A decision can come up deep inside a turn, as a reaction does. So a position is the field as that turn began,
//! with the dice and the choices since. Resuming plays those again, unobserved, and goes on from there.

mod helm;
mod value;

use highlander_dice::DiceSource;

use crate::field::Register;
use crate::{Arena, Choice, Lineup, Observer, Outcome};
use helm::Helm;
use value::Story;

pub use value::{AskedFor, Position, Progress, ResumeError};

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
