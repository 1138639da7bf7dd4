//! The exact damage of fifth-edition builds: [`dpr`].
//!
//! [`dice`] and [`nethack`] are other crates' calculators, so that a program needs only this one.

pub mod dpr;

pub use highlander_calculator::{Notation, Refusal, WordParser, dice};
pub use highlander_nethack as nethack;
