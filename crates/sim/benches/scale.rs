//! How a simulation scales: `cargo bench -p highlander-sim --bench scale`. It fails if a limit is broken.
//!
//! Each time is the best of many short turns, taken in rotation, so that a busy machine does not skew a ratio.

use std::error::Error;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Instant;

use highlander_bestiary::Catalogue;
use highlander_sim::{Effort, Matchup, Scenario, Simulation};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const TURNS: usize = 200;
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");

fn main() -> Outcome {
    let duel = plain(1, "Random")?;
    memory(&duel)?;
    let ratios = ["Random", "LowestHealth"].map(crowds).into_iter().collect::<Outcome<Vec<_>>>()?;
    for sides in [["party-5", "2 troll, 3 goblin"], ["party-15", "adult-red-dragon"]] {
        let matchup = Scenario::between(sides).matchup(&Catalogue::default())?;
        let [seconds] = best_times([&|| tally(&matchup, 40)]);
        println!("{} against {}: {:.0} fights a second", sides[0], sides[1], 40.0 / seconds);
    }
    if ratios.iter().any(|ratio| *ratio > 3.0) {
        return Err("an attack at 100 v 100 takes over three times as long as at 4 v 4".into());
    }
    Ok(())
}

/// `count` plain trolls against as many plain owlbears.
fn plain(count: usize, selector: &str) -> Outcome<Matchup> {
    let sides = ["troll", "owlbear"].map(|name| format!("{count} {EXAMPLES}/plain-{name}.toml"));
    let mut scenario = Scenario::between(sides).allowing_paths();
    scenario.selector = Some(selector.parse()?);
    Ok(scenario.matchup(&Catalogue::default())?)
}

fn tally(matchup: &Matchup, runs: u64) {
    black_box(matchup.tally(1, 0..runs, &Effort::new(NonZeroUsize::MIN)).ok());
}

fn best_times<const N: usize>(jobs: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..TURNS {
        for (best, job) in best.iter_mut().zip(jobs) {
            let start = Instant::now();
            job();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

fn memory(duel: &Matchup) -> Outcome {
    let peak = |runs| -> Option<u64> {
        tally(duel, runs);
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok())
    };
    let Some((few, many)) = peak(10_000).zip(peak(3_000_000)) else {
        println!("memory: not measured, since this system has no /proc");
        return Ok(());
    };
    println!("peak memory: {few} KiB after 10,000 runs, {many} KiB after 3,000,000");
    // A tenth of a byte for each run would show.
    if many > few + 256 { Err("memory grows with the runs".into()) } else { Ok(()) }
}

/// How many times as long an attack takes at 100 v 100 as at 4 v 4.
fn crowds(selector: &str) -> Outcome<f64> {
    let (few, many) = (plain(4, selector)?, plain(100, selector)?);
    let attacks = |matchup: &Matchup, runs| -> Outcome<f64> {
        Ok(Simulation::new(matchup, 1, &matchup.tally(1, 0..runs, &Effort::default())?)?.attacks as f64)
    };
    let [small, large] = best_times([&|| tally(&few, 250), &|| tally(&many, 10)]);
    let (small, large) = (1e9 * small / attacks(&few, 250)?, 1e9 * large / attacks(&many, 10)?);
    println!(
        "{selector}: {small:.0} ns an attack at 4 v 4, {large:.0} at 100 v 100, a ratio of {:.2}",
        large / small
    );
    Ok(large / small)
}
