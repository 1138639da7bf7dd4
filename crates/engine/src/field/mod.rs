//! The state of a fight, and the questions that can be asked of it.

mod aims;
mod bearing;
mod bench;
mod creature;
mod decision;
mod effect;
mod effects;
mod facts;
mod formation;
mod forms;
mod ids;
mod manoeuvres;
mod means;
mod meter;
mod odds;
mod opening;
mod prospects;
mod remains;
mod scene;
mod snapshot;
mod space;
mod standing;
mod sums;

pub(crate) use bench::Field;
pub(crate) use creature::{Creature, Former, Spent, State};
pub(crate) use decision::{About, Decision};
pub(crate) use effect::{Course, Effect, Link};
pub(crate) use effects::{Among, Effects};
pub(crate) use formation::{Formation, Ranks};
pub(crate) use ids::{IDS, Ids};
pub(crate) use meter::{Leash, Meter};
pub(crate) use odds::{AttackTerms, DamageTerms, Leaning, SaveTerms};
pub(crate) use scene::{Answer, Blow, Roles, Scene};
pub(crate) use snapshot::{Register, Snapshot};
pub(crate) use space::{
    Allowance, Board, Body, Intent, Journey, Pace, SavedBoard, Zone, least_span, pit, span_of,
};
pub use standing::Standing;
