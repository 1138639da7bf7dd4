//! The kinds of work that are measured. They use only what the first release offers, so that it can run them too.

use std::error::Error;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

use highlander_bestiary::Catalogue;
use highlander_metrics::{Draw, Metrics, Tally};
use highlander_sim::combat::{Cast, Combat, Pit, Roster};
use highlander_sim::{Effort, Scenario};
use highlander_statblock::Edition::{self, E2014, E2024};

pub(crate) type Fallible<T> = Result<T, Box<dyn Error>>;

/// Runs the fights of a range.
pub(crate) type Runner = Box<dyn FnMut(Range<u64>)>;

pub(crate) struct Work {
    pub(crate) name: &'static str,
    /// How many fights take a few hundredths of a second.
    pub(crate) slice: u64,
    pub(crate) prepare: fn() -> Fallible<Runner>,
}

pub(crate) const DUEL: Work = Work { name: "the plain duel", slice: 50_000, prepare: || plain(1, 1) };
pub(crate) const FOUR: Work = Work { name: "the plain 4 v 4", slice: 5_000, prepare: || plain(4, 1) };
pub(crate) const PARTY_5: Work = Work {
    name: "party-5 v 2 troll, 3 goblin",
    slice: 300,
    prepare: || simulate(&Catalogue::new(E2014), ["party-5", "2 troll, 3 goblin"], 1),
};
pub(crate) const PARTY_13: Work = Work {
    name: "party-13 v adult red dragon",
    slice: 200,
    prepare: || simulate(&Catalogue::new(E2014), ["party-13", "adult red dragon"], 1),
};
pub(crate) const CASTERS: Work = Work {
    name: "archmage, priest v lich, druid",
    slice: 200,
    prepare: || simulate(&Catalogue::new(E2014), ["archmage, priest", "lich, druid"], 1),
};
pub(crate) const RANDOM_2014: Work =
    Work { name: "random fights, 2014, every metric", slice: 500, prepare: || recorded(E2014) };
pub(crate) const RANDOM_2024: Work =
    Work { name: "random fights, 2024, every metric", slice: 500, prepare: || recorded(E2024) };

/// Plain trolls against plain owlbears.
pub(crate) fn plain(each_side: u32, threads: usize) -> Fallible<Runner> {
    let mut catalogue = Catalogue::new(E2014);
    for file in ["plain-troll.toml", "plain-owlbear.toml"] {
        catalogue.add_path(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(file))?;
    }
    simulate(
        &catalogue,
        [&format!("{each_side} plain troll"), &format!("{each_side} plain owlbear")],
        threads,
    )
}

/// What `simulate` runs.
fn simulate(catalogue: &Catalogue, sides: [&str; 2], threads: usize) -> Fallible<Runner> {
    let matchup = Scenario::between(sides.map(String::from)).matchup(catalogue)?;
    let effort = Effort::new(NonZeroUsize::new(threads).ok_or("no threads")?);
    Ok(Box::new(move |fights| _ = black_box(matchup.tally(1, fights, &effort))))
}

fn recorded(edition: Edition) -> Fallible<Runner> {
    autoplay(edition, |pit, combat, tally| {
        let outcome = pit.fight(combat, &mut *tally);
        tally.close(pit.lineup(), &outcome, String::new);
    })
}

/// What autoplay runs: 2 to 6 whole monsters.
pub(crate) fn autoplay(
    edition: Edition,
    fight: impl Fn(&mut Pit<'static>, &Combat, &mut Tally<'static>) + 'static,
) -> Fallible<Runner> {
    let mut pit = Pit::new(Box::leak(Box::new(Roster::new(Catalogue::new(edition))?)));
    let (metrics, mut tally) = (Metrics::new(edition), Tally::new(edition, Draw::Random));
    let mut combat = Combat::new(edition, 1, Cast::ANY);
    Ok(Box::new(move |fights| {
        for index in fights {
            combat.index = index;
            fight(&mut pit, &combat, &mut tally);
        }
        // Autoplay publishes once in a few thousand fights.
        if combat.index % 5_000 == 4_999 {
            metrics.publish(&mut tally);
        }
    }))
}

impl Work {
    /// The instructions of one fight in `program`, which has a `run NAME FIGHTS` mode. Two runs of different
    /// lengths are counted, so that loading the bestiary cancels out.
    pub(crate) fn instructions(&self, program: &Path) -> Fallible<u64> {
        let count = |fights: u64| -> Fallible<u64> {
            let output = Command::new("valgrind")
                .args(["--tool=callgrind", "--callgrind-out-file=/dev/null"])
                .arg(program)
                .args(["run", self.name, &fights.to_string()])
                .output()?;
            let report = String::from_utf8(output.stderr)?;
            let total = report.split_once("Collected :").and_then(|(_, rest)| rest.split_whitespace().next());
            Ok(total
                .filter(|_| output.status.success())
                .ok_or(format!("valgrind said: {report}"))?
                .parse()?)
        };
        let fights = self.slice.max(5_000);
        Ok(count(2 * fights)?.saturating_sub(count(fights)?) / fights)
    }
}

/// The `run` mode.
pub(crate) fn run<'w>(all: impl IntoIterator<Item = &'w Work>, name: &str, fights: &str) -> Fallible<()> {
    let work = all.into_iter().find(|work| work.name == name).ok_or("no such work")?;
    (work.prepare)()?(0..fights.parse()?);
    Ok(())
}
