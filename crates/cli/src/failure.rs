//! What a command says on stderr: why it stopped, with the exit status that says so, and its remarks on the way.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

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
    /// A check has found what it looks for, and has said so: exit 1.
    Found,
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
        let (message, code) = match self {
            Self::BadInput(message) => (message, 2),
            Self::Other(message) => (message, 1),
            Self::Explained => return ExitCode::from(2),
            Self::Found => return ExitCode::FAILURE,
            Self::ClosedPipe => return status(),
        };
        tell("error", AnsiColor::Red, &message);
        ExitCode::from(code)
    }
}

static COMPLAINED: AtomicBool = AtomicBool::new(false);

/// Reports bad input that the command goes on without. It will still exit with 2.
pub(crate) fn complain(cause: impl Display) {
    COMPLAINED.store(true, Ordering::Relaxed);
    tell("error", AnsiColor::Red, &cause.to_string());
}

/// Tells the user of something that is not an error.
pub(crate) fn note(remark: impl Display) {
    tell("warning", AnsiColor::Yellow, &remark.to_string());
}

/// Says how the work is going.
pub(crate) fn log(line: &str) {
    // The work matters more than its log.
    let _ = writeln!(io::stderr(), "{line}");
}

/// The exit status of a command that ran to its end.
pub(crate) fn status() -> ExitCode {
    if COMPLAINED.load(Ordering::Relaxed) { ExitCode::from(2) } else { ExitCode::SUCCESS }
}

fn tell(label: &str, colour: AnsiColor, message: &str) {
    let coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|v| v.is_empty());
    let style = if coloured { colour.on_default().bold() } else { Default::default() };
    let message = message.lines().map(printable).collect::<Vec<_>>().join("\n");
    // With stderr gone there is nobody left to tell, and the status still says it.
    let _ = writeln!(io::stderr(), "{style}{label}:{style:#} {message}");
}
