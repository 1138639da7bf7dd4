//! 0 hit points: death saves, massive damage, and getting up again.

use crate::harness::*;

/// A hero at 5 hit points takes one blow, and a friend keeps the fight going.
fn felled(damage: u32, hero: Sheet, friend: Sheet) -> Bout {
    sides([
        vec![action(&format!("uses = '1/day'\ndo = ['{damage} fire']"))],
        vec![hero.character().at(5), friend],
    ])
}

/// It gives no first aid.
fn witless() -> Sheet {
    sheet("abilities = { int = 1 }")
}

fn death_saves(faces: &[u16]) -> Log {
    felled(5, dummy(), witless()).d20s(faces.to_vec()).finish()
}

#[test]
fn three_successes_leave_it_stable_at_0_and_three_failures_dead() {
    let stable = death_saves(&[12, 15, 10]);
    assert_eq!((stable.fate(1), stable.hit_points(1)), (Fate::Stable, 0));
    assert_eq!(death_saves(&[9, 10, 9, 9]).fate(1), Fate::Dead);
}

#[test]
fn a_natural_1_is_two_failures_and_a_natural_20_one_hit_point() {
    assert_eq!(death_saves(&[1, 9]).fate(1), Fate::Dead);
    let back = death_saves(&[20]);
    assert_eq!((back.fate(1), back.hit_points(1)), (Fate::Up, 1));
}

#[test]
fn a_total_of_1_is_not_a_natural_1() {
    let log = felled(5, dummy().passive(&["-2 to saves"]), dummy()).d20s([3]).turns(2);
    assert_eq!(each!(log, Event::DeathSave { failures, .. } => failures), [1]);
}

#[test]
fn damage_left_over_that_equals_the_maximum_kills_outright() {
    assert_eq!(
        [104, 105].map(|damage| felled(damage, dummy(), dummy()).one_turn().fate(1)),
        [Fate::Down, Fate::Dead]
    );
}

#[test]
fn healing_from_0_wakes_it_and_leaves_it_prone() {
    let log = felled(5, dummy(), action("target = 'ally'\ndo = ['heal 7']")).d20s([1]).turns(3);
    assert!(log.fate(1) == Fate::Up && log.hit_points(1) == 7 && log.is(1, Prone));
}

#[test]
fn the_downed_are_attacked_only_if_the_scenario_says_so() {
    let brute = || attacker("+5", "5 fire").with("[[action]]\nname = 'All'\nmultiattack = ['3 Strike']");
    let bout = || sides([vec![brute()], vec![dummy().character().at(5), dummy()]]);
    assert_eq!(bout().d20s([15; 3]).one_turn().targets(), [1, 2, 2]);
    // Each hit from close by is critical, and so two failures.
    let log = bout().options(|options| options.finish_downed = true).d20s([15; 5]).one_turn();
    assert_eq!((log.targets(), log.fate(1)), (vec![1, 1, 1], Fate::Dead));
}

#[test]
fn after_the_fight_the_winners_dying_roll_on_and_the_losers_die() {
    let ogre = action("do = ['5 fire']").character().at(1);
    let log = sides([
        vec![ogre],
        vec![witless().with("[[action]]\nname = 'Nip'\ndo = ['1 cold']"), dummy().character().at(5)],
    ])
    .side(0, |side| side.selector = Some(Selector::LowestHealth));
    let log = log.d20s([10, 10, 10]).finish();
    assert_eq!((log.outcome.winner, log.fate(0), log.fate(2)), (Some(1), Fate::Dead, Fate::Stable));
}

#[test]
fn a_dropping_trigger_can_keep_it_at_1() {
    let zombie = || {
        dummy().at(5).with("[[trait]]\nname = 'Grit'\nwhen = 'dropping'\ntarget = 'self'\nsave = 'con 5 plus the damage'\nsuccess = ['stay at 1']")
    };
    assert_eq!(
        [12, 13].map(|face| duel(action("do = ['8 cold']"), zombie()).d20s([face]).one_turn().hit_points(1)),
        [0, 1]
    );
}

fn regenerator() -> Sheet {
    dummy()
        .at(5)
        .passive(&["lingers at 0 unless fire"])
        .with("[[trait]]\nname = 'Mend'\nwhen = 'turn start'\ndo = ['heal 10']")
}

#[test]
fn a_creature_that_lingers_rises_only_if_the_fight_goes_on_without_it() {
    assert_eq!(duel(action("do = ['5 cold']"), regenerator()).finish().outcome.winner, Some(0));
    assert_eq!(
        sides([vec![action("do = ['5 cold']")], vec![regenerator(), dummy()]]).turns(2).fate(1),
        Fate::Up
    );
}

#[test]
fn a_downed_regenerator_is_attacked_by_whoever_can_stop_it() {
    let second_blow = |damage| {
        sides([vec![action("do = ['5 cold']"), action(damage)], vec![regenerator(), dummy()]])
            .turns(2)
            .wounds(2)
    };
    assert_eq!([second_blow("do = ['3 cold']"), second_blow("do = ['3 fire']")], [vec![5], vec![5, 3]]);
}

#[test]
fn the_dead_can_be_revived() {
    let log = felled(200, dummy(), action("target = 'corpse'\ndo = ['revive']")).turns(2);
    assert_eq!((log.fate(1), log.hit_points(1)), (Fate::Up, 1));
}
