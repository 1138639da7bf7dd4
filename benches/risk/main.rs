//! Our risk against the XP budget of the 2024 rules. `docs/game-masters/risk.md` has the method and the table that this prints.
//!
//! `cargo bench --bench risk`

use std::error::Error;
use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_sim::odds::{PartyRisk, XpBudget};
use highlander_sim::{Answer, Effort, Question, Scenario};
use highlander_statblock::Edition::E2024;

type Fallible<T> = Result<T, Box<dyn Error>>;

const LEVELS: [u8; 8] = [1, 3, 5, 8, 11, 14, 17, 20];
const SHAPES: [(&str, u32); 3] = [("solo", 1), ("pair", 2), ("horde", 8)];
/// A cell is the mean over so many monsters: the dearest that the budget pays for, and any that cost the same.
const FEWEST_MONSTERS: usize = 4;
const RUNS: u64 = 200;

fn main() -> Fallible<()> {
    let catalogue = Catalogue::new(E2024);
    let monsters = catalogue.monsters()?;
    println!("| Level | Enemies | Low: pit | open | Moderate: pit | open | High: pit | open |");
    println!("|---|---|---|---|---|---|---|---|");
    for level in LEVELS {
        let party = format!("party-{level}");
        let budget = risk(&catalogue, &party, "rat", "pit")?.xp_budget.ok_or("no budget")?;
        for (shape, count) in SHAPES {
            let XpBudget { low, moderate, high, .. } = budget;
            print!("| {level} | {shape} |");
            for xp in [low, moderate, high] {
                let dearest = dearest_within(&monsters, xp / count);
                for ground in ["pit", "open"] {
                    let mut sum = 0.0;
                    for monster in &dearest {
                        sum += risk(&catalogue, &party, &format!("{count} {}", monster.slug()), ground)?
                            .any_loss
                            .rate;
                    }
                    print!(" {:.0} |", 100.0 * sum / dearest.len() as f64);
                }
            }
            println!();
        }
    }
    Ok(())
}

fn dearest_within(monsters: &[Arc<Entry>], xp: u32) -> Vec<&Entry> {
    let cost = |monster: &Entry| monster.block().challenge_rating.experience();
    let mut within: Vec<_> = monsters.iter().map(Arc::as_ref).filter(|it| cost(it) <= xp).collect();
    within.sort_by_key(|it| std::cmp::Reverse(cost(it)));
    let least = within.get(FEWEST_MONSTERS - 1).map_or(0, |it| cost(it));
    within.retain(|it| cost(it) >= least);
    within
}

fn risk(catalogue: &Catalogue, party: &str, enemies: &str, ground: &str) -> Fallible<PartyRisk> {
    let mut scenario = Scenario::between([party, enemies]);
    (scenario.edition, scenario.ground) = (Some(E2024), Some(ground.to_owned()));
    (scenario.seed, scenario.runs) = (Some(1), Some(RUNS));
    let effort = Effort::new(std::thread::available_parallelism()?);
    match Question::new(&scenario, |_| Ok(catalogue.clone()))?.answer(&effort)? {
        Answer::Simulation(odds) => Ok(odds.sides[0].party.ok_or("no party")?),
        _ => Err("no simulation".into()),
    }
}
