//! Options as people write them, the same in a flag, a query and a file.

use std::fmt;
use std::str::FromStr;

use highlander_engine::{Rolling, Selector};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// One of a few alternatives, each with a name.
pub trait Choice: Copy + 'static {
    /// What an error calls it.
    const KIND: &'static str;
    /// Every alternative.
    const ALL: &'static [Self];

    /// Its name.
    fn name(self) -> &'static str;
}

impl Choice for Selector {
    const KIND: &'static str = "a selector";
    const ALL: &'static [Self] = Self::ALL;

    fn name(self) -> &'static str {
        self.name()
    }
}

impl Choice for Rolling {
    const KIND: &'static str = "a way to treat dice";
    const ALL: &'static [Self] = &[Self::Rolled, Self::Average];

    fn name(self) -> &'static str {
        match self {
            Self::Rolled => "rolled",
            Self::Average => "average",
        }
    }
}

/// A [`Choice`] that is read from its name, in any letter case: `LowestHealth` or `lowest-health`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Named<T>(pub T);

/// A name that is none of the alternatives.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{given}` is not {kind}; write one of {known}")]
pub struct UnknownChoice {
    given: String,
    kind: &'static str,
    known: String,
}

impl<T: Choice> FromStr for Named<T> {
    type Err = UnknownChoice;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bare = text.replace(['-', '_', ' '], "");
        let found = T::ALL.iter().find(|choice| choice.name().eq_ignore_ascii_case(&bare));
        found.copied().map(Self).ok_or_else(|| UnknownChoice {
            given: text.chars().take(60).collect(),
            kind: T::KIND,
            known: T::ALL.iter().map(|choice| choice.name()).collect::<Vec<_>>().join(", "),
        })
    }
}

impl<T: Choice> fmt::Display for Named<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

impl<T: Choice> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name())
    }
}

impl<'de, T: Choice> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// A seed for someone who gave none. It is below 2^53, so that JavaScript reads it whole.
pub fn fresh_seed() -> u64 {
    highlander_dice::fresh_seed()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_selector_is_read_in_any_case_and_spelling() {
        for text in ["LowestHealth", "lowesthealth", "lowest-health", "LOWEST_HEALTH"] {
            assert_eq!(text.parse(), Ok(Named(Selector::LowestHealth)));
        }
    }

    #[test]
    fn a_wrong_name_gets_the_right_ones() {
        let error = "max".parse::<Named<Rolling>>().unwrap_err();
        assert_eq!(error.to_string(), "`max` is not a way to treat dice; write one of rolled, average");
    }

    #[test]
    fn fresh_seeds_differ_and_fit_a_double() {
        let seeds: std::collections::BTreeSet<_> = (0..100).map(|_| fresh_seed()).collect();
        assert!(seeds.len() == 100 && seeds.iter().all(|seed| *seed < 1 << 53));
    }
}
