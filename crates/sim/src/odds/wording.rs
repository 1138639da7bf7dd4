//! What every answer for the terminal says alike: chances, terms, and what to keep in mind.

use std::collections::BTreeSet;
use std::fmt::{self, Formatter};

use highlander_log::Shortfalls;
use highlander_report::{Cell, Table, percent, printable};

use super::estimate::half_width;
use super::export::{CHANCES, ESCAPES};
use super::{Chance, Difference, PartyRisk};
use crate::grounds::Venue;

/// What limits one result.
#[derive(Clone, Copy, Debug)]
pub struct Caveats<'c> {
    pub venue: &'c Venue,
    pub assumptions: &'c [String],
    pub rulings: &'c [String],
    pub unmodelled: &'c [String],
    pub shortfalls: &'c Shortfalls,
}

impl<'c> Caveats<'c> {
    /// What could turn an answer goes at its top.
    pub fn write_doubts(f: &mut Formatter<'_>, results: &[Self]) -> fmt::Result {
        let doubts: BTreeSet<_> = results.iter().flat_map(|it| &it.shortfalls.doubts).collect();
        doubts.iter().try_for_each(|doubt| writeln!(f, "IN DOUBT. {}\n", printable(doubt)))
    }

    /// The rest goes at its end, each line once.
    pub fn write(f: &mut Formatter<'_>, results: &[Self]) -> fmt::Result {
        let all = |list: fn(&Caveats<'c>) -> &'c [String]| {
            let mut seen = BTreeSet::new();
            results.iter().flat_map(list).filter(|line| seen.insert(*line)).cloned().collect::<Vec<_>>()
        };
        // Where the pit is set beside a map, a line that holds for only one of them says which.
        let (pits, maps): (Vec<&Self>, Vec<_>) = results.iter().partition(|it| it.venue.is_the_pit());
        let gathered = |list: fn(&Caveats<'c>) -> &'c [String]| {
            let placed = |line: String| match [&pits, &maps]
                .map(|some| some.is_empty() || some.iter().any(|it| list(it).contains(&line)))
            {
                [true, false] => format!("In the pit: {line}"),
                [false, true] => format!("On a map: {line}"),
                _ => line,
            };
            all(list).into_iter().map(placed).collect::<Vec<_>>()
        };
        let in_part = gathered(|it| &it.shortfalls.in_part);
        let mut left_out = gathered(|it| it.unmodelled);
        left_out.retain(|feature| !in_part.contains(feature));
        let idle = Venue::idle_line(&all(|it| &it.venue.idle_in_the_pit));
        for (heading, lines) in [
            ("Keep in mind", gathered(|it| it.assumptions).into_iter().chain(idle).collect()),
            ("Notes on the map", all(|it| &it.venue.ground_notes)),
            ("Rulings that came into play", gathered(|it| it.rulings)),
            ("Modelled in part", in_part),
            ("Not modelled", left_out),
            ("Warnings from the import", gathered(|it| &it.shortfalls.warnings)),
        ] {
            if !lines.is_empty() {
                writeln!(f, "\n{heading}")?;
                lines.iter().try_for_each(|line| writeln!(f, "  {}", printable(line)))?;
            }
        }
        Ok(())
    }
}

impl PartyRisk {
    /// A row for each risk, but for the rare ones that never came to pass.
    pub(crate) fn add_rows(&self, table: &mut Table) {
        for (name, chance) in
            CHANCES.into_iter().skip(1).zip([self.someone_drops, self.someone_dies, self.all_fall])
        {
            table.row([name.into()].into_iter().chain(chance_cells(chance)));
        }
        if self.someone_lost.count > 0 {
            table.row(["Someone is lost, alive".into()].into_iter().chain(chance_cells(self.someone_lost)));
        }
        if self.any_loss.count > self.someone_dies.count {
            table.row(["Any of these losses".into()].into_iter().chain(chance_cells(self.any_loss)));
        }
        for (name, chance) in [(ESCAPES, self.someone_escapes), ("Driven off", self.driven_off)] {
            if chance.count > 0 {
                table.row([name.into()].into_iter().chain(chance_cells(chance)));
            }
        }
    }
}

/// `seed 1, 2014 rules, average damage`.
pub fn terms(seed: u64, edition: &str, hit_points_and_damage: [&str; 2]) -> String {
    let averaged =
        ["hit points", "damage"].into_iter().zip(hit_points_and_damage).filter(|(_, how)| *how != "rolled");
    format!(
        "seed {seed}, {edition} rules{}",
        averaged.map(|(what, how)| format!(", {how} {what}")).collect::<String>()
    )
}

/// Both values, their difference, its interval, and whether that takes in none.
pub(crate) fn difference_cells(it: &Difference) -> [Cell; 5] {
    let (scale, unit) = if it.figure == "rounds" { (1.0, "") } else { (100.0, "%") };
    let [base, other] = [it.base, it.other].map(|value| match unit {
        "%" => Cell::percent(value, 2),
        _ => Cell::decimal(value, 2),
    });
    let [difference, low, high] = [it.difference, it.ci95[0], it.ci95[1]].map(|value| value * scale);
    [
        base,
        other,
        Cell::number(difference, format!("{difference:+.2}{unit}")),
        Cell::number(low, format!("{low:+.2} to {high:+.2}{unit}")),
        if low <= 0.0 && high >= 0.0 { "within noise" } else { "" }.into(),
    ]
}

/// The rate and its interval, with as many decimals as the interval has earned.
pub fn chance_cells(chance: Chance) -> [Cell; 2] {
    let places = if half_width(chance.ci95) < 0.002 { 2 } else { 1 };
    let [low, high] = chance.ci95.map(|bound| percent(bound, places));
    [Cell::percent(chance.rate, places), Cell::number(chance.ci95[0], format!("{low} to {high}"))]
}

/// `100,000`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
