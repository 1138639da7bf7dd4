//! The keys of a scenario.

use std::path::PathBuf;

use highlander_bestiary::Found;
use highlander_engine::{Rolling, Selector};
use highlander_statblock::Edition;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Precision, ScenarioError, SideSpec};
use crate::Named;
use crate::grounds::Atlas;
use crate::schemas::{EditionName, FileValue, Reach, RollingName, SelectorName};

/// The version of the scenario file that this release reads.
pub(super) const FORMAT: u32 = 1;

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
    pub(super) bestiary: Vec<PathBuf>,
    #[serde(skip)]
    pub(super) filed: Vec<Found>,
    #[serde(skip)]
    pub(super) allows_paths: bool,
    /// What the paths of its maps are relative to, if it can have any.
    #[serde(skip)]
    pub(super) folder: Option<PathBuf>,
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

    /// With the paths of monster files, which only a file can give.
    #[doc(hidden)]
    #[must_use]
    pub fn with_bestiary(self, bestiary: Vec<PathBuf>) -> Self {
        Self { bestiary, ..self }
    }

    pub(super) fn atlas(&self) -> Atlas {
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
}

pub(super) fn newer_format(format: u32) -> String {
    format!("this scenario has format {format}, and this release reads format {FORMAT}")
}
