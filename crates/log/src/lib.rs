//! One fight as people and programs read it: its JSON, and its combat log.
//!
//! A creature is known by its `id`: its place in `combatants`, or a later number if it was summoned.

mod caveats;
mod draft;
mod events;
mod fight;
mod ground;
mod json;
mod pen;
mod picture;
mod recorder;
mod run;
mod safe;
mod text;
mod words;

pub use caveats::{DrawReason, Rulings, Shortfalls, idle_in_the_pit, unmodelled};
pub use draft::Draft;
pub use events::{
    BrokenLaw, CreatureState, DamagePart, FightEvent, Happening, Health, Obstacle, Reshaping, Roll, Verdict,
};
pub use fight::{Combatant, Fight, Round, Survivor, labels};
pub use ground::{Ground, Movement, NearestEnemy, Position, Shape};
pub use recorder::Recorder;
