//! Spells that put an enemy out of the fight for a while.

use super::*;

/// The spell, whether a save avoids it, and a size that is too large for it.
const PRISONS: &[(&str, bool, Option<&str>)] = &[
    ("Forcecage", false, Some("huge")),
    ("Maze", false, None),
    ("Prismatic Wall", false, Some("gargantuan")),
    ("Resilient Sphere", true, Some("huge")),
    ("Wall of Stone", true, Some("gargantuan")),
];

#[test]
fn a_prisoner_neither_strikes_nor_is_struck() {
    for (&(spell, has_a_save, too_large), &edition) in
        PRISONS.iter().flat_map(|row| BOTH.iter().map(move |edition| (row, edition)))
    {
        println!("{spell}, {edition}");
        let bout = || cast(edition, spell, vec![once("'1 fire'")], vec![brute(), dummy()]);
        // On its own turn it looks for the way out of the maze, or is dazzled by the wall.
        let own_turn = ["Maze", "Prismatic Wall"].contains(&spell).then_some(19);
        let log = bout().d20s(has_a_save.then_some(FAIL)).d20s(own_turn).turns(3);
        assert!(log.attacks().is_empty() && log.wounds(2).is_empty() && log.wounds(3) == [1], "{log}");
        if has_a_save {
            let log = bout().d20s([SAVE, 2]).turns(3);
            assert!(saves_asked(&log) == ["dex 15"] && log.attacks().len() == 1);
        }
        if let Some(size) = too_large {
            assert!(at(edition, spell, sheet(&format!("size = '{size}'"))).one_turn().used(0).is_empty());
        }
    }
}

#[test]
fn the_last_enemy_is_let_out() {
    for &(spell, has_a_save, _) in PRISONS {
        let own_turn = (spell == "Prismatic Wall").then_some(SAVE);
        let bout = || cast(E2024, spell, vec![once("'die'")], vec![brute(), dummy()]);
        let after = |turns| bout().d20s(has_a_save.then_some(FAIL)).d20s(own_turn).turns(turns);
        assert!(after(3).is_under(2, spell) && !after(4).is_under(2, spell), "{spell}");
    }
}

#[test]
fn a_check_of_20_finds_the_way_out_of_a_maze() {
    for &edition in BOTH {
        for (face, is_free) in [(19, false), (20, true)] {
            let log = cast(edition, "Maze", vec![], vec![brute(), dummy()]).d20s([face]).turns(2);
            assert_eq!(each!(log, Event::Struggles { freed, .. } => freed), [is_free]);
        }
    }
}

#[test]
fn reversed_gravity_lifts_a_creature_and_drops_it() {
    for &edition in BOTH {
        let log = at(edition, "Reverse Gravity", brute()).d20s([FAIL]).turns(3);
        assert!(log.attacks().is_empty() && log.wounds(1) == [35] && log.is(1, Prone), "{log}");
        assert_eq!(at(edition, "Reverse Gravity", dummy()).d20s([SAVE]).turns(3).damage_dealt(), 0);
    }
}

#[test]
fn a_wall_on_a_map_is_a_zone() {
    for (spell, &edition) in ["Prismatic Wall", "Wall of Stone"].into_iter().zip(BOTH) {
        let log = at(edition, spell, dummy()).in_the_open([[0, 0], [8, 0]]).one_turn();
        assert_eq!(each!(log, Event::ZoneStarts { strike, .. } => strike.using.name()), [spell]);
    }
}
