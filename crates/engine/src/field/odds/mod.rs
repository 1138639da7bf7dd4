//! The terms of a roll: its bonus, and whether it has advantage.
//!
//! The rules roll the bonus dice, and tactics take their average, so each function is given `add`.

mod attacks;
mod checks;
mod leaning;
mod saves;

pub(crate) use attacks::{AttackTerms, DamageTerms};
pub(crate) use leaning::Leaning;
pub(crate) use saves::SaveTerms;
