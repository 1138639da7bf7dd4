//! `highlander day`.

use clap::{Args, value_parser};
use highlander_sim::Effort;
use highlander_sim::day::{Day, DayQuestion};

use crate::failure::{Failure, Outcome, note};
use crate::session::Session;

const EXAMPLES: &str = r#"Examples:
  highlander day party-5 "6 goblin, 2 bugbear" "2 troll" short-rest young-green-dragon
  highlander day party-3 "4 orc" "2 ogre" owlbear --what-if "short rest after fight 2"
  highlander day party-3 "4 orc" "{x} ogre" --sweep x=1..4 --svg ogres.svg
  highlander day party-3 "4 orc" "2 ogre" --with "fight 2: ogre 2: arrives in round 3"
  highlander day party-3 "4 orc" short-rest "2 ogre" --seed 1 --index 0
  highlander day --scenario examples/crypt.toml

Overrides of a day: "fight 2: side 2: surprised", "short rest after fight 1", "no rest after fight 2"."#;

/// The odds of fights in a row, with rests between them
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("sides", |it| it.value_name("STEP").help("The party, and then each step: a side to fight, `short-rest` or `long-rest`")))]
#[command(mut_arg("scenario", |it| it.help("Take the party, the steps and the terms from a file; flags add to it")))]
pub(crate) struct DayCommand {
    /// How much the party keeps for its later fights, from 0 to 100 [default: 50]
    #[arg(long, value_name = "PERCENT")]
    hold_back: Option<String>,

    /// How many days [default: 20000, or 5000 for each value of a sweep]
    #[arg(long, value_name = "N")]
    runs: Option<u64>,

    /// Give an answer for each value of a placeholder in the steps or overrides: x=1..8 fills {x}
    #[arg(long, value_name = "NAME=VALUES")]
    sweep: Option<String>,

    /// Compare the day with and without this override. Can be repeated
    #[arg(long, value_name = "OVERRIDE")]
    what_if: Vec<String>,

    /// Show this day of the seed blow by blow, in place of the odds
    #[arg(long, value_name = "N", value_parser = value_parser!(u64), conflicts_with_all = ["csv", "svg"])]
    index: Option<u64>,

    /// With --index, draw the map at the start of each round
    #[arg(long, requires = "index", conflicts_with = "json")]
    draw: bool,

    /// Check the days against the laws, in place of the odds; the exit status is 1 if one was broken
    #[arg(long, conflicts_with_all = ["index", "sweep", "what_if", "csv", "svg"])]
    audit: bool,

    #[command(flatten)]
    session: Session,
}

impl DayCommand {
    pub(crate) fn run(self) -> Outcome {
        let Session { threads, setup, output } = &self.session;
        let mut day = setup.scenario_from(Day::read)?;
        let holding = self.hold_back.as_ref().map(|it| it.trim_end_matches('%'));
        day.overrides.extend(holding.map(|percent| format!("hold back {percent}%")));
        (day.runs, day.sweep) = (self.runs.or(day.runs), self.sweep.or(day.sweep));
        if self.audit && day.sweep.is_some() {
            return Err(Failure::bad_input(
                "`--audit` checks one day, and the file has a `sweep`; write one of its values in place of the placeholder",
            ));
        }
        if self.audit && !day.what_if.is_empty() {
            note(
                "the file's `what_if` is not audited; give its overrides to --with to audit the changed day",
            );
        }
        if self.index.is_some() || self.audit {
            // A file's own what-if must not stand in the way of the days that its answer points to.
            (day.index, day.what_if) = (self.index, Vec::new());
        }
        day.what_if.extend(self.what_if);
        let question = DayQuestion::new(&day, &setup.catalogue(day.edition)?)?;
        let command =
            setup.command("day") + &holding.map(|it| format!(" --hold-back {it}")).unwrap_or_default();

        if let Some(index) = day.index {
            let log = question.log(index, &Effort::default())?;
            if self.draw && log.fights.iter().all(|fight| fight.ground.is_none()) {
                return Err(Failure::bad_input(
                    "this day is in the pit, which has no map to draw; `--ground room` is one",
                ));
            }
            output.plain.show(&log, || log.text(self.draw))
        } else if self.audit {
            let audit = threads.work(|effort| question.audit(effort))?;
            super::audit::show(&audit, Some(&command), &output.plain)
        } else {
            self.session.answer(|effort| question.answer(effort), |answer| answer.text(&command).to_string())
        }
    }
}
