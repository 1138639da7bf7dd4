//! Flying, hovering and falling.

use super::*;

fn harpy(speeds: &str) -> Sheet {
    archer().speed(speeds)
}

/// The flyer takes a turn, which puts it 15 feet up, and then suffers `steps` from afar.
fn struck(flyer: Sheet, steps: &str, edition: highlander_statblock::Edition) -> Log {
    let hexer = attacker("+0", "20 slashing")
        .with(&format!("[[action]]\nname = 'Hex'\nrange = 200\nuses = '1/day'\ndo = [{steps}]"));
    duel(flyer, hexer).edition(edition).in_the_open([[0, 0], [6, 0]]).d20s([10]).turns(2)
}

#[test]
fn a_flyer_with_something_to_shoot_stays_out_of_reach() {
    let log = duel(harpy("fly = 30"), brute()).in_the_open([[0, 0], [6, 0]]).d20s([10; 5]).turns(6);
    assert_eq!((log.end(0)[2], log.targets()), (3, vec![1; 3]));
}

#[test]
fn a_flyer_comes_down_when_it_has_nothing_left_to_hurt_with_from_above() {
    let breath = "[[action]]\nname = 'Breath'\nuses = '1/day'\ntarget = '30 ft cone'\ndo = ['9 fire']";
    let dragon = brute().with(breath).speed("walk = 30, fly = 60");
    let log = duel(dragon, brute().rooted()).in_the_open([[0, 0], [8, 0]]).d20s([10, 10]).turns(3);
    assert_eq!(
        (log.used(0), log.path(0).iter().map(|it| it[2]).max(), log.end(0)[2]),
        (vec!["Breath", "Strike"], Some(3), 0)
    );
}

#[test]
fn a_flyer_that_is_knocked_prone_or_stopped_falls_for_a_d6_each_ten_feet() {
    for steps in ["'1 force', 'prone'", "'1 force', { effect = ['speed 0'] }"] {
        let log = struck(harpy("fly = 30"), steps, E2014);
        assert_eq!((log.end(0)[2], log.wounds(0), log.is(0, Prone)), (0, vec![1, 3], true), "{steps}");
    }
}

#[test]
fn one_that_hovers_stays_up_and_one_that_falls_softly_is_not_hurt() {
    assert_eq!(struck(harpy("fly = 30, hover = true"), "'1 force', 'prone'", E2014).end(0)[2], 3);
    let log = struck(harpy("fly = 30").passive(&["falls softly"]), "'1 force', 'prone'", E2014);
    assert_eq!((log.end(0)[2], log.wounds(0)), (0, vec![1]));
}

#[test]
fn an_incapacitated_flyer_falls_in_2024_alone() {
    let height =
        |edition| struck(harpy("fly = 30"), "'1 force', { effect = ['incapacitated'] }", edition).end(0)[2];
    assert_eq!([height(E2014), height(E2024)], [3, 0]);
}

#[test]
fn a_flyer_passes_over_water_and_rough_ground_at_no_cost() {
    let log =
        duel(brute().speed("fly = 30"), dummy()).on(".~~::..").at([[0, 0], [6, 0]]).d20s([10]).one_turn();
    assert_eq!(log.costs(0), [1; 5]);
}

#[test]
fn a_low_ceiling_keeps_a_flyer_within_reach() {
    let bout =
        duel(harpy("fly = 30"), brute()).on_a_map_with("ceiling = 10", "........").at([[0, 0], [6, 0]]);
    assert_eq!(bout.d20s([10]).one_turn().path(0).iter().map(|it| it[2]).max(), Some(1));
}

#[test]
fn flyby_strikes_and_leaves_without_provoking() {
    let owl = brute().speed("fly = 60").with("[[trait]]\nlike = 'Flyby'");
    let log = duel(owl, brute()).in_the_open([[0, 0], [4, 0]]).d20s([10]).one_turn();
    assert_eq!((log.wounds(1), log.opportunities().len(), log.end(0)[2]), (vec![1], 0, 3));
}

#[test]
fn a_spell_can_give_wings() {
    let log =
        duel(archer().passive(&["flies 60 ft"]), brute()).in_the_open([[0, 0], [6, 0]]).d20s([10]).one_turn();
    assert_eq!(log.end(0)[2], 3);
}

#[test]
fn a_flyer_that_has_shot_its_last_comes_down_on_whoever_stands_beneath_it() {
    let mut lineup = duel(shipped(E2014, "manticore"), shipped(E2014, "troll")).lineup();
    lineup.put_on(highlander_maps::built_in("open").unwrap(), None).unwrap();
    for index in 0..10 {
        let outcome = Arena::new().fight(&lineup, &mut highlander_dice::Stream::new(1, index), ());
        assert_eq!(outcome.finish, Finish::Victory, "fight {index}");
    }
}

#[test]
fn a_flying_shooter_takes_one_blow_to_get_out_of_reach() {
    let log = duel(harpy("fly = 30"), brute()).in_the_open([[0, 0], [1, 0]]).d20s([10, 10]).one_turn();
    assert_eq!((log.opportunities(), log.end(0)[2], log.edges()), (vec![1], 3, vec![Edge::None; 2]));
}

#[test]
fn a_flyer_that_loses_its_flying_speed_falls_though_it_can_still_walk() {
    let log = struck(harpy("walk = 60, fly = 30"), "'1 force', { effect = ['-30 ft speed'] }", E2024);
    assert_eq!((log.end(0)[2], log.wounds(0)), (0, vec![1, 3]));
}

#[test]
fn one_that_hovers_with_no_flying_speed_stays_where_it_is() {
    let breath = "[[action]]\nname = 'Breath'\nuses = '1/day'\ntarget = '30 ft cone'\ndo = ['9 fire']";
    let hex = "[[action]]\nname = 'Hex'\nrange = 200\nuses = '1/day'\ndo = ['1 force', { effect = ['-60 ft speed'] }]";
    let bout = || {
        let ghost = brute().with(breath).speed("walk = 90, fly = 60, hover = true");
        duel(ghost, brute().rooted().with(hex)).in_the_open([[0, 0], [8, 0]]).averages()
    };
    let (before, after) = (bout().turns(2), bout().turns(3));
    assert_eq!((before.end(0)[2], before.path(0)), (3, after.path(0)));
}
