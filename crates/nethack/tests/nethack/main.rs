//! The calculator, asked in JSON as its routes are.

#![allow(clippy::panic, clippy::unwrap_used, reason = "a test's helper fails by panicking")]

mod damage;
mod hitting;
mod kills;
mod reference;
mod refusals;
mod support;

use support::{ask_nethack, assert_close, assert_distribution, fields, list, nethack, number};
