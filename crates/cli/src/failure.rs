//! Why a command stopped, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::builder::styling::AnsiColor;
use highlander_report::printable;

/// What a command returns.
pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The user can put it right by changing an argument or a file: exit 2.
    BadInput(String),
    /// Bad input that has been explained already: exit 2.
    Explained,
    /// Anything else: exit 1.
    Other(String),
    /// Whoever was reading has seen enough, as `head` does: exit 0, in silence.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    pub(crate) fn other(cause: impl Display) -> Self {
        Self::Other(cause.to_string())
    }

    /// Tells the user, and gives the exit status.
    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::BadInput(message) => (message, 2),
            Self::Other(message) => (message, 1),
            Self::Explained => return ExitCode::from(2),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        let coloured =
            io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|v| v.is_empty());
        let style = if coloured { AnsiColor::Red.on_default().bold() } else { Default::default() };
        let message = message.lines().map(printable).collect::<Vec<_>>().join("\n");
        // With stderr gone there is nobody left to tell, and the status still says it.
        let _ = writeln!(io::stderr(), "{style}error:{style:#} {message}");
        ExitCode::from(status)
    }
}
