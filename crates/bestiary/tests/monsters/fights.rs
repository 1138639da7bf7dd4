//! Every pair of monsters fights to an end.

use highlander_dice::Stream;
use highlander_engine::{Arena, Finish, Lineup, Options, Side};
use highlander_statblock::Edition;

use crate::{assert_none, monsters};

#[test]
fn every_pair_of_2014_monsters_fights_to_an_end() {
    every_pair(Edition::E2014);
}

#[test]
fn every_pair_of_2024_monsters_fights_to_an_end() {
    every_pair(Edition::E2024);
}

/// A fight may be drawn, but rarely, and never because its rules ran away.
fn every_pair(edition: Edition) {
    let monsters = monsters(edition);
    let mut options = Options::default();
    options.edition = edition;
    let (mut arena, mut lineup) = (Arena::new(), Lineup::new(options));
    let (mut fights, mut draws, mut faults) = (0, Vec::new(), Vec::new());
    for (place, first) in monsters.iter().enumerate() {
        for second in &monsters[place..] {
            lineup.clear();
            for monster in [first, second] {
                lineup.add_side(Side::default(), [&**monster.profile()]).unwrap();
            }
            fights += 1;
            let finish = arena.fight(&lineup, &mut Stream::new(1, fights), ()).finish;
            let pair = || format!("{} and {}: {finish:?}", first.slug(), second.slug());
            match finish {
                Finish::Victory | Finish::Wipeout => {}
                Finish::Stalemate | Finish::TimeUp => draws.push(pair()),
                _ => faults.push(pair()),
            }
        }
    }
    assert_none(&faults);
    assert!(draws.len() as u64 * 200 < fights, "{} of {fights} fights were drawn: {draws:#?}", draws.len());
}
