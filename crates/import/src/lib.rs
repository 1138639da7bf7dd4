//! Stat blocks in other formats, as Highlander's own.
//!
//! Each format's reader gives a raw stat block whose rules are still English. One prose parser turns those
//! into features. Whatever it does not wholly understand is marked `unmodelled`, and nothing is guessed.

mod build;
mod formats;
mod gear;
mod head;
mod heading;
mod prose;
mod raw;

use highlander_statblock::{Checked, Edition, Library, Problem};

/// Reads stat blocks, and matches their traits and spells to the shared libraries.
#[derive(Clone, Copy, Debug)]
pub struct Importer<'l> {
    libraries: [&'l Library; 2],
    edition: Edition,
    keeps_text: bool,
}

/// One imported monster.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Monster {
    /// Its stat block.
    pub checked: Checked,
    /// The line that it starts on, from 1.
    pub line: Option<usize>,
    /// What looks wrong in the source.
    pub warnings: Vec<String>,
}

impl<'l> Importer<'l> {
    /// An importer with each edition's library. `edition` is for stat blocks that do not show their own.
    pub fn new(library_2014: &'l Library, library_2024: &'l Library, edition: Edition) -> Self {
        Self { libraries: [library_2014, library_2024], edition, keeps_text: true }
    }

    /// Leaves the original text out of what is unmodelled, for files that may hold no prose.
    pub fn without_text(self) -> Self {
        Self { keeps_text: false, ..self }
    }

    /// Every monster in `text`. One that is bad does not hide the others.
    pub fn read(&self, text: &str) -> Vec<Result<Monster, Problem>> {
        let built = formats::read(text).into_iter().map(|raw| {
            let raw = raw?;
            build::build(&raw, self).map_err(|cause| problem(raw.line, format!("in `{}`: {cause}", raw.name)))
        });
        built.collect()
    }

    fn library(&self, edition: Option<Edition>) -> &'l Library {
        self.libraries[usize::from(edition.unwrap_or(self.edition) == Edition::E2024)]
    }
}

fn problem(line: Option<usize>, message: impl Into<String>) -> Problem {
    let mut problem = Problem::new(message);
    problem.line = line;
    problem
}
