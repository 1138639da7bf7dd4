//! The engine beside the speed limit, in one run. `docs/speed.md` has the figures.
//!
//! | `cargo bench --bench speed -- …` | Prints |
//! |---|---|
//! | | each kind of work's speed, and its ratio to the limit |
//! | `instructions` | the same in instructions (needs valgrind); fails if any is over its budget |
//! | `tactics` | how often the policy beats a copy that picks legal options at random |

mod limit;
mod tactics;
mod work;

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

use work::{WORK, Work};

/// Slices are short, take turns, and each counts at its best, so that a busy machine hardly moves the ratios.
const SLICES: u64 = 10;
const PASSES: usize = 12;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => times(),
        ["instructions"] => instructions(),
        ["tactics"] => tactics::report(),
        ["run", index, fights] => {
            WORK.get(index.parse::<usize>()?).ok_or("no such work")?.prepare()?(0..fights.parse()?);
            Ok(())
        }
        _ => Err("the modes are `instructions` and `tactics`".into()),
    }
}

fn times() -> Fallible<()> {
    let mut runners = WORK.iter().map(Work::prepare).collect::<Fallible<Vec<_>>>()?;
    let mut best = vec![[Duration::MAX; SLICES as usize]; WORK.len()];
    for slice in (0..SLICES).cycle().take(PASSES * SLICES as usize) {
        for ((work, run), best) in WORK.iter().zip(&mut runners).zip(&mut best) {
            let start = Instant::now();
            run(slice * work.slice..(slice + 1) * work.slice);
            best[slice as usize] = best[slice as usize].min(start.elapsed());
        }
    }
    let rate = |index: usize| {
        (SLICES * WORK[index].slice) as f64 / best[index].iter().sum::<Duration>().as_secs_f64()
    };
    println!("{:44}{:>14}{:>14}", "", "fights/s", "of the limit");
    for (index, work) in WORK.iter().enumerate() {
        println!("{:44}{:14.0}{:14.4}", work.name, rate(index), rate(index) / rate(0));
    }
    Ok(())
}

/// Counts two runs of different lengths, so that loading the bestiary cancels out.
fn instructions() -> Fallible<()> {
    let count = |index: usize, fights: u64| -> Fallible<u64> {
        let output = Command::new("valgrind")
            .args(["--tool=callgrind", "--callgrind-out-file=/dev/null"])
            .arg(std::env::current_exe()?)
            .args(["run", &index.to_string(), &fights.to_string()])
            .output()?;
        let report = String::from_utf8(output.stderr)?;
        let total = report.split_once("Collected :").and_then(|(_, rest)| rest.split_whitespace().next());
        Ok(total.filter(|_| output.status.success()).ok_or(format!("valgrind said: {report}"))?.parse()?)
    };
    let mut over_budget = Vec::new();
    for (index, work) in WORK.iter().enumerate() {
        let Some(budget) = work.budget else { continue };
        let fights = work.slice.max(5_000);
        let each = count(index, 2 * fights)?.saturating_sub(count(index, fights)?) / fights;
        println!("{:44}{each:>9} instructions a fight, of a budget of {budget}", work.name);
        over_budget.extend((each > budget).then_some(work.name));
    }
    if over_budget.is_empty() {
        Ok(())
    } else {
        Err(format!("over budget: {}", over_budget.join("; ")).into())
    }
}
