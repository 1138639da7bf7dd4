//! Dice: their notation, their rolling and their exact distributions.

mod formula;
mod stream;

pub use formula::{Formula, FormulaError};
pub use stream::{DiceSource, Stream};
