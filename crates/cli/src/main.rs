//! The `highlander` command: it parses, calls a library and prints.

mod commands;
mod contest;
mod failure;
mod ground;
mod ladder;
mod monsters;
mod output;
mod progress;
mod random;
mod scenario;
mod session;
mod threads;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;

fn main() -> ExitCode {
    // The first thread's stack is as small as 1 MiB on some systems.
    let thread = std::thread::Builder::new().stack_size(highlander_engine::STACK).spawn(run);
    thread.map_or_else(|_| run(), |thread| thread.join().unwrap_or(ExitCode::FAILURE))
}

fn run() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => cli.run(),
        Err(usage) => output::print_usage(&usage),
    };
    outcome.map_or_else(failure::Failure::report, |()| failure::status())
}
