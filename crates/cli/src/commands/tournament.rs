//! `highlander tournament`.

use std::path::PathBuf;

use clap::Args;
use highlander_sim::fresh_seed;
use highlander_tournament::shards::{Job, Plan};

use crate::contest::Entries;
use crate::failure::{Outcome, log};
use crate::ladder::LadderOutput;
use crate::threads::Threads;

const EXAMPLES: &str = "\
Examples:
  highlander tournament
  highlander tournament --cr 5 --top all
  highlander tournament --type dragon --matrix dragons.csv --heat-map dragons.svg --svg ratings.svg
  highlander tournament --cr 5 --ground open --distance 120
  highlander tournament homebrew/ troll ogre owlbear
  highlander tournament --runs 100000 --checkpoint long-run

--csv prints the ladder, and --svg plots rating against challenge rating.";

/// Every monster against every other, and the ladder that comes of it
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Tournament {
    /// Keep finished work in this folder; the same command goes on from there after an interruption
    #[arg(long, value_name = "FOLDER")]
    checkpoint: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    entries: Entries,

    #[command(flatten)]
    output: LadderOutput,
}

impl Tournament {
    pub(crate) fn run(self) -> Outcome {
        let seed = self.entries.seed.or_else(|| Plan::seed_in(self.checkpoint.as_ref()?));
        let (tournament, catalogue) = self.entries.tournament(seed.unwrap_or_else(fresh_seed))?;
        let Some(folder) = &self.checkpoint else {
            return self.output.show(&self.threads.work(|effort| tournament.ladder(effort))?);
        };
        let plan = Plan::create(folder, &Job::tournament(tournament, &catalogue), None)?;
        let pending = plan.pending()?;
        if let done @ 1.. = plan.shards() as usize - pending.len() {
            log(&format!("{done} of {} shards are done already", plan.shards()));
        }
        self.threads.run_shards(&plan, &pending)?;
        self.output.show_merged(&plan)
    }
}
