//! Plain weapons and armor.

use super::*;

fn blow(sheet: Sheet) -> Vec<i32> {
    duel(sheet, ox()).d20s([15]).one_turn().wounds(1)
}

#[test]
fn a_versatile_weapon_has_its_larger_die_when_a_hand_is_free() {
    let roll = |armor: &str, die| {
        duel(hero(E2014, &format!("weapon = 'longsword'\narmor = {armor}")), ox())
            .rolls([d20(15), die])
            .one_turn()
    };
    assert_eq!([roll("[]", d10(10)).wounds(1), roll("'shield'", d8(8)).wounds(1)], [[13], [11]]);
}

#[test]
fn a_finesse_weapon_takes_the_better_of_strength_and_dexterity() {
    let with =
        |weapon| blow(idle(hero(E2024, &format!("weapon = '{weapon}'\nscores = {{ str = 10, dex = 18 }}"))));
    assert_eq!([with("rapier"), with("flail"), with("longbow")], [[4 + 4], [4], [4 + 4]]);
}

#[test]
fn a_bonus_adds_to_the_attack_and_the_damage_and_makes_it_magical() {
    let golem = sheet("armor_class = 17\nimmunities = ['slashing from nonmagical attacks']");
    assert_eq!(duel(wielder(E2014, "+2 longsword"), golem).d20s([10]).one_turn().wounds(1), [4 + 3 + 2]);
}

#[test]
fn a_silvered_weapon_harms_a_werewolf() {
    let wolf = sheet("immunities = ['slashing from nonmagical attacks not silvered']");
    assert_eq!(duel(wielder(E2014, "silvered longsword"), wolf).d20s([10]).one_turn().wounds(1), [7]);
}

#[test]
fn magic_ammunition_adds_to_shots() {
    let archer = idle(hero(E2024, "weapon = 'longbow'\nitems = ['20 +1 arrows']"));
    assert_eq!(duel(archer, ox()).d20s([5]).one_turn().wounds(1), [4 + 2 + 1]);
}

#[test]
fn a_second_light_weapon_strikes_without_the_modifier() {
    for edition in BOTH {
        let log = duel(hero(edition, "weapon = '2 shortswords'"), ox()).d20s([15, 15]).one_turn();
        assert_eq!(log.wounds(1), [6, 3]);
    }
}

#[test]
fn a_loading_weapon_shoots_once_whatever_its_owner_s_attacks() {
    let shots = |weapon: &str, count| {
        let archer = idle(hero(E2014, &format!("weapon = '{weapon}'\nfeatures = ['Extra Attack']")));
        duel(archer, ox()).d20s(vec![15; count]).one_turn().attacks().len()
    };
    assert_eq!([shots("heavy crossbow", 1), shots("longbow", 2)], [1, 2]);
}

#[test]
fn a_heavy_weapon_is_too_much_for_the_small_in_2014_and_the_weak_in_2024() {
    for (edition, keys) in [(E2014, "size = 'small'"), (E2024, "scores = { str = 12 }")] {
        let log = duel(hero(edition, &format!("weapon = 'maul'\n{keys}")), ox()).d20s([15, 2]).one_turn();
        assert_eq!(log.edges(), [Edge::Disadvantage]);
    }
}

#[test]
fn a_2014_lance_has_disadvantage_at_5_feet() {
    assert_eq!(duel(wielder(E2014, "lance"), ox()).d20s([15, 2]).one_turn().edges(), [Edge::Disadvantage]);
}

#[test]
fn a_net_restrains() {
    assert!(duel(wielder(E2014, "net"), bruiser("10 slashing")).d20s([15]).one_turn().is(1, Restrained));
}

#[test]
fn a_wizard_in_plate_casts_nothing_and_attacks_with_disadvantage() {
    let log = duel(built(E2024, "class = 'wizard 1'\narmor = 'plate'"), ox()).d20s([15, 2]).one_turn();
    assert_eq!((log.used(0), log.edges()), (vec!["Dagger"], vec![Edge::Disadvantage]));
}

#[test]
fn true_strike_is_made_with_the_caster_s_own_weapon() {
    let keys =
        "class = 'wizard 5'\nweapon = '+1 light crossbow'\nspells = ['True Strike']\nscores = { int = 18 }";
    assert_eq!(duel(built(E2024, keys), ox()).d20s([2]).one_turn().damage_dealt(), 4 + 4 + 1 + 3);
}
