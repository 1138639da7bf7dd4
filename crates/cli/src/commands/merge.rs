//! `highlander merge`.

use std::path::PathBuf;

use clap::Args;
use highlander_tournament::shards::{Merged, Plan};

use crate::contest::LadderOutput;
use crate::failure::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  highlander merge big
  highlander merge big --json --matrix matrix.csv --heat-map map.svg > result.json";

/// Add up a plan's shards, or name those to run again
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Merge {
    /// The plan's folder
    folder: PathBuf,

    #[command(flatten)]
    output: LadderOutput,
}

impl Merge {
    pub(crate) fn run(self) -> Outcome {
        show(&Plan::open(&self.folder)?, &self.output)
    }
}

pub(super) fn show(plan: &Plan, output: &LadderOutput) -> Outcome {
    match plan.merge()? {
        Merged::Ladder(ladder) => output.show(&ladder),
        Merged::Odds(_) if output.needs_a_ladder() => Err(Failure::bad_input(
            "--top, --matrix and --heat-map are for tournaments, and this plan is a sweep",
        )),
        Merged::Odds(odds) => output.formats.show(&odds, || odds.answer.text("highlander fight SIDE…")),
        _ => Err(Failure::bad_input("this kind of plan has no result to show")),
    }
}
