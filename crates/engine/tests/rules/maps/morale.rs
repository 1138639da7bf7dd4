//! Fleeing, and fights that cannot end.

use super::*;

fn coward(percent: u8) -> Sheet {
    Sheet { flees_at: Some(percent), ..brute() }
}

#[test]
fn one_that_gets_away_is_not_dead_and_has_not_won() {
    let log = duel(coward(50).at(50), brute().rooted()).in_the_open([[0, 0], [5, 0]]).finish();
    assert_eq!((log.fate(0), log.hit_points(0), log.standings[0].has_dropped), (Fate::Fled, 50, false));
    // It is 25 feet off, and runs 60 feet a round until that is more than 120.
    assert_eq!((log.outcome.winner, log.outcome.rounds), (Some(1), 2));
}

#[test]
fn one_above_its_share_fights_on() {
    assert_eq!(
        duel(coward(50).at(51), dummy()).in_the_open([[0, 0], [1, 0]]).d20s([10]).one_turn().wounds(1),
        [1]
    );
}

#[test]
fn a_side_flees_by_the_hit_points_of_them_all() {
    let flees = |hit_points| {
        let bout = sides([vec![dummy(), dummy().at(hit_points)], vec![dummy()]])
            .side(0, |side| side.flees_at = Some(60));
        each!(bout.in_the_open([[0, 0], [0, 1], [5, 0]]).turns(2), Event::Flees { .. } => ()).len()
    };
    assert_eq!([flees(21), flees(20)], [0, 2]);
}

#[test]
fn one_that_flees_from_melee_disengages() {
    let log = duel(coward(100), brute()).in_the_open([[0, 0], [1, 0]]).one_turn();
    assert_eq!((log.took(0), log.end(0)), (vec![Basic::Disengage], [-6, 0, 0]));
}

#[test]
fn it_leaves_a_map_by_its_edge() {
    let log = duel(coward(100), brute().rooted())
        .on("###########\n...........\n###########")
        .at([[4, 1], [8, 1]])
        .finish();
    assert_eq!((log.fate(0), log.outcome.rounds), (Fate::Fled, 1));
}

#[test]
fn one_that_is_cornered_fights() {
    let log = duel(coward(100), brute()).on("####\n#..#\n####").at([[1, 1], [2, 1]]).d20s([2, 10]).turns(3);
    assert_eq!(log.wounds(1), [1]);
}

#[test]
fn one_that_is_never_caught_has_got_away() {
    let log = duel(coward(100), brute()).in_the_open([[0, 0], [5, 0]]).finish();
    assert_eq!((log.fate(0), log.outcome.finish), (Fate::Fled, Finish::Victory));
    assert!(log.outcome.rounds <= 5, "{:?}", log.outcome);
}

#[test]
fn a_chase_that_cannot_end_is_noticed_within_a_few_rounds() {
    let goblin = archer().passive(&["disengages as a bonus action"]);
    let golem = brute().speed("walk = 20").passive(&["immune to all damage"]);
    let log = duel(goblin, golem).in_the_open([[0, 0], [1, 0]]).finish();
    assert_eq!((log.outcome.finish, log.outcome.winner), (Finish::Chase, None));
    assert!(log.outcome.rounds <= 5, "{:?}", log.outcome);
}

#[test]
fn two_that_cannot_get_at_each_other_are_a_stalemate() {
    let fish = || brute().speed("swim = 40");
    let log = duel(fish(), fish()).in_the_open([[0, 0], [5, 0]]).finish();
    assert_eq!((log.outcome.finish, log.outcome.rounds), (Finish::Stalemate, 3));
}

#[test]
fn a_long_approach_is_no_stalemate() {
    let log = duel(brute().speed("walk = 10"), dummy().at(1))
        .in_the_open([[0, 0], [120, 0]])
        .d20s([10, 10])
        .finish();
    assert_eq!(log.outcome.winner, Some(0));
}

#[test]
fn the_turned_run_from_whoever_turned_them() {
    let cleric = action(
        "range = 30\nuses = '1/day'\ndo = [{ effect = ['flees from source', 'no actions'], until = ['1 min'] }]",
    );
    assert_eq!(duel(cleric.rooted(), brute()).in_the_open([[0, 0], [2, 0]]).turns(2).end(1), [8, 0, 0]);
}
