//! Player characters: what a player says of one, and the stat block that follows from it.
//!
//! A [`Character`] becomes a plan (its choices, or the standard build's), the plan becomes layers of rules
//! from the embedded files, and their gains are worked into a stat block. The rules themselves are data.

mod armory;
mod attacks;
mod book;
mod build;
mod character;
mod choosing;
mod classes;
mod file;
mod filling;
mod gains;
mod gear;
mod joining;
mod layers;
mod magic;
mod names;
mod numbers;
mod outfit;
mod plan;
mod shorthand;
mod sources;
mod weapon;
mod wielding;
mod written;

#[doc(hidden)]
pub use book::classes;
#[doc(hidden)]
pub use character::{Character, PactSlots};
#[doc(hidden)]
pub use classes::LEVELS;
#[doc(hidden)]
pub use file::{FORMAT, Party};
#[doc(hidden)]
pub use magic::slots_at;
#[doc(hidden)]
pub use weapon::Weapon;
