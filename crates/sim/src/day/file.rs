//! A day as a file or a request writes it.

use std::path::Path;

use highlander_statblock::Edition;

use crate::scenario::read_file;
use crate::schemas::{EditionName, FileValue, RollingName, SelectorName};
use crate::{Scenario, ScenarioError, SideSpec};

crate::form! {
    /// A party's day. Only `party` and `steps` are needed.
    #[schema(example = json!({"party": "party-5", "steps": ["2 troll", "short-rest", "3 ogre"], "runs": 1000, "seed": 1}))]
    pub struct Day {
        /// Each is a side to fight, `short-rest` or `long-rest`.
        steps: Vec<SideSpec>,
        /// How much the party keeps for its later fights, from 0 to 100; by default 50.
        #[schema(maximum = 100)]
        hold_back: Option<u8>,
        /// How many days to run.
        runs: Option<u64>,
        /// Which day of the seed to show blow by blow, in place of the odds.
        #[schema(format = "uint64", maximum = 18446744073709551615u64)]
        index: Option<u64>,
        /// `n=1..8`: one answer for each value, which replaces `{n}` in steps and overrides.
        sweep: Option<String>,
        /// More overrides, such as `short rest after fight 2`: the answer compares the day with and without them.
        #[serde(default)]
        what_if: Vec<String>,
    }
}

impl Day {
    /// Reads a day's file. An `edition` takes the place of the file's.
    pub fn read(path: &Path, edition: Option<Edition>) -> Result<Scenario, ScenarioError> {
        read_file::<Self>(path)?.scenario().filed_at(path, edition)
    }

    /// The scenario that stands for it.
    pub fn scenario(self) -> Scenario {
        let mut scenario = self.terms();
        scenario.sides.extend(self.steps);
        scenario.overrides.splice(..0, self.hold_back.map(|percent| format!("hold back {percent}%")));
        (scenario.runs, scenario.index) = (self.runs, self.index);
        (scenario.sweep, scenario.what_if) = (self.sweep, self.what_if);
        scenario
    }
}
