//! The phrases that clauses and features are made of.

pub(super) mod ailment;
pub(super) mod colouring;
pub(super) mod creatures;
pub(super) mod damage;
pub(crate) mod defence;
pub(super) mod edge;
pub(super) mod effect;
pub(super) mod excuse;
pub(super) mod gates;
pub(super) mod harmless;
pub(super) mod means;
pub(super) mod picks;
pub(super) mod remote;
pub(super) mod rolls;
pub(super) mod save;
pub(super) mod span;
pub(super) mod spell;
pub(super) mod state;
