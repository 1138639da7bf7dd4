//! The distribution of a dice expression, or some rolls of it.

mod show;

use clap::Args;
use highlander_dice::{Expression, Stream};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Refusal, Spread, require, tidy, within};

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
