//! How hard a fight is: by the XP budget of the 2024 rules, and by what happened in it.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use utoipa::ToSchema;

use crate::Matchup;

/// The XP budget of one character at each level, for low, moderate and high difficulty (SRD 5.2.1).
const BUDGETS: [[u32; 3]; 20] = [
    [50, 75, 100],
    [100, 150, 200],
    [150, 225, 400],
    [250, 375, 500],
    [500, 750, 1_100],
    [600, 1_000, 1_400],
    [750, 1_300, 1_700],
    [1_000, 1_700, 2_100],
    [1_300, 2_000, 2_600],
    [1_600, 2_300, 3_100],
    [1_900, 2_900, 4_100],
    [2_200, 3_700, 4_700],
    [2_600, 4_200, 5_400],
    [2_900, 4_900, 6_200],
    [3_300, 5_400, 7_800],
    [3_800, 6_100, 9_800],
    [4_500, 7_200, 11_700],
    [5_000, 8_700, 14_200],
    [5_500, 10_700, 17_200],
    [6_400, 13_200, 22_000],
];

/// The three difficulties of the 2024 rules, and one for what lies beyond them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    /// Within the low budget; or someone drops in under 25% of runs, and there is a loss in under 1%.
    Low,
    /// Within the moderate budget; or there is a loss in under 5% of runs.
    Moderate,
    /// Within the high budget; or there is a loss in under 25% of runs.
    High,
    /// Anything more.
    Deadly,
}

impl Difficulty {
    /// The rules describe each difficulty in words; these are our numbers for them. A loss is a character dead or
    /// lost, or the fall of them all.
    #[doc(hidden)]
    pub fn of_risk(someone_drops: f64, any_loss: f64) -> Self {
        match any_loss {
            ..0.01 if someone_drops < 0.25 => Self::Low,
            ..0.05 => Self::Moderate,
            ..0.25 => Self::High,
            _ => Self::Deadly,
        }
    }
}

impl FromStr for Difficulty {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut all = [Self::Low, Self::Moderate, Self::High, Self::Deadly].into_iter();
        all.find(|it| it.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or("write low, moderate, high or deadly")
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Low => "low",
            Self::Moderate => "moderate",
            Self::High => "high",
            Self::Deadly => "deadly",
        })
    }
}

/// What the 2024 rules make of a fight. They count neither a party's allies nor any override.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct XpBudget {
    /// What the enemies are worth.
    pub xp: u32,
    /// The most that the party can face at low difficulty.
    pub low: u32,
    /// … at moderate difficulty.
    pub moderate: u32,
    /// … at high difficulty.
    pub high: u32,
    /// The lowest budget that covers the enemies.
    pub difficulty: Difficulty,
}

impl XpBudget {
    #[doc(hidden)]
    pub fn of(matchup: &Matchup, side: usize) -> Option<Self> {
        let enemies =
            matchup.members.iter().filter(|member| member.side != side).map(|member| member.entry.block());
        let xp = enemies
            .map(|it| it.level.is_none().then(|| it.challenge_rating.experience()))
            .sum::<Option<u32>>()?;
        let levels = matchup.members_of(side).filter_map(|member| member.entry.block().level);
        let rows = levels.filter_map(|level| BUDGETS.get(usize::from(level.checked_sub(1)?)));
        let [low, moderate, high] = [0, 1, 2].map(|column| rows.clone().map(|row| row[column]).sum());
        let difficulty = match xp {
            _ if xp <= low => Difficulty::Low,
            _ if xp <= moderate => Difficulty::Moderate,
            _ if xp <= high => Difficulty::High,
            _ => Difficulty::Deadly,
        };
        Some(Self { xp, low, moderate, high, difficulty })
    }
}
