//! The arguments that say which monsters there are.

use std::path::PathBuf;

use clap::Args;
use highlander_bestiary::Catalogue;
use highlander_statblock::Edition;

use crate::failure::{Failure, Outcome, complain};

/// The flags of a command that looks monsters up.
#[derive(Args, Debug)]
#[command(next_help_heading = "Monsters")]
pub(crate) struct Monsters {
    /// The edition of the rules and the monsters
    #[arg(long, default_value = "2014", value_name = "2014|2024")]
    pub(crate) edition: Edition,

    /// Add the monsters of a file or a folder; one with a known name replaces it. Can be repeated
    #[arg(long, value_name = "PATH")]
    pub(crate) bestiary: Vec<PathBuf>,
}

impl Monsters {
    /// A bad monster among good ones is reported and left out, and the command goes on.
    pub(crate) fn catalogue(&self) -> Outcome<Catalogue> {
        let mut catalogue = self.shelved()?;
        catalogue.compile_all().iter().for_each(complain);
        Ok(catalogue)
    }

    /// The same for a command that needs only a few of them, which are compiled as they are named.
    pub(crate) fn shelved(&self) -> Outcome<Catalogue> {
        let mut catalogue = Catalogue::new(self.edition);
        for path in &self.bestiary {
            let (monsters, errors) = catalogue.shelve(path);
            errors.iter().for_each(complain);
            if monsters == 0 {
                return Err(Failure::Explained);
            }
        }
        Ok(catalogue)
    }
}

impl From<highlander_bestiary::Error> for Failure {
    fn from(error: highlander_bestiary::Error) -> Self {
        Self::bad_input(error)
    }
}
