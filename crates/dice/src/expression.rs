//! Dice expressions such as `4d6kh3 + 1d4 - 2`: what they mean, and their exact distributions.

use std::fmt;
use std::ops::RangeInclusive;

use crate::Distribution;

/// The most multiplications that one distribution may take: a fraction of a second.
const MOST_STEPS: f64 = 1e9;

/// A sum of dice and constants. It parses from its notation, and prints back as it was understood.
///
/// ```
/// let scores: highlander_dice::Expression = "4D6 dl1".parse()?;
/// assert_eq!(scores.to_string(), "4d6kh3");
/// assert_eq!(scores.distribution()?.max(), 18);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    /// Never empty.
    pub(crate) terms: Vec<Term>,
    pub(crate) explosions: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Constant(i32),
    Dice(Pool),
}

/// Equal dice. Each roll is rerolled, then raised to its minimum, then explodes; keeping comes last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pool {
    pub(crate) subtracted: bool,
    pub(crate) count: u16,
    pub(crate) sides: u16,
    pub(crate) reroll: Option<RangeInclusive<u16>>,
    pub(crate) minimum: Option<u16>,
    pub(crate) explodes: bool,
    pub(crate) keep: Option<Keep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    Highest(u16),
    Lowest(u16),
}

/// An expression whose distribution would take too long to work out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is too large to work out exactly: the limit is about 50,000 possible totals, \
     or keeping 80 of 100d100"
)]
pub struct TooLarge(String);

impl Expression {
    /// How many times in a row a die may explode, unless [`Self::with_explosions`] says otherwise.
    pub const EXPLOSIONS: u8 = 10;

    /// The same, with each die exploding at most `explosions` times in a row.
    #[must_use]
    pub fn with_explosions(self, explosions: u8) -> Self {
        Self { explosions, ..self }
    }

    /// The cut-off, if any die explodes.
    pub fn explosions(&self) -> Option<u8> {
        self.pools().any(|pool| pool.explodes).then_some(self.explosions)
    }

    /// The sum of the terms that are not dice.
    pub fn constant(&self) -> i32 {
        self.terms.iter().map(|term| if let Term::Constant(value) = term { *value } else { 0 }).sum()
    }

    /// Each term, with its sign, as an expression of its own.
    pub fn terms(&self) -> impl Iterator<Item = Self> + '_ {
        self.terms.iter().map(|term| Self { terms: vec![term.clone()], explosions: self.explosions })
    }

    /// What the notation means, in words.
    pub fn meaning(&self) -> String {
        let meanings = self.terms.iter().map(|term| match term {
            Term::Constant(value) if *value < 0 => format!("subtract {}", -value),
            Term::Constant(value) => format!("add {value}"),
            Term::Dice(pool) => pool.meaning(self.explosions),
        });
        meanings.collect::<Vec<_>>().join("; ")
    }

    /// About how many multiplications [`Self::distribution`] takes.
    pub fn steps(&self) -> f64 {
        let (mut steps, mut totals) = (0.0, 1.0);
        for pool in self.pools() {
            let faces =
                f64::from(pool.sides) * if pool.explodes { f64::from(self.explosions) + 1.0 } else { 1.0 };
            let (count, kept) = (f64::from(pool.count), f64::from(pool.kept()));
            let span = kept * (faces - 1.0) + 1.0;
            let keeping = faces * (span * kept * kept / 6.0 + span + faces + 20.0 * kept * count);
            steps += totals * span + if kept < count { keeping } else { span * (span - faces) / 3.0 };
            totals += span - 1.0;
        }
        // Few steps can still give more totals than anyone could read.
        f64::max(steps, totals * totals / 3.0)
    }

    /// The exact distribution of the total.
    pub fn distribution(&self) -> Result<Distribution, TooLarge> {
        if self.steps() > MOST_STEPS {
            return Err(TooLarge(self.to_string()));
        }
        let constant = Distribution::constant(self.constant());
        Ok(self.pools().fold(constant, |sum, pool| sum.plus(&pool.distribution(self.explosions))))
    }

    pub(crate) fn pools(&self) -> impl Iterator<Item = &Pool> {
        self.terms.iter().filter_map(|term| if let Term::Dice(pool) = term { Some(pool) } else { None })
    }
}

impl Pool {
    pub(crate) fn kept(&self) -> u16 {
        self.keep.map_or(self.count, |(Keep::Highest(kept) | Keep::Lowest(kept))| kept)
    }

    fn distribution(&self, explosions: u8) -> Distribution {
        let (die, count) = (self.one_die(explosions), self.count.into());
        let total = match self.keep {
            None => die.repeated(count),
            Some(Keep::Highest(kept)) => die.highest(kept.into(), count),
            Some(Keep::Lowest(kept)) => die.lowest(kept.into(), count),
        };
        if self.subtracted { total.negated() } else { total }
    }

    fn one_die(&self, explosions: u8) -> Distribution {
        let roll = Distribution::die(self.sides)
            .rerolled(|face| self.reroll.as_ref().is_some_and(|faces| faces.contains(&(face as u16))))
            .map(|face| face.max(self.minimum.unwrap_or(1).into()));
        let top = i32::from(self.sides);
        (0..if self.explodes { explosions } else { 0 }).fold(roll.clone(), |rest, _| {
            roll.and_then(
                |face| if face == top { rest.clone().shifted(top) } else { Distribution::constant(face) },
            )
        })
    }

    fn meaning(&self, explosions: u8) -> String {
        let Self { count, sides, .. } = self;
        let mut steps = vec![format!("roll {count}d{sides}")];
        steps.extend(self.reroll.as_ref().map(|faces| match (faces.start(), faces.end()) {
            (low, high) if low == high => format!("reroll {low} once"),
            (low, high) => format!("reroll {low} to {high} once"),
        }));
        steps.extend(self.minimum.map(|minimum| format!("count less than {minimum} as {minimum}")));
        if self.explodes {
            steps.push(format!("on {sides} roll again and add it to that die (at most {explosions} times)"));
        }
        steps.extend(self.keep.map(|keep| match keep {
            Keep::Highest(kept) => format!("keep the highest {kept}"),
            Keep::Lowest(kept) => format!("keep the lowest {kept}"),
        }));
        steps.extend(self.subtracted.then(|| "subtract it".to_owned()));
        steps.join(", ")
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, term) in self.terms.iter().enumerate() {
            match term {
                Term::Constant(value) if at == 0 => write!(f, "{value}")?,
                Term::Constant(value) => write!(f, "{value:+}")?,
                Term::Dice(pool) if at == 0 || pool.subtracted => write!(f, "{pool}")?,
                Term::Dice(pool) => write!(f, "+{pool}")?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}d{}", if self.subtracted { "-" } else { "" }, self.count, self.sides)?;
        match self.reroll.as_ref().map(|faces| (*faces.start(), *faces.end())) {
            Some((low, high)) if low == high => write!(f, "ro{low}")?,
            Some((1, high)) => write!(f, "ro<={high}")?,
            Some((low, _)) => write!(f, "ro>={low}")?,
            None => {}
        }
        if let Some(minimum) = self.minimum {
            write!(f, "min{minimum}")?;
        }
        if self.explodes {
            write!(f, "!")?;
        }
        match self.keep {
            Some(Keep::Highest(kept)) => write!(f, "kh{kept}"),
            Some(Keep::Lowest(kept)) => write!(f, "kl{kept}"),
            None => Ok(()),
        }
    }
}
