//! `highlander plan`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use highlander_sim::fresh_seed;
use highlander_tournament::shards::{Job, Plan};

use crate::contest::Entries;
use crate::failure::{Outcome, note};
use crate::output::print;
use crate::scenario::Setup;

const EXAMPLES: &str = r#"Examples:
  highlander plan tournament big --runs 1000000
  highlander plan sweep goblins party-3 "{x} goblin" --sweep x=4..16 --runs 100000000 --shards 200

Then run `highlander shard` for each shard, and `highlander merge`."#;

/// Split a tournament or a sweep into shards, for a cluster
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct PlanCommand {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(Debug, Subcommand)]
enum Kind {
    /// Plan what `highlander tournament` does
    Tournament {
        #[command(flatten)]
        place: Place,

        #[command(flatten)]
        entries: Entries,
    },
    /// Plan what `highlander simulate` does, with or without --sweep
    #[command(alias = "simulate")]
    Sweep {
        #[command(flatten)]
        place: Place,

        /// How many fights of each line-up [default: 100000, or 10000 for each value of a sweep]
        #[arg(long, value_name = "N")]
        runs: Option<u64>,

        /// Give an answer for each value of a placeholder in the sides or overrides: x=1..8 fills {x}
        #[arg(long, value_name = "NAME=VALUES")]
        sweep: Option<String>,

        #[command(flatten)]
        setup: Setup,
    },
}

#[derive(Args, Debug)]
struct Place {
    /// The folder for the manifest and the shards, which every node must see
    folder: PathBuf,

    /// How many shards [default: one for each million fights, and at most 1000]
    #[arg(long, value_name = "N")]
    shards: Option<u32>,
}

impl PlanCommand {
    pub(crate) fn run(self) -> Outcome {
        let seed = |given: Option<u64>, place: &Place| given.or_else(|| Plan::seed_in(&place.folder));
        let (job, place) = match self.kind {
            Kind::Tournament { place, entries } => {
                let (tournament, catalogue) =
                    entries.tournament(seed(entries.seed, &place).unwrap_or_else(fresh_seed))?;
                if let left_out @ [_, ..] = tournament.left_out() {
                    let names: Vec<_> = left_out.iter().map(|it| it.name.as_str()).collect();
                    note(format_args!("left out, as they cannot fight on this map: {}", names.join(", ")));
                }
                (Job::tournament(tournament, &catalogue), place)
            }
            Kind::Sweep { place, runs, sweep, setup } => {
                let mut scenario = setup.scenario()?;
                if runs.is_some() {
                    (scenario.runs, scenario.precision) = (runs, None);
                }
                (scenario.sweep, scenario.seed) = (sweep.or(scenario.sweep), seed(scenario.seed, &place));
                (Job::sweep(&scenario, &setup.catalogue(scenario.edition)?)?, place)
            }
        };
        let plan = Plan::create(&place.folder, &job, place.shards)?;
        let fights: u64 = (0..plan.shards()).map(|index| plan.fights_in(index)).sum();
        print(format_args!(
            "Plan {} in {}\n{fights} fights, seed {}, shards 0 to {}\n",
            plan.hash(),
            place.folder.display(),
            plan.seed(),
            plan.shards() - 1
        ))
    }
}
