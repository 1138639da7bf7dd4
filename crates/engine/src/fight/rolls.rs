//! The dice, and the observer who sees each one fall.

use highlander_dice::{DiceSource, Formula};
use highlander_statblock::Bonus;

use crate::{D20, Edge, Event, Observer, Rolling};

pub(super) struct Table<D, O> {
    pub(super) dice: D,
    pub(super) observer: O,
}

impl<'p, D: DiceSource, O: Observer<'p>> Table<D, O> {
    #[inline(always)]
    pub(super) fn see(&mut self, event: Event<'p>) {
        self.observer.see(event);
    }

    #[inline(always)]
    pub(super) fn die(&mut self, sides: u16) -> u16 {
        let face = self.dice.roll(sides);
        self.observer.die(sides, face);
        face
    }

    #[inline(always)]
    pub(super) fn d20(&mut self, edge: Edge) -> D20 {
        let first = self.die(20) as u8;
        if edge == Edge::None {
            return D20 { natural: first, dropped: None, edge };
        }
        let second = self.die(20) as u8;
        let (natural, dropped) =
            if (second > first) == (edge == Edge::Advantage) { (second, first) } else { (first, second) };
        D20 { natural, dropped: Some(dropped), edge }
    }

    #[inline(always)]
    pub(super) fn roll(&mut self, formula: Formula) -> i32 {
        let mut total = formula.modifier;
        for _ in 0..formula.count {
            total += i32::from(self.die(formula.sides));
        }
        total
    }

    #[inline(always)]
    pub(super) fn settle(&mut self, formula: Formula, rolling: Rolling) -> i32 {
        if rolling == Rolling::Rolled { self.roll(formula) } else { formula.average() }
    }

    pub(super) fn bonus(&mut self, bonus: Bonus) -> i32 {
        i32::from(bonus.sign) * self.roll(bonus.dice)
    }
}
