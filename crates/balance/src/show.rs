//! The encounters that were found, as text, a table and a chart.

use std::fmt::{self, Display};

use highlander_report::{BarChart, Cell, ChartError, Table, Tabulated, printable};
use highlander_sim::odds::wording::{Caveats, chance_cells, grouped, terms};

use crate::{Balance, Encounter};

impl Encounter {
    /// Rulings are left to the simulation of the one that is chosen.
    fn caveats(&self) -> Caveats<'_> {
        let Self { venue, assumptions, unmodelled, shortfalls, .. } = self;
        Caveats { venue, assumptions, rulings: &[], unmodelled, shortfalls }
    }
}

impl Balance {
    fn title(&self) -> String {
        printable(
            &self
                .name
                .clone()
                .unwrap_or_else(|| format!("Encounters for {}, where {}", self.party_name, self.aim)),
        )
    }

    /// The answer for a terminal.
    pub fn text(&self) -> impl Display {
        fmt::from_fn(move |f| {
            let caveats: Vec<_> = self.encounters.iter().map(Encounter::caveats).collect();
            Caveats::write_doubts(f, &caveats)?;
            let Some(first) = self.encounters.first() else {
                return writeln!(
                    f,
                    "{}\nNothing fits: no encounter of these monsters could be fought to an end here.",
                    self.title()
                );
            };
            let (terms, ground) = (
                terms(self.seed, self.edition, [self.hit_points, self.damage]),
                first.venue.without_a_distance(),
            );
            writeln!(
                f,
                "{}\n{} tried; these on {} fresh runs each, {terms}, {ground}",
                self.title(),
                self.tried,
                grouped(self.runs)
            )?;
            if !self.overrides.is_empty() {
                writeln!(f, "With {}", printable(&self.overrides.join("; ")))?;
            }
            match self.encounters.iter().filter(|it| it.fits).count() {
                0 => writeln!(
                    f,
                    "\nNothing fits. These come nearest; wider filters give more to choose from."
                )?,
                found if found < self.wanted => {
                    writeln!(f, "\nOf the {} that were asked for, it found {found}.", self.wanted)?
                }
                _ => {}
            }
            write!(f, "\n{}", self.summary())?;
            Caveats::write(f, &caveats)
        })
    }

    fn summary(&self) -> Table {
        let mut table = Table::new([
            "Enemies",
            "Shape",
            "XP",
            "Party wins",
            "Someone drops",
            "Someone dies",
            "95% interval",
            "Any loss",
            "Rounds",
            "Verdict",
        ]);
        for it in &self.encounters {
            let xp = it.party.xp_budget.map(|it| Cell::number(it.xp.into(), grouped(it.xp.into())));
            let start = [it.side.as_str().into(), it.shape.word().into(), xp.into()];
            let rates = [it.win_rate, it.party.someone_drops.rate].map(|rate| Cell::percent(rate, 1));
            let end = [
                Cell::percent(it.party.any_loss.rate, 1),
                Cell::decimal(it.rounds, 1),
                it.party.difficulty.to_string().into(),
            ];
            table.row(start.into_iter().chain(rates).chain(chance_cells(it.party.someone_dies)).chain(end));
        }
        table
    }
}

impl Tabulated for Balance {
    fn table(&self) -> Table {
        let mut table = Table::new([
            "side",
            "shape",
            "fits",
            "difficulty",
            "win_rate",
            "someone_drops",
            "someone_dies",
            "someone_dies_low",
            "someone_dies_high",
            "all_fall",
            "any_loss",
            "rounds",
        ]);
        for it @ Encounter { party, .. } in &self.encounters {
            let words = [
                it.side.clone(),
                it.shape.word().to_owned(),
                it.fits.to_string(),
                party.difficulty.to_string(),
            ];
            let [low, high] = party.someone_dies.ci95;
            let figures = [
                it.win_rate,
                party.someone_drops.rate,
                party.someone_dies.rate,
                low,
                high,
                party.all_fall.rate,
                party.any_loss.rate,
                it.rounds,
            ];
            table.row(words.map(Cell::from).into_iter().chain(figures.map(|it| Cell::decimal(it, 4))));
        }
        table
    }

    fn chart(&self) -> Result<String, ChartError> {
        let bars = self.encounters.iter().flat_map(|Encounter { side, party, .. }| {
            [
                (format!("{side}: someone drops"), party.someone_drops.rate),
                ("someone dies".to_owned(), party.someone_dies.rate),
            ]
        });
        BarChart::named(&self.title(), "Chance", bars).percent().to_svg()
    }
}
