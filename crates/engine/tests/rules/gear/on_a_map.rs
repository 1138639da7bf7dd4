//! What species and items do for movement, which only a map has.

use super::*;

/// Whether it reaches and strikes a target so many squares away on its first turn.
fn reaches(sheet: Sheet, squares: i16) -> bool {
    let bout = duel(sheet, ox()).in_the_open([[20, 20], [20 + squares, 20]]);
    bout.d20s([15]).one_turn().wounds(1) == [6]
}

fn runner(edition: Edition, keys: &str) -> Sheet {
    veteran(edition, 5, &format!("weapon = 'mace'\n{keys}"))
}

#[test]
fn a_wood_elf_and_a_goliath_walk_35_feet() {
    assert!(reaches(runner(E2024, "species = 'wood elf'").edit(|block| block.spellcasting.clear()), 8));
    assert!(reaches(hero(E2024, "species = 'goliath'\nweapon = 'mace'"), 8));
}

#[test]
fn an_orc_s_rush_is_a_dash() {
    assert!(reaches(runner(E2024, "species = 'orc'"), 13));
}

#[test]
fn boots_of_speed_double_it() {
    assert!(reaches(runner(E2014, "items = ['Boots of Speed']"), 13));
}

#[test]
fn large_form_adds_10_feet() {
    assert!(reaches(runner(E2024, "species = 'goliath'"), 10));
}

/// A cliff 20 feet high is between it and its target.
fn gets_up_a_cliff(sheet: Sheet) -> bool {
    duel(sheet, ox()).on("..HH\n..HH\n").at([[1, 0], [3, 0]]).d20s([15]).one_turn().wounds(1) == [6]
}

#[test]
fn wings_and_claws_take_it_up_a_cliff_in_one_turn() {
    let items = [
        (E2014, "Winged Boots"),
        (E2014, "Broom of Flying"),
        (E2014, "Slippers of Spider Climbing"),
        (E2014, "Gloves of Swimming and Climbing"),
        (E2024, "Winged Boots"),
        (E2024, "Wings of Flying"),
        (E2024, "Potion of Flying"),
        (E2024, "Potion of Climbing"),
    ];
    for (edition, item) in items {
        println!("{item}");
        assert!(gets_up_a_cliff(runner(edition, &format!("items = ['{item}']"))), "{item}");
    }
    assert!(gets_up_a_cliff(runner(E2024, "species = 'red dragonborn'").only(&["Mace"])));
}

#[test]
fn a_dwarven_thrower_does_more_when_thrown_and_more_again_to_a_giant() {
    for edition in BOTH {
        let thrower = wielder(edition, "Dwarven Thrower").passive(&["speed 0"]);
        let log = duel(thrower, ox_of("giant")).in_the_open([[20, 20], [23, 20]]).d20s([15]).one_turn();
        assert_eq!(log.damage_dealt(), 4 + 3 + 3 + 4 + 4);
    }
}

#[test]
fn a_ring_of_feather_falling_spares_it_a_fall() {
    let shover = foe("attack = 'melee weapon +30'\nhit = ['1 force', 'push 10 ft']");
    let bout = duel(shover, bearer(E2014, "Ring of Feather Falling")).on("HH...\n").at([[0, 0], [1, 0]]);
    assert_eq!(bout.d20s([10]).one_turn().hit_points(1), 99);
}
