//! The commands: one file each, with its arguments and a `run`.

mod audit;
mod balance;
mod baseline;
mod bestiary;
mod completions;
mod day;
mod dice;
mod dpr;
mod fight;
mod health;
mod map;
mod merge;
mod nethack;
mod plan;
mod rate;
mod replay;
mod serve;
mod shard;
mod simulate;
mod tournament;

use clap::{CommandFactory, Parser, Subcommand};

use crate::failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  highlander fight troll owlbear             one fight, blow by blow
  highlander simulate troll \"2 owlbear\"      the odds
  highlander balance party-5 --death 10%     a fight that is as hard as you ask
  highlander rate my-monster.toml            its real challenge rating
  highlander serve --autoplay 100            fights without end, and their metrics
  highlander dice 4d6kh3                     an exact distribution
  highlander help dice                       a command's options and examples

Exit status: 0, or 2 for bad input, or 1 for any other failure.";

/// Monsters fight by the fifth-edition rules until one is left.
#[derive(Debug, Parser)]
#[command(name = "highlander", version, max_term_width = 110, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// In the order of `--help`. A command's summary is the comment on its arguments.
#[derive(Debug, Subcommand)]
enum Command {
    Serve(serve::Serve),
    Health(health::Health),
    Fight(Box<fight::FightCommand>),
    Replay(replay::Replay),
    Simulate(Box<simulate::Simulate>),
    Day(Box<day::DayCommand>),
    Balance(Box<balance::Balance>),
    Tournament(Box<tournament::Tournament>),
    Rate(Box<rate::Rate>),
    Plan(Box<plan::PlanCommand>),
    Shard(shard::Shard),
    Merge(merge::Merge),
    Audit(Box<audit::Audit>),
    Baseline(baseline::Baseline),
    Diff(baseline::Diff),
    Bestiary(bestiary::Bestiary),
    Map(map::MapCommand),
    Dice(dice::Dice),
    Dpr(Box<dpr::Dpr>),
    Nethack(Box<nethack::Nethack>),
    Completions(completions::Completions),
}

impl Cli {
    pub(crate) fn run(self) -> Outcome {
        match self.command {
            Command::Serve(command) => command.run(),
            Command::Health(command) => command.run(),
            Command::Fight(command) => command.run(),
            Command::Replay(command) => command.run(),
            Command::Simulate(command) => command.run(),
            Command::Day(command) => command.run(),
            Command::Balance(command) => command.run(),
            Command::Tournament(command) => command.run(),
            Command::Rate(command) => command.run(),
            Command::Plan(command) => command.run(),
            Command::Shard(command) => command.run(),
            Command::Merge(command) => command.run(),
            Command::Audit(command) => command.run(),
            Command::Baseline(command) => command.run(),
            Command::Diff(command) => command.run(),
            Command::Bestiary(command) => command.run(),
            Command::Map(command) => command.run(),
            Command::Dice(command) => command.run(),
            Command::Dpr(command) => command.run(),
            Command::Nethack(command) => command.run(),
            Command::Completions(command) => command.run(Self::command()),
        }
    }
}
