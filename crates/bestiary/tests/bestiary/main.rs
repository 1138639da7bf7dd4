//! The catalogue as its callers use it. One test binary, to link once.

#![allow(
    clippy::expect_used,
    clippy::panic,
    clippy::unwrap_used,
    reason = "a test's helper fails by panicking"
)]

mod builds;
mod characters;
mod class_tables;
mod format_1;
mod library;
mod sides;
mod sources;
mod spell_lists;
mod twins;

use std::path::{Path, PathBuf};

use highlander_bestiary::Findings;
use highlander_statblock::{Edition, Feature, StatBlock};

fn feature<'b>(block: &'b StatBlock, name: &str) -> Option<&'b Feature> {
    block.features().map(|(_, it)| it).find(|it| it.name.as_str() == name)
}

/// A path among the public sources of the SRD.
fn srd(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/srd").join(path)
}

fn read_source(source: &str, edition: Edition, files: &[&str]) -> Findings {
    let mut findings = Findings::new(edition);
    files.iter().for_each(|file| findings.read_path(&srd(source).join(file)));
    findings
}
