//! The engine beside the speed limit, in one run. `docs/contributors/speed.md` has the figures.
//!
//! | `cargo bench --bench speed -- …` | Prints |
//! |---|---|
//! | | each kind of work's speed, and its ratio to the limit |
//! | `instructions` | the same in instructions (needs valgrind); fails if any is over its budget |
//! | `tactics` | how often the policy beats a copy that picks legal options at random |

mod limit;
mod tactics;
mod work;

use std::time::{Duration, Instant};

use highlander_statblock::Edition::E2014;
use work::{Fallible, Runner, Work};

/// Each kind of work, with the most instructions that a fight of it may take: about 15% over what it does.
const WORK: &[(Work, Option<u64>)] = &[
    (Work { name: "the limit", slice: 50_000, prepare: limit::runner }, None),
    (work::DUEL, Some(3_100)),
    (Work { name: "the plain duel, on two threads", slice: 50_000, prepare: || work::plain(1, 2) }, None),
    (work::FOUR, Some(13_100)),
    (work::PARTY_5, Some(152_000)),
    (work::PARTY_13, Some(240_000)),
    (work::CASTERS, Some(159_000)),
    (work::RANDOM_2014, Some(90_000)),
    (work::RANDOM_2024, None),
    (Work { name: "random fights, 2014, audited too", slice: 200, prepare: audited }, None),
];

/// Slices are short, take turns, and each counts at its best, so that a busy machine hardly moves the ratios.
const SLICES: u64 = 10;
const PASSES: usize = 12;

fn main() -> Fallible<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => times(),
        ["instructions"] => instructions(),
        ["tactics"] => tactics::report(),
        ["run", name, fights] => work::run(WORK.iter().map(|(work, _)| work), name, fights),
        _ => Err("the modes are `instructions` and `tactics`".into()),
    }
}

fn audited() -> Fallible<Runner> {
    work::autoplay(E2014, |pit, combat, tally| {
        let outcome = pit.audit(combat, &mut *tally);
        tally.audited(pit.auditor());
        tally.close(pit.lineup(), &outcome, String::new);
    })
}

fn times() -> Fallible<()> {
    let mut runners = WORK.iter().map(|(work, _)| (work.prepare)()).collect::<Fallible<Vec<_>>>()?;
    let mut best = vec![[Duration::MAX; SLICES as usize]; WORK.len()];
    for slice in (0..SLICES).cycle().take(PASSES * SLICES as usize) {
        for (((work, _), run), best) in WORK.iter().zip(&mut runners).zip(&mut best) {
            let start = Instant::now();
            run(slice * work.slice..(slice + 1) * work.slice);
            best[slice as usize] = best[slice as usize].min(start.elapsed());
        }
    }
    let rate = |index: usize| {
        (SLICES * WORK[index].0.slice) as f64 / best[index].iter().sum::<Duration>().as_secs_f64()
    };
    println!("{:44}{:>14}{:>14}", "", "fights/s", "of the limit");
    for (index, (work, _)) in WORK.iter().enumerate() {
        println!("{:44}{:14.0}{:14.4}", work.name, rate(index), rate(index) / rate(0));
    }
    Ok(())
}

fn instructions() -> Fallible<()> {
    let mut over_budget = Vec::new();
    for (work, budget) in WORK {
        let Some(budget) = *budget else { continue };
        let each = work.instructions(&std::env::current_exe()?)?;
        println!("{:44}{each:>9} instructions a fight, of a budget of {budget}", work.name);
        over_budget.extend((each > budget).then_some(work.name));
    }
    if over_budget.is_empty() {
        Ok(())
    } else {
        Err(format!("over budget: {}", over_budget.join("; ")).into())
    }
}
