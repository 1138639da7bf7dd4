//! `highlander shard`.

use std::env;
use std::path::PathBuf;

use clap::Args;
use highlander_tournament::shards::{Plan, ranges};

use crate::failure::{Failure, Outcome, log};
use crate::output::print;
use crate::threads::Threads;

const EXAMPLES: &str = "\
Examples:
  highlander shard big                 in a Slurm array or a Kubernetes Indexed Job
  highlander shard big --index 7
  highlander shard big --all           on this machine; it can be interrupted and run again
  highlander shard big --pending";

/// Where schedulers put a task's index.
const VARIABLES: [&str; 2] = ["SLURM_ARRAY_TASK_ID", "JOB_COMPLETION_INDEX"];

/// Fight one shard of a plan, unless it is done
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Shard {
    /// The plan's folder
    folder: PathBuf,

    /// Which shard, from 0 [default: $SLURM_ARRAY_TASK_ID or $JOB_COMPLETION_INDEX]
    #[arg(long, value_name = "N", group = "which")]
    index: Option<u32>,

    /// Fight every shard that is not done
    #[arg(long, group = "which")]
    all: bool,

    /// Only print the shards that are not done, as `sbatch --array` takes them
    #[arg(long, group = "which")]
    pending: bool,

    #[command(flatten)]
    threads: Threads,
}

impl Shard {
    pub(crate) fn run(self) -> Outcome {
        let plan = Plan::open(&self.folder)?;
        if self.pending {
            return print(format_args!("{}\n", ranges(&plan.pending()?)));
        }
        if self.all {
            return self.threads.run_shards(&plan, &plan.pending()?);
        }
        let index = self.index.map_or_else(scheduled_index, Ok)?;
        if plan.is_done(index)? {
            log(&format!("shard {index} is done already"));
            return Ok(());
        }
        self.threads.run_shards(&plan, &[index])
    }
}

fn scheduled_index() -> Outcome<u32> {
    let Some((name, value)) = VARIABLES.iter().find_map(|name| Some((name, env::var_os(name)?))) else {
        let variables = VARIABLES.join(" or ");
        return Err(Failure::bad_input(format!("which shard? Give --index or --all, or set {variables}")));
    };
    let index = value.to_str().and_then(|text| text.parse().ok());
    index.ok_or_else(|| {
        Failure::bad_input(format!("{name} is `{}`, which is no shard's index", value.display()))
    })
}
