//! Where results go, and in which form. Commands print through here, never by `println!`,
//! which panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use highlander_report::Tabulated;
use highlander_sim::Fight;
use serde::Serialize;

use crate::failure::{Failure, Outcome};

/// The flag of a command that prints text or JSON.
#[derive(Args, Debug)]
#[command(next_help_heading = "Output")]
pub(crate) struct TextOrJson {
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
}

impl TextOrJson {
    /// Prints `result` as JSON, or else what `text` makes.
    pub(crate) fn show<T: Display>(&self, result: &impl Serialize, text: impl FnOnce() -> T) -> Outcome {
        if self.json { print_json(result) } else { print(text()) }
    }
}

/// The flags of a command that shows one fight.
#[derive(Args, Debug)]
#[command(next_help_heading = "Output")]
pub(crate) struct FightOutput {
    #[command(flatten)]
    plain: TextOrJson,

    /// Draw the map at the start of each round, and at the end
    #[arg(long, conflicts_with = "json")]
    draw: bool,
}

impl FightOutput {
    pub(crate) fn show(&self, fight: &Fight<'_>) -> Outcome {
        match (self.draw, &fight.ground) {
            (false, _) => self.plain.show(fight, || fight),
            (true, Some(_)) => print(fight.drawn()),
            (true, None) => Err(Failure::bad_input(
                "this fight is in the pit, which has no map to draw; `fight --ground open` is on one",
            )),
        }
    }
}

/// The flags of a command whose result is also a table and a chart.
#[derive(Args, Debug)]
#[command(next_help_heading = "Output")]
pub(crate) struct Formats {
    #[command(flatten)]
    pub(crate) plain: TextOrJson,

    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Also draw a chart in this SVG file; `-` prints the chart alone
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
}

impl Formats {
    /// Prints `result` as asked, or else what `text` makes, and draws its chart if asked.
    pub(crate) fn show<T: Display>(
        &self,
        result: &(impl Serialize + Tabulated),
        text: impl FnOnce() -> T,
    ) -> Outcome {
        let chart = || result.chart().map_err(Failure::other);
        if self.svg.as_deref() == Some(Path::new("-")) {
            if self.csv || self.plain.json {
                return Err(Failure::bad_input("`--svg -` prints the chart alone; give it a file's name"));
            }
            return print(chart()?);
        }
        // Each is tried whatever becomes of the other, so that a long run is not lost to a bad path.
        let drawn = self.svg.as_deref().map_or(Ok(()), |path| write_file(path, chart()?));
        let printed = if self.csv { print(result.table().to_csv()) } else { self.plain.show(result, text) };
        drawn.and(printed)
    }
}

/// Prints `text` as it is, with no newline added.
pub(crate) fn print(text: impl Display) -> Outcome {
    to_stdout(|out| write!(out, "{text}"))
}

fn print_json(result: &impl Serialize) -> Outcome {
    to_stdout(|out| {
        serde_json::to_writer_pretty(&mut *out, result)?;
        writeln!(out)
    })
}

/// Prints clap's help, version or complaint.
pub(crate) fn print_usage(usage: &clap::Error) -> Outcome {
    let printed = usage.print();
    if usage.use_stderr() { Err(Failure::Explained) } else { printed.map_err(stdout_failure) }
}

pub(crate) fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Outcome {
    std::fs::write(path, contents).map_err(|cause| {
        let message = format!("cannot write {}: {cause}", path.display());
        match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::IsADirectory | io::ErrorKind::NotADirectory => {
                Failure::BadInput(message)
            }
            _ => Failure::Other(message),
        }
    })
}

fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(stdout_failure)
}

fn stdout_failure(cause: io::Error) -> Failure {
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Other(format!("cannot write the output: {cause}")),
    }
}
