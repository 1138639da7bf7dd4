//! Random monsters on a map of someone's own, which no combat and no replay id can name.

use highlander_combat::{Combat, Pit, Roster};
use highlander_engine::{Arena, Lineup, LineupError};

use crate::Ground;

/// Monsters that do not fit are drawn again, so many times at most.
const MOST_DRAWS: u64 = 256;

/// Draws line-ups as a combat in the pit does, and puts them on any ground.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Lottery<'p> {
    pub roster: &'p Roster,
    pub first: Combat,
    pub ground: &'p Ground,
}

impl<'p> Lottery<'p> {
    /// The line-up of run `index`: the first of its draws that fits.
    pub fn lineup(&self, index: u64) -> Result<Lineup<'p>, LineupError> {
        // A pit lines up only for a fight, so that is given no work to spend.
        let (mut pit, mut combat) = (Pit::around(self.roster, Arena::new().limited_to(0)), self.first);
        let mut draw = |attempt: u64| {
            combat.index = index.wrapping_mul(MOST_DRAWS).wrapping_add(attempt);
            pit.fight(&combat, ());
            let mut lineup = pit.lineup().clone();
            self.ground.place(&mut lineup).map(|()| lineup)
        };
        (1..MOST_DRAWS).fold(draw(0), |drawn, attempt| drawn.or_else(|_| draw(attempt)))
    }
}
