//! `highlander audit`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use highlander_sim::audit;
use highlander_sim::faults::Fault;

use super::serve::faults;
use crate::failure::{Failure, Outcome, note};
use crate::output::TextOrJson;
use crate::random::RandomFights;
use crate::scenario::Setup;
use crate::threads::Threads;

const EXAMPLES: &str = r#"Examples:
  highlander audit                                  random monsters, as /combat/any draws them
  highlander audit --fault no-resistance            a bug that breaks a law
  highlander audit --ground forest
  highlander audit party-5 "2 troll" --edition 2024

To check a day of fights and its rests, use `highlander day --audit`.

Exit status: 1 if a law was broken."#;

/// Check fights against the laws; between random monsters if no sides are given
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Audit {
    /// How many fights
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=1 << 40))]
    fights: u64,

    /// Put this bug into the fights of random monsters
    #[arg(long, value_name = "NAME", ignore_case = true, conflicts_with_all = ["sides", "scenario"])]
    #[arg(value_parser = PossibleValuesParser::new(faults()).try_map(|name| name.parse::<Fault>()))]
    fault: Option<Fault>,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    output: TextOrJson,
}

impl Audit {
    pub(crate) fn run(self) -> Outcome {
        let scenario = self.setup.scenario()?;
        let catalogue = self.setup.catalogue(scenario.edition)?;
        let audit = if self.setup.has_sides() {
            let bout = scenario.bout(&catalogue)?;
            self.threads.work(|effort| bout.audit(self.fights, effort))?
        } else {
            let mut random = RandomFights::new(&scenario, &self.setup.site, catalogue)?;
            random.first.fault = self.fault;
            let lottery = random.lottery()?.map(|(lottery, _)| lottery);
            self.threads.work(|effort| match lottery {
                Some(lottery) => audit::Audit::of_lottery(lottery, self.fights, effort),
                None => audit::Audit::of_combats(&random.roster, &random.first, self.fights, effort),
            })?
        };
        // `fight` takes no fault, and so could not show it.
        let fight = self.fault.is_none().then(|| self.setup.command("fight"));
        let verdict = show(&audit, fight.as_deref(), &self.output);
        if let Some(fault) = self.fault.filter(|_| verdict.is_ok()) {
            note(format_args!(
                "{fault} broke no law in these fights; the alert that catches it is {}",
                fault.alert()
            ));
        }
        verdict
    }
}

/// Prints an audit, with the `command` for a broken run that has no replay id. It fails if a law was broken.
pub(super) fn show(audit: &audit::Audit, command: Option<&str>, output: &TextOrJson) -> Outcome {
    let first = audit.laws.iter().filter_map(|law| law.example.as_ref()).find(|it| it.id.is_none());
    let pointer = command
        .zip(first)
        .map(|(command, it)| format!("  {command} --seed {} --index {}\n", audit.seed, it.index));
    output.show(audit, || format!("{audit}{}", pointer.unwrap_or_default()))?;
    if audit.broken() == 0 { Ok(()) } else { Err(Failure::Found) }
}
