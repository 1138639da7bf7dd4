//! `highlander merge`.

use std::path::PathBuf;

use clap::Args;
use highlander_tournament::shards::Plan;

use crate::failure::Outcome;
use crate::ladder::LadderOutput;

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
        self.output.show_merged(&Plan::open(&self.folder)?)
    }
}
