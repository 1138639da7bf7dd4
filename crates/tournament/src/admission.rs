//! Which monsters a map has room for.

use std::collections::BTreeMap;
use std::sync::Arc;

use highlander_bestiary::Entry;
use highlander_engine::{Entrant, Lineup, LineupError, Side};
use highlander_sim::Ground;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Error, invalid};

/// A monster that was entered, and cannot fight on the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LeftOut {
    /// Its slug.
    pub slug: String,
    /// Its name.
    pub name: String,
    /// Why.
    pub reason: String,
}

/// All that a map asks of a creature, ordered from the easiest to place. A few line-ups so answer for every pair.
type Build = (i16, i16, bool);

/// Leaves in `monsters` those that can each meet every other, and each of `parties`, on `ground`.
pub(crate) fn admit(
    monsters: &mut Vec<Arc<Entry>>,
    parties: &[Vec<Entrant<'_>>],
    ground: &Ground,
) -> Result<Vec<LeftOut>, Error> {
    if ground.map().is_none() {
        return Ok(Vec::new());
    }
    let mut queue: Vec<_> = monsters.iter().map(|monster| (build(monster, ground), monster)).collect();
    queue.sort_by_key(|(build, _)| *build);
    let (mut admitted, mut left_out) = (BTreeMap::<Build, Vec<&Entry>>::new(), Vec::new());
    for (build, monster) in queue {
        let own = [Entrant::from(&**monster.profile())];
        let fits = match admitted.get(&build) {
            // Two of this build have met each other, and all the rest.
            Some(alike) if alike.len() > 1 => {
                monster.profile().on_a_map().map(drop).map_err(LineupError::Rules)
            }
            _ => {
                let mut others = admitted.values().map(|alike| [Entrant::from(&**alike[0].profile())]);
                meet(&[&own], ground)
                    .and_then(|()| parties.iter().try_for_each(|party| meet(&[&own, party], ground)))
                    .and_then(|()| {
                        others.try_for_each(|it| meet(&[&own, &it], ground).and(meet(&[&it, &own], ground)))
                    })
            }
        };
        match fits {
            Ok(()) => admitted.entry(build).or_default().push(monster),
            Err(error) => left_out.push(LeftOut {
                slug: monster.slug().to_owned(),
                name: monster.name().to_owned(),
                reason: reason(&error, ground),
            }),
        }
    }
    if let Some(first) = left_out.first().filter(|_| monsters.len() - left_out.len() < 2) {
        return invalid(&first.reason);
    }
    left_out.sort_by(|a, b| a.slug.cmp(&b.slug));
    monsters.retain(|monster| left_out.binary_search_by(|it| it.slug.as_str().cmp(monster.slug())).is_err());
    Ok(left_out)
}

fn build(monster: &Entry, ground: &Ground) -> Build {
    let recruit = ground.profile(monster).as_a_recruit();
    (recruit.least_span, recruit.span, recruit.needs_water)
}

/// Whether these sides can take their places.
pub(crate) fn meet(sides: &[&[Entrant<'_>]], ground: &Ground) -> Result<(), LineupError> {
    let mut lineup = Lineup::default();
    sides.iter().try_for_each(|members| lineup.add_side(Side::default(), members.iter().copied()))?;
    ground.place(&mut lineup)
}

pub(crate) fn reason(error: &LineupError, ground: &Ground) -> String {
    match error {
        LineupError::Distance(cause) => {
            format!("the sides cannot start that far apart on `{}`: {cause}", ground.name())
        }
        error => error.to_string(),
    }
}

/// `Left out, …: Kraken, Tarrasque`, with a line of its own for each that is left out for its rules.
pub(crate) fn lines(left_out: &[LeftOut]) -> Vec<String> {
    let (unsound, large): (Vec<_>, Vec<_>) =
        left_out.iter().partition(|it| it.reason.starts_with("on a map"));
    let names = Vec::from_iter(large.iter().map(|it| it.name.as_str())).join(", ");
    let large =
        (!large.is_empty()).then(|| format!("Left out, as they do not fit ({}): {names}", large.len()));
    large.into_iter().chain(unsound.iter().map(|it| format!("Left out: {}", it.reason))).collect()
}
