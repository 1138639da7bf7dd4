//! Dice: their notation, their rolling and their exact distributions.

mod distribution;
mod expression;
mod formula;
mod notation;
mod roll;
mod stream;
mod streams;

pub use distribution::Distribution;
pub use expression::{Expression, TooLarge};
pub use formula::{Formula, FormulaError};
pub use notation::NotationError;
pub use roll::{Roll, RolledDie};
pub use stream::{DiceSource, Stream, fresh_seed};
pub use streams::Streams;
