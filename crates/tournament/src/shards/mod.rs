//! A tournament or a sweep in pieces that any scheduler can drive: [`Plan::create`], then [`Plan::run`] for
//! each shard, anywhere and in any order, then [`Plan::merge`].
//!
//! All that the steps share is a folder: `manifest.json`, and a file in `shards/` for each finished shard.

mod job;
mod manifest;
mod merged;
mod plan;
mod sealed;
mod split;
mod survey;

pub use job::Job;
pub use merged::{Merged, Odds};
pub use plan::Plan;
pub use survey::ranges;
