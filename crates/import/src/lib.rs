//! Stat blocks in other formats, as Highlander's own.
//!
//! Each format's reader gives a raw stat block whose rules are still English. One prose parser turns those
//! into features. A clause that it does not understand is named in `unmodelled`, and the rest is kept.
//!
//! Each module uses only those before it: `text`, `raw`, `formats`, `prose`, `build`.

mod build;
#[cfg(test)]
mod fingerprinting;
mod formats;
mod prose;
mod raw;
mod text;

use highlander_statblock::{Checked, Edition, Library, Problem};

use formats::record::{Record, problem};
pub use formats::{Format, companions};
pub use text::encoding::{MOST_BYTES, decode, text_of};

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

    /// Every monster in `text`, whatever its [`Format`]. One that is bad does not hide the others, and
    /// text that holds no stat block gives none.
    pub fn read(&self, text: &str) -> Vec<Result<Monster, Problem>> {
        self.read_with(text, &[])
    }

    /// As [`read`](Self::read), given the texts of the file's [`companions`] too.
    pub fn read_with(&self, text: &str, companions: &[String]) -> Vec<Result<Monster, Problem>> {
        formats::read(text, companions).into_iter().map(|record| self.monster(record?)).collect()
    }

    fn monster(&self, record: Record) -> Result<Monster, Problem> {
        match record {
            Record::Raw(raw) => {
                let edition = build::edition(&raw).unwrap_or(self.edition);
                let terms =
                    build::Terms { edition, library: self.library(edition), keeps_text: self.keeps_text };
                let (checked, warnings) =
                    build::build(&raw, terms).map_err(|cause| match raw.name.trim() {
                        "" => problem(raw.line, "this stat block has no name"),
                        name => problem(
                            raw.line,
                            format!("in `{}`: {cause}", &name[..name.floor_char_boundary(120)]),
                        ),
                    })?;
                Ok(Monster { checked, line: raw.line, warnings })
            }
            Record::Written(block, line) => {
                let library = self.library(block.edition.unwrap_or(self.edition));
                let checked =
                    Checked::new(*block, library).map_err(|refusal| problem(line, refusal.message))?;
                Ok(Monster { warnings: checked.block().warnings.clone(), checked, line })
            }
        }
    }

    fn library(&self, edition: Edition) -> &'l Library {
        self.libraries[usize::from(edition == Edition::E2024)]
    }
}
