//! One small test for each rule, with every die scripted.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a test's helpers fail by panicking"
)]

mod aftermath;
mod attacks;
mod blunders;
mod casters;
mod conditions;
mod crowd;
mod damage;
mod dying;
mod effects;
mod feats;
mod forms;
mod gear;
mod golden;
mod harness;
mod maps;
mod martial;
mod metamagic;
mod monsters;
mod nearness;
mod positions;
mod properties;
mod saves;
mod spells;
mod tactics;
mod turns;
