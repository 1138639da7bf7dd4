//! Each law can be broken: true fights are told to the auditor with one thing changed.
//!
//! That true fights break none is tested with the engine, in every one of its tests.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod accounts;
mod headway;
mod maps;
mod slips;
mod tape;
