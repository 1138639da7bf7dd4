//! The mutants of the rules, as cargo-mutants lists them, in a random order.

use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use serde::Deserialize;

use crate::Outcome;
use crate::tree::Tree;

/// The engine and the geometry of maps, without the choices that the rules leave free: tactics, routes and starts.
const LIST: &str = "mutants --list --json --package highlander-engine --package highlander-ground \
                    --exclude crates/engine/src/tactics/** \
                    --exclude crates/ground/src/{distances,errand,landmarks,muster,route,search,starts}.rs";

/// One bug.
pub(crate) struct Mutant {
    /// From 1.
    pub(crate) number: usize,
    /// Where it comes in the order, from 0 to 1. An edit elsewhere in the code does not move it.
    pub(crate) place: f64,
    pub(crate) file: String,
    /// The bytes that it replaces, and those of the function that they are in.
    pub(crate) span: Range<usize>,
    pub(crate) function: Option<Range<usize>>,
    pub(crate) replacement: String,
    description: String,
}

#[derive(Deserialize)]
struct Listed {
    file: String,
    function: Option<Function>,
    span: Span,
    replacement: String,
    genre: String,
}

#[derive(Deserialize)]
struct Function {
    function_name: String,
    span: Span,
}

#[derive(Deserialize)]
struct Span {
    start: Point,
    end: Point,
}

/// Both from 1; a column is a character.
#[derive(Deserialize)]
struct Point {
    line: usize,
    column: usize,
}

impl Span {
    fn bytes(&self, source: &str) -> Range<usize> {
        let offset = |point: &Point| {
            let line: usize = source.split_inclusive('\n').take(point.line - 1).map(str::len).sum();
            line + source[line..].chars().take(point.column - 1).map(char::len_utf8).sum::<usize>()
        };
        offset(&self.start)..offset(&self.end)
    }
}

pub(crate) fn mutants(tree: &Tree) -> Outcome<Vec<Mutant>> {
    let listing = tree.cargo(LIST).output()?;
    if !listing.status.success() {
        let said = String::from_utf8_lossy(&listing.stderr);
        return Err(format!("`cargo {LIST}` failed; `cargo install cargo-mutants` may help: {said}").into());
    }
    let (mut mutants, mut alike) = (Vec::new(), HashMap::<String, usize>::new());
    for (listed, number) in serde_json::from_slice::<Vec<Listed>>(&listing.stdout)?.into_iter().zip(1..) {
        let Listed { file, function, span, replacement, genre } = listed;
        let (source, line) = (tree.original(&file)?, span.start.line);
        let (span, name) =
            (span.bytes(&source), function.as_ref().map_or("a constant", |it| &it.function_name));
        let old = if genre == "FnValue" {
            "the body"
        } else {
            source[span.clone()].lines().next().unwrap_or_default()
        };
        let change = format!("in {name}, `{old}` becomes `{replacement}`");
        let count = alike.entry(format!("{file} {change}")).and_modify(|count| *count += 1).or_default();
        let place = BuildHasherDefault::<DefaultHasher>::default().hash_one((&file, &change, count)) as f64
            / u64::MAX as f64;
        let description =
            format!("{}:{line}: {change}", file.trim_start_matches("crates/").replace("/src/", "/"));
        let function = function.map(|it| it.span.bytes(&source));
        mutants.push(Mutant { number, place, file, span, function, replacement, description });
    }
    mutants.sort_by(|a, b| a.place.total_cmp(&b.place));
    Ok(mutants)
}

impl Mutant {
    /// The bytes `within` of its file, with the bug in them.
    pub(crate) fn applied_to(&self, source: &str, within: Range<usize>) -> String {
        [&source[within.start..self.span.start], &self.replacement, &source[self.span.end..within.end]]
            .concat()
    }

    #[cfg(test)]
    pub(crate) fn of(source: &str, number: usize, old: &str, replacement: &str) -> Option<Self> {
        let (start, (file, description)) = (source.find(old)?, Default::default());
        let (span, function) = (start..start + old.len(), Some(0..source.len()));
        Some(Self {
            number,
            place: 0.0,
            file,
            span,
            function,
            replacement: replacement.to_owned(),
            description,
        })
    }
}

impl fmt::Display for Mutant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}
