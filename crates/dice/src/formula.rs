//! The dice of a stat block: some equal dice and a modifier.

use std::fmt;
use std::str::FromStr;

const MOST_DICE: u16 = 1000;
const MOST_SIDES: u16 = 1000;
const LARGEST_MODIFIER: i32 = 100_000;

/// `2d6+4`, `1d4` or a plain `10`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Formula {
    /// How many dice are rolled; 0 for a plain number.
    pub count: u16,
    /// The sides of each die.
    pub sides: u16,
    /// What is added to their sum.
    pub modifier: i32,
}

impl Formula {
    /// A number with no dice.
    pub const fn flat(modifier: i32) -> Self {
        Self { count: 0, sides: 0, modifier }
    }

    /// The exact mean.
    pub fn mean(self) -> f64 {
        f64::from(self.count) * (f64::from(self.sides) + 1.0) / 2.0 + f64::from(self.modifier)
    }

    /// The mean as a stat block prints it: rounded down, once.
    #[inline]
    pub fn average(self) -> i32 {
        (u32::from(self.count) * (u32::from(self.sides) + 1) / 2).cast_signed() + self.modifier
    }

    /// The largest total.
    pub fn max(self) -> i32 {
        i32::from(self.count) * i32::from(self.sides) + self.modifier
    }
}

/// Text that is not a [`Formula`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a number or dice like `2d6+4` \
     (at most {MOST_DICE} dice of {MOST_SIDES} sides, and a modifier of {LARGEST_MODIFIER})"
)]
pub struct FormulaError(String);

impl FromStr for Formula {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, FormulaError> {
        parse(text).ok_or_else(|| FormulaError(text.to_owned()))
    }
}

fn parse(text: &str) -> Option<Formula> {
    let number =
        |text: &str| text.trim().parse::<i32>().ok().filter(|n| n.unsigned_abs() <= LARGEST_MODIFIER as u32);
    let text = text.replace(['−', '–'], "-");
    let Some((count, rest)) = text.split_once(['d', 'D']) else {
        return number(&text).map(Formula::flat);
    };
    let (sides, modifier) = match rest.find(['+', '-']) {
        Some(sign) => (&rest[..sign], number(&format!("{}{}", &rest[sign..=sign], rest[sign + 1..].trim()))?),
        None => (rest, 0),
    };
    let count = if count.trim().is_empty() { 1 } else { count.trim().parse().ok()? };
    let sides = sides.trim().parse().ok().filter(|sides| (1..=MOST_SIDES).contains(sides))?;
    match count {
        0 => Some(Formula::flat(modifier)),
        1..=MOST_DICE => Some(Formula { count, sides, modifier }),
        _ => None,
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { count: 0, modifier, .. } => write!(f, "{modifier}"),
            Self { count, sides, modifier: 0 } => write!(f, "{count}d{sides}"),
            Self { count, sides, modifier } => write!(f, "{count}d{sides}{modifier:+}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn formula(text: &str) -> Formula {
        text.parse().unwrap()
    }

    #[test]
    fn an_average_is_rounded_down_once() {
        assert_eq!(formula("4d8").average(), 18);
        assert_eq!(formula("5d8").average(), 22);
        assert_eq!(formula("1d4-1").average(), 1);
    }

    #[test]
    fn spacing_case_and_typographic_minus_signs_do_not_matter() {
        assert_eq!(formula(" 2D6 − 1 ").to_string(), "2d6-1");
        assert_eq!(formula("d20").to_string(), "1d20");
        assert_eq!(formula("7").to_string(), "7");
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "2d", "2d0", "1001d6", "2d6+", "2d6+1+1", "2d6 1", "1 2", "-2147483648"] {
            assert!(text.parse::<Formula>().is_err(), "{text}");
        }
    }
}
