//! A plan in its folder, and the running of its shards.

use std::fs;
use std::path::{Path, PathBuf};

use highlander_sim::Effort;
use serde::{Deserialize, Serialize};

use super::job::{Counts, Job};
use super::manifest::Manifest;
use super::sealed::{self, Flaw};
use super::split::Split;
use crate::{Error, invalid};

pub(super) const MANIFEST: &str = "manifest.json";
pub(super) const SHARDS: &str = "shards";

/// A job that has been split, in its folder.
#[derive(Debug)]
pub struct Plan {
    pub(super) folder: PathBuf,
    /// The hash of its manifest.
    pub(super) hash: String,
    pub(super) job: Job,
    pub(super) split: Split,
    /// Why this build cannot fight its shards. It can still merge them.
    pub(super) estrangement: Option<String>,
    /// Of the rules that its shards are fought by.
    pub(super) rules_version: u8,
}

/// What a shard's file holds.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Shard {
    /// The hash of its plan's manifest.
    pub(super) plan: String,
    pub(super) index: u32,
    pub(super) counts: Counts,
}

impl Plan {
    /// Writes the manifest of `job` in `folder`, or takes up the same plan if it is there already.
    /// By default a shard is a few seconds' work, and there are at most 1,000.
    pub fn create(folder: &Path, job: &Job, shards: Option<u32>) -> Result<Self, Error> {
        let path = folder.join(MANIFEST);
        let manifest = Manifest::new(job, Split::new(job.lineups(), job.runs(), shards)?.shards)?;
        if !path.exists() {
            // The manifest is read back as a node will read it, so that nothing fails later that can fail now.
            manifest
                .clone()
                .into_job()
                .or_else(|error| invalid(format!("the job cannot be planned: {error}")))?;
            fs::create_dir_all(folder).map_err(|cause| sealed::failure("make", folder, &cause))?;
            sealed::write(&path, &manifest)?;
        }
        let (planned, _) = Self::manifest(folder)?;
        match planned.difference(&manifest, shards.is_some()) {
            None => Self::open(folder),
            Some(what) => invalid(format!(
                "{} holds another plan, with {what}; ask for the same to go on with it, or use another folder",
                folder.display()
            )),
        }
    }

    /// Reads the plan in `folder`.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let (manifest, hash) = Self::manifest(folder)?;
        let (shards, rules_version, estrangement) =
            (manifest.shards, manifest.rules_version, manifest.estrangement());
        let job = manifest
            .into_job()
            .or_else(|error| invalid(format!("{}: {error}", folder.join(MANIFEST).display())))?;
        Ok(Self {
            folder: folder.to_owned(),
            hash,
            split: Split::new(job.lineups(), job.runs(), Some(shards))?,
            job,
            estrangement,
            rules_version,
        })
    }

    /// The seed of the plan in `folder`, if there is one.
    pub fn seed_in(folder: &Path) -> Option<u64> {
        Self::manifest(folder).ok().map(|(manifest, _)| manifest.seed)
    }

    fn manifest(folder: &Path) -> Result<(Manifest, String), Error> {
        let path = folder.join(MANIFEST);
        sealed::read(&path)?.or_else(|flaw| match flaw {
            Flaw::Missing => {
                invalid(format!("{} has no {MANIFEST}; `highlander plan` writes one", folder.display()))
            }
            flaw => invalid(format!("{} {flaw}", path.display())),
        })
    }

    /// How many shards it has; their indices start at 0.
    pub fn shards(&self) -> u32 {
        self.split.shards
    }

    /// The SHA-256 of its manifest, which each of its shards carries.
    pub fn hash(&self) -> &str {
        &self.hash
    }

    /// The seed of its dice.
    pub fn seed(&self) -> u64 {
        self.job.seed()
    }

    /// How many fights a shard has.
    pub fn fights_in(&self, index: u32) -> u64 {
        self.split.pieces(index).map(|(_, runs)| runs.end - runs.start).sum()
    }

    /// Whether a shard is finished, and its file sound. Another plan's work in its place is an error.
    pub fn is_done(&self, index: u32) -> Result<bool, Error> {
        if index >= self.shards() {
            return invalid(format!("there is no shard {index}; this plan's are 0 to {}", self.shards() - 1));
        }
        let path = self.path_of(index);
        match self.read_shard(&path)? {
            Ok(shard) => Ok(shard.index == index),
            Err(flaw @ (Flaw::Foreign | Flaw::Format(_))) => {
                invalid(format!("{} {flaw}; move it away, and run shard {index} again", path.display()))
            }
            Err(_) => Ok(false),
        }
    }

    /// The shards that are not done.
    pub fn pending(&self) -> Result<Vec<u32>, Error> {
        let pending = (0..self.shards()).map(|index| Ok((!self.is_done(index)?).then_some(index)));
        pending.filter_map(Result::transpose).collect()
    }

    /// Fights a shard, unless it is done. Its file appears whole or not at all.
    pub fn run(&self, index: u32, effort: &Effort) -> Result<(), Error> {
        if self.is_done(index)? {
            return Ok(());
        }
        if let Some(cause) = &self.estrangement {
            let folder = self.folder.display();
            return invalid(format!(
                "{folder} was {cause}; use that build for every shard, or plan again in another folder"
            ));
        }
        let folder = self.folder.join(SHARDS);
        fs::create_dir_all(&folder).map_err(|cause| sealed::failure("make", &folder, &cause))?;
        let counts = self.job.fight(self.split.pieces(index), effort)?;
        sealed::write(&self.path_of(index), &Shard { plan: self.hash.clone(), index, counts })
    }

    pub(super) fn path_of(&self, index: u32) -> PathBuf {
        self.folder.join(SHARDS).join(format!("{index:05}.json"))
    }

    pub(super) fn read_shard(&self, path: &Path) -> Result<Result<Shard, Flaw>, Error> {
        Ok(sealed::read::<Shard>(path)?.and_then(|(shard, _)| {
            if shard.plan != self.hash {
                return Err(Flaw::Foreign);
            }
            let fits = shard.index < self.shards()
                && self.job.accepts(self.split.pieces(shard.index), &shard.counts);
            if fits { Ok(shard) } else { Err(Flaw::Damaged("its counts are not of its fights".to_owned())) }
        }))
    }
}
