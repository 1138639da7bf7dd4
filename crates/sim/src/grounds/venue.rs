//! What a result says of its ground.

use std::fmt;

use highlander_engine::{Lineup, Profile};
use highlander_ground::FEET;
use highlander_log::idle_in_the_pit;
use highlander_report::printable;
use serde::Serialize;
use utoipa::ToSchema;

use crate::Ground;

/// The ground that a result is for. `Display` gives `in the pit` or `on forest, 60 feet apart`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Venue {
    /// `pit`, or the map's name.
    #[schema(example = "pit")]
    pub ground: String,
    /// The feet between the sides' nearest creatures at the start. It is null in the pit, and where many line-ups
    /// each start at the map's own places.
    pub distance: Option<u32>,
    /// What the map leaves out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ground_notes: Vec<String>,
    /// In the pit, the features that matter only on a map, as `Creature: Feature`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub idle_in_the_pit: Vec<String>,
    #[serde(skip)]
    is_the_pit: bool,
}

impl Venue {
    /// That of fights between these creatures on `ground`.
    pub fn new<'p>(ground: &Ground, creatures: impl IntoIterator<Item = &'p Profile>) -> Self {
        let is_the_pit = ground.map().is_none();
        Self {
            ground: ground.name().to_owned(),
            distance: ground.distance(),
            ground_notes: ground.notes().to_vec(),
            idle_in_the_pit: if is_the_pit { idle_in_the_pit(creatures) } else { Vec::new() },
            is_the_pit,
        }
    }

    /// That of one line-up, with the distance at which it really starts.
    pub(crate) fn of(ground: &Ground, lineup: &Lineup<'_>) -> Self {
        let (sides, profiles): (Vec<_>, Vec<_>) =
            lineup.entrants().map(|(side, it)| (side, it.profile)).unzip();
        let places = sides.iter().zip(lineup.places());
        let gaps = places.clone().flat_map(|(side, place)| {
            places.clone().filter(move |(other, _)| side < *other).map(|(_, enemy)| place.gap(*enemy))
        });
        let distance = gaps.min().map(|squares| u32::from((squares * FEET).unsigned_abs()));
        Self { distance, ..Self::new(ground, profiles) }
    }

    #[doc(hidden)]
    pub fn without_a_distance(&self) -> Self {
        Self { distance: None, ..self.clone() }
    }

    /// Whether it has no map.
    pub fn is_the_pit(&self) -> bool {
        self.is_the_pit
    }

    /// Such features on one line, with each creature named once, and the way to bring them into play.
    #[doc(hidden)]
    pub fn idle_line<'f>(features: impl IntoIterator<Item = &'f String>) -> Option<String> {
        let features: Vec<_> = features.into_iter().filter_map(|it| it.split_once(": ")).collect();
        let creatures = features.chunk_by(|one, next| one.0 == next.0).map(|own| {
            format!("{} ({})", Vec::from_iter(own.iter().map(|(_, name)| *name)).join(", "), own[0].0)
        });
        let creatures = creatures.collect::<Vec<_>>().join("; ");
        (!features.is_empty()).then(|| format!("These work only on a map: {creatures}. Try `--ground open`."))
    }
}

impl fmt::Display for Venue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ground.as_str() {
            _ if self.is_the_pit => f.write_str("in the pit"),
            "open" => f.write_str("on open ground"),
            name => write!(f, "on the map `{}`", printable(name)),
        }?;
        self.distance.iter().try_for_each(|feet| write!(f, ", {feet} feet apart"))
    }
}
