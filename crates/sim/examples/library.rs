//! Highlander as a library: load a monster of your own, watch one fight, and find the odds.
//!
//! Run it from the repository's root with `cargo run -p highlander-sim --example library`.

use std::error::Error;
use std::path::Path;

use highlander_bestiary::Catalogue;
use highlander_sim::{Effort, Scenario, Simulation};
use highlander_statblock::Edition;

fn main() -> Result<(), Box<dyn Error>> {
    let mut catalogue = Catalogue::new(Edition::E2014);
    catalogue.add_path(Path::new("examples/plain-troll.toml"))?;
    let matchup = Scenario::between(["plain troll", "owlbear"]).matchup(&catalogue)?;

    // A seed and an index name one fight. This is the first of the 10,000 below.
    let seed = 1;
    println!("{}", matchup.fight(seed, 0));

    let tally = matchup.tally(seed, 0..10_000, &Effort::default())?;
    for side in Simulation::new(&matchup, seed, &tally)?.sides {
        println!("{} wins {:.1}% of fights.", side.name, 100.0 * side.win_rate);
    }
    Ok(())
}
