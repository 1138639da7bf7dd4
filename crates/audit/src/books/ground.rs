//! A map, what lies on it, and a creature's place there.

use highlander_engine::Id;
use highlander_ground::{Area, Map, Space};
use highlander_statblock::{Block, Name};

use super::Move;

/// The map of a fight, and what lies on it.
pub(crate) struct Ground<'p> {
    pub(super) map: &'p Map,
    pub(crate) zones: Vec<Zone<'p>>,
    /// The area that is being settled.
    pub(crate) area: Option<Area>,
    /// How many rounds in a row have had nothing but movement.
    pub(crate) quiet_rounds: u32,
    /// The latest round in which somebody moved by its own choice.
    pub(crate) last_stir: u32,
}

impl<'p> Ground<'p> {
    pub(crate) fn new(map: &'p Map) -> Self {
        Self { map, zones: Vec::new(), area: None, quiet_rounds: 0, last_stir: 0 }
    }
}

/// A creature's place on a map.
#[derive(Default)]
pub(crate) struct Body {
    pub(crate) space: Space,
    /// The squares of movement that it has spent since its turn started, and how often it has dashed.
    pub(crate) moved: i16,
    pub(crate) dashes: i16,
    /// The opportunity attacks that it has made since then without its reaction.
    pub(crate) extra_opportunities: i32,
    /// For each creature, how many steps in a row it has come nearer on the turn numbered `run_turn`.
    pub(crate) runs: Vec<i16>,
    pub(crate) run_turn: u32,
    /// The last turn on which it entered a zone.
    pub(crate) entered_on: u32,
    /// Whether its last move on this turn ran out before its goal, if that was over clear ground and it is still there.
    pub(crate) fell_short: Option<bool>,
    pub(crate) is_disengaged: bool,
    pub(crate) is_clinging: bool,
    /// It has been taken into a stomach.
    pub(crate) is_inside: bool,
    /// It is on its way, and so may be in another's space.
    pub(crate) is_passing: bool,
    pub(crate) is_fleeing: bool,
    /// Its size has changed with its form, and its space has not yet.
    pub(crate) is_resized: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Zone<'p> {
    pub(crate) area: Area,
    pub(crate) maker: Id,
    pub(crate) using: Move<'p>,
    pub(crate) block: &'p Block,
    pub(crate) name: &'p Name,
    /// The serial of the effect that keeps it up.
    pub(crate) upkeep: u32,
}
