//! Whether balanced encounters earn their verdict again on a new seed. It fails if under nine in ten do.

use std::error::Error;
use std::time::{Duration, Instant};

use highlander_balance::{BalanceQuestion, Wish};
use highlander_bestiary::Catalogue;
use highlander_sim::odds::Difficulty::{Deadly, High, Low, Moderate};
use highlander_sim::{Effort, Scenario, SideSpec, Simulation};
use highlander_statblock::Edition::{E2014, E2024};

const RUNS: u64 = 4000;

fn main() -> Result<(), Box<dyn Error>> {
    let (effort, mut found, mut kept) = (Effort::default(), 0, 0);
    println!("{:56}  found  kept  slowest search", "party");
    for (seed, (party, edition, ground)) in (1..).zip([
        ("party-2", E2014, "pit"),
        ("party-5", E2014, "pit"),
        ("party-5", E2024, "room"),
        ("bard-9, druid-9, paladin-9", E2024, "pit"),
        ("barbarian-13, cleric-13, monk-13, warlock-13", E2014, "pit"),
    ]) {
        let (catalogue, mut terms, before) =
            (Catalogue::new(edition), Scenario::between([party]), (found, kept));
        (terms.seed, terms.ground) = (Some(seed), Some(ground.to_owned()));
        let mut slowest = Duration::ZERO;
        for verdict in [Low, Moderate, High, Deadly] {
            let (wish, start) = (Wish { difficulty: Some(verdict), ..Wish::default() }, Instant::now());
            let balance = BalanceQuestion::new(&terms, &wish, &catalogue)?.answer(&effort)?;
            slowest = slowest.max(start.elapsed());
            for encounter in balance.encounters {
                let mut fight = terms.clone();
                fight.sides.push(SideSpec::Names(encounter.side));
                let (matchup, seed) = (fight.matchup(&catalogue)?, 1000 + seed);
                let again = Simulation::new(&matchup, seed, &matchup.tally(seed, 0..RUNS, &effort)?)?;
                found += 1;
                kept += u32::from(again.sides[0].party.is_some_and(|it| it.difficulty == verdict));
            }
        }
        let name = format!("{party}, {edition}, {ground}");
        println!("{name:56}  {:5}  {:4}  {slowest:.1?}", found - before.0, kept - before.1);
    }
    println!("{kept} of {found} kept their verdict; 100 were asked for");
    if kept >= 90 { Ok(()) } else { Err("that is too few".into()) }
}
