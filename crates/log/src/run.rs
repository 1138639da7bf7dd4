//! Fighting one fight for its log.

use highlander_audit::Auditor;
use highlander_dice::Stream;
use highlander_engine::{Arena, Finish, Lineup, Outcome};

use crate::fight::Fight;
use crate::recorder::Recorder;

impl<'p> Fight<'p> {
    /// Run `index` of `seed`, with fair dice.
    pub fn run(lineup: &Lineup<'p>, seed: u64, index: u64) -> Self {
        Self::watch(&mut Arena::new(), &mut Auditor::new(), lineup, seed, index).0
    }

    /// The same, unless `arena` interrupts it.
    #[doc(hidden)]
    pub fn run_in(mut arena: Arena<'p>, lineup: &Lineup<'p>, seed: u64, index: u64) -> Option<Self> {
        let (fight, outcome) = Self::watch(&mut arena, &mut Auditor::new(), lineup, seed, index);
        (outcome.finish != Finish::Interrupted).then_some(fight)
    }

    /// The same before an auditor who may have seen the fight before it.
    #[doc(hidden)]
    pub fn watch(
        arena: &mut Arena<'p>,
        auditor: &mut Auditor<'p>,
        lineup: &Lineup<'p>,
        seed: u64,
        index: u64,
    ) -> (Self, Outcome) {
        let mut recorder = Recorder::default();
        let outcome = highlander_faults::fight(
            None,
            arena,
            lineup,
            Stream::new(seed, index),
            &mut (&mut recorder, &mut *auditor),
        );
        if outcome.finish == Finish::Interrupted {
            recorder = Recorder::default();
        }
        (recorder.draft(lineup, seed, index, auditor.breach()).worded(), outcome)
    }
}
