//! A climber whose size changes half way up a cliff.

use highlander_statblock::Size;

use super::*;

/// It takes a form of this size, and of 10 feet's speed, as its first turn ends.
fn changeling(size: &str) -> Sheet {
    brute().speed("walk = 10").with(&format!(
        "[[trait]]\nname = 'Change'\nwhen = 'turn end'\nuses = '1/day'\ndo = [{{ form = 'Beast', effect = [] }}]\n\
         [[minion]]\nname = 'Beast'\nsize = '{size}'\ntype = 'beast'\narmor_class = 10\nhit_points = 9\n\
         speed = {{ walk = 10 }}\n[[minion.action]]\nname = 'Maul'\nattack = 'melee weapon +0'\nhit = ['1 slashing']"
    ))
}

fn falls(log: &Log) -> Vec<u16> {
    each!(log, Event::Lands { feet, .. } => feet)
}

/// With a Dash it climbs two squares, and is 10 feet up when its turn ends.
fn one_climb(climber: Sheet, rows: &str, places: [[i16; 2]; 2]) -> Bout {
    duel(climber, dummy().rooted()).on(rows).at(places).averages()
}

#[test]
fn a_climber_that_grows_keeps_its_grip_and_climbs_on() {
    let bout = || one_climb(changeling("large"), "H...........\nH...........", [[0, 0], [11, 0]]);
    let log = bout().one_turn();
    assert_eq!((log.end(0), falls(&log)), ([1, 0, 2], vec![]));
    let log = bout().turns(3);
    assert_eq!((log.end(0)[2], falls(&log)), (0, vec![]));
}

#[test]
fn a_climber_that_shrinks_away_from_its_cliff_falls() {
    let log = one_climb(changeling("medium").sized(Size::Large), &"........HH\n".repeat(8), [[7, 3], [0, 3]])
        .one_turn();
    assert_eq!((log.end(0)[2], falls(&log), log.wounds(0)), (0, vec![10], vec![3]));
}

#[test]
fn so_does_one_that_splits() {
    let split = "[[trait]]\nname = 'Split'\nwhen = 'turn end'\nuses = '1/day'\ndo = ['split']";
    let ooze = brute().speed("walk = 10").sized(Size::Large).with(split);
    let log = one_climb(ooze, &"........HH\n".repeat(8), [[7, 3], [0, 3]]).one_turn();
    assert_eq!((falls(&log), log.wounds(0)), (vec![10], vec![3]));
}
