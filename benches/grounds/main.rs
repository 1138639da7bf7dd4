//! What a round on a map costs, against a round in the pit, in one run. `docs/contributors/speed.md` has the figures.
//!
//! `cargo bench --bench grounds` prints every ground; with the names of some, it runs only those and the pit.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use highlander_bestiary::{Catalogue, Entry};
use highlander_dice::{DiceSource, Stream};
use highlander_engine::{Arena, Entrant, Lineup, Side};
use highlander_maps::{BUILT_IN, Map, built_in};
use highlander_statblock::Edition;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The grounds take turns, and each slice counts at its best, so that a busy machine hardly moves the ratios.
/// Every pass has new fights, so that a map does not just remember the views that they need.
const PASSES: u64 = 30;
const SLICES_THAT_COUNT: usize = 10;

/// Who fights: these sides, or else 2 to 6 monsters drawn for each fight.
struct Work {
    name: &'static str,
    sides: &'static [&'static str],
    slice: u64,
}

const WORK: [Work; 3] = [
    Work { name: "random fights", sides: &[], slice: 1_000 },
    Work { name: "party-5 v 2 troll, 3 goblin", sides: &["party-5", "2 troll, 3 goblin"], slice: 500 },
    Work { name: "100 orc v 100 hobgoblin", sides: &["100 orc", "100 hobgoblin"], slice: 2 },
];

fn main() -> Fallible<()> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let hamlet = highlander_maps::read("hamlet", include_str!("hamlet.map.toml"))?;
    let maps = BUILT_IN.iter().filter_map(|name| Some(&**built_in(name)?)).chain([&hamlet]);
    let maps = maps.filter(|map| wanted.is_empty() || wanted.iter().any(|name| name == map.name()));
    let grounds: Vec<_> = [None].into_iter().chain(maps.map(Some)).collect();
    let catalogue = Catalogue::new(Edition::E2014);
    let monsters = catalogue.monsters()?;
    for work in &WORK {
        println!(
            "{:30}{:>12}{:>16}{:>12}{:>14}",
            work.name, "rounds", "ns a round", "of the pit", "fights/s"
        );
        let sides = work.sides.iter().map(|side| catalogue.side(side)).collect::<Result<Vec<_>, _>>()?;
        let mut slices = vec![Vec::new(); grounds.len()];
        for (pass, ground) in
            (0..PASSES).flat_map(|pass| (0..grounds.len()).map(move |ground| (pass, ground)))
        {
            let fights = pass * work.slice..(pass + 1) * work.slice;
            slices[ground].extend(time(&sides, &monsters, grounds[ground], fights));
        }
        let pit = cost(&mut slices[0]);
        for (ground, slices) in grounds.iter().zip(&mut slices).filter(|(_, slices)| !slices.is_empty()) {
            let (name, cost) = (ground.map_or("pit", Map::name), cost(slices));
            let rounds =
                slices.iter().map(|(_, rounds)| *rounds).sum::<u32>() as f64 / (PASSES * work.slice) as f64;
            println!(
                "  {name:28}{rounds:12.1}{:16.0}{:12.2}{:14.0}",
                cost * 1e9,
                cost / pit,
                1.0 / (cost * rounds)
            );
        }
    }
    Ok(())
}

/// The seconds that a round takes, over the quickest slices.
fn cost(slices: &mut [(Duration, u32)]) -> f64 {
    slices.sort_by_key(|(time, rounds)| *time / *rounds);
    let best = slices.iter().take(SLICES_THAT_COUNT);
    best.clone().map(|(time, _)| time.as_secs_f64()).sum::<f64>()
        / f64::from(best.map(|it| it.1).sum::<u32>())
}

/// The time that some fights take and their rounds, unless the sides do not fit. Drawing a line-up is part of the time.
fn time(
    sides: &[highlander_bestiary::Side],
    monsters: &[Arc<Entry>],
    map: Option<&Map>,
    fights: std::ops::Range<u64>,
) -> Option<(Duration, u32)> {
    let (mut arena, mut lineup, mut rounds) = (Arena::new(), Lineup::default(), 0);
    for side in sides {
        let entrants = side.creatures().map(|one| {
            let mut entrant = Entrant::from(&**one.entry.profile());
            entrant.back_rank = one.back_rank;
            entrant
        });
        lineup.add_side(Side::default(), entrants).ok()?;
    }
    map.filter(|_| !sides.is_empty()).map_or(Ok(()), |map| lineup.put_on(map, None)).ok()?;
    let start = Instant::now();
    for index in fights {
        if sides.is_empty() {
            let mut lots = Stream::for_purpose(1, index, 1);
            lineup.clear();
            for _ in 0..2 + lots.pick(5) {
                let monster = &monsters[usize::from(lots.pick(monsters.len() as u16))];
                lineup.add_side(Side::default(), [&**monster.profile()]).ok()?;
            }
            // Some are too large for a corridor.
            if map.is_some_and(|map| lineup.put_on(map, None).is_err()) {
                continue;
            }
        }
        rounds += arena.fight(&lineup, &mut Stream::new(1, index), ()).rounds;
    }
    Some((start.elapsed(), rounds))
}
