//! The trial of a mutant: whether it changes a fight, and whether the metrics then show it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::Outcome;
use crate::draw::Mutant;
use crate::tree::Tree;
use crate::weave::{SWITCH, body, woven};

/// The judge's kinds of fight, cheapest first.
pub(crate) const KINDS: [&str; 3] = ["pit", "maps", "classes"];
/// A thousand fights take under a second.
const PATIENCE: Duration = Duration::from_secs(20);
const LIBS: [&str; 2] = ["crates/engine/src/lib.rs", "crates/ground/src/lib.rs"];

#[derive(Debug, PartialEq)]
pub(crate) enum Verdict {
    /// `kind` is the first kind of fight that it changes. It is caught `by` these laws or anomalies, in any kind.
    Changes {
        kind: &'static str,
        by: Option<String>,
    },
    Idle,
    Panics,
    Hangs,
    Unviable,
}

impl Verdict {
    pub(crate) fn counts(&self) -> bool {
        matches!(self, Self::Changes { .. })
    }
}

pub(crate) struct Court<'t> {
    tree: &'t Mutex<Tree>,
    /// The judge that has all but the `unviable` in it, and those that no switch can turn on.
    judge: PathBuf,
    unviable: BTreeSet<usize>,
    /// The digests of the healthy engine's fights, by their kind.
    healthy: BTreeMap<&'static str, Vec<String>>,
}

impl<'t> Court<'t> {
    pub(crate) fn open(tree: &'t Mutex<Tree>, batch: &[&Mutant]) -> Outcome<Self> {
        let mut unviable = BTreeSet::new();
        let judge = loop {
            if let Some(judge) = build_woven(&mut lock(tree), batch, &mut unviable)? {
                break judge;
            }
        };
        let mut healthy = BTreeMap::new();
        for kind in KINDS {
            let digests: &mut Vec<_> = healthy.entry(kind).or_default();
            let _ = hear(&judge, 0, [kind, "digests"], |digest| {
                digests.push(digest.to_owned());
                false
            })?;
            if hear(&judge, 0, [kind, "alerts"], |alerts| !alerts.is_empty())? != Ok(None) {
                return Err(format!("the healthy engine fails its own trial of {kind}").into());
            }
        }
        Ok(Self { tree, judge, unviable, healthy })
    }

    pub(crate) fn try_one(&self, mutant: &Mutant) -> Outcome<Verdict> {
        let Some(judge) = self.judge_of(mutant)? else { return Ok(Verdict::Unviable) };
        let mut first = None;
        for kind in KINDS {
            let mut healthy = self.healthy[kind].iter();
            match hear(&judge, mutant.number, [kind, "digests"], |digest| {
                healthy.next().is_none_or(|it| it != digest)
            })? {
                Ok(None) => continue,
                Ok(Some(_)) => {}
                Err(crash) => return Ok(crash),
            }
            let first = *first.get_or_insert(kind);
            match hear(&judge, mutant.number, [kind, "alerts"], |alerts| !alerts.is_empty())? {
                Ok(None) => {}
                Ok(by) => return Ok(Verdict::Changes { kind: first, by }),
                Err(crash) => return Ok(crash),
            }
        }
        Ok(first.map_or(Verdict::Idle, |kind| Verdict::Changes { kind, by: None }))
    }

    fn judge_of(&self, mutant: &Mutant) -> Outcome<Option<PathBuf>> {
        let mut tree = lock(self.tree);
        let source = tree.original(&mutant.file)?;
        if body(&source, mutant).is_some() {
            return Ok((!self.unviable.contains(&mutant.number)).then(|| self.judge.clone()));
        }
        let alone = BTreeMap::from([(mutant.file.clone(), mutant.applied_to(&source, 0..source.len()))]);
        Ok(tree.build(&format!("judge-{}", mutant.number), &alone)?.ok())
    }
}

fn lock(tree: &Mutex<Tree>) -> MutexGuard<'_, Tree> {
    tree.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Builds a judge with the batch in it, or else adds to the `unviable` those that the compiler blames.
fn build_woven(
    tree: &mut Tree,
    batch: &[&Mutant],
    unviable: &mut BTreeSet<usize>,
) -> Outcome<Option<PathBuf>> {
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for mutant in batch.iter().filter(|it| !unviable.contains(&it.number)) {
        by_file.entry(&mutant.file).or_default().push(*mutant);
    }
    let (mut files, mut copies) = (BTreeMap::new(), Vec::new());
    for (file, mutants) in by_file {
        let (text, more) = woven(&tree.original(file)?, &mutants);
        files.insert(file.clone(), text);
        copies.extend(more);
    }
    for lib in LIBS {
        files.entry(lib.to_owned()).or_insert(tree.original(lib)?).push_str(SWITCH);
    }
    eprintln!("building {} mutants", copies.len());
    let errors = match tree.build("judge", &files)? {
        Ok(judge) => return Ok(Some(judge)),
        Err(errors) => errors,
    };
    let blame = |(file, byte): &(String, usize)| {
        copies.iter().find(|(it, bytes)| it.file == *file && bytes.contains(byte))
    };
    let blamed: Vec<_> =
        errors.iter().filter_map(|places| places.iter().find_map(blame)).map(|(it, _)| it.number).collect();
    if blamed.is_empty() {
        return Err(format!("target/mutants does not build, and no mutant is to blame: {errors:?}").into());
    }
    unviable.extend(blamed);
    Ok(None)
}

/// Runs a judge until it prints a line that is `telling`, and gives that; or the verdict on its crash.
fn hear(
    judge: &Path,
    mutant: usize,
    arguments: [&str; 2],
    mut telling: impl FnMut(&str) -> bool,
) -> Outcome<Result<Option<String>, Verdict>> {
    let mut command = Command::new(judge);
    let mut child = command
        .args(arguments)
        .env("MUTANT", mutant.to_string())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let (out, (say, said)) = (child.stdout.take().ok_or("the judge has no output")?, mpsc::channel());
    std::thread::spawn(move || {
        BufReader::new(out).lines().map_while(Result::ok).try_for_each(|line| say.send(line))
    });
    let heard = loop {
        match said.recv_timeout(PATIENCE) {
            Ok(line) if telling(&line) => break Ok(Some(line)),
            Ok(_) => {}
            Err(RecvTimeoutError::Timeout) => break Err(Verdict::Hangs),
            Err(RecvTimeoutError::Disconnected) if child.wait()?.success() => break Ok(None),
            Err(RecvTimeoutError::Disconnected) => break Err(Verdict::Panics),
        }
    };
    child.kill()?;
    child.wait()?;
    Ok(heard)
}
