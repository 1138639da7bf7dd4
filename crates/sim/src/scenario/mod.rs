//! A question about a fight, as a scenario file or a request asks it.

mod file;
mod itinerary;
mod matchup;
mod overrides;
mod placing;
mod precision;
mod side;
mod sweep;

use std::path::PathBuf;

use highlander_bestiary::{Catalogue, Findings, Found};
use highlander_engine::{MOST_CREATURES, Rolling, Selector};
use highlander_runs::Matchup;
use highlander_statblock::Edition;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use file::read_file;
pub(crate) use itinerary::Plan;
pub use overrides::changed;
pub use precision::{Precision, PrecisionError};
pub use side::{SideSpec, SideTable};

use crate::Named;
use crate::grounds::{Atlas, GroundError};
use crate::schemas::{EditionName, FileValue, Reach, RollingName, SelectorName};

/// The version of the scenario file that this release reads.
const FORMAT: u32 = 1;

/// Who fights, on what terms, and what is asked about it. Only `sides` is needed.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(example = json!({"sides": ["troll", "2 owlbear"], "runs": 100_000, "seed": 1}))]
#[non_exhaustive]
pub struct Scenario {
    /// The version of the format: 1.
    pub format: Option<u32>,
    /// A title for the answer.
    pub name: Option<String>,
    /// Two sides or more.
    pub sides: Vec<SideSpec>,
    /// Whose rules and monsters: `2014` (the default) or `2024`.
    #[schema(inline, value_type = Option<EditionName>)]
    pub edition: Option<Edition>,
    /// How sides without a selector of their own choose targets. By default characters use `LowestHealth`
    /// and monsters `Random`.
    #[schema(inline, value_type = Option<SelectorName>)]
    pub selector: Option<Named<Selector>>,
    /// `rolled` (the default) or `average`.
    #[schema(inline, value_type = RollingName)]
    pub hit_points: Named<Rolling>,
    /// `rolled` (the default) or `average`.
    #[schema(inline, value_type = RollingName)]
    pub damage: Named<Rolling>,
    /// `pit` (the default), `open`, `room`, `corridor`, `rampart`, `forest`, `lake`, or the text of a map file or a
    /// Universal VTT file. Only a scenario file can give a path.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(example = "open")]
    pub ground: Option<String>,
    /// On a map, the feet between the sides' nearest creatures at the start; by default the map decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 5, maximum = 600, multiple_of = 5)]
    pub distance: Option<u32>,
    /// Each side's starting places, in place of the map's own: columns and rows from 0, like `1,4 1,5`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub starts: Vec<String>,
    /// The fight is in sunlight.
    pub sunlight: bool,
    /// Downed characters are attacked until they are dead.
    pub finish_downed: bool,
    /// Changes to the creatures or the terms, such as `fighter: ac +2` or `side 2: surprised`.
    pub overrides: Vec<String>,
    /// Monsters and characters of your own, for the sides to name: each is the text of a file, or a monster
    /// or character file as an object.
    #[schema(value_type = Vec<FileValue>)]
    pub monsters: Vec<toml::Value>,
    /// The seed of the dice; by default a new one.
    #[schema(format = "uint64", maximum = 18446744073709551615u64)]
    pub seed: Option<u64>,
    /// How many fights to run, or with `precision` the most to run.
    pub runs: Option<u64>,
    /// Runs until each chance is known this closely: `"0.1%"` or `0.001`.
    #[schema(inline, value_type = Option<Reach>)]
    pub precision: Option<Precision>,
    /// For a single fight: which run of the seed it is; by default 0.
    #[schema(format = "uint64", maximum = 18446744073709551615u64)]
    pub index: Option<u64>,
    /// `n=1..8` or `foe=troll,ogre`: one answer for each value, which replaces `{n}` in sides and overrides.
    /// `distance=30..120 by 30` and `ground=pit,open` need no placeholder.
    pub sweep: Option<String>,
    /// More overrides: the answer compares the scenario with and without them.
    pub what_if: Vec<String>,
    /// Another scenario: the answer compares the two.
    #[schema(no_recursion)]
    pub compare: Option<Box<Scenario>>,
    /// Also rank the options of the creature that an override gives `its turn`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub options: bool,
    /// Only a file can name other files. [`Scenario::read`] moves their monsters to `filed`.
    #[schema(ignore)]
    #[serde(skip_serializing)]
    bestiary: Vec<PathBuf>,
    #[serde(skip)]
    filed: Vec<Found>,
    #[serde(skip)]
    allows_paths: bool,
    /// What the paths of its maps are relative to, if it can have any.
    #[serde(skip)]
    folder: Option<PathBuf>,
}

/// A scenario that cannot be run, with the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScenarioError {
    /// A name, a side or a monster is at fault.
    #[error(transparent)]
    Bestiary(#[from] highlander_bestiary::Error),
    /// Anything else is.
    #[error("{0}")]
    Invalid(String),
}

impl From<GroundError> for ScenarioError {
    fn from(error: GroundError) -> Self {
        Self::Invalid(error.to_string())
    }
}

pub(crate) fn invalid<T>(message: impl Into<String>) -> Result<T, ScenarioError> {
    Err(ScenarioError::Invalid(message.into()))
}

impl Scenario {
    /// A fight between these sides, each written like `3 goblin, bugbear`.
    pub fn between(sides: impl IntoIterator<Item: Into<String>>) -> Self {
        Self {
            sides: sides.into_iter().map(|side| SideSpec::Names(side.into())).collect(),
            ..Self::default()
        }
    }

    /// Lets its sides and maps be files. Nothing that is deserialized can ask for this.
    #[must_use]
    pub fn allowing_paths(self) -> Self {
        Self { allows_paths: true, folder: self.folder.or(Some(PathBuf::new())), ..self }
    }

    /// Its one line-up, from the monsters of `catalogue` and its own. What it asks about it is ignored.
    pub fn matchup(&self, catalogue: &Catalogue) -> Result<Matchup, ScenarioError> {
        matchup::resolve(self, &self.stocked(catalogue)?, &mut self.atlas())
    }

    /// The same for a scenario that stands for a day.
    pub(crate) fn plan(&self, catalogue: &Catalogue) -> Result<Plan, ScenarioError> {
        itinerary::resolve(self, &self.stocked(catalogue)?, &mut self.atlas())
    }

    /// With the paths of monster files, which only a file can give.
    #[doc(hidden)]
    #[must_use]
    pub fn with_bestiary(self, bestiary: Vec<PathBuf>) -> Self {
        Self { bestiary, ..self }
    }

    fn atlas(&self) -> Atlas {
        self.folder.as_ref().map(Atlas::with_files_in).unwrap_or_default()
    }

    /// Puts the text of its map in place of a path, so that it needs no other file.
    #[doc(hidden)]
    pub fn write_out_its_ground(&mut self) -> Result<(), ScenarioError> {
        if let Some(given) = &self.ground {
            self.ground = Some(self.atlas().ground(given, &self.starts, None)?.written_out());
        }
        Ok(())
    }

    /// `catalogue` with the scenario's own monsters in it.
    pub fn stocked(&self, catalogue: &Catalogue) -> Result<Catalogue, ScenarioError> {
        if let Some(format) = self.format.filter(|format| *format != FORMAT) {
            return invalid(newer_format(format));
        }
        if !self.bestiary.is_empty() {
            return invalid("only a scenario file can have `bestiary`; put the stat blocks in `monsters`");
        }
        if let Some(edition) = self.edition.filter(|edition| *edition != catalogue.edition()) {
            return invalid(format!(
                "the scenario is for {edition}, and the monsters are of {}",
                catalogue.edition()
            ));
        }
        let mut own = Vec::new();
        for (place, monster) in self.monsters.iter().enumerate() {
            own.extend(inline(monster, &format!("monsters[{place}]"), catalogue.edition())?);
            if own.len() > MOST_CREATURES {
                return invalid(format!("`monsters` can hold {MOST_CREATURES} stat blocks at most"));
            }
        }
        let mut catalogue = catalogue.clone();
        catalogue.add(self.filed.iter().cloned())?;
        catalogue.add(own)?;
        Ok(catalogue)
    }
}

fn newer_format(format: u32) -> String {
    format!("this scenario has format {format}, and this release reads format {FORMAT}")
}

fn inline(monster: &toml::Value, place: &str, edition: Edition) -> Result<Vec<Found>, ScenarioError> {
    match monster {
        toml::Value::String(text) => {
            let mut findings = Findings::new(edition);
            findings.read_from(text.as_bytes(), place);
            sound(findings)
        }
        toml::Value::Table(table) => match Found::all_in_toml(&table.to_string(), place, edition) {
            Ok(all) => Ok(all.into_iter().map(Found::without_lines).collect()),
            Err(highlander_bestiary::Error::Unusable { problem, .. }) => {
                invalid(format!("{place}: {}", problem.message))
            }
            Err(error) => Err(error.into()),
        },
        _ => invalid(format!("{place} must be a stat block: the text of a file, or an object")),
    }
}

fn sound(findings: Findings) -> Result<Vec<Found>, ScenarioError> {
    let (monsters, errors) = findings.into_parts();
    errors.into_iter().next().map_or(Ok(monsters), |error| Err(error.into()))
}
