//! `highlander bestiary import`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use highlander_bestiary::{Findings, Found, Review};
use highlander_report::printable;
use serde::Serialize;

use super::sources::{Sources, conclude, monsters};
use crate::failure::{Failure, Outcome, complain, note};
use crate::output::{TextOrJson, print};

const EXAMPLES: &str = "\
Examples:
  highlander bestiary import lurker.txt
  highlander bestiary import compendium.xml --out my-monsters/
  highlander bestiary import lurker.txt --out -";

/// Convert monsters to Highlander's own files, one to a monster
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Import {
    #[command(flatten)]
    sources: Sources,

    /// The folder to write in. One monster can go to a `.toml` file, or with `-` to standard output
    #[arg(long, short, default_value = ".", value_name = "PATH")]
    out: PathBuf,

    /// Replace files that are there already
    #[arg(long)]
    force: bool,

    /// Name this book as the source of every monster
    #[arg(long, value_name = "BOOK")]
    source: Option<String>,

    /// Leave out the original text of what is unmodelled, for files that may hold none of the book's prose
    #[arg(long)]
    no_text: bool,

    #[command(flatten)]
    output: TextOrJson,
}

#[derive(Serialize)]
struct Written<'f> {
    #[serde(flatten)]
    review: &'f Review,
    written_to: String,
}

impl Import {
    pub(crate) fn run(self) -> Outcome {
        let findings = Findings::new(self.sources.edition);
        let findings = self.sources.read_into(if self.no_text { findings.without_text() } else { findings });
        for (_, review) in findings.monsters() {
            for warning in &review.warnings {
                note(format_args!("{}: {}: {warning}", review.place(), review.listing.name));
            }
        }
        conclude(&findings, self.write_all(findings.monsters()))
    }

    fn write_all(&self, all: &[(Found, Review)]) -> Outcome {
        let to_stdout = self.out == Path::new("-");
        let to_file = self.out.extension().is_some_and(|extension| extension == "toml") && !self.out.is_dir();
        match all {
            [] => return Ok(()),
            [_] if to_stdout && self.output.json => {
                return Err(Failure::bad_input("`--out -` prints TOML; drop `--json`"));
            }
            [(only, _)] if to_stdout => return print(self.toml(only)?),
            [_, _, ..] if to_stdout || to_file => {
                return Err(Failure::bad_input(format!(
                    "there are {}, and a file holds one; give `--out` a folder",
                    monsters(all.len())
                )));
            }
            _ => {}
        }
        let folder = if to_file { self.out.parent().unwrap_or(Path::new(".")) } else { &self.out };
        fs::create_dir_all(folder).map_err(|cause| {
            Failure::bad_input(format!("cannot make the folder {}: {cause}", folder.display()))
        })?;
        let mut written = Vec::new();
        for (found, review) in all {
            let path =
                if to_file { self.out.clone() } else { folder.join(format!("{}.toml", review.listing.slug)) };
            match self.write(&path, &self.toml(found)?) {
                Ok(()) => written.push(Written { review, written_to: path.display().to_string() }),
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
                    complain(format_args!("{} is there already; `--force` replaces it", path.display()));
                }
                Err(cause) if cause.kind() == io::ErrorKind::InvalidFilename => {
                    complain(format_args!("cannot write {}: {cause}", path.display()))
                }
                Err(cause) => {
                    return Err(Failure::other(format!("cannot write {}: {cause}", path.display())));
                }
            }
        }
        self.output.show(&written, || summary(&written))
    }

    fn toml(&self, found: &Found) -> Outcome<String> {
        let mut block = found.block.clone();
        block.source = self.source.clone().or(block.source);
        block.to_toml().map_err(Failure::other)
    }

    /// A file is never left half written, and one that is replaced stays whole until its successor is.
    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        if fs::read(path).is_ok_and(|there| there == text.as_bytes()) {
            return Ok(());
        }
        let first = if self.force {
            path.with_extension(format!("{}.new", std::process::id()))
        } else {
            path.to_owned()
        };
        let written =
            File::create_new(&first)?.write_all(text.as_bytes()).and_then(|()| fs::rename(&first, path));
        // The first error is the one to report.
        written.inspect_err(|_| drop(fs::remove_file(&first)))
    }
}

fn summary(written: &[Written]) -> String {
    let line = |Written { review, written_to }: &Written| match review.listing.unmodelled.join(", ") {
        names if names.is_empty() => format!("{}\n", printable(written_to)),
        names => format!("{}  (unmodelled: {})\n", printable(written_to), printable(&names)),
    };
    format!("{}{} written.\n", written.iter().map(line).collect::<String>(), monsters(written.len()))
}
