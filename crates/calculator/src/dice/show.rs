//! The answer about some dice as text, a table and a chart.

use std::collections::BTreeMap;
use std::fmt;

use highlander_report::{BarChart, Cell, ChartError, Table, Tabulated, percent};

use super::{AtLeast, DiceOdds, DiceReport, DiceRolls, DiceTerm, RolledDie};
use crate::{Spread, counted};

fn title(expression: &str, explosions: Option<u8>) -> String {
    let cut_off = explosions.map(|most| format!(" (a die explodes at most {})", counted(most, "time")));
    expression.to_owned() + &cut_off.unwrap_or_default()
}

impl fmt::Display for DiceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Odds(odds) => odds.fmt(f),
            Self::Rolls(rolls) => {
                writeln!(f, "{}, seed {}\n", title(&rolls.expression, rolls.explosions), rolls.seed)?;
                self.table().fmt(f)
            }
        }
    }
}

impl fmt::Display for DiceOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Spread { min, mean, max, standard_deviation, .. } = self.total;
        let short = |value: f64| (value * 1e4).round() / 1e4;
        writeln!(f, "{}", title(&self.expression, self.explosions))?;
        writeln!(
            f,
            "From {min} to {max}, mean {}, standard deviation {}",
            short(mean),
            short(standard_deviation)
        )?;
        if let Some(AtLeast { value, probability }) = self.at_least {
            let rare = if probability > 0.0 && probability < 1e-4 {
                format!(" ({probability:.3e})")
            } else {
                String::new()
            };
            writeln!(f, "At least {value}: {}{rare}", percent(probability, 4))?;
        }
        if self.explain {
            let mut working = Table::new(["Term", "Min", "Mean", "Max", "Meaning"]);
            for DiceTerm { term, meaning, min, mean, max } in self.terms.iter().cloned() {
                working.row([term.into(), min.into(), Cell::decimal(mean, 4), max.into(), meaning.into()]);
            }
            write!(f, "\n{working}")?;
        }
        let ranks = self.percentiles.iter().map(|percentile| format!("{}%", percentile.percent));
        let mut percentiles = Table::new(std::iter::once("Percentile".to_owned()).chain(ranks));
        percentiles
            .row(std::iter::once("Total".into()).chain(self.percentiles.iter().map(|p| p.value.into())));
        write!(f, "\n{percentiles}\n{}", self.total.histogram("Total"))
    }
}

impl fmt::Display for RolledDie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces: Vec<_> = self.faces.iter().map(u16::to_string).collect();
        let plain = matches!(self.faces[..], [face] if u32::from(face) == self.value.unsigned_abs());
        let shown =
            if plain { self.value.to_string() } else { format!("{}[{}]", self.value, faces.join(" ")) };
        if self.kept { f.write_str(&shown) } else { write!(f, "({shown})") }
    }
}

impl Tabulated for DiceReport {
    fn table(&self) -> Table {
        match self {
            Self::Odds(odds) => {
                let mut table = Table::new(["value", "probability", "at_least"]);
                odds.total.distribution.iter().for_each(|outcome| table.row(outcome.cells()));
                table
            }
            Self::Rolls(rolls) => {
                let mut table = Table::new(["total", "dice"]);
                for roll in &rolls.rolls {
                    let dice: Vec<_> = roll.dice.iter().map(RolledDie::to_string).collect();
                    table.row([roll.total.into(), dice.join(" ").into()]);
                }
                table
            }
        }
    }

    fn chart(&self) -> Result<String, ChartError> {
        match self {
            Self::Odds(odds) => {
                BarChart::histogram(&title(&odds.expression, odds.explosions), "Total", odds.total.shares())
                    .to_svg()
            }
            Self::Rolls(DiceRolls { expression, rolls, .. }) => {
                let mut shares = BTreeMap::new();
                rolls
                    .iter()
                    .for_each(|roll| *shares.entry(roll.total).or_default() += 1.0 / rolls.len() as f64);
                let title = format!("{} of {expression}", counted(rolls.len() as u32, "roll"));
                BarChart::histogram(&title, "Total", shares).to_svg()
            }
        }
    }
}
