//! Users' files and folders, as stat blocks.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use highlander_statblock::{Checked, Edition, Problem, StatBlock};

use crate::{Error, character, library};

/// A stat block, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The stat block.
    pub block: StatBlock,
    /// What an error calls it: its file's path, or its name.
    pub place: String,
    /// The text that it was read from, in which an error's line is looked for.
    pub(crate) text: Arc<str>,
}

impl Found {
    /// Reads the text of a monster file or a character file. `place` is what errors call it.
    pub fn from_toml(text: &str, place: &str) -> Result<Self, Error> {
        let block = character::from_toml(text).unwrap_or_else(|| StatBlock::from_toml(text));
        let block = block.map_err(|problem| Error::at(place, problem))?;
        Ok(Self { block, place: place.to_owned(), text: text.into() })
    }

    /// Checks it against the library of its own edition, or else of this one.
    pub fn check(&self, edition: Edition) -> Result<Checked, Error> {
        Checked::new(self.block.clone(), library(self.block.edition.unwrap_or(edition))?)
            .map_err(|problem| self.error(problem))
    }

    pub(crate) fn error(&self, problem: Problem) -> Error {
        Error::at(&self.place, problem.located_in(&self.text))
    }
}

impl From<StatBlock> for Found {
    fn from(block: StatBlock) -> Self {
        Self { place: format!("`{}`", block.name), block, text: "".into() }
    }
}

/// Every stat block in a file, or in the files of a folder. One that is bad does not hide the others.
pub fn read_path(path: &Path) -> Vec<Result<Found, Error>> {
    if !path.is_dir() {
        return vec![read_file(path)];
    }
    match monster_files(path) {
        Ok(files) if files.is_empty() => vec![Err(unusable(path, "this folder has no `.toml` file"))],
        Ok(files) => files.iter().map(|file| read_file(file)).collect(),
        Err(cause) => vec![Err(unusable(path, cause))],
    }
}

fn monster_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files =
        fs::read_dir(folder)?.map(|file| Ok(file?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")));
    files.sort();
    Ok(files)
}

fn read_file(path: &Path) -> Result<Found, Error> {
    let text = fs::read_to_string(path).map_err(|cause| unusable(path, cause))?;
    Found::from_toml(&text, &path.display().to_string())
}

fn unusable(path: &Path, cause: impl ToString) -> Error {
    Error::at(path.display(), Problem::new(cause.to_string()))
}
