//! The files that `check` and `import` read.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use highlander_bestiary::Findings;
use highlander_statblock::Edition;

use crate::failure::{Outcome, complain, note};

#[derive(Args, Debug)]
pub(super) struct Sources {
    /// Files or folders, in any format; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The edition of a stat block whose wording does not show it
    #[arg(long, default_value = "2014", value_name = "2014|2024")]
    pub(super) edition: Edition,
}

impl Sources {
    pub(super) fn read_into(&self, mut findings: Findings) -> Findings {
        for path in &self.paths {
            if path == Path::new("-") {
                findings.read_from(io::stdin().lock(), "standard input");
            } else {
                findings.read_path(path);
            }
        }
        findings
    }
}

/// Names what could not be used, after the results so that it is the last thing on the screen.
pub(super) fn conclude(findings: &Findings, shown: Outcome) -> Outcome {
    for file in findings.passed_over() {
        note(format_args!("no stat block is in {}", file.display()));
    }
    findings.errors().iter().for_each(complain);
    shown
}

/// `1 monster`, `2 monsters`.
pub(super) fn monsters(count: usize) -> String {
    format!("{count} monster{}", if count == 1 { "" } else { "s" })
}
