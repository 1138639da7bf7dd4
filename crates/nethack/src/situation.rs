//! A request, checked.

use highlander_calculator::Refusal;

use crate::hero::Hero;
use crate::loadout::Loadout;
use crate::target::Target;
use crate::{NethackRequest, Version};

/// Everything that decides an attack.
pub(crate) struct Situation {
    pub(crate) version: Version,
    pub(crate) hero: Hero,
    pub(crate) loadout: Loadout,
    pub(crate) target: Target,
    pub(crate) always_hit: bool,
}

impl Situation {
    pub(crate) fn new(request: &NethackRequest) -> Result<Self, Refusal> {
        let version = request.version.unwrap_or(Version::V343);
        let hero = Hero::new(request, version)?;
        let loadout = Loadout::new(request, &hero, version)?;
        let target = Target::new(request, &hero, loadout.main.artifact, version)?;
        Ok(Self { version, hero, loadout, target, always_hit: request.always_hit })
    }

    /// The variants are built on 3.4.3.
    pub(crate) fn is_3_6(&self) -> bool {
        self.version == Version::V36
    }
}
