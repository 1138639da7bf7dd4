//! A copy of the workspace, in which the judge is built with mutants.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::Outcome;

/// No fight needs the importer, and it is slow to optimise.
const BUILD: &str = "build --release --bin judge --package highlander-mutants --message-format json \
                     --config profile.release.package.highlander-import.opt-level=0";

/// The list of what was copied.
const INVENTORY: &str = "inventory";

pub(crate) struct Tree {
    copy: PathBuf,
    /// As they were when it was copied, so that work can go on in the workspace meanwhile.
    originals: BTreeMap<String, Vec<u8>>,
    /// The files that differ from the workspace's.
    changed: Vec<String>,
}

/// Where the compiler found fault: for each error, the file and the byte of each place that it names.
pub(crate) type Errors = Vec<Vec<(String, usize)>>;

impl Tree {
    pub(crate) fn copy() -> Outcome<Self> {
        let home = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?;
        let mut tree =
            Self { copy: home.join("target/mutants"), originals: BTreeMap::new(), changed: Vec::new() };
        let files = Command::new("git")
            .args(["ls-files", "-z", "-co", "--exclude-standard"])
            .current_dir(&home)
            .output()?;
        let files = String::from_utf8(files.stdout)?;
        for file in files.split_terminator('\0') {
            if let Ok(bytes) = fs::read(home.join(file)) {
                tree.write(file, &bytes)?;
                tree.originals.insert(file.to_owned(), bytes);
            }
        }
        // Cargo would still find a file of an earlier copy that has since been moved.
        let earlier = fs::read_to_string(tree.copy.join(INVENTORY)).unwrap_or_default();
        for file in earlier.split_terminator('\0').filter(|file| !tree.originals.contains_key(*file)) {
            _ = fs::remove_file(tree.copy.join(file));
        }
        tree.write(INVENTORY, files.as_bytes())?;
        Ok(tree)
    }

    pub(crate) fn original(&self, file: &str) -> Outcome<String> {
        Ok(String::from_utf8(
            self.originals.get(file).ok_or_else(|| format!("git does not know {file}"))?.clone(),
        )?)
    }

    pub(crate) fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = Command::new("cargo");
        cargo
            .args(arguments.split(' '))
            .current_dir(&self.copy)
            // In the workspace's own, cargo would take a mutated engine for the real one.
            .env("CARGO_TARGET_DIR", self.copy.join("target"));
        cargo
    }

    /// Builds a judge of this `name`, with these files in place of the workspace's.
    pub(crate) fn build(
        &mut self,
        name: &str,
        files: &BTreeMap<String, String>,
    ) -> Outcome<Result<PathBuf, Errors>> {
        for file in std::mem::replace(&mut self.changed, files.keys().cloned().collect()) {
            self.write(&file, self.original(&file)?.as_bytes())?;
        }
        files.iter().try_for_each(|(file, text)| self.write(file, text.as_bytes()))?;
        let output = self.cargo(BUILD).output()?;
        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
        let messages = messages.collect::<Result<Vec<_>, _>>()?;
        if let Some(built) = messages.iter().find_map(|it| it["executable"].as_str()) {
            let judge = self.copy.join(name).with_extension(std::env::consts::EXE_EXTENSION);
            fs::copy(built, &judge)?;
            return Ok(Ok(judge));
        }
        let place = |span: &Value| {
            Some((span["file_name"].as_str()?.to_owned(), span["byte_start"].as_u64()? as usize))
        };
        let errors = messages.iter().map(|it| &it["message"]).filter(|it| it["level"] == "error");
        let errors: Errors = errors
            .filter_map(|it| Some(it["spans"].as_array()?.iter().filter_map(place).collect()))
            .collect();
        if errors.is_empty() { Err(String::from_utf8_lossy(&output.stderr).into()) } else { Ok(Err(errors)) }
    }

    /// A file that is left alone is not compiled again.
    fn write(&self, file: &str, bytes: &[u8]) -> Outcome {
        let path = self.copy.join(file);
        if fs::read(&path).ok().as_deref() != Some(bytes) {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, bytes)?;
        }
        Ok(())
    }
}
