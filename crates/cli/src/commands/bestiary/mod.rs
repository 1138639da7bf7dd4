//! `highlander bestiary`.

mod check;
mod import;
mod list;
mod show;
mod sources;

use clap::{Args, Subcommand};

use crate::failure::Outcome;

/// Look at, check and convert monsters
#[derive(Args, Debug)]
pub(crate) struct Bestiary {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    List(list::List),
    Show(show::Show),
    Check(check::Check),
    Import(import::Import),
}

impl Bestiary {
    pub(crate) fn run(self) -> Outcome {
        match self.command {
            Command::List(command) => command.run(),
            Command::Show(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Import(command) => command.run(),
        }
    }
}
