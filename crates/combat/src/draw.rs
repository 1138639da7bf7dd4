//! From a combat to its line-up.

use highlander_dice::{DiceSource, Stream};
use highlander_engine::{Lineup, Selector, Side};

use crate::cast::Members;
use crate::{Combat, GroundError, Roster};

/// The line-up has a stream of its own, so that the same monsters, named, roll the same dice.
const DRAWING: u64 = 1;

/// Monster Combat's five.
const DRAWN_SELECTORS: [Selector; 5] = [
    Selector::HighestHealth,
    Selector::LowestHealth,
    Selector::BiggestFirst,
    Selector::SmallestFirst,
    Selector::Random,
];

/// Monsters that each fit a map may not fit it together, or at a distance. They are drawn so many times at most.
const MOST_DRAWS: usize = 16;

impl Combat {
    /// Whether its monsters have places on its ground. In the pit they always have.
    pub fn check(&self, roster: &Roster) -> Result<(), GroundError> {
        if self.ground.is_pit() { Ok(()) } else { self.line_up(roster, &mut Lineup::default()) }
    }

    /// On an error `lineup` is left empty.
    #[inline]
    pub(crate) fn line_up<'p>(&self, roster: &'p Roster, lineup: &mut Lineup<'p>) -> Result<(), GroundError> {
        let mut lots = Stream::for_purpose(self.seed, self.index, DRAWING);
        let mut side = Side::default();
        // It is drawn even if it is given, so that giving one leaves the monsters as they were.
        let drawn = DRAWN_SELECTORS[usize::from(lots.pick(DRAWN_SELECTORS.len() as u16))];
        side.selector = Some(self.selector.unwrap_or(drawn));

        lineup.clear();
        lineup.options = self.options();
        // Adding a side cannot fail: a cast is smaller than a full line-up, and none of its sides is empty.
        let Members::Drawn { least, most } = self.cast.0 else {
            for allies in self.cast.roles().chunk_by(|_, next| next.is_ally) {
                let _ = lineup
                    .add_side(side, allies.iter().filter_map(|it| roster.profile(it.monster, self.fault)));
            }
            let placed = self.ground.map().map_or(Ok(()), |map| lineup.put_on(map, self.ground.distance()));
            return Ok(placed.inspect_err(|_| lineup.clear())?);
        };
        let mut count = u16::from(least) + lots.pick(u16::from(most - least) + 1);
        let Some(map) = self.ground.map() else {
            for _ in 0..count {
                let _ = lineup.add_side(side, roster.profile(lots.pick(roster.size()), self.fault));
            }
            return Ok(());
        };
        let (fitting, distance) = (roster.fitting(self.ground), self.ground.distance());
        for _ in 0..if fitting.is_empty() { 0 } else { MOST_DRAWS } {
            for _ in 0..count {
                let monster = fitting[usize::from(lots.pick(fitting.len() as u16))];
                let _ = lineup.add_side(side, roster.profile(monster, self.fault));
            }
            if lineup.put_on(map, distance).is_ok() {
                return Ok(());
            }
            lineup.clear();
            count = (count - 1).max(least.into());
        }
        Err(GroundError::Crowded { ground: self.ground.name(), count: least.into(), distance })
    }
}
