//! The terms of a fight, and those of each side.

use highlander_statblock::Edition;

use crate::Profile;

/// How a creature chooses its target. Ties go at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Selector {
    /// The largest share of its hit points left.
    HighestHealth,
    /// The smallest share of its hit points left.
    LowestHealth,
    /// The largest size.
    BiggestFirst,
    /// The smallest size.
    SmallestFirst,
    /// Any enemy.
    Random,
    /// The highest challenge rating.
    HighestCR,
    /// The lowest challenge rating.
    LowestCR,
}

impl Selector {
    /// Every selector.
    pub const ALL: &'static [Self] = &[
        Self::HighestHealth,
        Self::LowestHealth,
        Self::BiggestFirst,
        Self::SmallestFirst,
        Self::Random,
        Self::HighestCR,
        Self::LowestCR,
    ];

    /// Its name in flags, parameters and labels.
    pub const fn name(self) -> &'static str {
        match self {
            Self::HighestHealth => "HighestHealth",
            Self::LowestHealth => "LowestHealth",
            Self::BiggestFirst => "BiggestFirst",
            Self::SmallestFirst => "SmallestFirst",
            Self::Random => "Random",
            Self::HighestCR => "HighestCR",
            Self::LowestCR => "LowestCR",
        }
    }

    /// What a creature does when its side has no selector.
    pub fn usual_for(profile: &Profile) -> Self {
        if profile.is_character() { Self::LowestHealth } else { Self::Random }
    }
}

/// How a creature chooses what to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Policy {
    /// The option with the best expected effect.
    #[default]
    Best,
    /// Any legal option: a baseline to measure tactics against.
    Random,
    /// The best, but for what its [straits](crate::Straits::bidding) tell it to do.
    #[doc(hidden)]
    Bidden,
}

/// Whether dice are rolled, or taken at their average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rolling {
    /// Rolled.
    #[default]
    Rolled,
    /// The mean, rounded down.
    Average,
}

/// The terms of a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Whose rules apply where the editions differ.
    pub edition: Edition,
    /// How hit points are set.
    pub hit_points: Rolling,
    /// How damage and healing are set.
    pub damage: Rolling,
    /// The pit lies in sunlight.
    pub sunlight: bool,
    /// Creatures attack downed characters until they are dead.
    pub finish_downed: bool,
    /// Creatures act in the order of the line-up, with no initiative roll.
    pub listed_order: bool,
    /// The fight is stopped after this many turns, to study its opening.
    pub turn_limit: Option<u32>,
}

/// What the members of one side have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Side {
    /// How they choose targets; by default [`Selector::usual_for`] each.
    pub selector: Option<Selector>,
    /// How they choose what to do.
    pub policy: Policy,
    /// They are surprised.
    pub surprised: bool,
    /// They are in their lair.
    pub in_lair: bool,
    /// They price slots and daily uses at so many times more than usual, to keep them for later fights.
    #[doc(hidden)]
    pub thrift: u8,
    /// The same for what comes back on a short rest.
    #[doc(hidden)]
    pub thrift_until_a_rest: u8,
    /// On a map, they all flee once the side is down to so many hundredths of its hit points.
    pub flees_at: Option<u8>,
}
