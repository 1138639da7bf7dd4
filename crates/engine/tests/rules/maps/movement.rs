//! Speeds, terrain, and the space that a creature takes up.

use highlander_statblock::Size;

use super::*;

/// One turn of `mover`, which starts at the western end of a lane with a post at the eastern end.
fn down(lane: &str, mover: Sheet) -> Log {
    let end = lane.lines().next().unwrap().len() as i16 - 1;
    duel(mover, dummy().rooted()).on(lane).at([[0, 0], [end, 0]]).averages().one_turn()
}

const LONG: &str = "..............................";

#[test]
fn a_creature_walks_its_speed_and_then_attacks() {
    let log = duel(brute(), dummy()).in_the_open([[0, 0], [7, 0]]).d20s([10]).one_turn();
    assert_eq!((log.path(0).len(), log.end(0), log.wounds(1)), (6, [6, 0, 0], vec![1]));
}

#[test]
fn one_that_falls_short_dashes_its_speed_again() {
    let log = down(LONG, brute());
    assert_eq!((log.took(0), log.end(0)), (vec![Basic::Dash], [12, 0, 0]));
}

#[test]
fn a_dash_as_a_bonus_action_leaves_the_action_or_makes_three_speeds() {
    let rogue = || brute().passive(&["dashes as a bonus action"]);
    assert_eq!(duel(rogue(), dummy()).in_the_open([[0, 0], [13, 0]]).d20s([10]).one_turn().wounds(1), [1]);
    assert_eq!(down(LONG, rogue()).end(0), [18, 0, 0]);
}

#[test]
fn a_diagonal_step_is_one_square() {
    assert_eq!(duel(brute(), dummy()).in_the_open([[0, 0], [7, 7]]).d20s([10]).one_turn().end(0), [6, 6, 0]);
}

#[test]
fn changes_of_speed_add_and_then_double_or_halve() {
    let dashes = |modifiers: &[&str]| down(LONG, brute().passive(modifiers)).end(0)[0];
    assert_eq!([dashes(&["half speed"]), dashes(&["-10 ft speed"]), dashes(&["double speed"])], [6, 8, 24]);
    assert_eq!(dashes(&["-10 ft speed", "double speed"]), 16);
}

#[test]
fn standing_up_takes_half_of_its_speed() {
    let tripper = action("range = 200\nuses = '1/day'\ndo = ['prone']").rooted();
    assert_eq!(duel(tripper, brute()).in_the_open([[0, 0], [30, 0]]).turns(2).end(1), [30 - 3 - 6, 0, 0]);
}

#[test]
fn one_that_was_held_fast_sets_out_once_it_is_free() {
    let snare =
        "range = 200\nuses = '1/day'\ndo = [{ effect = ['restrained'], until = ['end of its next turn'] }]";
    let after = |turns| duel(action(snare).rooted(), brute()).in_the_open([[0, 0], [30, 0]]).turns(turns);
    assert_eq!([after(2).path(1).len(), after(4).path(1).len()], [0, 12]);
}

#[test]
fn one_that_cannot_stand_crawls_at_double_cost() {
    assert_eq!(down(LONG, brute().passive(&["prone"])).costs(0), [2; 6]);
}

#[test]
fn difficult_terrain_costs_double_unless_it_is_ignored() {
    let lane = ".:::................";
    assert_eq!(down(lane, brute()).costs(0)[..4], [2, 2, 2, 1]);
    assert_eq!(down(lane, brute().passive(&["ignores difficult terrain"])).costs(0)[..4], [1; 4]);
}

#[test]
fn swimming_costs_double_without_a_speed_for_it() {
    let lane = ".~~~~~~~~~~~~~~~~~~~~~~~~~~~~.";
    assert_eq!(down(lane, brute()).end(0)[0], 6);
    assert_eq!(down(lane, brute().speed("walk = 10, swim = 40")).end(0)[0], 16);
}

#[test]
fn what_is_spent_by_one_speed_counts_against_the_other() {
    // With its Dash it has 4 squares on foot. It has swum 5 when it comes to the shore.
    assert_eq!(down(".~~~~~..............", brute().speed("walk = 10, swim = 40")).end(0)[0], 5);
}

#[test]
fn a_fish_stays_in_its_water() {
    assert_eq!(down("~~~~................", brute().speed("swim = 40")).end(0)[0], 3);
}

#[test]
fn climbing_costs_double_without_a_speed_for_it() {
    let cliff = ".HHHHHHHHHHHHHHHHHHH";
    let log = down(cliff, brute());
    assert_eq!(
        (&log.path(0)[..4], &log.costs(0)[..4]),
        (&[[0, 0, 1], [0, 0, 2], [0, 0, 3], [1, 0, 4]][..], &[2; 4][..])
    );
    assert_eq!(down(cliff, brute().speed("walk = 30, climb = 30")).end(0), [9, 0, 4]);
}

#[test]
fn nobody_cuts_the_corner_of_a_wall() {
    let log = duel(brute(), dummy()).on(".#.\n...").at([[0, 0], [2, 0]]).d20s([10]).one_turn();
    assert_eq!(log.path(0)[..2], [[0, 1, 0], [1, 1, 0]]);
}

#[test]
fn a_ghost_goes_through_a_wall_as_difficult_terrain() {
    let ghost = brute().passive(&["moves through walls"]);
    let walls = "..#......\n..#......\n..#......\n..#......\n.........";
    let log = duel(ghost, dummy()).on(walls).at([[1, 0], [4, 0]]).d20s([10]).one_turn();
    assert_eq!((log.path(0).len(), log.costs(0)[0]), (2, 2));
}

#[test]
fn a_friend_s_space_is_passed_and_is_difficult_terrain_in_2014_alone() {
    let costs = |edition| {
        let bout = sides([vec![brute(), dummy()], vec![dummy()]]).edition(edition);
        bout.on(LONG).at([[0, 0], [1, 0], [4, 0]]).d20s([10]).one_turn().costs(0)
    };
    assert_eq!([costs(E2014), costs(E2024)], [[2, 1, 1], [1, 1, 1]]);
}

#[test]
fn nobody_stops_in_a_friend_s_space() {
    let log = sides([vec![brute(), dummy()], vec![dummy()]]).on(LONG).at([[0, 0], [3, 0], [4, 0]]).one_turn();
    assert_eq!((log.end(0), log.attacks().len()), ([2, 0, 0], 0));
}

#[test]
fn an_enemy_bars_the_way_unless_it_is_two_sizes_off() {
    let passes = |size| {
        let bouncer = dummy().passive(&["immune to all damage"]).sized(size);
        let bout = sides([vec![brute()], vec![bouncer, dummy()]]).on(LONG).at([[0, 0], [2, 0], [25, 0]]);
        bout.one_turn().end(0)[0]
    };
    assert_eq!([passes(Size::Small), passes(Size::Tiny)], [1, 11]);
}

#[test]
fn a_large_creature_strikes_from_any_of_its_squares() {
    let log = duel(brute().sized(Size::Huge), dummy()).in_the_open([[0, 0], [3, 2]]).d20s([10]).one_turn();
    assert_eq!((log.path(0).len(), log.wounds(1)), (0, vec![1]));
}

#[test]
fn squeezing_costs_double_and_in_2014_hinders_attacks() {
    let bout =
        |edition| duel(brute().sized(Size::Large), brute()).edition(edition).on(LONG).at([[0, 0], [3, 0]]);
    let log = bout(E2014).d20s([10; 4]).turns(2);
    assert_eq!((log.costs(0), log.edges()), (vec![2, 2], vec![Edge::Disadvantage, Edge::Advantage]));
    assert_eq!(bout(E2024).d20s([10; 2]).turns(2).edges(), [Edge::None; 2]);
}

#[test]
fn an_ooze_flows_through_a_gap_at_no_cost() {
    let ooze = brute().sized(Size::Huge).passive(&["flows through gaps"]);
    let log = duel(ooze, dummy()).on(LONG).at([[0, 0], [3, 0]]).d20s([10]).one_turn();
    assert_eq!((log.costs(0), log.edges()), (vec![1, 1], vec![Edge::None]));
}

#[test]
fn one_that_does_not_fit_is_refused_by_name() {
    let mut lineup = duel(brute(), brute().sized(Size::Huge)).lineup();
    let refusal = lineup.put_on(highlander_maps::built_in("corridor").unwrap(), None).unwrap_err();
    assert!(refusal.to_string().starts_with("Someone does not fit on `corridor`"), "{refusal}");
    assert!(lineup.map().is_none());
}

#[test]
fn a_burrower_cannot_be_shot_until_it_comes_up() {
    let mole = brute().speed("walk = 10, burrow = 30");
    let log = duel(mole, archer().rooted()).in_the_open([[0, 0], [16, 0]]).d20s([10]).turns(3);
    assert_eq!((log.path(0)[11], log.end(0)), ([12, 0, -1], [15, 0, 0]));
    assert_eq!((log.used(1).len(), log.wounds(1)), (0, vec![1]));
}

#[test]
fn only_a_tunneller_burrows_through_stone() {
    let mole = || brute().speed("walk = 10, burrow = 30");
    let depth = |mole| {
        duel(mole, dummy()).on_a_map_with("floor = 'stone'", LONG).at([[0, 0], [29, 0]]).one_turn().end(0)[2]
    };
    assert_eq!([depth(mole()), depth(mole().passive(&["burrows through stone"]))], [0, -1]);
}

#[test]
fn a_creature_moves_between_the_attacks_of_a_multiattack() {
    let fighter = brute().with("[[action]]\nname = 'Multiattack'\nmultiattack = ['2 Strike']");
    let bout = sides([vec![fighter], vec![dummy().at(1), dummy()]]).in_the_open([[0, 0], [1, 0], [0, 5]]);
    let log = bout.d20s([10, 10]).one_turn();
    assert_eq!((log.targets(), log.path(0).len()), (vec![1, 2], 4));
}

#[test]
fn a_feature_s_movement_comes_on_top_of_its_speed() {
    let orc = brute().with("[[trait]]\nlike = 'Aggressive'");
    assert_eq!(duel(orc, dummy()).in_the_open([[0, 0], [13, 0]]).d20s([10]).one_turn().wounds(1), [1]);
}

#[test]
fn the_frightened_come_no_nearer() {
    let terror = action("range = 200\nuses = '1/day'\ndo = [{ effect = ['frightened'], until = ['1 min'] }]");
    assert_eq!(duel(terror.rooted(), brute()).in_the_open([[0, 0], [5, 0]]).turns(2).path(1).len(), 0);
}

#[test]
fn a_summoned_creature_appears_beside_its_summoner() {
    let caller = sheet(
        "[[action]]\nname = 'Call'\nuses = '1/day'\ntarget = 'self'\ndo = ['summon 2 Imp']\n\
         [[minion]]\nname = 'Imp'\nsize = 'small'\ntype = 'fiend'\narmor_class = 10\nhit_points = 1",
    );
    let log = duel(caller.rooted(), dummy()).in_the_open([[0, 0], [20, 0]]).one_turn();
    let places = each!(log, Event::Placed { id, at, .. } if id.index() > 1 => at.corner);
    assert!(places.iter().all(|it| it.x.abs().max(it.y.abs()) == 1) && places[0] != places[1], "{places:?}");
}

#[test]
fn nothing_is_summoned_where_it_has_no_room() {
    let arrivals = |size: &str| {
        let caller = sheet(&format!(
            "[[trait]]\nname = 'Call'\nwhen = 'turn start'\ndo = ['summon 3 Beast']\n\
             [[minion]]\nname = 'Beast'\nsize = '{size}'\ntype = 'beast'\narmor_class = 10\nhit_points = 1"
        ));
        let log = duel(caller.rooted(), dummy()).on("....").at([[0, 0], [3, 0]]).one_turn();
        (log.standings.len() - 2, each!(log, Event::NoRoom { .. } => ()).len())
    };
    assert_eq!([arrivals("medium"), arrivals("huge")], [(2, 1), (0, 1)]);
}
