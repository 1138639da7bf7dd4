//! What one small change to a monster would do.

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_statblock::{Bonus, Feature, Formula, Modifier, Name, Roll, StatBlock};
use serde::Serialize;
use utoipa::ToSchema;

use super::yardstick::{Panel, Trial};
use crate::stats::{ELO, Z};
use crate::{Error, rounded};

/// A monster with one change, fought on the same dice.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = rate::Change)]
#[non_exhaustive]
pub struct Change {
    /// What was changed.
    #[schema(example = "AC +1")]
    pub change: &'static str,
    /// The Elo points that it gains.
    pub rating_gain: f64,
    /// The 95% interval of that. It takes no credit for the shared dice, and so is on the wide side.
    pub rating_gain_ci95: [f64; 2],
    /// The challenge rating at which it then fights against monsters.
    pub against_monsters: f64,
    /// The same, against the party.
    pub against_party: f64,
}

impl Change {
    pub(super) fn new(change: &'static str, panel: &Panel, before: &Trial, after: &Trial) -> Self {
        let gain = (after.strength.value - before.strength.value) * ELO;
        let reach = Z * before.strength.error.hypot(after.strength.error) * ELO;
        Self {
            change,
            rating_gain: rounded(gain, 1),
            rating_gain_ci95: [gain - reach, gain + reach].map(|end| rounded(end, 1)),
            against_monsters: rounded(panel.by_duels.scale.read(after.strength.value), 2),
            against_party: rounded(panel.by_toll.scale.read(after.toll.value), 2),
        }
    }
}

/// The monster with each change, by the change's name.
pub(super) fn variants(
    monster: &Entry,
    catalogue: &Catalogue,
) -> Result<Vec<(&'static str, Arc<Entry>)>, Error> {
    let block = monster.block();
    let with = |modifier| {
        let mut feature = Feature::default();
        (feature.name, feature.passive) = (Name::new("What If"), vec![modifier]);
        let mut block = block.clone();
        block.traits.push(feature);
        block
    };
    let mut variants = Vec::new();
    for (name, block) in [
        ("AC +1", with(Modifier::ArmorBonus(Bonus::flat(1)))),
        ("10% more hit points", hardier(block.clone())),
        ("+1 to hit", with(Modifier::Add(Bonus::flat(1), Roll::Attacks))),
    ] {
        let prepared = catalogue
            .prepare([monster.changed_to(block)])
            .map_err(|error| Error::Invalid(format!("with {name}: {error}")))?;
        variants.extend(prepared.into_iter().map(|variant| (name, variant)));
    }
    Ok(variants)
}

/// The same dice with a larger bonus, so that the rolls stay in step. It gains one hit point at least.
fn hardier(mut block: StatBlock) -> StatBlock {
    let dice = block.hit_points.0;
    block.hit_points.0 =
        Formula { modifier: dice.modifier + ((dice.mean() / 10.0).round() as i32).max(1), ..dice };
    block
}
