//! How a creature stands when a fight is taken up in its middle.

use highlander_ground::Square;
use highlander_statblock::Name;

use crate::{Choice, Fate, Move};

/// What is given of one creature. It holds once the features that fire at the start of a fight have fired.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Straits {
    /// Its slots, from level 1 up. It has none of the higher levels.
    pub slots: Option<Vec<u8>>,
    /// The uses that it has of the features with these names.
    pub uses: Vec<(Name, u8)>,
    pub temporary: Option<i32>,
    pub fall: Option<Fall>,
    pub has_reacted: bool,
    pub legendary_left: Option<u8>,
    pub initiative: Option<i32>,
    /// The fight goes on with its turn.
    pub has_the_turn: bool,
    /// On a map, its column and row, and its height in squares above the ground.
    pub place: Option<Square>,
    /// What it does with that turn, if the rules allow it then.
    pub bidding: Option<Choice>,
}

/// How one that is not standing starts.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fall {
    pub fate: Fate,
    pub successes: u8,
    pub failures: u8,
}

/// One thing that a fight is told of a creature, and does not work out.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Given<'p> {
    /// It enters next, as its last fight left it.
    Returns,
    /// It is placed next, above the ground.
    Aloft,
    Slots {
        level: u8,
        left: u8,
    },
    Uses {
        of: &'p Move,
        left: u8,
    },
    Temporary(i32),
    Fall(Fall),
    Reacted,
    LegendaryLeft(u8),
    Initiative(i32),
    /// The round that has just started goes on with its turn.
    Turn,
}
