//! A matchup's ground, from the scenario and then its overrides.

use std::sync::Arc;

use highlander_engine::LineupError;
use highlander_runs::{Ground, Matchup};
use highlander_statblock::allowance;

use super::{Scenario, ScenarioError, invalid};
use crate::grounds::{Atlas, Map, ground_of, is_a_map};

/// Looking at so many squares for a creature's place is about as much work as compiling a feature.
const LOOKS_TO_A_FEATURE: usize = 1000;

pub(super) struct Placing<'a> {
    atlas: &'a mut Atlas,
    map: Option<Arc<Map>>,
    pub(super) distance: Option<u32>,
}

impl<'a> Placing<'a> {
    pub(super) fn of(scenario: &Scenario, atlas: &'a mut Atlas) -> Result<Self, ScenarioError> {
        let map = atlas.map(scenario.ground.as_deref().unwrap_or(Ground::PIT), &scenario.starts)?;
        Ok(Self { atlas, map, distance: scenario.distance })
    }

    /// The distance goes along to another map, and is dropped in the pit.
    pub(super) fn move_to(&mut self, given: &str) -> Result<(), String> {
        // A sweep could otherwise bring a hundred maps.
        if is_a_map(given) {
            return Err("an override names its ground; put the text of a map in `ground`".to_owned());
        }
        self.map = self.atlas.map(given, &[]).map_err(|error| error.to_string())?;
        self.distance = self.distance.filter(|_| self.map.is_some());
        Ok(())
    }

    /// The same ground, for one fight of a day to change.
    pub(super) fn reborrow(&mut self) -> Placing<'_> {
        Placing { atlas: self.atlas, map: self.map.clone(), distance: self.distance }
    }

    /// Puts the matchup there, unless it cannot be fought there.
    pub(super) fn put(self, matchup: &mut Matchup) -> Result<(), ScenarioError> {
        matchup.ground = ground_of(self.map, self.distance)?;
        let has_morale = matchup.members.iter().any(|member| member.flees_at.is_some())
            || matchup.teams.iter().any(|team| team.terms.flees_at.is_some());
        let Some(map) = matchup.ground.map() else {
            return match has_morale {
                true => invalid(
                    "nobody can flee from the pit; `flees at` needs a ground, such as `--ground open`",
                ),
                false => Ok(()),
            };
        };
        allowance::spend(map.plan().tiles.len() * matchup.members.len() / LOOKS_TO_A_FEATURE)
            .or_else(invalid)?;
        matchup.check().or_else(|error| match error {
            LineupError::Distance(cause) => {
                invalid(format!("the sides cannot start that far apart on `{}`: {cause}", map.name()))
            }
            error => invalid(error.to_string()),
        })
    }
}
