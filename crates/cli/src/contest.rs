//! The arguments that `tournament`, `rate` and the steps of a plan share.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use highlander_bestiary::{Catalogue, Entry};
use highlander_engine::{Rolling, Selector};
use highlander_sim::{Effort, Named};
use highlander_tournament::shards::Plan;
use highlander_tournament::{Error, Filter, Ladder, Terms, Tournament};

use crate::failure::{Failure, Outcome, complain};
use crate::ground::Site;
use crate::monsters::{Monsters, Narrowing};
use crate::output::{Formats, write_file};
use crate::progress;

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

#[derive(Args, Debug)]
pub(crate) struct Threads {
    /// How many threads; the result is the same for any [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Does `work` under a progress bar.
    pub(crate) fn work<T, E>(&self, work: impl FnOnce(&Effort) -> Result<T, E>) -> Outcome<T>
    where
        Failure: From<E>,
    {
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        let effort = threads.map_or_else(Effort::default, Effort::new);
        Ok(progress::with_bar(|| effort.progress(), || work(&effort))?)
    }

    /// Runs these shards in turn. Where no bar can be shown, each gets a line for the log.
    pub(crate) fn run_shards(&self, plan: &Plan, shards: &[u32]) -> Outcome {
        let (start, total) = (Instant::now(), shards.iter().map(|index| plan.fights_in(*index)).sum());
        self.work(|effort| {
            effort.expect(total);
            shards.iter().try_for_each(|&index| {
                if !io::stderr().is_terminal() {
                    let done = effort.progress().0;
                    let left = start.elapsed().as_secs_f64() * (total - done) as f64 / done as f64;
                    let estimate =
                        if done == 0 { String::new() } else { format!("; about {left:.0} s left in all") };
                    log(&format!(
                        "shard {index} of {}: {} fights{estimate}",
                        plan.shards(),
                        plan.fights_in(index)
                    ));
                }
                plan.run(index, effort)
            })
        })
    }
}

pub(crate) fn log(line: &str) {
    // The work matters more than its log.
    let _ = writeln!(io::stderr(), "{line}");
}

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
    pub(crate) formats: Formats,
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

    /// Whether any flag that only a ladder has was given.
    pub(crate) fn needs_a_ladder(&self) -> bool {
        self.top.is_some() || self.matrix.is_some() || self.heat_map.is_some()
    }
}

fn count_or_all(text: &str) -> Result<usize, &'static str> {
    if text == "all" { Ok(usize::MAX) } else { text.parse().map_err(|_| "write a number, or `all`") }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid(_) => Self::bad_input(error),
            _ => Self::other(error),
        }
    }
}
