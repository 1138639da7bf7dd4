//! Where fights are held.

use std::sync::Arc;

use highlander_bestiary::Entry;
use highlander_engine::{Lineup, LineupError, Profile};
use highlander_maps::{Map, built_in};

/// The pit, which is the default, or a map and the distance at which the sides start on it.
#[derive(Clone, Debug, Default)]
pub struct Ground(Option<(Arc<Map>, Option<u32>)>);

impl Ground {
    /// The name of the ground that has no map.
    pub const PIT: &'static str = "pit";

    /// `map`, with so many feet between the sides' nearest creatures; without them the map decides.
    pub fn on(map: Arc<Map>, distance: Option<u32>) -> Self {
        Self(Some((map, distance)))
    }

    /// Its map, unless it is the pit.
    pub fn map(&self) -> Option<&Arc<Map>> {
        self.0.as_ref().map(|(map, _)| map)
    }

    /// The distance that was asked for, in feet.
    pub fn distance(&self) -> Option<u32> {
        self.0.as_ref()?.1
    }

    /// `pit`, or its map's name.
    pub fn name(&self) -> &str {
        self.map().map_or(Self::PIT, |map| map.name())
    }

    /// What its map leaves out.
    pub fn notes(&self) -> &[String] {
        self.map().map_or(&[], |map| &map.plan().notes)
    }

    /// Its map file, unless it is built in.
    pub fn map_file(&self) -> Option<String> {
        let is_built_in = |map: &Arc<Map>| built_in(map.name()).is_some_and(|it| Arc::ptr_eq(it, map));
        self.map().filter(|map| !is_built_in(map)).map(|map| highlander_maps::write(map))
    }

    /// What stands for its map in a file that needs no other: a name, or a map file.
    pub fn written_out(&self) -> String {
        self.map_file().unwrap_or_else(|| self.name().to_owned())
    }

    /// Puts a line-up here, once every side has joined.
    pub fn place<'p>(&'p self, lineup: &mut Lineup<'p>) -> Result<(), LineupError> {
        self.0.as_ref().map_or(Ok(()), |(map, distance)| lineup.put_on(map, *distance))
    }

    /// What a creature fights as here, if it can be [placed](Self::place) here at all.
    pub fn profile<'e>(&self, creature: &'e Entry) -> &'e Profile {
        let own = &**creature.profile();
        self.0.as_ref().and_then(|_| own.on_a_map().ok()).unwrap_or(own)
    }
}
