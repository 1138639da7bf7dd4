//! `highlander baseline` and `highlander diff`.

use std::fs::File;
use std::path::PathBuf;

use clap::Args;
use highlander_baseline::Error;
use highlander_bestiary::Catalogue;
use highlander_statblock::Edition;

use crate::failure::{Failure, Outcome, log};
use crate::monsters::Monsters;
use crate::output::{TextOrJson, write_file};
use crate::threads::Threads;

const EXAMPLES: &str = "\
Examples:
  highlander baseline --out before.json.gz      then change the engine or a monster, and build again
  highlander diff before.json.gz                exits with 1 if anything differs";

/// Record this build's fights on fixed seeds, for `diff`
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Baseline {
    /// Record only the fights of these [default: every monster]
    #[arg(value_name = "MONSTER")]
    names: Vec<String>,

    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Record only this edition [default: both]
    #[arg(long, value_name = "2014|2024")]
    edition: Option<Edition>,

    #[command(flatten)]
    shared: Shared,
}

/// Say which of a baseline's fights go differently now, and why
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Diff {
    /// What `baseline` wrote
    file: PathBuf,

    #[command(flatten)]
    shared: Shared,

    #[command(flatten)]
    output: TextOrJson,
}

#[derive(Args, Debug)]
struct Shared {
    /// Add the monsters of a file or a folder; one with a known name replaces it. Can be repeated
    #[arg(long, value_name = "PATH")]
    bestiary: Vec<PathBuf>,

    #[command(flatten)]
    threads: Threads,
}

impl Shared {
    fn catalogues(&self, editions: impl Iterator<Item = Edition>) -> Outcome<Vec<Catalogue>> {
        editions.map(|edition| Monsters { edition, bestiary: self.bestiary.clone() }.catalogue()).collect()
    }
}

impl Baseline {
    pub(crate) fn run(self) -> Outcome {
        let editions = Edition::ALL.iter().copied().filter(|it| self.edition.is_none_or(|only| only == *it));
        let catalogues = self.shared.catalogues(editions)?;
        let baseline = self
            .shared
            .threads
            .work(|effort| highlander_baseline::Baseline::record(&catalogues, &self.names, effort))?;
        write_file(&self.out, baseline.to_bytes().map_err(Failure::other)?)?;
        log(&format!("{} fights are recorded in {}", baseline.fights(), self.out.display()));
        Ok(())
    }
}

impl Diff {
    pub(crate) fn run(self) -> Outcome {
        let unreadable = |cause: &dyn std::fmt::Display| {
            Failure::bad_input(format_args!("{}: {cause}", self.file.display()))
        };
        let file = File::open(&self.file).map_err(|cause| unreadable(&cause))?;
        let baseline = highlander_baseline::Baseline::read(file).map_err(|cause| unreadable(&cause))?;
        let catalogues = self.shared.catalogues(baseline.editions())?;
        let diff = self.shared.threads.work(|effort| baseline.diff(&catalogues, effort))?;
        self.output.show(&diff, || &diff)?;
        if diff.is_empty() { Ok(()) } else { Err(Failure::Found) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(_) => Self::other(error),
            _ => Self::bad_input(error),
        }
    }
}
