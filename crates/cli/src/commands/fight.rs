//! `highlander fight`.

use clap::Args;
use highlander_sim::Fight;
use highlander_sim::combat::Pit;

use crate::failure::Outcome;
use crate::output::FightOutput;
use crate::random::RandomFights;
use crate::scenario::Setup;

const EXAMPLES: &str = r#"Examples:
  highlander fight                                  two to six random monsters
  highlander fight troll owlbear --seed 7
  highlander fight party-5 "2 troll, 3 goblin" --with "party: surprised"
  highlander fight "3 scout" ogre --ground forest --draw      on a map, which is drawn each round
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
    output: FightOutput,
}

impl FightCommand {
    pub(crate) fn run(self) -> Outcome {
        let mut scenario = self.setup.scenario()?;
        scenario.index = self.index.or(scenario.index);
        let catalogue = self.setup.catalogue(scenario.edition)?;
        if !self.setup.has_sides() {
            let random = RandomFights::new(&scenario, &self.setup.site, catalogue)?;
            return self.output.show(&match random.lottery()? {
                Some((_, lineup)) => Fight::run(&lineup, random.first.seed, random.first.index),
                None => Pit::new(&random.roster).record(&random.first, ()).0,
            });
        }
        let bout = scenario.bout(&catalogue)?;
        let fight = bout.fight(&catalogue);
        self.output.show(&fight)
    }
}
