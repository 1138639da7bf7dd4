//! The `highlander` command: it parses, calls a library and prints.

mod commands;
mod contest;
mod failure;
mod monsters;
mod output;
mod progress;
mod scenario;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;

fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => cli.run(),
        Err(usage) => output::print_usage(&usage),
    };
    outcome.map_or_else(failure::Failure::report, |()| failure::status())
}
