//! `highlander rate`.

use clap::Args;
use highlander_bestiary::Catalogue;
use highlander_sim::{Ground, fresh_seed};
use highlander_statblock::ChallengeRating;
use highlander_tournament::rate::{Candidate, USUAL_RUNS, Yardstick};

use crate::contest::Field;
use crate::failure::Outcome;
use crate::monsters::look_up_one;
use crate::output::TextOrJson;
use crate::threads::Threads;

const EXAMPLES: &str = r#"Examples:
  highlander rate troll
  highlander rate my-monster.toml --runs 1000
  highlander rate my-dragon.toml --type dragon      against dragons only
  highlander rate manticore --ground open           where it can fly
  highlander rate ogre --target 4                   what would make it a CR 4
  highlander rate troll --with "without Regeneration"
  highlander rate --audit                           how good the method is

--cr, --type and --source narrow the SRD monsters that it is measured against."#;

const USUAL_RUNS_IN_AN_AUDIT: u64 = 10;

/// The challenge rating at which a monster really fights
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Rate {
    /// A name, or the path of a monster file
    #[arg(required_unless_present = "audit")]
    monster: Option<String>,

    /// Rate each SRD monster with itself left out, and report the error
    #[arg(long, conflicts_with_all = ["monster", "bestiary", "target", "with"])]
    audit: bool,

    /// Also find the smallest changes that make it fight at this challenge rating
    #[arg(long, value_name = "CR")]
    target: Option<ChallengeRating>,

    /// Rate it with a change: "ac +2", "max hp 120, damage +1" or "without Regeneration". Can be repeated
    #[arg(long, visible_alias = "override", value_name = "OVERRIDE")]
    with: Vec<String>,

    /// How many times it fights each opponent [default: 100, or 10 in an audit]
    #[arg(long, value_name = "N")]
    runs: Option<u64>,

    /// The seed of the dice [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    field: Field,

    #[command(flatten)]
    output: TextOrJson,
}

impl Rate {
    pub(crate) fn run(self) -> Outcome {
        let (seed, ground) = (self.seed.unwrap_or_else(fresh_seed), self.field.site.ground()?);
        let Some(name) = &self.monster else {
            let (yardstick, runs) = (self.yardstick(ground)?, self.runs.unwrap_or(USUAL_RUNS_IN_AN_AUDIT));
            let audit = self.threads.work(|effort| yardstick.audit(seed, runs, effort))?;
            return self.output.show(&audit, || &audit);
        };
        let mut catalogue = self.field.monsters.catalogue()?;
        let (monster, runs) = (look_up_one(name, &mut catalogue)?, self.runs.unwrap_or(USUAL_RUNS));
        let candidate =
            Candidate::changed(monster, &self.with, &catalogue, seed, runs)?.aiming_at(self.target);
        candidate.check_fit(&ground)?;
        let yardstick = self.yardstick(ground)?;
        let appraisal = self.threads.work(|effort| candidate.rate(&yardstick, effort))?;
        self.output.show(&appraisal, || &appraisal)
    }

    fn yardstick(&self, ground: Ground) -> Outcome<Yardstick> {
        let terms = self.field.terms();
        let monsters = self.field.admitted(Catalogue::new(terms.edition).monsters()?);
        self.threads.work(|effort| Yardstick::on(ground, monsters, terms, effort))
    }
}
