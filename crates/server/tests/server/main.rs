//! The service, asked over loopback as a client asks it. One module for each group of routes; one test
//! binary, to link once.

#![allow(
    clippy::expect_used,
    clippy::panic,
    clippy::unwrap_used,
    reason = "a test's helper fails by panicking"
)]

mod check;
mod client;
mod combat;
mod conventions;
mod damage;
mod description;
mod faults;
mod limits;
mod metrics;
mod monsters;
mod page;
mod rate;
mod session;
mod simulate;
mod traces;
