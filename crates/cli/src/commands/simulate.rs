//! `highlander simulate`.

use clap::Args;
use highlander_sim::{Precision, Question};

use crate::failure::Outcome;
use crate::output::Formats;
use crate::scenario::Setup;
use crate::threads::Threads;

const EXAMPLES: &str = r#"Examples:
  highlander simulate troll "2 owlbear"
  highlander simulate party-5 "2 troll, 3 goblin" --precision 0.1%
  highlander simulate party-5 young-red-dragon --with "party: surprised, hp 50%"
  highlander simulate party-3 "{x} goblin" --sweep x=4..16 --svg goblins.svg
  highlander simulate party-5 "2 werewolf" --what-if "fighter: magic weapon +1"
  highlander simulate party-5 "2 troll" --compare party-5 "5 ogre"
  highlander simulate party-3 "8 goblin" --ground forest --with "side 2: flees at 50%"
  highlander simulate "4 scout" ogre --ground open --sweep "distance=30..150 by 30"
  highlander simulate party-5 young-red-dragon --what-if "ground open"
  highlander simulate party-5 "2 troll" --with "fighter: down 1/2" --with "cleric: its turn" --options
  highlander simulate --scenario examples/ambush.toml"#;

/// The odds of a fight, from many runs of it
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Simulate {
    /// How many fights; with --precision, the most [default: 100000, or 10000 for each value of a sweep]
    #[arg(long, value_name = "N")]
    runs: Option<u64>,

    /// Run until each chance's 95% interval reaches no further than this to either side: 0.1%
    #[arg(long, value_name = "PERCENT")]
    precision: Option<Precision>,

    #[command(flatten)]
    threads: Threads,

    /// Give an answer for each value of a placeholder in the sides or overrides: x=1..8 fills {x}.
    /// distance=30,60,120 and ground=pit,open need none
    #[arg(long, value_name = "NAME=VALUES")]
    sweep: Option<String>,

    /// Compare the fight with and without this override. Can be repeated
    #[arg(long, value_name = "OVERRIDE")]
    what_if: Vec<String>,

    /// Compare with other sides, or with a scenario file; --with does not apply to them
    #[arg(long, value_name = "SIDE", num_args = 1..)]
    compare: Vec<String>,

    /// Also rank what the creature that is given "its turn" could do, by its side's chance of winning
    #[arg(long)]
    options: bool,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    output: Formats,
}

impl Simulate {
    pub(crate) fn run(self) -> Outcome {
        let mut scenario = self.setup.scenario()?;
        if self.runs.is_some() || self.precision.is_some() {
            (scenario.runs, scenario.precision) = (self.runs, self.precision);
        }
        scenario.sweep = self.sweep.or(scenario.sweep);
        scenario.options |= self.options;
        scenario.what_if.extend(self.what_if);
        if !self.compare.is_empty() {
            scenario.compare = Some(Box::new(self.setup.scenario_of(&self.compare)?));
        }
        // Each edition's files are read once, so that a bad monster is reported once.
        let own = self.setup.catalogue(scenario.edition)?;
        let compared =
            scenario.compare.as_ref().and_then(|other| other.edition).filter(|other| *other != own.edition());
        let other = compared.map_or_else(|| Ok(own.clone()), |_| self.setup.catalogue(compared))?;
        let question =
            Question::new(&scenario, |edition| Ok(if edition == compared { &other } else { &own }.clone()))?;

        let answer = self.threads.work(|effort| question.answer(effort))?;
        let command = self.setup.command("fight");
        self.output.show(&answer, || answer.text(&command))
    }
}
