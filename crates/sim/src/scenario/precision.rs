//! How closely a chance is to be known.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

const FINEST: f64 = 0.000_01;
const COARSEST: f64 = 0.1;

/// The most that a 95% interval may reach to either side: `0.1%`, or `0.001`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Precision(f64);

/// Text that is no precision.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a precision; write one from 0.001% to 10%, as `0.1%` or as `0.001`")]
pub struct PrecisionError(String);

impl Precision {
    /// As a share: 0.1% is 0.001.
    pub fn share(self) -> f64 {
        self.0
    }
}

impl FromStr for Precision {
    type Err = PrecisionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let share = match text.trim().strip_suffix('%') {
            // Read as one number, 0.7% is the same double as 0.007.
            Some(percent) => format!("{}e-2", percent.trim()).parse(),
            None => text.trim().parse(),
        };
        let share = share.ok().filter(|share| (FINEST..=COARSEST).contains(share));
        share.map(Self).ok_or_else(|| PrecisionError(text.chars().take(40).collect()))
    }
}

impl fmt::Display for Precision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", (self.0 * 1e8).round() / 1e6)
    }
}

impl<'de> Deserialize<'de> for Precision {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a precision is written like \"0.1%\" or 0.001")]
        enum Written {
            Share(f64),
            Text(String),
        }

        match Written::deserialize(deserializer)? {
            Written::Share(share) => share.to_string().parse(),
            Written::Text(text) => text.parse(),
        }
        .map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_and_a_share_are_the_same() {
        assert_eq!("0.7%".parse(), Ok(Precision(0.007)));
        assert_eq!("0.007".parse::<Precision>().unwrap().to_string(), "0.7%");
    }

    #[test]
    fn the_unreachable_and_the_meaningless_are_refused() {
        for text in ["0", "0%", "-1%", "1", "50%", "NaN", "inf", "0.0000001", "%", ""] {
            assert!(text.parse::<Precision>().is_err(), "{text}");
        }
    }
}
