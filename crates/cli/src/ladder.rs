//! The output of `tournament` and `merge`.

use std::path::PathBuf;

use clap::Args;
use highlander_tournament::Ladder;
use highlander_tournament::shards::{Merged, Plan};

use crate::failure::{Failure, Outcome};
use crate::output::{Formats, write_file};

/// How a ladder is shown.
#[derive(Args, Debug)]
#[command(next_help_heading = "Output")]
pub(crate) struct LadderOutput {
    /// How many rungs of the ladder the text lists [default: 20]
    #[arg(long, value_name = "N|all", value_parser = count_or_all)]
    top: Option<usize>,

    /// Also write each monster's share of wins against each other to this CSV file
    #[arg(long, value_name = "PATH")]
    matrix: Option<PathBuf>,

    /// Also draw the matrix in this SVG file
    #[arg(long, value_name = "PATH")]
    heat_map: Option<PathBuf>,

    #[command(flatten)]
    formats: Formats,
}

impl LadderOutput {
    /// Each form is tried whatever becomes of the others, so that a long run is not lost to a bad path.
    pub(crate) fn show(&self, ladder: &Ladder) -> Outcome {
        let matrix = self.matrix.iter().try_for_each(|path| write_file(path, ladder.matrix().to_csv()));
        let map = self
            .heat_map
            .iter()
            .try_for_each(|path| write_file(path, ladder.heat_map().map_err(Failure::other)?));
        matrix.and(map).and(self.formats.show(ladder, || ladder.text(self.top.unwrap_or(20))))
    }

    /// Adds up a plan's shards, and shows the ladder or the odds that come of them.
    pub(crate) fn show_merged(&self, plan: &Plan) -> Outcome {
        let needs_a_ladder = self.top.is_some() || self.matrix.is_some() || self.heat_map.is_some();
        match plan.merge()? {
            Merged::Ladder(ladder) => self.show(&ladder),
            Merged::Odds(_) if needs_a_ladder => Err(Failure::bad_input(
                "--top, --matrix and --heat-map are for tournaments, and this plan is a sweep",
            )),
            Merged::Odds(odds) => self.formats.show(&odds, || odds.answer.text("highlander fight SIDE…")),
            _ => Err(Failure::bad_input("this kind of plan has no result to show")),
        }
    }
}

fn count_or_all(text: &str) -> Result<usize, &'static str> {
    if text == "all" { Ok(usize::MAX) } else { text.parse().map_err(|_| "write a number, or `all`") }
}
