//! Rolling an expression, with every die on show.

use std::cmp::Reverse;

use crate::DiceSource;
use crate::expression::{Expression, Keep, Pool};

/// One roll of an [`Expression`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roll {
    /// The result, constants included.
    pub total: i64,
    /// The dice, in the order of the expression.
    pub dice: Vec<RolledDie>,
}

/// One die of a [`Roll`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RolledDie {
    /// Its sides.
    pub sides: u16,
    /// Every face that it showed: more than one after a reroll or an explosion.
    pub faces: Vec<u16>,
    /// What it is worth: negative if it is subtracted.
    pub value: i32,
    /// Whether it counts towards the total.
    pub kept: bool,
}

impl Expression {
    /// Rolls it once.
    pub fn roll(&self, source: &mut impl DiceSource) -> Roll {
        let dice: Vec<_> = self.pools().flat_map(|pool| pool.roll(self.explosions, source)).collect();
        let rolled: i64 = dice.iter().filter(|die| die.kept).map(|die| i64::from(die.value)).sum();
        Roll { total: rolled + i64::from(self.constant()), dice }
    }
}

impl Pool {
    fn roll(&self, explosions: u8, source: &mut impl DiceSource) -> Vec<RolledDie> {
        let mut dice: Vec<_> = (0..self.count).map(|_| self.roll_die(explosions, source)).collect();
        let mut best_first: Vec<_> = dice.iter_mut().collect();
        match self.keep {
            Some(Keep::Lowest(_)) => best_first.sort_by_key(|die| die.value.abs()),
            _ => best_first.sort_by_key(|die| Reverse(die.value.abs())),
        }
        best_first.into_iter().skip(self.kept().into()).for_each(|die| die.kept = false);
        dice
    }

    fn roll_die(&self, explosions: u8, source: &mut impl DiceSource) -> RolledDie {
        let (mut faces, mut value) = (Vec::new(), 0);
        for _ in 0..=explosions {
            let mut face = source.roll(self.sides);
            if self.reroll.as_ref().is_some_and(|faces| faces.contains(&face)) {
                faces.push(face);
                face = source.roll(self.sides);
            }
            faces.push(face);
            let worth = face.max(self.minimum.unwrap_or(1));
            value += i32::from(worth);
            if !(self.explodes && worth == self.sides) {
                break;
            }
        }
        RolledDie {
            sides: self.sides,
            faces,
            value: if self.subtracted { -value } else { value },
            kept: true,
        }
    }
}
