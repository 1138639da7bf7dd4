//! What it costs to record every metric: the same random fights, with a tally and without.
//!
//! `cargo bench -p highlander-metrics --bench recording`

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use highlander_bestiary::Catalogue;
use highlander_metrics::{Draw, Metrics, Tally};
use highlander_sim::combat::{Cast, Combat, Pit, Roster};
use highlander_statblock::Edition;

/// Slices are short, and each counts at its best, so that a busy machine hardly changes the ratios.
const FIGHTS_IN_A_SLICE: u64 = 25;
const SLICES: usize = 400;
const PASSES: usize = 9;

/// The best time of each slice.
struct Times([Duration; SLICES]);

impl Times {
    fn take(&mut self, edition: Edition, slice: usize, mut fight: impl FnMut(&Combat)) {
        let (mut combat, start) = (Combat::new(edition, slice as u64, Cast::ANY), Instant::now());
        for index in 0..FIGHTS_IN_A_SLICE {
            combat.index = index;
            fight(&combat);
        }
        self.0[slice] = self.0[slice].min(start.elapsed());
    }

    fn microseconds_a_fight(&self) -> f64 {
        self.0.iter().sum::<Duration>().as_secs_f64() * 1e6 / (SLICES as u64 * FIGHTS_IN_A_SLICE) as f64
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for &edition in Edition::ALL {
        let roster = Roster::new(Catalogue::new(edition))?;
        let (metrics, mut pit) = (Metrics::new(edition), Pit::new(&roster));
        let mut batch = Tally::new(edition, Draw::Random);
        let [mut bare, mut batched, mut single] = [(); 3].map(|()| Times([Duration::MAX; SLICES]));
        for _ in 0..PASSES {
            for slice in 0..SLICES {
                bare.take(edition, slice, |combat| _ = black_box(pit.fight(combat, ())));
            }
            for slice in 0..SLICES {
                batched.take(edition, slice, |combat| {
                    let outcome = pit.fight(combat, &mut batch);
                    batch.close(pit.lineup(), &outcome, String::new);
                });
            }
            metrics.publish(&mut batch);
            for slice in 0..SLICES {
                single.take(edition, slice, |combat| {
                    let mut tally = Tally::new(edition, Draw::Random);
                    let outcome = pit.fight(combat, &mut tally);
                    tally.close(pit.lineup(), &outcome, String::new);
                    metrics.publish(&mut tally);
                });
            }
        }
        let [bare, batched, single] = [bare, batched, single].map(|times| times.microseconds_a_fight());
        println!(
            "{edition}: a fight takes {bare:.2} µs; recording adds {:.1}%; publishing it alone adds {:.2} µs",
            (batched / bare - 1.0) * 100.0,
            single - batched
        );
    }
    Ok(())
}
