//! What a plan's shards add up to.

use highlander_report::{ChartError, Table, Tabulated};
use highlander_sim::Answer;
use serde::Serialize;

use crate::Ladder;

/// What a plan's shards add up to.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Merged {
    /// A tournament's ladder.
    Ladder(Box<Ladder>),
    /// The odds of a sweep, or of one line-up.
    Odds(Odds),
}

/// What `simulate` answers, as a result file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The version of this format.
    pub format: u32,
    /// The map file, unless the ground is built in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    /// The answer.
    #[serde(flatten)]
    pub answer: Answer,
}

impl Tabulated for Odds {
    fn table(&self) -> Table {
        self.answer.table()
    }

    fn chart(&self) -> Result<String, ChartError> {
        self.answer.chart()
    }
}
