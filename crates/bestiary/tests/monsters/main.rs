//! The embedded monsters as a whole: true to the SRD, sensible, and able to fight.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod class_firing;
mod coverage;
mod fights;
mod firing;
mod sense;
mod srd;

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_statblock::Edition;

const EDITIONS: [Edition; 2] = [Edition::E2014, Edition::E2024];

fn monsters(edition: Edition) -> Vec<Arc<Entry>> {
    Catalogue::new(edition).monsters().unwrap_or_else(|error| panic!("{error}"))
}

/// Fails with every fault at once, so that one run shows all that needs mending.
#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
