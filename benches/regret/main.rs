//! The win chance that the policy gives away. `docs/rules/tactics.md` has the method and the figures.
//!
//! `cargo bench --bench regret -- [classes] [DECISIONS [SEED]]`

mod encounters;
mod trial;

use std::collections::BTreeMap;
use std::error::Error;

use highlander_characters::classes;
use highlander_statblock::Edition;

use encounters::{Cast, Company};
use trial::Regret;

type Fallible<T> = Result<T, Box<dyn Error>>;

const USUAL_DECISIONS: u64 = 6_000;

fn main() -> Fallible<()> {
    let mut numbers = std::env::args().skip(1).filter_map(|argument| argument.parse().ok());
    let (count, seed) = (numbers.next().unwrap_or(USUAL_DECISIONS), numbers.next().unwrap_or(1));
    let is_by_class = std::env::args().any(|argument| argument == "classes");
    let companies = if is_by_class {
        classes(Edition::default()).map(Company::Class).collect()
    } else {
        Company::USUAL.to_vec()
    };
    let casts = [Cast::new(Edition::E2014)?, Cast::new(Edition::E2024)?];
    let threads = std::thread::available_parallelism()?.get();
    let share = |thread: usize| {
        let indices = (thread as u64..count).step_by(threads);
        indices
            .filter_map(|index| {
                let (turn, company) =
                    (index as usize / 2 / companies.len(), index as usize / 2 % companies.len());
                trial::sample(&casts[turn % 2], companies[company], seed, index)
            })
            .collect::<Vec<_>>()
    };
    let regrets: Vec<Regret> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|thread| scope.spawn(move || share(thread))).collect();
        workers.into_iter().filter_map(|worker| worker.join().ok()).flatten().collect()
    });
    report(&regrets, &companies);
    Ok(())
}

fn report(regrets: &[Regret], companies: &[Company]) {
    println!("Points of win chance given away at a decision, with a 95% interval:");
    summary("all", regrets.iter());
    for &company in companies {
        summary(company.name(), regrets.iter().filter(|it| it.company == company));
    }
    ranking("by decision", regrets, |it| format!("{:?}", it.asked_for));
    ranking("by what was chosen", regrets, |it| it.chosen.clone());
    ranking("by what was better", regrets, |it| it.better.clone());
    println!("\nThe worst:");
    let mut worst: Vec<_> = regrets.iter().collect();
    worst.sort_by(|a, b| b.points.total_cmp(&a.points));
    for it in worst.iter().take(60) {
        println!("{:6.1}  {} for {}: {}", it.points, it.chosen, it.better, it.situation);
    }
}

fn summary<'r>(name: &str, regrets: impl Iterator<Item = &'r Regret>) {
    let points: Vec<_> = regrets.map(|it| it.points).collect();
    let count = points.len() as f64;
    let mean = points.iter().sum::<f64>() / count;
    let variance = points.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0);
    println!("  {name:32}{mean:6.2} ± {:.2}  ({count} decisions)", 1.96 * (variance / count).sqrt());
}

/// The kinds with the largest shares of all the regret.
fn ranking(title: &str, regrets: &[Regret], kind: impl Fn(&Regret) -> String) {
    let mut sums = BTreeMap::<String, (f64, usize)>::new();
    for regret in regrets.iter().filter(|it| it.points != 0.0) {
        let sum = sums.entry(kind(regret)).or_default();
        *sum = (sum.0 + regret.points, sum.1 + 1);
    }
    let total: f64 = regrets.iter().map(|it| it.points).sum();
    let mut sums: Vec<_> = sums.into_iter().collect();
    sums.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
    println!("\nShares {title}:");
    for (name, (points, count)) in sums.iter().take(24) {
        println!("{:6.1}%  {name} ({count})", 100.0 * points / total);
    }
}
