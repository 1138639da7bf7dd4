//! Shared auras, bursts, gazes and stock actions.

use super::*;

#[test]
fn a_heated_body_burns_whoever_hits_it_in_melee() {
    let azer = || dummy().having("Heated Body", "dice = '1d10'");
    assert_eq!(duel(striker(), azer()).d20s([10, 9]).turns(3).wounds(0), [5]);
    let archer = action("attack = 'ranged weapon +0'\nhit = ['1 piercing']");
    assert_eq!(duel(archer, azer()).d20s([10]).one_turn().hit_points(0), 100);
}

#[test]
fn a_death_burst_can_take_the_killer_with_it() {
    let burst = |face| duel(blaster("99 cold").at(7), old("magmin", &[])).d20s([face]).finish();
    assert_eq!(burst(11).hit_points(0), 7 - 3);
    assert_eq!(burst(10).outcome.finish, Finish::Wipeout);
}

#[test]
fn a_fire_aura_burns_as_its_turn_starts_in_2014_and_as_it_ends_in_2024() {
    let balor = |edition| duel(striker().having("Fire Aura", "dice = '3d6'"), dummy()).edition(edition);
    assert_eq!(balor(E2014).d20s([1]).one_turn().used(0), ["Fire Aura", "Strike"]);
    let log = balor(E2024).d20s([1]).one_turn();
    assert!(log.used(0) == ["Strike", "Fire Aura"] && log.wounds(1) == [10]);
}

#[test]
fn stench_and_a_fear_aura_last_a_round_and_one_save_is_for_good() {
    for name in ["Stench", "Fear Aura"] {
        let log = duel(striker(), dummy().having(name, "dc = 12")).d20s([11, 1, 1, 12, 1, 1]).turns(5);
        assert_eq!(log.edges(), [DISADVANTAGE, PLAIN, PLAIN]);
    }
    let dazed = dummy().having("Fear Aura", "dc = 12").passive(&["incapacitated"]);
    assert!(duel(striker(), dazed).d20s([1]).one_turn().saves().is_empty());
}

#[test]
fn whoever_shakes_off_a_frightful_presence_is_immune_to_it() {
    let dragon = dummy().having("Frightful Presence", "dc = 16");
    let log = duel(dragon, striker()).d20s([15, 1, 1, 16, 1]).turns(4);
    assert!(log.edges() == [DISADVANTAGE, PLAIN] && log.saves() == [false, true]);
}

#[test]
fn petrifying_breath_and_the_2024_gaze_take_two_failures() {
    for name in ["Petrifying Breath", "Petrifying Gaze"] {
        let saving =
            |faces| duel(dummy().having(name, "dc = 13"), dummy()).edition(E2024).d20s(faces).turns(2);
        assert_eq!(saving([12, 12]).fate(1), Fate::Out);
        let log = saving([12, 13]);
        assert!(log.fate(1) == Fate::Up && !log.is(1, Restrained));
    }
}

#[test]
fn a_creature_averts_its_eyes_from_a_2014_gaze_unless_it_is_surprised() {
    let gaze = || duel(striker(), old("basilisk", &[]));
    let log = gaze().d20s([1, 1]).one_turn();
    assert!(log.edges() == [DISADVANTAGE] && log.saves().is_empty());
    // Surprised, it meets the gaze; it then attacks while restrained, and fails again.
    let log = gaze().side(0, |side| side.surprised = true).d20s([11, 1, 1, 11]).turns(3);
    assert_eq!(log.fate(0), Fate::Out);
}

#[test]
fn a_wing_attack_costs_two_actions_and_knocks_down() {
    let log = sides([vec![dummy(), dummy()], vec![old("adult-black-dragon", &["Wing Attack"])]])
        .d20s([18, 19])
        .turns(2);
    assert!(log.wounds(0) == [13] && log.is(0, Prone) && log.wounds(1).is_empty());
}

#[test]
fn a_corroded_weapon_loses_damage_in_2014_and_aim_in_2024() {
    let tough = |ooze: Sheet| ooze.edit(|block| block.hit_points.0.modifier = 100);
    let log = duel(swordsman("10 piercing"), tough(old("gray-ooze", &[]))).d20s([2; 7]).turns(13);
    assert_eq!(log.wounds(1), [10, 9, 8, 7, 6, 5, 5]);
    let log = duel(swordsman("1 piercing"), new("gray-ooze", &[])).d20s([2; 3]).turns(5);
    assert_eq!(log.attacks().iter().map(|roll| roll.bonus).collect::<Vec<_>>(), [30, 29, 28]);
    let claws = attacker("+30", "10 piercing");
    assert_eq!(duel(claws, old("gray-ooze", &[])).d20s([2; 2]).turns(3).wounds(1), [10, 10]);
}
