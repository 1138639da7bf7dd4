//! Where a combat is fought.

use highlander_engine::{Lineup, LineupError};
use highlander_ground::{FEET, FURTHEST_START, Map, MusterError};
use highlander_maps::{BUILT_IN, built_in};

const PIT: &str = "pit";

/// The pit, or a built-in map and perhaps the distance at which the sides start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ground {
    /// Its place in [`Self::names`].
    place: u8,
    /// The distance, or 0 if the map decides.
    squares: u8,
}

/// Why a combat cannot be fought on a ground.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GroundError {
    /// No built-in ground has the name.
    #[error("no built-in ground is called `{0}`; they are {all}", all = Vec::from_iter(Ground::names()).join(", "))]
    Unknown(String),
    /// A distance was given for the pit.
    #[error("the pit has no distances; give a ground too, such as `open`")]
    DistanceInThePit,
    /// The distance is out of range.
    #[error("{}", MusterError::Distance(*.0))]
    Distance(u32),
    /// The monsters that were named have no places on the map.
    #[error(transparent)]
    Misfit(#[from] LineupError),
    /// No monsters were drawn that have.
    #[error(
        "`{ground}` has no room for {count} random monsters{}",
        .distance.map_or(String::new(), |feet| format!(" that start {feet} feet apart"))
    )]
    #[non_exhaustive]
    Crowded {
        /// The map's name.
        ground: &'static str,
        /// The fewest that the combat can have.
        count: usize,
        /// The distance that was asked for.
        distance: Option<u32>,
    },
}

impl Ground {
    /// No map.
    pub const PIT: Self = Self { place: 0, squares: 0 };

    /// The ground of this name, in any letter case, with `distance` in feet between the sides' nearest creatures.
    pub fn new(name: &str, distance: Option<u32>) -> Result<Self, GroundError> {
        let place = Self::names().position(|known| known.eq_ignore_ascii_case(name));
        let place = place.ok_or_else(|| GroundError::Unknown(name.to_owned()))? as u8;
        match distance {
            None => Ok(Self { place, squares: 0 }),
            Some(_) if place == 0 => Err(GroundError::DistanceInThePit),
            Some(feet @ 1..=FURTHEST_START) if feet % FEET as u32 == 0 => {
                Ok(Self { place, squares: (feet / FEET as u32) as u8 })
            }
            Some(feet) => Err(GroundError::Distance(feet)),
        }
    }

    /// The name of each, the pit first.
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        [PIT].into_iter().chain(BUILT_IN.iter().copied())
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.map_place().map_or(PIT, |place| BUILT_IN[place])
    }

    /// Whether it is the pit.
    #[inline]
    pub fn is_pit(self) -> bool {
        self.place == 0
    }

    /// Its map, unless it is the pit.
    #[inline]
    pub fn map(self) -> Option<&'static Map> {
        built_in(BUILT_IN[self.map_place()?]).map(|map| &**map)
    }

    /// The distance in feet, unless the map decides.
    pub fn distance(self) -> Option<u32> {
        (self.squares > 0).then(|| u32::from(self.squares) * FEET as u32)
    }

    /// Its place among the built-in maps.
    #[inline]
    pub(crate) fn map_place(self) -> Option<usize> {
        usize::from(self.place).checked_sub(1)
    }

    /// That of a line-up, unless it is on a map of someone's own, whatever that is called.
    pub(crate) fn of(lineup: &Lineup) -> Option<Self> {
        let Some(map) = lineup.map() else { return Some(Self::PIT) };
        Self::new(map.name(), lineup.distance()).ok().filter(|ground| ground.map() == Some(map))
    }

    /// The pit's is 0.
    pub(crate) fn code(self) -> u64 {
        u64::from(self.place) | u64::from(self.squares) << 6
    }

    pub(crate) fn from_code(code: u64) -> Option<Self> {
        let feet = u32::from(u8::try_from(code >> 6).ok()?) * FEET as u32;
        Self::new(Self::names().nth(code as usize & 63)?, (feet > 0).then_some(feet)).ok()
    }
}
