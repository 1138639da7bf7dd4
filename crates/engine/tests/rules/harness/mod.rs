//! Sets up a bout, scripts its dice, and answers questions about what happened.
//!
//! Creatures are numbered in the order in which they are listed, and act in that order. Hit points are
//! average. A test fails if the fight asks for a die that is not next in the script, or leaves one over, or if
//! the auditor finds a law broken.

mod bout;
mod log;
mod sheet;

pub(crate) use bout::*;
pub(crate) use highlander_engine::*;
pub(crate) use highlander_statblock::Condition::*;
pub(crate) use highlander_statblock::Edition::{E2014, E2024};
pub(crate) use log::*;
pub(crate) use sheet::*;

pub(crate) const BOTH: [highlander_statblock::Edition; 2] = [E2014, E2024];
