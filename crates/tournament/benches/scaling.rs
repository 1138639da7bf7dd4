//! Two threads against one, and memory against fights and pairs. It wants two idle cores and Linux, and exits
//! with 1 on a miss.
//!
//!     cargo bench -p highlander-tournament

use std::error::Error;
use std::num::NonZeroUsize;
use std::process::{Command, ExitCode};
use std::time::Instant;
use std::{env, fs};

use highlander_bestiary::Catalogue;
use highlander_sim::Effort;
use highlander_tournament::{Terms, Tournament};

type Outcome<T> = Result<T, Box<dyn Error>>;

const LEAST_SPEED_UP: f64 = 1.8;
const MOST_GROWTH: f64 = 1.05;
const RUNS: u64 = 40;

fn main() -> Outcome<ExitCode> {
    let numbers: Vec<usize> = env::args().filter_map(|argument| argument.parse().ok()).collect();
    if let [every, runs, threads] = numbers[..] {
        println!("{} {}", seconds(every, runs as u64, threads)?, peak_megabytes()?);
        return Ok(ExitCode::SUCCESS);
    }

    println!("Field    Runs  Threads  Seconds  Peak MB");
    let mut best = [f64::INFINITY; 2];
    let mut memory = 0.0;
    for _ in 0..2 {
        for threads in [1, 2] {
            let (seconds, peak) = measured(1, RUNS, threads)?;
            (best[threads - 1], memory) = (best[threads - 1].min(seconds), peak);
        }
    }
    let (speed_up, growth) = (best[0] / best[1], memory / measured(1, 1, 2)?.1);
    measured(4, 16 * RUNS, 2)?;
    println!("Two threads are {speed_up:.2} times as fast as one (at least {LEAST_SPEED_UP}).");
    println!("{RUNS} times the fights take {growth:.2} times the memory (at most {MOST_GROWTH}).");
    Ok(if speed_up >= LEAST_SPEED_UP && growth <= MOST_GROWTH {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// A peak is a whole process's, so each tournament has a process of its own.
fn measured(every: usize, runs: u64, threads: usize) -> Outcome<(f64, f64)> {
    let arguments = [every, runs as usize, threads].map(|number| number.to_string());
    let report = String::from_utf8(Command::new(env::current_exe()?).args(arguments).output()?.stdout)?;
    let (seconds, peak) = report.trim().split_once(' ').ok_or("the tournament failed")?;
    let (seconds, peak) = (seconds.parse()?, peak.parse()?);
    println!("1 in {every}  {runs:5}  {threads:7}  {seconds:7.2}  {peak:7.1}");
    Ok((seconds, peak))
}

/// The fights and the fit, for one SRD monster in `every`.
fn seconds(every: usize, runs: u64, threads: usize) -> Outcome<f64> {
    let monsters = Catalogue::default().monsters()?.into_iter().step_by(every).collect();
    let tournament = Tournament::new(monsters, Terms::default(), 1, runs)?;
    let start = Instant::now();
    tournament.ladder(&Effort::new(NonZeroUsize::try_from(threads)?))?;
    Ok(start.elapsed().as_secs_f64())
}

fn peak_megabytes() -> Outcome<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
    Ok(peak.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}
