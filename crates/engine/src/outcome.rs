//! How a fight comes out, and how each creature fares in it.

/// A fight that lasts this many rounds is a draw.
pub const ROUND_LIMIT: u32 = 100;

/// How a fight came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The index of the side that won; `None` for a draw.
    pub winner: Option<usize>,
    /// The round in which it ended.
    pub rounds: u32,
    /// Why it ended.
    pub finish: Finish,
}

/// Why a fight ended. All but the first are draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Finish {
    /// One side is left standing.
    Victory,
    /// No side is.
    Wipeout,
    /// Nobody can do anything to anybody, and nothing will change that.
    Stalemate,
    /// It reached the [`ROUND_LIMIT`].
    TimeUp,
    /// Rules set each other off without end.
    Runaway,
    /// It reached the turn limit of its options.
    Stopped,
    /// Its arena [cut it short](crate::Arena::until). Nothing that it reported is a result.
    Interrupted,
    /// On a map, they keep moving and nobody gets any nearer.
    Chase,
}

/// How a creature fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// Standing.
    Up,
    /// At 0 hit points: a dying character, or a monster that may rise again.
    Down,
    /// A character at 0 hit points who is no longer dying.
    Stable,
    /// Dead.
    Dead,
    /// Lost for good without dying: petrified or banished, say.
    Out,
    /// It has run from a fight on a map, and got away.
    Fled,
}

impl Fate {
    #[inline]
    pub(crate) fn is_gone(self) -> bool {
        matches!(self, Self::Dead | Self::Out | Self::Fled)
    }

    #[inline]
    pub(crate) fn is_down(self) -> bool {
        matches!(self, Self::Down | Self::Stable)
    }
}
