//! A ladder for the terminal.

use std::fmt::{self, Display, Formatter};

use highlander_report::{Cell, Table, percent, printable};
use highlander_sim::fight::Shortfalls;

use super::{Ladder, Rung};
use crate::{admission, measured, printed};

impl Ladder {
    /// The first `top` rungs, and what stands out.
    pub fn text(&self, top: usize) -> impl Display {
        fmt::from_fn(move |f| {
            self.write_heading(f)?;
            write!(f, "\n{}", self.rungs(self.monsters.iter().take(top)))?;
            if let more @ 1.. = self.monsters.len().saturating_sub(top) {
                writeln!(f, "… and {more} more; `--top all` lists them.")?;
            }
            let findings = &self.findings;
            for (title, slugs) in [
                ("Far above their challenge rating", &findings.above_their_rating),
                ("Far below their challenge rating", &findings.below_their_rating),
            ] {
                if !slugs.is_empty() {
                    write!(f, "\n{title}\n{}", self.rungs(slugs.iter().filter_map(|slug| self.rung(slug))))?;
                }
            }
            write!(f, "\nDamage a round\n{}", self.lethality())?;
            self.write_upsets(f)?;
            self.write_shortfalls(f)
        })
    }

    fn write_heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { terms, pairs, runs, seed, .. } = self;
        if let count @ 1.. = self.shortfalls.doubts.len() {
            writeln!(f, "IN DOUBT. Monsters that are likely rated too low: {count}; see the end.\n")?;
        }
        writeln!(
            f,
            "{} monsters, {} rules, seed {seed}, {}",
            self.monsters.len(),
            terms.edition,
            self.venue
        )?;
        let drawn = percent(self.draws as f64 / self.fights as f64, 1);
        let chases = match self.chases {
            0 => String::new(),
            count => {
                format!(" Chases that could not end: {}.", percent(count as f64 / self.fights as f64, 1))
            }
        };
        writeln!(f, "Pairs: {pairs}. Fights of each: {runs}. Drawn: {drawn}.{chases}")?;
        let selector = terms.selector.map_or_else(|| "Random".to_owned(), |it| it.to_string());
        writeln!(f, "Hit points {}, damage {}, targets {selector}.", terms.hit_points, terms.damage)?;
        admission::lines(&self.left_out).iter().try_for_each(|line| writeln!(f, "{}", printable(line)))?;
        match self.rank_correlation {
            Some(correlation) => {
                writeln!(f, "Rank correlation with printed challenge rating: {correlation:.3}")
            }
            None => Ok(()),
        }
    }

    fn rungs<'r>(&self, rungs: impl Iterator<Item = &'r Rung>) -> Table {
        let mut table = Table::new(["#", "Monster", "Rating", "95%", "CR", "Fights like", "Won", "Drawn"]);
        for rung in rungs {
            let share =
                |count: u64| Cell::percent(count as f64 / (rung.wins + rung.draws + rung.losses) as f64, 1);
            let reach = match rung.rating_ci95 {
                [Some(low), Some(high)] => format!("± {:.0}", (high - low) / 2.0),
                [_, None] => "or more".to_owned(),
                [None, _] => "or less".to_owned(),
            };
            table.row([
                rung.rank.into(),
                marked(rung).into(),
                Cell::decimal(rung.rating, 0),
                reach.into(),
                printed(rung.challenge_rating),
                rung.fights_like.map(|like| Cell::number(like, measured(like))).into(),
                share(rung.wins),
                share(rung.draws),
            ]);
        }
        table
    }

    fn lethality(&self) -> Table {
        let mut table = Table::new(["Most lethal", "", "Least lethal", ""]);
        for (most, least) in self.findings.most_lethal.iter().zip(&self.findings.least_lethal) {
            let rungs = [most, least].into_iter().filter_map(|slug| self.rung(slug));
            table.row(rungs.flat_map(|rung| [marked(rung).into(), Cell::decimal(rung.damage_per_round, 1)]));
        }
        table
    }

    fn write_upsets(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(biggest) = self.findings.upsets.first() else { return Ok(()) };
        let mut table = Table::new(["Winner", "CR", "Loser", "CR", "Won", "Rating gap"]);
        for upset in &self.findings.upsets {
            let rungs = [&upset.winner, &upset.loser].into_iter().filter_map(|slug| self.rung(slug));
            let figures =
                [Cell::percent(upset.wins as f64 / self.runs as f64, 0), Cell::decimal(upset.rating_gap, 0)];
            table.row(
                rungs.flat_map(|rung| [marked(rung).into(), printed(rung.challenge_rating)]).chain(figures),
            );
        }
        write!(
            f,
            "\nBiggest upsets\n{table}Watch one: highlander fight {} --seed {}",
            biggest.sides.join(" "),
            biggest.seed
        )?;
        let (terms, usual) = (self.terms, crate::Terms::default());
        let flags = [
            (terms.edition != usual.edition).then(|| format!(" --edition {}", terms.edition)),
            terms.selector.map(|selector| format!(" --selector {selector}")),
            (terms.hit_points != usual.hit_points).then(|| format!(" --hit-points {}", terms.hit_points)),
            (terms.damage != usual.damage).then(|| format!(" --damage {}", terms.damage)),
            (!self.venue.is_the_pit()).then(|| {
                format!(" --ground {}", if self.map.is_some() { "MAP" } else { &self.venue.ground })
            }),
            self.venue.distance.map(|feet| format!(" --distance {feet}")),
        ];
        writeln!(f, "{}", flags.into_iter().flatten().collect::<String>())
    }

    fn write_shortfalls(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let count @ 1.. = self.venue.idle_in_the_pit.len() {
            writeln!(
                f,
                "\nFeatures that work only on a map: {count}; `--json` names them. Try `--ground open`."
            )?;
        }
        if !self.unmodelled.is_empty() {
            writeln!(f, "\n* Not modelled, or only in part")?;
        }
        let mut partial = self.monsters.iter().filter(|rung| !rung.unmodelled.is_empty());
        partial.try_for_each(|rung| {
            writeln!(f, "{}", printable(&format!("{}: {}", rung.name, rung.unmodelled.join(", "))))
        })?;
        let Shortfalls { doubts, warnings, .. } = &self.shortfalls;
        for (title, lines) in [
            ("Notes on the map", &self.venue.ground_notes),
            ("In doubt", doubts),
            ("Warnings from the import", warnings),
        ] {
            if !lines.is_empty() {
                writeln!(f, "\n{title}")?;
                lines.iter().try_for_each(|line| writeln!(f, "{}", printable(line)))?;
            }
        }
        Ok(())
    }
}

fn marked(rung: &Rung) -> String {
    format!("{}{}", rung.name, if rung.unmodelled.is_empty() { "" } else { " *" })
}
