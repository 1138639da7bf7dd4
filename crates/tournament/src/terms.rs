//! The terms of every fight.

use highlander_engine::{Rolling, Selector};
use highlander_sim::Named;
use highlander_statblock::Edition;
use serde::{Deserialize, Serialize};

/// The terms of every fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Terms {
    /// Whose rules apply.
    pub edition: Edition,
    /// How targets are chosen; by default as each creature usually does.
    pub selector: Option<Named<Selector>>,
    /// How hit points are set.
    pub hit_points: Named<Rolling>,
    /// How damage is set.
    pub damage: Named<Rolling>,
}

impl Terms {
    /// The usual terms of an edition.
    pub fn of(edition: Edition) -> Self {
        Self { edition, ..Self::default() }
    }
}
