//! The binary, run as a user runs it. One module for each command; one test binary, to link once.

#![allow(clippy::expect_used, clippy::unwrap_used, reason = "a test's helper fails by panicking")]

mod audit;
mod catalogue;
mod circles;
mod conventions;
mod damage;
mod grounds;
mod importing;
mod manual;
mod odds;
mod promises;
mod rust_items;
mod serve;
mod session;
mod stored;
mod tournament;

use std::path::{Path, PathBuf};
use std::process::Command;

/// A path from the top of the repository.
fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The files of one kind in a folder and its subfolders, in order.
fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { files_under(&path, extension) } else { vec![path] });
    let mut files: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    files.sort();
    files
}

fn highlander(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_highlander"));
    command.args(arguments);
    command
}

/// What a command that must succeed prints.
#[track_caller]
fn stdout(arguments: &[&str]) -> String {
    let output = highlander(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The same with `--json`.
#[track_caller]
fn json_of(arguments: &[&str]) -> serde_json::Value {
    serde_json::from_str(&stdout(&[arguments, &["--json"]].concat())).unwrap()
}

/// The complaint of a command that must refuse its input.
#[track_caller]
fn refusal(arguments: &[&str]) -> String {
    let output = highlander(arguments).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{arguments:?}");
    String::from_utf8(output.stderr).unwrap()
}
