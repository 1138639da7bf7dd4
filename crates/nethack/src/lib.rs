//! A NetHack hero's physical damage.
//!
//! A request is checked into a `Situation`: a hero, a loadout and a target. `aim` gives the chance to hit,
//! `blow` the damage of a hit, `action` that of an action, and `kill` how long the target lasts.

mod action;
mod aim;
mod blow;
mod bonuses;
mod hero;
mod kill;
mod listing;
mod loadout;
mod report;
mod request;
mod roles;
mod show;
mod situation;
mod tables;
mod target;
mod terms;
mod wording;

pub use listing::NethackTables;
pub use report::NethackReport;
pub use request::NethackRequest;
pub use roles::{RolesReport, RolesRequest};
pub use terms::{Alignment, Gloves, Load, Mode, Phase, Race, Rank, Role, Speed, Trait, Version};
