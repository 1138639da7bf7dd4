//! What `day` and `balance` share.

use clap::Args;
use highlander_report::Tabulated;
use highlander_sim::{Effort, Stopped};
use serde::Serialize;

use crate::failure::Outcome;
use crate::output::Formats;
use crate::scenario::Setup;
use crate::threads::Threads;

/// The flags of a question about a party.
#[derive(Args, Debug)]
pub(crate) struct Session {
    #[command(flatten)]
    pub(crate) threads: Threads,

    #[command(flatten)]
    pub(crate) setup: Setup,

    #[command(flatten)]
    pub(crate) output: Formats,
}

impl Session {
    /// Works out the answer, and shows it in the form that was asked for.
    pub(crate) fn answer<Answer: Serialize + Tabulated>(
        &self,
        work: impl FnOnce(&Effort) -> Result<Answer, Stopped>,
        text: impl FnOnce(&Answer) -> String,
    ) -> Outcome {
        let answer = self.threads.work(work)?;
        self.output.show(&answer, || text(&answer))
    }
}
