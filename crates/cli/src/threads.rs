//! The flag of a command that shares out its work.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::time::Instant;

use clap::Args;
use highlander_sim::{Effort, Stopped};
use highlander_tournament::shards::Plan;

use crate::failure::{Failure, Outcome, log};
use crate::progress;

#[derive(Args, Debug)]
pub(crate) struct Threads {
    /// How many threads; the result is the same for any [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Does `work` under a progress bar.
    pub(crate) fn work<T, E>(&self, work: impl FnOnce(&Effort) -> Result<T, E>) -> Outcome<T>
    where
        Failure: From<E>,
    {
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        let effort = threads.map_or_else(Effort::default, Effort::new);
        Ok(progress::with_bar(|| effort.progress(), || work(&effort))?)
    }

    /// Runs these shards in turn. Where no bar can be shown, each gets a line for the log.
    pub(crate) fn run_shards(&self, plan: &Plan, shards: &[u32]) -> Outcome {
        let (start, total) = (Instant::now(), shards.iter().map(|index| plan.fights_in(*index)).sum());
        self.work(|effort| {
            effort.expect(total);
            shards.iter().try_for_each(|&index| {
                if !io::stderr().is_terminal() {
                    let done = effort.progress().0;
                    let left = start.elapsed().as_secs_f64() * (total - done) as f64 / done as f64;
                    let estimate =
                        if done == 0 { String::new() } else { format!("; about {left:.0} s left in all") };
                    log(&format!(
                        "shard {index} of {}: {} fights{estimate}",
                        plan.shards(),
                        plan.fights_in(index)
                    ));
                }
                plan.run(index, effort)
            })
        })
    }
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        Self::other(stopped)
    }
}
