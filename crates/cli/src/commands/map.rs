//! `highlander map`.

use std::path::PathBuf;

use clap::Args;
use highlander_sim::grounds::Atlas;

use crate::failure::{Failure, Outcome};
use crate::output::{print, write_file};

const EXAMPLES: &str = r#"Examples:
  highlander map forest                             a built-in ground, to copy and change
  highlander map tomb.dd2vtt --out tomb.map.toml    a Universal VTT file, to add terrain to
  highlander map tomb.dd2vtt --start "3,4 3,5" --start 20,9"#;

/// Check a map, and print it as a map file
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct MapCommand {
    /// room, corridor, rampart, forest, lake, or the path of a map file or a Universal VTT file
    #[arg(value_name = "NAME|PATH")]
    ground: String,

    /// A side's starting places, as columns and rows from 0: "1,4 1,5". Repeat it for each side
    #[arg(long = "start", value_name = "SQUARES")]
    starts: Vec<String>,

    /// Write it to this file
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl MapCommand {
    pub(crate) fn run(self) -> Outcome {
        let map = Atlas::with_files_in("").map(&self.ground, &self.starts)?;
        let Some(map) = map.filter(|map| map.size().is_some()) else {
            return Err(Failure::bad_input(format!("`{}` has no squares, and so no map file", self.ground)));
        };
        let text = highlander_maps::write(&map);
        self.out.map_or_else(|| print(&text), |path| write_file(&path, &text))
    }
}
