//! Darkness, the senses, and hiding.

use super::*;

/// The edge of a shot over 25 feet in the dark.
fn in_the_dark(shooter: Sheet, target: Sheet, dice: usize) -> Edge {
    let bout = duel(shooter.rooted(), target).on_a_map_with("light = 'dark'", "......").at([[0, 0], [5, 0]]);
    bout.d20s(vec![10; dice]).one_turn().edges()[0]
}

#[test]
fn in_the_dark_each_sense_works_within_its_range() {
    assert_eq!(in_the_dark(archer(), dummy(), 1), Edge::None);
    assert_eq!(in_the_dark(archer(), dummy().sensing("darkvision = 60"), 2), Edge::Disadvantage);
    for sense in ["darkvision", "blindsight", "truesight"] {
        assert_eq!(
            in_the_dark(archer().sensing(&format!("{sense} = 25")), dummy(), 2),
            Edge::Advantage,
            "{sense}"
        );
        assert_eq!(
            in_the_dark(archer().sensing(&format!("{sense} = 20")), dummy(), 1),
            Edge::None,
            "{sense}"
        );
    }
    assert_eq!(in_the_dark(archer().passive(&["darkvision 60 ft"]), dummy(), 2), Edge::Advantage);
}

#[test]
fn one_that_shines_is_seen_in_the_dark_and_lights_those_near_it() {
    assert_eq!(in_the_dark(archer(), dummy().passive(&["sheds 10 ft of light"]), 2), Edge::Advantage);
    assert_eq!(in_the_dark(archer(), dummy().passive(&["sheds 15 ft of light"]), 1), Edge::None);
}

#[test]
fn a_thicket_hides_whoever_is_in_it_from_the_eye_but_not_from_an_arrow() {
    let log = duel(archer().rooted(), dummy()).on(".....%").at([[0, 0], [5, 0]]).d20s([10, 10]).one_turn();
    assert_eq!((log.edges(), log.attacks()[0].cover), (vec![Edge::Disadvantage], 0));
}

fn sniper(watcher: Sheet) -> Bout {
    duel(archer().passive(&["hides as a bonus action"]), watcher.rooted()).on(".^....").at([[0, 0], [5, 0]])
}

#[test]
fn the_hidden_attack_with_advantage_and_are_then_hidden_no_more() {
    let log = sniper(dummy()).d20s([2, 10, 2, 2, 9]).turns(3);
    assert_eq!((log.edges(), log.took(0)), (vec![Edge::None, Edge::Advantage], vec![Basic::Hide; 2]));
    assert_eq!(log.effects(0).len(), 0);
}

#[test]
fn hiding_is_against_passive_perception_in_2014_and_against_fifteen_in_2024() {
    let dc = |edition| {
        let log = sniper(sheet("skills = { perception = 2 }")).edition(edition).d20s([2, 10]).one_turn();
        each!(log, Event::Check { dc, .. } => dc)
    };
    assert_eq!([dc(E2014), dc(E2024)], [[12], [15]]);
}

#[test]
fn nobody_hides_in_plain_view_or_from_tremorsense() {
    let rogue = archer().passive(&["hides as a bonus action"]).rooted();
    assert_eq!(duel(rogue, dummy()).on("....=.").at([[0, 0], [5, 0]]).d20s([2]).one_turn().took(0), []);
    assert_eq!(sniper(dummy().sensing("tremorsense = 30")).d20s([2]).one_turn().took(0), []);
}

#[test]
fn a_shadow_hides_in_dim_light() {
    let took = |light: &str, dice| {
        let bout =
            duel(archer().passive(&["hides in shadows"]).rooted(), dummy()).on_a_map_with(light, "......");
        bout.at([[0, 0], [5, 0]]).d20s(vec![10; dice]).one_turn().took(0)
    };
    assert_eq!([took("light = 'dim'", 2), took("", 1)], [vec![Basic::Hide], vec![]]);
}

#[test]
fn an_enemy_that_comes_round_the_cover_finds_the_hidden() {
    let hider = archer().passive(&["hides as a bonus action"]).rooted();
    let log = duel(hider, brute()).on(".^....\n......").at([[0, 0], [5, 0]]).d20s([2, 15, 10]).turns(2);
    assert_eq!(log.edges()[1], Edge::None);
}

#[test]
fn one_without_tremorsense_feels_nothing_even_in_its_own_square() {
    let took = |senses: &str| {
        let gulp = "[[trait]]\nname = 'Gulp'\nwhen = 'fight start'\ntarget = '5 ft radius'\ndo = [{ effect = ['swallowed'], until = ['1 min'] }]";
        let toad = dummy().rooted().with(gulp).sensing(senses);
        let hider = archer().passive(&["hides as a bonus action", "invisible"]);
        let dice = vec![10; if senses == "tremorsense = 0" { 3 } else { 2 }];
        let log = duel(hider, toad).on("..^").at([[0, 0], [1, 0]]).d20s(dice).one_turn();
        assert_eq!(log.end(0), [1, 0, 0]);
        log.took(0)
    };
    assert_eq!([took("tremorsense = 0"), took("tremorsense = 5")], [vec![Basic::Hide], vec![]]);
}
