//! A diff in words.

use std::fmt::{self, Display, Formatter};

use highlander_report::{Cell, Table, printable};

use crate::{Diff, Parting};

/// The rows of each table that are shown. The JSON has all.
const SHOWN: usize = 10;

impl Display for Diff {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.changed, self.rules_versions) {
            (0, _) => writeln!(f, "None of {} fights changed.", self.fights),
            (changed, [was, now]) if was == now => {
                writeln!(f, "{changed} of {} fights changed.", self.fights)
            }
            (changed, [was, now]) => {
                writeln!(
                    f,
                    "{changed} of {} fights changed, from version {was} of the rules to {now}.",
                    self.fights
                )
            }
        }?;
        table(f, &["Likely cause", "Edition", "Changed", "Of its fights"], &self.monsters, |it| {
            vec![it.slug.as_str().into(), it.edition.word().into(), it.changed.into(), it.fights.into()]
        })?;
        table(f, &["Fights part at", "Whose", "Fights"], &self.features, |it| {
            vec![it.name.as_str().into(), it.slug.as_deref().unwrap_or("several").into(), it.changed.into()]
        })?;
        table(f, &["Odds moved", "Edition", "Won", "Wins now"], &self.odds, |it| {
            vec![
                it.slug.as_str().into(),
                it.edition.word().into(),
                Cell::percent(it.was, 1),
                Cell::percent(it.now, 1),
            ]
        })?;
        if self.changed > 0 && self.odds.is_empty() {
            writeln!(f, "\nNobody's odds moved by more than chance would move them.")?;
        }
        self.example.iter().try_for_each(|parting| write!(f, "\n{parting}"))?;
        self.missing
            .iter()
            .try_for_each(|cause| writeln!(f, "\nCannot be fought again: {}", printable(cause)))?;
        match self.unrecorded.as_slice() {
            [] => Ok(()),
            new => writeln!(f, "\nNot in the baseline, and so not compared: {}", printable(&new.join(", "))),
        }
    }
}

impl Display for Parting {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { edition, seed, index, line, .. } = self;
        // A file can hold any text here, and a reader may paste the command.
        let [first, second] = self.sides.each_ref().map(|side| printable(side).replace('\'', ""));
        // Only a fight on a built-in map is fought again, so this name is safe.
        let ground = self.ground.as_ref().map_or(String::new(), |name| format!(" --ground {name}"));
        writeln!(
            f,
            "highlander fight '{first}' '{second}'{ground} --edition {edition} --seed {seed} --index {index}"
        )?;
        writeln!(f, "parts from its record at line {line}:")?;
        self.before.iter().try_for_each(|line| writeln!(f, "     {}", printable(line)))?;
        writeln!(f, "was: {}\nnow: {}", printable(&self.was), printable(&self.now))
    }
}

fn table<T>(
    f: &mut Formatter<'_>,
    headings: &[&str],
    rows: &[T],
    cells: impl Fn(&T) -> Vec<Cell>,
) -> fmt::Result {
    let mut table = Table::new(headings.iter().copied());
    rows.iter().take(SHOWN).for_each(|row| table.row(cells(row)));
    match rows.len() {
        0 => Ok(()),
        1..=SHOWN => write!(f, "\n{table}"),
        count => writeln!(f, "\n{table}and {} more", count - SHOWN),
    }
}
