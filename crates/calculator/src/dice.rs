//! The distribution of a dice expression, or some rolls of it.

use std::collections::BTreeMap;
use std::fmt;

use clap::Args;
use highlander_dice::{Expression, Stream};
use highlander_report::{BarChart, Cell, ChartError, Table, Tabulated, percent};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Refusal, Spread, counted, require, tidy, within};

const PERCENTILES: [u8; 9] = [1, 5, 10, 25, 50, 75, 90, 95, 99];
const MOST_ROLLS: i32 = 10_000;
const MOST_FACES: usize = 100_000;

/// What to ask of some dice.
#[derive(Args, Clone, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[non_exhaustive]
pub struct DiceRequest {
    /// The dice, such as `4d6kh3` or `2d6+1d4-1`
    #[arg(skip)]
    #[param(example = "4d6kh3")]
    pub expression: String,

    /// Also give the chance of this total or more
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub at_least: Option<i32>,

    /// How many times in a row a die may explode [default: 10]
    #[arg(long, value_name = "N")]
    pub explosions: Option<i32>,

    /// Roll the dice instead
    #[arg(long)]
    #[serde(default)]
    pub roll: bool,

    /// How many times to roll them [default: 1]
    #[arg(long, value_name = "N")]
    pub times: Option<i32>,

    /// The seed of the rolls [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Show the working in the text
    #[arg(long)]
    #[serde(default)]
    pub explain: bool,
}

/// The answer to a [`DiceRequest`].
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum DiceReport {
    /// The exact distribution.
    Odds(DiceOdds),
    /// Rolls.
    Rolls(DiceRolls),
}

/// The exact distribution of an expression.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DiceOdds {
    /// The dice as they were understood.
    expression: String,
    /// How many times in a row a die may explode; null if none can.
    explosions: Option<u8>,
    percentiles: Vec<Percentile>,
    /// The chance that was asked for.
    at_least: Option<AtLeast>,
    /// The working.
    terms: Vec<DiceTerm>,
    #[serde(flatten)]
    total: Spread,
    #[serde(skip)]
    explain: bool,
}

/// The smallest value that this percentage of rolls do not exceed.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = damage::Percentile)]
struct Percentile {
    percent: u8,
    value: i32,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = damage::AtLeast)]
struct AtLeast {
    value: i32,
    probability: f64,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
struct DiceTerm {
    term: String,
    meaning: String,
    min: i32,
    mean: f64,
    max: i32,
}

/// Rolls of an expression.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DiceRolls {
    /// The dice as they were understood.
    expression: String,
    /// How many times in a row a die may explode; null if none can.
    explosions: Option<u8>,
    /// Gives the same rolls again.
    seed: u64,
    rolls: Vec<DiceRoll>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
struct DiceRoll {
    total: i64,
    dice: Vec<RolledDie>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = damage::RolledDie)]
struct RolledDie {
    sides: u16,
    /// More than one after a reroll or an explosion.
    faces: Vec<u16>,
    /// Negative if the die is subtracted.
    value: i32,
    kept: bool,
}

impl DiceRequest {
    /// Works out the distribution, or rolls.
    pub fn solve(&self) -> Result<DiceReport, Refusal> {
        let explosions = within("explosions", self.explosions, Expression::EXPLOSIONS.into(), 0..=100)?;
        let dice =
            self.expression.parse::<Expression>().map_err(Refusal::new)?.with_explosions(explosions as u8);
        if self.roll {
            self.rolls(&dice).map(DiceReport::Rolls)
        } else {
            self.odds(&dice).map(DiceReport::Odds)
        }
    }

    fn odds(&self, dice: &Expression) -> Result<DiceOdds, Refusal> {
        require!(self.seed.is_none() && self.times.is_none(), "`seed` and `times` go with `roll`");
        let total = dice.distribution().map_err(Refusal::new)?;
        let terms = dice.terms().map(|term| {
            let own =
                if term == *dice { total.clone() } else { term.distribution().map_err(Refusal::new)? };
            let (min, mean, max) = (own.min(), tidy(own.mean()), own.max());
            Ok(DiceTerm { term: term.to_string(), meaning: term.meaning(), min, mean, max })
        });
        let percentile = |percent| Percentile { percent, value: total.quantile(f64::from(percent) / 100.0) };
        Ok(DiceOdds {
            expression: dice.to_string(),
            explosions: dice.explosions(),
            percentiles: PERCENTILES.map(percentile).into(),
            at_least: self.at_least.map(|value| AtLeast { value, probability: tidy(total.at_least(value)) }),
            terms: terms.collect::<Result<_, Refusal>>()?,
            total: Spread::of(&total),
            explain: self.explain,
        })
    }

    fn rolls(&self, dice: &Expression) -> Result<DiceRolls, Refusal> {
        require!(self.at_least.is_none(), "`at_least` is an exact chance, and does not go with `roll`");
        // Below 2^53, so that JavaScript reads it whole.
        let seed = self.seed.unwrap_or_else(highlander_dice::fresh_seed);
        let (mut stream, mut rolls, mut faces) = (Stream::new(seed, 0), Vec::new(), 0);
        for _ in 0..within("times", self.times, 1, 1..=MOST_ROLLS)? {
            let roll = dice.roll(&mut stream);
            faces += roll.dice.iter().map(|die| die.faces.len()).sum::<usize>();
            require!(faces <= MOST_FACES, "that would roll more than the limit of {MOST_FACES} dice");
            let shown = roll.dice.into_iter();
            let shown = shown.map(|die| RolledDie {
                sides: die.sides,
                faces: die.faces,
                value: die.value,
                kept: die.kept,
            });
            rolls.push(DiceRoll { total: roll.total, dice: shown.collect() });
        }
        Ok(DiceRolls { expression: dice.to_string(), explosions: dice.explosions(), seed, rolls })
    }
}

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
