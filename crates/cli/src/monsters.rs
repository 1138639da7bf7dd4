//! The arguments that say which monsters there are.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use highlander_bestiary::{Catalogue, Entry};
use highlander_statblock::{CreatureType, Edition};
use highlander_tournament::{ChallengeRange, Filter};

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

/// The monster of this name, or else those of this path, which join the catalogue.
pub(crate) fn look_up(name: &str, catalogue: &mut Catalogue) -> Outcome<Vec<Arc<Entry>>> {
    let (path, looks_like_a_path) = (Path::new(name), name.contains(['/', '\\', '.']));
    Ok(match catalogue.find(name) {
        Ok(entry) if !(looks_like_a_path && path.exists()) => vec![entry],
        Err(unknown) if !looks_like_a_path && !path.exists() => return Err(unknown.into()),
        _ => catalogue.add_path(path)?,
    })
}

/// The same, where there must be just one.
pub(crate) fn look_up_one(name: &str, catalogue: &mut Catalogue) -> Outcome<Arc<Entry>> {
    let [monster] = look_up(name, catalogue)?.try_into().map_err(|all: Vec<_>| {
        Failure::bad_input(format!(
            "{name} holds {} monsters; give it as --bestiary, and name one",
            all.len()
        ))
    })?;
    Ok(monster)
}

impl From<highlander_bestiary::Error> for Failure {
    fn from(error: highlander_bestiary::Error) -> Self {
        Self::bad_input(error)
    }
}

/// The flags that pick some of the monsters.
#[derive(Args, Debug)]
pub(crate) struct Narrowing {
    /// Only monsters of these challenge ratings: 5, 1/4..2, 10.. or ..1
    #[arg(long, value_name = "RANGE")]
    cr: Option<ChallengeRange>,

    /// Only monsters of these types: dragon, or fiend,undead
    #[arg(long = "type", value_name = "TYPES", value_delimiter = ',')]
    types: Vec<CreatureType>,

    /// Only monsters whose source has this text in it. Can be repeated
    #[arg(long, value_name = "TEXT")]
    source: Vec<String>,
}

impl Narrowing {
    /// `filter`, with what was given in place of its own.
    pub(crate) fn laid_over(&self, mut filter: Filter) -> Filter {
        filter.challenge = self.cr.or(filter.challenge);
        if !self.types.is_empty() {
            filter.types.clone_from(&self.types);
        }
        if !self.source.is_empty() {
            filter.sources.clone_from(&self.source);
        }
        filter
    }
}
