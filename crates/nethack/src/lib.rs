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
mod tables;
mod target;
mod terms;

use highlander_calculator::Refusal;

pub use listing::NethackTables;
pub use report::NethackReport;
pub use request::NethackRequest;
pub use roles::{RolesReport, RolesRequest};
pub use terms::{Alignment, Gloves, Load, Mode, Phase, Race, Rank, Role, Speed, Trait, Version};

/// Everything that decides an attack.
struct Situation {
    version: Version,
    hero: hero::Hero,
    loadout: loadout::Loadout,
    target: target::Target,
    always_hit: bool,
}

impl Situation {
    fn new(request: &NethackRequest) -> Result<Self, Refusal> {
        let version = request.version.unwrap_or(Version::V343);
        let hero = hero::Hero::new(request, version)?;
        let loadout = loadout::Loadout::new(request, &hero, version)?;
        let target = target::Target::new(request, &hero, loadout.main.artifact, version)?;
        Ok(Self { version, hero, loadout, target, always_hit: request.always_hit })
    }

    /// The variants are built on 3.4.3.
    fn is_3_6(&self) -> bool {
        self.version == Version::V36
    }
}
