//! Which fight it is.

use highlander_dice::Stream;
use highlander_engine::{Options, Rolling, Selector};
use highlander_faults::Fault;
use highlander_statblock::Edition;

use crate::{Cast, Ground};

/// All that decides a fight between the monsters of a [`Roster`](crate::Roster).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Combat {
    /// The edition of its roster.
    pub edition: Edition,
    /// The seed of its dice, and of whatever is drawn.
    pub seed: u64,
    /// Which run of that seed it is.
    pub index: u64,
    /// Who fights.
    pub cast: Cast,
    /// How everyone chooses targets. Without one, one of five is drawn evenly.
    pub selector: Option<Selector>,
    /// How hit points are set.
    pub hit_points: Rolling,
    /// How damage is set.
    pub damage: Rolling,
    /// Where it is fought, and how far apart the sides start. On a map, [check](Self::check) that they can.
    pub ground: Ground,
    /// The fault that a drill puts into it.
    pub fault: Option<Fault>,
    /// Its log and its id do not name that fault.
    pub is_mystery: bool,
}

impl Combat {
    /// The first run of `seed` in the pit, with everything else left to chance.
    pub fn new(edition: Edition, seed: u64, cast: Cast) -> Self {
        let (hit_points, damage) = Default::default();
        Self {
            edition,
            seed,
            index: 0,
            cast,
            selector: None,
            hit_points,
            damage,
            ground: Ground::PIT,
            fault: None,
            is_mystery: false,
        }
    }

    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        (options.edition, options.hit_points, options.damage) = (self.edition, self.hit_points, self.damage);
        options
    }

    #[inline]
    pub(crate) fn dice(&self) -> Stream {
        Stream::new(self.seed, self.index)
    }
}
