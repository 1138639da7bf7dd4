//! The lightest observer: for work that wants little more than the winner.

use highlander_dice::Stream;
use highlander_engine::{Arena, Event, Lineup, Observer, Outcome};

/// What each side of one fight started with, and dealt to the other.
#[derive(Debug)]
#[doc(hidden)]
pub struct Blows {
    /// By id, which is a byte.
    sides: [bool; 256],
    pub hit_points: [u64; 2],
    pub dealt: [u64; 2],
}

impl Default for Blows {
    fn default() -> Self {
        Self { sides: [false; _], hit_points: [0; 2], dealt: [0; 2] }
    }
}

impl Blows {
    /// Fights once, and counts that fight alone.
    #[inline(never)]
    pub fn watch<'p>(&mut self, arena: &mut Arena<'p>, lineup: &Lineup<'p>, mut dice: Stream) -> Outcome {
        (self.hit_points, self.dealt) = ([0; 2], [0; 2]);
        arena.fight(lineup, &mut dice, self)
    }
}

impl Observer<'_> for Blows {
    #[inline(always)]
    fn see(&mut self, event: Event<'_>) {
        match event {
            Event::Enters { id, side, maximum, summoner, .. } => {
                self.sides[id.index()] = side == 1;
                self.hit_points[side & 1] +=
                    u64::from(summoner.is_none()) * u64::from(maximum.cast_unsigned());
            }
            Event::Wounded { strike, taken, .. } => {
                let (side, other) = (self.sides[strike.user.index()], self.sides[strike.target.index()]);
                self.dealt[usize::from(side)] += u64::from(side != other) * u64::from(taken.cast_unsigned());
            }
            _ => {}
        }
    }
}
