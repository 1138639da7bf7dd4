//! The arguments that say who is in a tournament, or whom a monster is rated against.

use std::sync::Arc;

use clap::Args;
use highlander_bestiary::{Catalogue, Entry};
use highlander_engine::{Rolling, Selector};
use highlander_sim::Named;
use highlander_tournament::{Error, Filter, Terms, Tournament};

use crate::failure::{Failure, Outcome, complain};
use crate::ground::Site;
use crate::monsters::{Monsters, Narrowing, look_up};

/// Who is entered in a tournament, and on what terms.
#[derive(Args, Debug)]
pub(crate) struct Entries {
    /// Enter only these: names, or the paths of monster files and folders [default: every monster]
    #[arg(value_name = "MONSTER")]
    names: Vec<String>,

    /// How many times each pair fights
    #[arg(long, value_name = "N", default_value_t = 100)]
    runs: u64,

    /// The seed of the dice [default: a new one, or that of the plan in the folder]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,

    #[command(flatten)]
    field: Field,
}

/// The monsters to fight, and the terms.
#[derive(Args, Debug)]
#[command(next_help_heading = "Field")]
pub(crate) struct Field {
    #[command(flatten)]
    narrowing: Narrowing,

    /// How targets are chosen [default: LowestHealth for characters, Random for monsters]
    #[arg(long, value_name = "NAME")]
    selector: Option<Named<Selector>>,

    /// How hit points are set
    #[arg(long, value_name = "rolled|average", default_value = "rolled")]
    hit_points: Named<Rolling>,

    /// How damage is set
    #[arg(long, value_name = "rolled|average", default_value = "rolled")]
    damage: Named<Rolling>,

    #[command(flatten)]
    pub(crate) site: Site,

    #[command(flatten)]
    pub(crate) monsters: Monsters,
}

impl Entries {
    pub(crate) fn tournament(&self, seed: u64) -> Outcome<(Tournament, Catalogue)> {
        let (ground, mut catalogue) = (self.field.site.ground()?, self.field.monsters.shelved()?);
        if self.names.is_empty() {
            self.field.filter().check_room(catalogue.added())?;
            catalogue.compile_all().iter().for_each(complain);
        }
        let mut slugs = Vec::new();
        for name in &self.names {
            slugs.extend(look_up(name, &mut catalogue)?.iter().map(|entry| entry.slug().to_owned()));
        }
        // A later file replaces an earlier monster of the same name, as with `--bestiary`.
        let named = slugs.iter().map(|slug| catalogue.find(slug)).collect();
        let entered = self.field.admitted(if slugs.is_empty() { catalogue.monsters() } else { named }?);
        Ok((Tournament::new(entered, self.field.terms(), seed, self.runs)?.on(ground)?, catalogue))
    }
}

impl Field {
    pub(crate) fn terms(&self) -> Terms {
        let mut terms = Terms::of(self.monsters.edition);
        (terms.selector, terms.hit_points, terms.damage) = (self.selector, self.hit_points, self.damage);
        terms
    }

    pub(crate) fn admitted(&self, mut monsters: Vec<Arc<Entry>>) -> Vec<Arc<Entry>> {
        let filter = self.filter();
        monsters.retain(|monster| filter.admits(monster));
        monsters
    }

    fn filter(&self) -> Filter {
        self.narrowing.laid_over(Filter::default())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid(_) => Self::bad_input(error),
            _ => Self::other(error),
        }
    }
}
