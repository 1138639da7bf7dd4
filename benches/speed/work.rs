//! The kinds of work that are measured.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;

use highlander_bestiary::Catalogue;
use highlander_metrics::{Draw, Metrics, Tally};
use highlander_sim::combat::{Cast, Combat, Pit, Roster};
use highlander_sim::{Effort, Scenario};
use highlander_statblock::Edition;

use crate::{Fallible, limit};

pub(crate) struct Work {
    pub(crate) name: &'static str,
    kind: Kind,
    /// How many fights take a few hundredths of a second.
    pub(crate) slice: u64,
    /// The most instructions that a fight may take: about 15% over what it does.
    pub(crate) budget: Option<u64>,
}

enum Kind {
    Limit,
    /// Plain trolls against plain owlbears, as `simulate` runs them.
    Plain {
        each_side: u32,
        threads: usize,
    },
    /// What autoplay runs: 2 to 6 whole monsters.
    Random {
        edition: Edition,
        watch: Watch,
    },
}

#[derive(Clone, Copy)]
enum Watch {
    Nobody,
    Metrics,
    MetricsAndAuditor,
}

const fn work(name: &'static str, kind: Kind, slice: u64, budget: Option<u64>) -> Work {
    Work { name, kind, slice, budget }
}

const fn plain(each_side: u32, threads: usize) -> Kind {
    Kind::Plain { each_side, threads }
}

const fn random(edition: Edition, watch: Watch) -> Kind {
    Kind::Random { edition, watch }
}

pub(crate) const WORK: &[Work] = &[
    work("the limit", Kind::Limit, 50_000, None),
    work("the plain duel", plain(1, 1), 50_000, Some(3_100)),
    work("the plain duel, on two threads", plain(1, 2), 50_000, None),
    work("the plain 4 v 4", plain(4, 1), 5_000, Some(13_100)),
    work("random fights, 2014", random(Edition::E2014, Watch::Nobody), 500, Some(100_000)),
    work(
        "random fights, 2014, every metric recorded",
        random(Edition::E2014, Watch::Metrics),
        500,
        Some(106_000),
    ),
    work(
        "random fights, 2014, recorded and audited",
        random(Edition::E2014, Watch::MetricsAndAuditor),
        200,
        None,
    ),
    work("random fights, 2024", random(Edition::E2024, Watch::Nobody), 500, None),
    work("random fights, 2024, every metric recorded", random(Edition::E2024, Watch::Metrics), 500, None),
];

impl Work {
    /// Gives a function that runs the fights of a range.
    pub(crate) fn prepare(&self) -> Fallible<Box<dyn FnMut(Range<u64>)>> {
        Ok(match self.kind {
            Kind::Limit => {
                Box::new(|fights| _ = black_box(fights.filter(|index| limit::troll_wins(*index)).count()))
            }
            Kind::Plain { each_side, threads } => {
                let mut catalogue = Catalogue::new(Edition::E2014);
                for file in ["plain-troll.toml", "plain-owlbear.toml"] {
                    catalogue
                        .add_path(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(file))?;
                }
                let sides = ["plain troll", "plain owlbear"].map(|name| format!("{each_side} {name}"));
                let matchup = Scenario::between(sides).matchup(&catalogue)?;
                let effort = Effort::new(NonZeroUsize::new(threads).ok_or("no threads")?);
                Box::new(move |fights| _ = black_box(matchup.tally(1, fights, &effort)))
            }
            Kind::Random { edition, watch } => {
                let mut pit = Pit::new(Box::leak(Box::new(Roster::new(Catalogue::new(edition))?)));
                let (metrics, mut tally) = (Metrics::new(edition), Tally::new(edition, Draw::Random));
                let mut combat = Combat::new(edition, 1, Cast::ANY);
                Box::new(move |fights| {
                    for index in fights {
                        combat.index = index;
                        let outcome = match watch {
                            Watch::Nobody => {
                                black_box(pit.fight(&combat, ()));
                                continue;
                            }
                            Watch::Metrics => pit.fight(&combat, &mut tally),
                            Watch::MetricsAndAuditor => {
                                let outcome = pit.audit(&combat, &mut tally);
                                tally.audited(pit.auditor());
                                outcome
                            }
                        };
                        tally.close(pit.lineup(), &outcome, String::new);
                    }
                    // Autoplay publishes once in a few thousand fights.
                    if combat.index % 5_000 == 4_999 {
                        metrics.publish(&mut tally);
                    }
                })
            }
        })
    }
}
