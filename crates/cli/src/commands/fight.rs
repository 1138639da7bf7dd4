//! `highlander fight`.

use clap::Args;
use highlander_bestiary::Catalogue;
use highlander_sim::combat::{Cast, Combat, Pit, Roster};
use highlander_sim::{Scenario, fresh_seed};

use crate::failure::{Failure, Outcome, complain};
use crate::output::TextOrJson;
use crate::scenario::Setup;

const EXAMPLES: &str = r#"Examples:
  highlander fight                                  two to six random monsters
  highlander fight troll owlbear --seed 7
  highlander fight party-5 "2 troll, 3 goblin" --with "party: surprised"
  highlander fight troll "2 owlbear" --seed 1 --index 4096    one run of a simulation"#;

/// One fight, blow by blow; between random monsters if no sides are given
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Fight {
    /// Which run of the seed it is, as `simulate` counts them [default: 0]
    #[arg(long, value_name = "N")]
    index: Option<u64>,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    output: TextOrJson,
}

impl Fight {
    pub(crate) fn run(self) -> Outcome {
        let mut scenario = self.setup.scenario()?;
        scenario.index = self.index.or(scenario.index);
        let catalogue = self.setup.catalogue(scenario.edition)?;
        if !self.setup.has_sides() {
            return self.at_random(&scenario, catalogue);
        }
        let bout = scenario.bout(&catalogue)?;
        let fight = bout.fight(&catalogue);
        self.output.show(&fight, || &fight)
    }

    /// The fight of `/combat/any`.
    fn at_random(&self, terms: &Scenario, mut catalogue: Catalogue) -> Outcome {
        if !terms.overrides.is_empty() {
            return Err(Failure::bad_input("`--with` changes the sides that are given; name two or more"));
        }
        let mut combat = Combat::new(catalogue.edition(), terms.seed.unwrap_or_else(fresh_seed), Cast::ANY);
        combat.index = terms.index.unwrap_or(0);
        combat.selector = terms.selector.map(|selector| selector.0);
        (combat.hit_points, combat.damage) = (terms.hit_points.0, terms.damage.0);
        catalogue.compile_all().iter().for_each(complain);
        let roster = Roster::new(catalogue).map_err(Failure::bad_input)?;
        let (fight, _) = Pit::new(&roster).record(&combat, ());
        self.output.show(&fight, || &fight)
    }
}
