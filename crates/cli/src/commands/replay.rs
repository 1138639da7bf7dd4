//! `highlander replay`.

use std::path::PathBuf;

use clap::Args;
use highlander_sim::combat::{Pit, ReplayId, Roster};

use crate::failure::{Failure, Outcome};
use crate::monsters::Monsters;
use crate::output::FightOutput;

const EXAMPLES: &str = "\
Examples:
  highlander replay \"$(curl -s localhost:8280/combat/4 | jq -r .id)\"
  highlander replay ID --bestiary homebrew/  a fight from a server that had these monsters";

/// Watch a fight again, from its id
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Replay {
    /// From a fight's JSON or log, the server's log, or an exemplar
    id: ReplayId,

    /// The files or folders of monsters that were added when it was fought. Can be repeated
    #[arg(long, value_name = "PATH")]
    bestiary: Vec<PathBuf>,

    #[command(flatten)]
    output: FightOutput,
}

impl Replay {
    pub(crate) fn run(self) -> Outcome {
        let roster =
            Roster::new(Monsters { edition: self.id.edition(), bestiary: self.bestiary }.catalogue()?)?;
        let combat = self.id.combat(&roster).map_err(Failure::bad_input)?;
        let (fight, _) = Pit::new(&roster).record(&combat, ());
        self.output.show(&fight)
    }
}
