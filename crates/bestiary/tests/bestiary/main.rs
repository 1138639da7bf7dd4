//! The catalogue as its callers use it. One test binary, to link once.

#![allow(
    clippy::expect_used,
    clippy::panic,
    clippy::unwrap_used,
    reason = "a test's helper fails by panicking"
)]

mod builds;
mod characters;
mod library;
mod sides;
mod sources;
mod spell_lists;
mod twins;
