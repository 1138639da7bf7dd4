//! A fight before its events are put into words.

use crate::fight::Fight;
use crate::pen::Say;
use crate::words::Line;

/// A fight in which each event's `text` may still be empty. A reply needs no string for each: its words go straight
/// into its JSON.
#[derive(Debug)]
#[doc(hidden)]
pub struct Draft<'p>(pub Fight<'p>);

impl<'p> Draft<'p> {
    /// The whole fight.
    pub fn worded(self) -> Fight<'p> {
        let Self(mut fight) = self;
        let labels: Vec<_> = fight.combatants.iter().chain(&fight.summoned).map(|it| &*it.label).collect();
        let rounds = fight.rounds.iter_mut().flat_map(|round| &mut round.events);
        for event in fight.opening.iter_mut().chain(rounds).chain(&mut fight.respite) {
            event.text = Line(event, &labels).said();
        }
        fight
    }

    /// What `serde_json` makes of the whole fight, several times as fast.
    pub fn json(&self) -> Vec<u8> {
        crate::json::of(&self.0)
    }
}
