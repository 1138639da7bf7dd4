//! `highlander bestiary show`.

use clap::Args;

use crate::failure::{Failure, Outcome, complain};
use crate::monsters::Monsters;
use crate::output::TextOrJson;

const EXAMPLES: &str = "\
Examples:
  highlander bestiary show lich
  highlander bestiary show cleric-5
  highlander bestiary show my-monster.toml";

/// Print a stat block as the engine will follow it
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Show {
    /// A monster, a character or a file
    #[arg(required = true, value_name = "NAME")]
    words: Vec<String>,

    #[command(flatten)]
    monsters: Monsters,

    #[command(flatten)]
    output: TextOrJson,
}

impl Show {
    pub(crate) fn run(self) -> Outcome {
        let name = self.words.join(" ");
        let side = self.monsters.shelved()?.side_or_path(&name)?;
        side.groups.iter().filter_map(|group| group.entry.on_a_map().err()).for_each(complain);
        match &side.groups[..] {
            [only] => self.output.show(&only.entry.detail(), || &only.entry),
            all if self.output.json => Err(Failure::bad_input(format!(
                "`{name}` has {} stat blocks, and --json shows one; name it, and give any file to --bestiary",
                all.len()
            ))),
            all => crate::output::print(
                all.iter().map(|group| group.entry.to_string()).collect::<Vec<_>>().join("\n\n"),
            ),
        }
    }
}
