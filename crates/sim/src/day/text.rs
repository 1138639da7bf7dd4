//! A day's answers for the terminal.

use std::fmt::{self, Display, Formatter};

use highlander_report::{Cell, Table, percent, printable};

use super::odds::{CHANCES, Encounter, Left};
use super::{DayAnswer, DayComparison, DayLog, DayOdds, DaySweep};
use crate::odds::wording::{Caveats, chance_cells, difference_cells, grouped, terms};

pub(super) const SHARES: [&str; 5] = ["Hit points", "Hit dice", "Slots", "Uses", "Potions"];

impl DayAnswer {
    /// The answer for a terminal. `command` shows a day when it is given a seed and an index.
    pub fn text(&self, command: &str) -> impl Display {
        fmt::from_fn(move |f| {
            let days = match self {
                Self::Odds(day) => vec![&**day],
                Self::Sweep(sweep) => sweep.points.iter().map(|point| &point.day).collect(),
                Self::Comparison(both) => vec![&both.base, &both.other],
            };
            let caveats: Vec<_> = days.iter().flat_map(|day| day.caveats()).collect();
            Caveats::write_doubts(f, &caveats)?;
            match self {
                Self::Odds(day) => day.write(f, command),
                Self::Sweep(sweep) => sweep.write(f),
                Self::Comparison(both) => both.write(f),
            }?;
            Caveats::write(f, &caveats)
        })
    }
}

impl DayOdds {
    pub(super) fn title(&self) -> String {
        printable(&self.name.clone().unwrap_or_else(|| format!("A day for {}", self.party_name)))
    }

    fn caveats(&self) -> impl Iterator<Item = Caveats<'_>> {
        let Self { assumptions, rulings, unmodelled, shortfalls, .. } = self;
        let venues = self.encounters.iter().map(|encounter| &encounter.venue);
        venues.map(move |venue| Caveats { venue, assumptions, rulings, unmodelled, shortfalls })
    }

    fn terms(&self) -> String {
        let first = &self.encounters[0].venue;
        let place = match self.encounters.iter().all(|it| it.venue.ground == first.ground) {
            true => format!(", {}", first.without_a_distance()),
            false => String::new(),
        };
        terms(self.seed, self.edition, [self.hit_points, self.damage]) + &place
    }

    fn write(&self, f: &mut Formatter<'_>, command: &str) -> fmt::Result {
        write!(f, "{}\n{} runs, {}", self.title(), grouped(self.runs), self.terms())?;
        writeln!(
            f,
            "{}",
            if self.encounters.len() > 1 {
                format!(", holding back {}%", self.hold_back)
            } else {
                String::new()
            }
        )?;
        if !self.overrides.is_empty() {
            writeln!(f, "With {}", printable(&self.overrides.join("; ")))?;
        }
        write!(f, "\n{}\n{}", self.fights_table(), self.remains_table())?;
        let mut table = Table::new(["The whole day", "Chance", "95% interval"]);
        table.row([CHANCES[0].1.into()].into_iter().chain(chance_cells(self.cleared)));
        self.party.add_rows(&mut table);
        writeln!(f, "\n{table}\nOur verdict: {}.", self.party.difficulty)?;
        let wrong: u64 = self.encounters.iter().map(|it| it.goes_wrong.count).sum();
        let worst = (1..).zip(&self.encounters).max_by_key(|(_, it)| it.goes_wrong.count);
        if let Some((number, Encounter { name, goes_wrong, .. })) =
            worst.filter(|_| wrong > 0 && self.encounters.len() > 1)
        {
            let share = percent(goes_wrong.count as f64 / wrong as f64, 0);
            writeln!(f, "Of the days that go wrong, {share} do so in fight {number} ({}).", printable(name))?;
        }
        let mut table = Table::new(["Member", "Survives", "Drops", "Dies"]);
        for it in &self.members {
            let chances = [it.survives, it.drops, it.dies].map(|chance| Cell::percent(chance.rate, 1));
            table.row([it.name.as_str().into()].into_iter().chain(chances));
        }
        writeln!(f, "\n{table}\nDays to read")?;
        let days = [("typical", self.typical), ("worst", self.worst)];
        days.iter().try_for_each(|(name, index)| {
            writeln!(f, "  {name:7}  {command} --seed {} --index {index}", self.seed)
        })
    }

    fn fights_table(&self) -> Table {
        let mut table = Table::new([
            "Fight",
            "Reached",
            "Won, if reached",
            "95% interval",
            "Rounds",
            "Someone drops",
            "Someone dies",
            "Goes wrong here",
        ]);
        for (number, it) in (1..).zip(&self.encounters) {
            let mut cells = vec![format!("{number}. {}", it.name).into(), Cell::percent(it.reached, 1)];
            if it.runs > 0 {
                cells.extend(chance_cells(it.won()).into_iter().chain([Cell::decimal(it.rounds, 1)]));
                cells.extend(
                    [it.someone_drops, it.someone_dies, it.goes_wrong].map(|it| Cell::percent(it.rate, 1)),
                );
            }
            table.row(cells);
        }
        table
    }

    fn remains_table(&self) -> Table {
        let moments = self.moments();
        let is_had: [_; 5] =
            std::array::from_fn(|at| moments.iter().any(|(_, left)| left.shares()[at].is_some()));
        let headings = SHARES.into_iter().zip(is_had).filter(|(_, is_had)| *is_had).map(|(name, _)| name);
        let mut table = Table::new(["Left after"].into_iter().chain(headings));
        for (moment, left) in moments {
            let shares = left.shares().into_iter().flatten().map(|share| Cell::percent(share, 0));
            table.row([moment.into()].into_iter().chain(shares));
        }
        table
    }

    /// What is left after each fight that is ever won, and after what follows it.
    fn moments(&self) -> Vec<(String, Left)> {
        let each = (1..).zip(&self.encounters).flat_map(|(number, it)| {
            let won = it.left.map(|left| (format!("fight {number}"), left));
            won.into_iter().chain(it.goes_on_with.map(|left| (format!("  and {}", it.respite()), left)))
        });
        each.collect()
    }
}

impl Encounter {
    fn respite(&self) -> String {
        let rests =
            [(self.short_rests, "short"), (self.long_rests, "long")].into_iter().filter_map(|rests| {
                match rests {
                    (0, _) => None,
                    (1, length) => Some(format!("a {length} rest")),
                    (count, length) => Some(format!("{count} {length} rests")),
                }
            });
        Some(rests.collect::<Vec<_>>().join(", "))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| "healing".to_owned())
    }
}

impl DaySweep {
    fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(first) = self.points.first().map(|point| &point.day) else { return Ok(()) };
        let names = CHANCES.map(|(_, name)| name);
        let headings =
            [self.sweep.as_str(), names[0], "95% interval"].into_iter().chain(names.into_iter().skip(1));
        let mut table = Table::new(headings.chain(["Verdict"]));
        for point in &self.points {
            let risks = point.day.chances().into_iter().skip(1).map(|risk| Cell::percent(risk.rate, 1));
            let cells = [point.value.as_str().into()].into_iter().chain(chance_cells(point.day.cleared));
            table.row(cells.chain(risks).chain([point.day.party.difficulty.to_string().into()]));
        }
        let terms = terms(first.seed, first.edition, [first.hit_points, first.damage]);
        write!(f, "{}\n{} runs each, {terms}\n\n{table}", first.title(), grouped(first.runs))
    }
}

impl DayComparison {
    pub(super) fn change(&self) -> String {
        printable(&self.other.overrides.get(self.base.overrides.len()..).unwrap_or_default().join("; "))
    }

    fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "A: {}\nB: the same, with {}", self.base.title(), self.change())?;
        let mut table = Table::new(["The whole day", "A", "B", "B − A", "95% interval", ""]);
        for ((_, name), it) in CHANCES.into_iter().zip(&self.differences) {
            table.row([name.into()].into_iter().chain(difference_cells(it)));
        }
        let mut fights = Table::new(["Won, if reached", "A", "B"]);
        for (number, (base, other)) in (1..).zip(self.base.encounters.iter().zip(&self.other.encounters)) {
            let wins = [base, other].map(|it| (it.runs > 0).then(|| Cell::percent(it.win_rate, 1)).into());
            fights.row([format!("{number}. {}", base.name).into()].into_iter().chain(wins));
        }
        write!(f, "{} runs each, {}\n\n{table}\n{fights}", grouped(self.runs), self.base.terms())
    }
}

impl DayLog<'_> {
    /// Its fights' logs, with their maps if they are `drawn`.
    pub fn text(&self, drawn: bool) -> impl Display {
        fmt::from_fn(move |f| {
            for (number, fight) in (1..).zip(&self.fights) {
                writeln!(f, "==== Fight {number} ====")?;
                if drawn { writeln!(f, "{}", fight.drawn()) } else { writeln!(f, "{fight}") }?;
            }
            match self.cleared {
                true => writeln!(f, "The party clears the day."),
                false => writeln!(f, "The day ends with fight {}.", self.fights.len()),
            }
        })
    }
}
