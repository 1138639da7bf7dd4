//! Pushes, pulls, teleports, and being carried.

use highlander_statblock::Size;

use super::*;

fn shover(steps: &str) -> Sheet {
    action(&format!("range = 60\ndo = ['1 force', {steps}]")).rooted()
}

#[test]
fn a_push_goes_its_feet_straight_away_and_provokes_nothing() {
    let bout =
        sides([vec![shover("'push 15 ft'"), brute()], vec![dummy()]]).in_the_open([[0, 0], [1, 2], [2, 2]]);
    let log = bout.averages().one_turn();
    assert_eq!((log.path(2), log.opportunities().len()), (vec![[3, 3, 0], [4, 4, 0], [5, 5, 0]], 0));
}

#[test]
fn a_wall_or_a_creature_stops_a_push() {
    let log =
        duel(shover("'push 30 ft'"), dummy()).on("....#\n.....").at([[0, 0], [1, 0]]).averages().one_turn();
    assert_eq!(log.end(1), [3, 0, 0]);
    let bout =
        sides([vec![shover("'push 30 ft'"), dummy()], vec![dummy()]]).in_the_open([[0, 0], [4, 0], [1, 0]]);
    assert_eq!(bout.averages().one_turn().end(2), [3, 0, 0]);
}

#[test]
fn one_that_is_pushed_off_a_height_falls() {
    let log = duel(shover("'push 5 ft'"), dummy()).on("HH..").at([[0, 0], [1, 0]]).averages().one_turn();
    assert_eq!((log.end(1), log.wounds(1), log.is(1, Prone)), ([2, 0, 0], vec![1, 7], true));
}

#[test]
fn a_pull_ends_next_to_the_puller() {
    let pulled = |feet| {
        duel(shover(&format!("'pull {feet} ft'")), dummy())
            .in_the_open([[0, 0], [6, 0]])
            .averages()
            .one_turn()
            .end(1)
    };
    assert_eq!([pulled(10), pulled(60)], [[4, 0, 0], [1, 0, 0]]);
}

#[test]
fn a_push_ends_a_grapple_only_if_it_parts_the_two_by_more_than_its_reach() {
    let is_held = |reach| {
        let holder = action(&format!(
            "attack = 'melee weapon +0'\nreach = {reach}\nhit = ['1 force', 'grapple 30', 'push 5 ft']"
        ));
        duel(holder.rooted(), dummy()).in_the_open([[0, 0], [1, 0]]).d20s([10]).one_turn().is(1, Grappled)
    };
    assert_eq!([is_held(5), is_held(10)], [false, true]);
}

#[test]
fn a_grappler_drags_its_victim_at_half_speed_unless_that_is_much_smaller() {
    let drag = |victim: Sheet| {
        let seize =
            "[[trait]]\nname = 'Seize'\nwhen = 'fight start'\ntarget = '5 ft radius'\ndo = ['grapple 30']";
        let foes = vec![victim.passive(&["immune to all damage"]), dummy()];
        let bout = sides([vec![brute().with(seize)], foes]);
        let log = bout.in_the_open([[0, 0], [-1, 0], [25, 0]]).one_turn();
        (log.end(0)[0], log.end(0)[0] - log.end(1)[0])
    };
    assert_eq!([drag(dummy()), drag(dummy().sized(Size::Tiny))], [(6, 1), (12, 1)]);
}

#[test]
fn the_swallowed_go_inside_and_come_out_beside() {
    let toad = action(
        "reach = 5\nuses = '1/day'\ndo = ['1 acid', { effect = ['swallowed'], until = ['end of this turn'] }]",
    );
    let log = duel(toad.rooted(), dummy()).in_the_open([[0, 0], [1, 0]]).averages().one_turn();
    let [inside, outside] = log.path(1)[..] else { panic!("{log}") };
    assert_eq!((inside, outside[0].abs().max(outside[1].abs())), ([0, 0, 0], 1));
}

#[test]
fn a_teleport_closes_in_or_gets_away_without_provoking() {
    let step = "[[bonus_action]]\nname = 'Step'\ntarget = 'self'\ndo = ['teleport 30 ft']";
    let log = duel(brute().with(step), dummy()).in_the_open([[0, 0], [13, 0]]).d20s([10]).one_turn();
    assert_eq!((&log.path(0)[5..], log.wounds(1)), (&[[6, 0, 0], [12, 0, 0]][..], vec![1]));
    let log = duel(archer().with(step), brute()).in_the_open([[0, 0], [1, 0]]).d20s([10]).one_turn();
    assert_eq!(
        (log.path(0), log.opportunities().len(), log.edges()),
        (vec![[-5, 0, 0]], 0, vec![Edge::None])
    );
}

#[test]
fn one_that_is_spat_out_with_no_free_place_in_sight_goes_round_the_corner() {
    let toad = action(
        "reach = 5\nuses = '1/day'\ndo = ['1 acid', { effect = ['swallowed'], until = [\"start of source's next turn\"] }]",
    );
    let bout = sides([vec![toad.rooted()], vec![dummy().at(50), brute(), dummy().rooted()]])
        .side(0, |side| side.selector = Some(Selector::LowestHealth));
    // The brute steps into the place that the victim has left.
    let log = bout.on("...\n##.\n##.").at([[0, 0], [1, 0], [2, 2], [2, 0]]).d20s([1]).turns(5);
    assert_eq!((log.end(2), log.end(1)), ([1, 0, 0], [2, 1, 0]));
}

#[test]
fn a_fall_takes_the_swallowed_along_and_parts_a_grappler_from_its_victim() {
    let pushed_off = |hold: &str| {
        let seize =
            format!("[[action]]\nname = 'Seize'\nreach = 10\nuses = '1/day'\ndo = ['1 acid', {hold}]");
        let bout = sides([vec![dummy().rooted().with(&seize)], vec![dummy(), shover("'push 5 ft'")]]);
        bout.on("HHHHH..").at([[4, 0], [3, 0], [0, 0]]).averages().turns(3)
    };
    assert_eq!(pushed_off("{ effect = ['swallowed'], until = ['1 min'] }").end(1), [5, 0, 0]);
    let log = pushed_off("{ effect = ['grappled'], until = ['1 min'] }");
    assert_eq!((log.end(0), log.is(1, Grappled)), ([5, 0, 0], false));
}
