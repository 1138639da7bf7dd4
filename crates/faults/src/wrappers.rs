//! Where each fault does its harm.

use highlander_dice::{DiceSource, Stream};
use highlander_engine::{Arena, Beat, Conditions, Event, Lineup, Observer, Outcome, Referee};
use highlander_statblock::Condition;

use crate::Fault;

/// Runs a fight that has a fault, is audited or is recorded. All of those share this one copy of the fight loop.
#[inline(never)]
#[doc(hidden)]
pub fn fight<'p>(
    fault: Option<Fault>,
    arena: &mut Arena<'p>,
    lineup: &Lineup<'p>,
    dice: Stream,
    observer: &mut dyn Observer<'p>,
) -> Outcome {
    arena.fight_with(lineup, &mut LoadedDice(fault, dice), Garbler(fault, observer), BadReferee(fault))
}

struct LoadedDice<D>(Option<Fault>, D);

impl<D: DiceSource> DiceSource for LoadedDice<D> {
    fn roll(&mut self, sides: u16) -> u16 {
        let Self(fault, dice) = self;
        match (fault, sides) {
            (Some(Fault::ShortD12), 12) => dice.roll(10),
            (Some(Fault::LoadedD20), 20) if dice.pick(100) == 0 => 20,
            _ => dice.roll(sides),
        }
    }

    fn pick(&mut self, count: u16) -> u16 {
        self.1.pick(count)
    }
}

struct BadReferee(Option<Fault>);

impl Referee for BadReferee {
    fn hits(&self, total: i32, armor_class: i32) -> bool {
        total >= armor_class + i32::from(self.0 == Some(Fault::TieMisses))
    }

    fn saves(&self, total: i32, dc: i32) -> bool {
        total >= dc + i32::from(self.0 == Some(Fault::TieFailsSave))
    }

    fn goes_first(&self, initiative: i32, other: i32) -> bool {
        if self.0 == Some(Fault::BackwardInitiative) { initiative < other } else { initiative > other }
    }

    fn critical_modifier(&self, modifier: i32) -> i32 {
        if self.0 == Some(Fault::DoubledModifier) { 2 * modifier } else { modifier }
    }

    fn lets_end(&self, conditions: Conditions) -> bool {
        let is_endless =
            conditions.contains(Condition::Frightened) || conditions.contains(Condition::Poisoned);
        !(self.0 == Some(Fault::EndlessCondition) && is_endless)
    }

    fn provokes(&self) -> bool {
        self.0 != Some(Fault::NoOpportunity)
    }
}

struct Garbler<'o, 'p>(Option<Fault>, &'o mut dyn Observer<'p>);

impl<'p> Observer<'p> for Garbler<'_, 'p> {
    fn see(&mut self, mut event: Event<'p>) {
        if let (Some(Fault::CriticalSave), Event::Save { roll, .. }) = (self.0, &mut event) {
            roll.critical = roll.saved && roll.d20.is_some_and(|d20| d20.natural == 20);
        }
        self.1.see(event);
    }

    fn die(&mut self, sides: u16, face: u16) {
        self.1.die(sides, face);
    }

    fn beat(&mut self, beat: Beat<'p>) {
        self.1.beat(beat);
    }

    fn takes_stock(&self) -> bool {
        self.1.takes_stock()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loaded_dice_favour_the_faces_that_they_say() {
        let count = |fault, sides, lowest| {
            let mut dice = LoadedDice(Some(fault), Stream::new(1, 0));
            (0..100_000).filter(|_| dice.roll(sides) >= lowest).count()
        };
        assert_eq!(count(Fault::ShortD12, 12, 11), 0);
        // 1% + 99% / 20 and 1 / 20, each within four standard errors.
        assert!(count(Fault::LoadedD20, 20, 20).abs_diff(5950) < 300);
        assert!(count(Fault::ShortD12, 20, 20).abs_diff(5000) < 280);
    }
}
