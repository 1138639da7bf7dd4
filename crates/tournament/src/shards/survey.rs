//! Merging: every file is looked at, and all that is wrong is told at once.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::plan::SHARDS;
use super::sealed::{self, Flaw};
use super::{Merged, Plan};
use crate::{Error, invalid};

const MOST_NAMED: usize = 20;

impl Plan {
    /// Adds up the shards, one at a time. Unless each is there once, and sound, it says what to run again.
    pub fn merge(&self) -> Result<Merged, Error> {
        let (mut total, mut is_merged) = (self.job.nothing(), vec![false; self.shards() as usize]);
        let mut flaws = Vec::new();
        for path in self.files()? {
            match self.read_shard(&path)? {
                Ok(shard) if path == self.path_of(shard.index) => {
                    total.add(self.split.pieces(shard.index).map(|(lineup, _)| lineup), &shard.counts)?;
                    is_merged[shard.index as usize] = true;
                }
                Ok(shard) => flaws.push((path, Flaw::Duplicate(shard.index))),
                Err(flaw) => flaws.push((path, flaw)),
            }
        }
        let wanted: Vec<_> = (0..self.shards()).filter(|index| !is_merged[*index as usize]).collect();
        if flaws.is_empty() && wanted.is_empty() {
            return self.job.result(total, self.rules_version, self.estrangement.as_deref());
        }
        invalid(self.refusal(&flaws, &wanted))
    }

    /// Drafts are hidden, and logs are not JSON.
    fn files(&self) -> Result<Vec<PathBuf>, Error> {
        let folder = self.folder.join(SHARDS);
        let listed = fs::read_dir(&folder).and_then(|files| files.map(|file| Ok(file?.path())).collect());
        let mut files: Vec<PathBuf> = match listed {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            listed => listed.map_err(|cause| sealed::failure("read", &folder, &cause))?,
        };
        files.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.ends_with(".json") && !name.starts_with('.')
        });
        files.sort();
        Ok(files)
    }

    fn refusal(&self, flaws: &[(PathBuf, Flaw)], wanted: &[u32]) -> String {
        let folder = self.folder.display();
        let mut lines = vec![format!("the shards of {folder} cannot be merged")];
        for (path, flaw) in flaws.iter().take(MOST_NAMED) {
            let is_replaced = matches!(flaw, Flaw::Damaged(_) | Flaw::Duplicate(_))
                && wanted.iter().any(|index| self.path_of(*index) == *path);
            lines.push(format!(
                "  {} {flaw}{}",
                path.display(),
                if is_replaced { "" } else { "; move it away" }
            ));
        }
        if let more @ 1.. = flaws.len().saturating_sub(MOST_NAMED) {
            lines.push(format!("  and {more} more files cannot be used"));
        }
        let missing: Vec<_> = wanted.iter().copied().filter(|index| !self.path_of(*index).exists()).collect();
        if !missing.is_empty() {
            lines.push(format!("  missing: {}", ranges(&missing)));
        }
        if !wanted.is_empty() {
            lines.push(format!("shards to run again: {}", ranges(wanted)));
            lines.push(format!("submit the plan again, or run them here: highlander shard {folder} --all"));
        }
        lines.join("\n")
    }
}

/// Rising indices as Slurm's `--array` takes them: `0-3,7`.
#[doc(hidden)]
pub fn ranges(indices: &[u32]) -> String {
    let stretches = indices.chunk_by(|a, b| a + 1 == *b).map(|stretch| match stretch {
        [first, .., last] => format!("{first}-{last}"),
        _ => stretch[0].to_string(),
    });
    stretches.collect::<Vec<_>>().join(",")
}
