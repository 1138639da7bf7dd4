//! Challenge ratings, and what follows from them.

use std::fmt;

use crate::phrase::{Phrase, written_as_text};

/// Experience points for ratings 1 to 30.
const EXPERIENCE: [u32; 30] = [
    200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500, 13_000,
    15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000,
    135_000, 155_000,
];

/// 0, 1/8, 1/4, 1/2, or 1 to 30.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChallengeRating {
    eighths: u8,
}

impl ChallengeRating {
    /// The rating with this value, if there is one.
    pub fn new(value: f64) -> Option<Self> {
        let all = [0, 1, 2, 4].into_iter().chain((1..=30).map(|whole| whole * 8));
        all.map(|eighths| Self { eighths }).find(|rating| rating.value() == value)
    }

    /// As a number: 1/4 is 0.25.
    pub fn value(self) -> f64 {
        f64::from(self.eighths) / 8.0
    }

    /// The experience points for beating such a creature.
    pub fn experience(self) -> u32 {
        match self.eighths {
            0 => 10,
            eighths @ 1..8 => 25 * u32::from(eighths),
            eighths => EXPERIENCE[usize::from(eighths / 8 - 1)],
        }
    }

    /// The proficiency bonus of such a creature.
    pub fn proficiency(self) -> i32 {
        2 + i32::from((self.eighths / 8).saturating_sub(1) / 4)
    }
}

impl Phrase for ChallengeRating {
    const KIND: &'static str = "a challenge rating (0, 1/8, 1/4, 1/2, or 1 to 30)";

    fn from_words(words: &[&str]) -> Option<Self> {
        let text = words.concat();
        let (over, under) = text.split_once('/').unwrap_or((&text, "1"));
        Self::new(over.parse::<f64>().ok()? / under.parse::<f64>().ok()?)
    }
}

impl fmt::Display for ChallengeRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.eighths {
            eighths @ 1..8 => f.pad(&format!("1/{}", 8 / eighths)),
            eighths => f.pad(&(eighths / 8).to_string()),
        }
    }
}

written_as_text!(ChallengeRating);
