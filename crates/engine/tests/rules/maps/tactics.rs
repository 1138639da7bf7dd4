//! What a table would expect creatures to do with their movement.

use super::*;

#[test]
fn an_archer_backs_away_from_a_brute_as_far_as_its_range() {
    let log = duel(archer(), brute()).in_the_open([[0, 0], [3, 0]]).d20s([10]).one_turn();
    assert_eq!((log.edges(), log.end(0)[0]), (vec![Edge::None], -3));
}

#[test]
fn an_archer_comes_within_normal_range_of_another_and_waits_for_a_brute() {
    assert_eq!(
        duel(archer(), archer()).in_the_open([[0, 0], [10, 0]]).d20s([10]).one_turn().end(0),
        [4, 0, 0]
    );
    assert_eq!(
        duel(archer(), brute()).in_the_open([[0, 0], [10, 0]]).d20s([10, 10]).one_turn().path(0).len(),
        0
    );
}

#[test]
fn an_archer_does_not_provoke_to_get_a_better_shot() {
    let log = duel(archer(), brute()).in_the_open([[0, 0], [1, 0]]).d20s([10, 10]).one_turn();
    assert_eq!((log.path(0).len(), log.opportunities().len()), (0, 0));
}

#[test]
fn an_archer_steps_round_a_wall_for_its_shot() {
    let log = duel(archer(), dummy()).on("...#..\n...#..\n......").at([[2, 0], [4, 0]]).d20s([10]).one_turn();
    assert_eq!(log.targets(), [1]);
}

#[test]
fn one_that_is_at_blows_does_not_leave_for_a_target_that_it_likes_better() {
    let bout = sides([vec![brute()], vec![brute(), dummy().at(1)]])
        .side(0, |side| side.selector = Some(Selector::LowestHealth));
    assert_eq!(bout.in_the_open([[0, 0], [1, 0], [-3, 0]]).d20s([10]).one_turn().targets(), [1]);
}

#[test]
fn a_mover_goes_round_an_enemy_s_reach() {
    let guard = brute().passive(&["immune to all damage"]);
    let log = sides([vec![brute()], vec![guard, dummy()]])
        .in_the_open([[0, 0], [3, 0], [7, 0]])
        .d20s([10])
        .one_turn();
    assert_eq!((log.opportunities().len(), log.targets()), (0, vec![2]));
}

#[test]
fn a_front_rank_with_archers_behind_it_takes_the_doorway_and_stays_there() {
    let hall = "...#..............\n..................\n...#..............";
    let bout = sides([vec![brute(), archer().rooted()], vec![brute().speed("walk = 10")]]).on(hall);
    let log = bout.at([[1, 1], [0, 1], [17, 1]]).d20s([2; 4]).turns(6);
    assert_eq!((log.end(0), log.took(0)), ([3, 1, 0], vec![Basic::Ready; 2]));
}

#[test]
fn a_front_rank_that_is_outshot_charges() {
    let bout = sides([vec![brute(), archer()], vec![archer(), archer()]]).in_the_open([
        [0, 0],
        [0, 1],
        [20, 0],
        [20, 1],
    ]);
    assert_eq!(bout.one_turn().path(0).len(), 12);
}

#[test]
fn a_healer_walks_to_a_wounded_friend() {
    let healer = brute()
        .with("[[action]]\nname = 'Touch'\nreach = 5\ntarget = 'ally'\nuses = '1/day'\ndo = ['heal 50']");
    let bout =
        sides([vec![healer, attacker("+9", "20 slashing").at(1)], vec![attacker("+9", "20 slashing")]]);
    let log = bout.in_the_open([[0, 0], [-5, 0], [30, 0]]).averages().one_turn();
    assert_eq!((log.path(0)[3], log.hit_points(1)), ([-4, 0, 0], 51));
}

#[test]
fn one_on_a_wall_waits_there_for_an_enemy_that_has_to_climb() {
    let log = duel(brute(), brute()).on("HH......").at([[1, 0], [6, 0]]).one_turn();
    assert_eq!((log.path(0).len(), log.took(0)), (0, vec![Basic::Ready]));
}

#[test]
fn one_whose_longest_reach_is_of_no_use_steps_in() {
    // Its coils reach 10 feet but cannot hold anything so large. Its bite reaches 5.
    let mut lineup = duel(shipped(E2014, "couatl"), shipped(E2014, "ogre")).lineup();
    lineup.put_on(highlander_maps::built_in("open").unwrap(), None).unwrap();
    for index in 0..10 {
        let outcome = Arena::new().fight(&lineup, &mut highlander_dice::Stream::new(1, index), ());
        assert_eq!(outcome.finish, Finish::Victory, "fight {index}");
    }
}

/// It starts on a wall, out of sight of a brute at the foot, for whom it first means to wait.
fn down_the_wall(climber: Sheet) -> Log {
    duel(climber.speed("walk = 30, climb = 30"), brute())
        .on("HHHHHHHH..")
        .at([[0, 0], [9, 0]])
        .d20s([10])
        .one_turn()
}

#[test]
fn a_bonus_action_is_taken_at_the_end_of_a_late_dash() {
    let kick = "[[bonus_action]]\nname = 'Kick'\nattack = 'melee weapon +0'\nhit = ['1 bludgeoning']";
    let log = down_the_wall(brute().with(kick));
    assert_eq!((log.took(0), log.used(0)), (vec![Basic::Dash], vec!["Kick"]));
}

#[test]
fn an_action_is_taken_once_a_late_bonus_action_has_given_it_a_use() {
    // The mark is put on from near by, and the shot needs it. Its nearest enemy is behind a wall, so it does not dodge.
    let marksman = action(
        "attack = 'ranged weapon +0'\nrange = 30\nif = ['target is under Mark']\nhit = ['1 piercing']",
    )
    .with("[[bonus_action]]\nname = 'Mark'\nrange = 15\ndo = [{ effect = [], worth = 5 }]");
    let bout = sides([vec![marksman], vec![dummy(), dummy().passive(&["immune to all damage"])]]);
    let log = bout
        .on("............\n###########.\n............")
        .at([[0, 0], [6, 0], [2, 2]])
        .d20s([10])
        .one_turn();
    assert_eq!(log.used(0), ["Mark", "Strike"]);
}

#[test]
fn an_attack_at_another_target_finds_the_one_in_reach_in_a_crowd() {
    let rex = brute()
        .rooted()
        .with("[[action]]\nname = 'Both'\nmultiattack = ['Strike, Strike at another target']");
    let far = (0..4).map(|row| [9, row]);
    let places = [[0, 0], [1, 0]].into_iter().chain(far).chain([[0, 1]]);
    let log = sides([vec![rex], vec![dummy(); 6]]).in_the_open(places).d20s([10, 10]).one_turn();
    assert_eq!(log.targets(), [1, 6]);
}

#[test]
fn nobody_gives_up_an_attack_and_then_walks_on_to_make_the_next() {
    let fighter = brute().with("[[action]]\nname = 'Multiattack'\nmultiattack = ['3 Strike']");
    let sleeper = dummy().with(
        "[[trait]]\nname = 'Doze'\nwhen = 'fight start'\ndo = [{ effect = ['no actions'], until = ['1 min', 'damaged'] }]",
    );
    // It turns to the sleeper behind its friend, whom it cannot get at, and then to the other.
    let bout = sides([vec![fighter, dummy()], vec![dummy().at(1), sleeper.clone(), sleeper]])
        .side(0, |side| side.selector = Some(Selector::LowestHealth));
    let bout = bout.on(".........").at([[4, 0], [7, 0], [5, 0], [8, 0], [2, 0]]);
    let log = bout.picks([0, 0, 1, 1]).d20s([10]).one_turn();
    assert_eq!((log.targets(), log.path(0)[1]), (vec![2], [6, 0, 0]));
}
