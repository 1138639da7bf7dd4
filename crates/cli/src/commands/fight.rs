//! `highlander fight`.

use clap::Args;
use highlander_sim::combat::Pit;

use crate::failure::Outcome;
use crate::output::TextOrJson;
use crate::scenario::{Setup, random_combat};

const EXAMPLES: &str = r#"Examples:
  highlander fight                                  two to six random monsters
  highlander fight troll owlbear --seed 7
  highlander fight party-5 "2 troll, 3 goblin" --with "party: surprised"
  highlander fight troll "2 owlbear" --seed 1 --index 4096    one run of a simulation"#;

/// One fight, blow by blow; between random monsters if no sides are given
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct FightCommand {
    /// Which run of the seed it is, as `simulate` counts them [default: 0]
    #[arg(long, value_name = "N")]
    index: Option<u64>,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    output: TextOrJson,
}

impl FightCommand {
    pub(crate) fn run(self) -> Outcome {
        let mut scenario = self.setup.scenario()?;
        scenario.index = self.index.or(scenario.index);
        let catalogue = self.setup.catalogue(scenario.edition)?;
        if !self.setup.has_sides() {
            let (roster, combat) = random_combat(&scenario, catalogue)?;
            let (fight, _) = Pit::new(&roster).record(&combat, ());
            return self.output.show(&fight, || &fight);
        }
        let bout = scenario.bout(&catalogue)?;
        let fight = bout.fight(&catalogue);
        self.output.show(&fight, || &fight)
    }
}
