//! This build beside another, in times and in instructions. `docs/contributors/speed.md` says how to build the other.
//!
//! `cargo bench --bench beside -- PATH`, where `PATH` is this benchmark as the other commit built it.

#[path = "../speed/work.rs"]
mod work;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use work::{Fallible, Work};

const WORK: [Work; 7] = {
    use work::*;
    [PARTY_5, PARTY_13, CASTERS, RANDOM_2014, RANDOM_2024, DUEL, FOUR]
};

/// The two builds take turns, and each counts at its best, so that a busy machine hardly moves the ratio.
const TURNS: usize = 7;
const SLICES: u64 = 25;

fn main() -> Fallible<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["run", name, fights] => work::run(&WORK, name, fights),
        ["time", name] => time(WORK.iter().find(|work| work.name == name).ok_or("no such work")?),
        [other] => compare([Path::new(other), &std::env::current_exe()?]),
        _ => Err("give the path of the other build's benchmark".into()),
    }
}

/// Prints the fights a second.
fn time(work: &Work) -> Fallible<()> {
    let (mut run, fights) = ((work.prepare)()?, SLICES * work.slice);
    let start = Instant::now();
    run(0..fights);
    println!("{}", fights as f64 / start.elapsed().as_secs_f64());
    Ok(())
}

fn compare(builds: [&Path; 2]) -> Fallible<()> {
    println!("{:36}{:>30}{:>30}", "", "fights a second", "instructions a fight");
    for work in &WORK {
        let mut rates = [0.0_f64; 2];
        for turn in 0..2 * TURNS {
            let printed = Command::new(builds[turn % 2]).args(["time", work.name]).output()?.stdout;
            rates[turn % 2] = rates[turn % 2].max(String::from_utf8(printed)?.trim().parse()?);
        }
        let ([theirs, ours], before, after) =
            (rates, work.instructions(builds[0])?, work.instructions(builds[1])?);
        let (faster, fewer) = (ours / theirs, before as f64 / after as f64);
        println!("{:36}{theirs:12.0}{ours:10.0}{faster:7.2}x{before:12}{after:10}{fewer:7.2}x", work.name);
    }
    Ok(())
}
