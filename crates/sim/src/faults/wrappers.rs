//! Where each fault does its harm.

use highlander_dice::{DiceSource, Stream};
use highlander_engine::{Arena, Conditions, Event, Lineup, Observer, Outcome, Referee};
use highlander_statblock::{Condition, StatBlock};

use super::Fault;

type Misreading = (Fault, fn(&mut StatBlock));

/// The faults in the data, and what each does to a stat block.
pub(crate) const MISREADINGS: [Misreading; 2] = [
    (Fault::OneDigitAc, |block| block.armor_class /= 10_u8.pow(block.armor_class.max(1).ilog10())),
    (Fault::FrailMonsters, |block| {
        let dice = &mut block.hit_points.0;
        if dice.count > 0 {
            dice.modifier = 0;
        }
    }),
];

/// Runs a fight with a fault. All faults and observers share this one copy of the fight loop.
#[cold]
pub(crate) fn fight<'p>(
    fault: Fault,
    arena: &mut Arena<'p>,
    lineup: &Lineup<'p>,
    dice: Stream,
    observer: &mut dyn Observer<'p>,
) -> Outcome {
    arena.fight_with(lineup, &mut LoadedDice(fault, dice), &mut Garbler(fault, observer), BadReferee(fault))
}

pub(super) struct LoadedDice<D>(pub(super) Fault, pub(super) D);

impl<D: DiceSource> DiceSource for LoadedDice<D> {
    fn roll(&mut self, sides: u16) -> u16 {
        let Self(fault, dice) = self;
        match (fault, sides) {
            (Fault::ShortD12, 12) => dice.roll(10),
            (Fault::LoadedD20, 20) if dice.pick(100) == 0 => 20,
            _ => dice.roll(sides),
        }
    }

    fn pick(&mut self, count: u16) -> u16 {
        self.1.pick(count)
    }
}

struct BadReferee(Fault);

impl Referee for BadReferee {
    fn hits(&self, total: i32, armor_class: i32) -> bool {
        total >= armor_class + i32::from(self.0 == Fault::TieMisses)
    }

    fn saves(&self, total: i32, dc: i32) -> bool {
        total >= dc + i32::from(self.0 == Fault::TieFailsSave)
    }

    fn critical_modifier(&self, modifier: i32) -> i32 {
        if self.0 == Fault::DoubledModifier { 2 * modifier } else { modifier }
    }

    fn lets_end(&self, conditions: Conditions) -> bool {
        let is_endless =
            conditions.contains(Condition::Frightened) || conditions.contains(Condition::Poisoned);
        !(self.0 == Fault::EndlessCondition && is_endless)
    }
}

struct Garbler<'o, 'p>(Fault, &'o mut dyn Observer<'p>);

impl<'p> Observer<'p> for Garbler<'_, 'p> {
    fn see(&mut self, mut event: Event<'p>) {
        if let (Fault::CriticalSave, Event::Save { roll, .. }) = (self.0, &mut event) {
            roll.critical = roll.saved && roll.d20.is_some_and(|d20| d20.natural == 20);
        }
        self.1.see(event);
    }

    fn die(&mut self, sides: u16, face: u16) {
        self.1.die(sides, face);
    }
}
