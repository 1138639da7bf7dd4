//! The auditor's own record of a fight, and what the stat blocks say of it.

mod aims;
mod bearing;
mod bits;
mod creature;
mod effect;
mod entries;
mod facts;
mod forms;
mod ground;
mod means;
mod moves;
mod pit;
mod places;
mod plight;
mod ranges;
mod record;
mod scene;
mod senses;
mod sheet;
mod speeds;
mod steps;
mod stock;
mod zones;

pub(crate) use aims::{is_hostile, room_in};
use bits::Bits;
use creature::Former;
pub(crate) use creature::{Creature, Spent};
pub(crate) use effect::{Effect, Role};
pub(crate) use ground::{Body, Ground, Zone};
pub(crate) use moves::{Move, Terms};
pub(crate) use ranges::Outline;
pub(crate) use record::{Books, Leavings};
pub(crate) use scene::{Answer, Blow, Scene};
use sheet::{Sheet, Sheets};
pub(crate) use steps::{Steps, damage_of, effect_of, joins_the_blow};
