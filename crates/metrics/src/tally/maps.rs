//! What is counted of fights on a map, which stay out of the families that describe the pit.

use highlander_engine::{Finish, Lineup, Motion, Outcome};
use highlander_ground::{FEET, Travel};
use highlander_maps::{BUILT_IN, built_in};

use super::cells::totals;
use crate::labels::{Ending, Movement, OTHER};

/// The built-in maps, and one for all others.
pub(crate) const GROUNDS: usize = BUILT_IN.len() + 1;

/// The place among those of a line-up's map. A name alone proves nothing, since anyone's map can have it.
#[inline]
pub(crate) fn ground_of(lineup: &Lineup) -> Option<usize> {
    let map = lineup.map()?;
    let is_this =
        |name: &&str| *name == map.name() && built_in(name).is_some_and(|it| std::ptr::eq(&**it, map));
    Some(BUILT_IN.iter().position(is_this).unwrap_or(BUILT_IN.len()))
}

pub(crate) fn ground_label(ground: usize) -> &'static str {
    BUILT_IN.get(ground).copied().unwrap_or(OTHER)
}

totals! {
    /// The fights on one map.
    MapCounts {
        endings: [u64; Ending::COUNT],
        chases: u64,
        rounds: u64,
        feet: [u64; Movement::COUNT],
        /// Those that were provoked, and those that were readied.
        opportunity_attacks: [u64; 2],
        escapes: u64,
    }
}

impl MapCounts {
    pub(crate) fn fights(&self) -> u64 {
        self.endings.iter().sum::<u64>() + self.chases
    }

    #[inline]
    pub(super) fn step(&mut self, motion: Motion) {
        let movement = match motion {
            Motion::Own(Travel::Walk) => Movement::Walk,
            Motion::Own(Travel::Climb) => Movement::Climb,
            Motion::Own(Travel::Swim) => Movement::Swim,
            Motion::Own(Travel::Fly) => Movement::Fly,
            Motion::Own(Travel::Burrow) => Movement::Burrow,
            Motion::Pushed | Motion::Pulled => Movement::Forced,
            Motion::Fell => Movement::Fall,
            Motion::Carried | Motion::Nudged | Motion::Teleported => return,
        };
        self.feet[movement as usize] += FEET as u64;
    }

    pub(super) fn close(&mut self, outcome: &Outcome) {
        self.rounds += u64::from(outcome.rounds);
        match outcome.finish {
            Finish::Chase => self.chases += 1,
            finish => self.endings[Ending::of(finish) as usize] += 1,
        }
    }
}
