//! A stat block that has been read, and where it came from.

use std::sync::Arc;

use highlander_statblock::{Checked, Edition, Problem, StatBlock};
use serde::{Deserialize, Serialize};

use crate::{Error, library};

/// A stat block, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The stat block.
    pub block: StatBlock,
    /// What an error calls it: its file's path, or its name.
    pub place: String,
    /// The line that it starts on, in a file that can hold several.
    pub line: Option<usize>,
    /// What looks wrong in the text that it was imported from.
    pub warnings: Vec<String>,
    /// The monster file that it was read from, in which an error's line is looked for.
    pub(crate) text: Arc<str>,
    /// It is a character of format 2, or a sheet's.
    pub(crate) member: Option<Member>,
}

/// What a character has beside its stat block.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub(crate) slug: String,
    pub(crate) back_rank: bool,
    /// The name of the party whose file it is in.
    pub(crate) party: Option<String>,
}

impl Found {
    /// Checks it against the library of its own edition, or else of this one.
    pub fn check(&self, edition: Edition) -> Result<Checked, Error> {
        let mut block = self.block.clone();
        let library = library(*block.edition.get_or_insert(edition))?;
        Checked::new(block, library).map_err(|problem| self.error(problem))
    }

    /// Stat blocks that were stored beside the [`roster`](crate::Catalogue::roster) of their catalogue, as they were.
    #[doc(hidden)]
    pub fn restored(blocks: Vec<StatBlock>, roster: &[Member]) -> Vec<Self> {
        let place = |block: &StatBlock| roster.iter().position(|member| member.slug == block.slug());
        let mut placed: Vec<_> = blocks.into_iter().map(|block| (place(&block), block)).collect();
        placed.sort_by_key(|(place, _)| *place);
        let member = |place: Option<usize>| roster.get(place?).cloned();
        placed.into_iter().map(|(place, block)| Self { member: member(place), ..block.into() }).collect()
    }

    /// Itself with no lines: those of a text that the user never saw would only mislead.
    #[doc(hidden)]
    #[must_use]
    pub fn without_lines(self) -> Self {
        Self { line: None, text: "".into(), ..self }
    }

    pub(crate) fn error(&self, mut problem: Problem) -> Error {
        problem.line = problem.line.or(self.line);
        Error::at(&self.place, problem.located_in(&self.text))
    }
}

impl From<StatBlock> for Found {
    fn from(block: StatBlock) -> Self {
        let place = format!("`{}`", block.name);
        Self { place, block, line: None, warnings: Vec::new(), text: "".into(), member: None }
    }
}
