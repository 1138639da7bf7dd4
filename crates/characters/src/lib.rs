//! Player characters: what a player says of one, and the stat block that follows from it.

mod character;
mod weapon;
mod written;

pub use character::{Character, PactSlots};
pub use weapon::Weapon;
