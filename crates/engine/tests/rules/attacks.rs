//! Attack rolls, critical hits and multiattack.

use crate::harness::AttackOutcome::*;
use crate::harness::*;

fn armored(armor_class: u8) -> Sheet {
    sheet(&format!("armor_class = {armor_class}"))
}

#[test]
fn a_total_that_ties_with_armor_class_hits() {
    let roll = |face| duel(attacker("+5", "1 slashing"), armored(15)).d20s([face]).one_turn().outcomes();
    assert_eq!([roll(9), roll(10)], [[Miss], [Hit]]);
}

#[test]
fn a_natural_1_always_misses_and_a_natural_20_always_hits() {
    assert_eq!(duel(attacker("+30", "1 fire"), dummy()).d20s([1]).one_turn().outcomes(), [CriticalMiss]);
    assert_eq!(duel(attacker("-5", "1 fire"), armored(30)).d20s([20]).one_turn().outcomes(), [CriticalHit]);
}

#[test]
fn a_critical_hit_doubles_the_dice_but_not_the_modifier() {
    let log = duel(attacker("+5", "1d8+3 slashing"), dummy()).rolls([d20(20), d8(2), d8(7)]).one_turn();
    assert_eq!(log.damage_dealt(), 12);
}

#[test]
fn a_critical_hit_doubles_extra_damage_too_and_lands_as_one_blow() {
    let rogue = attacker("+5", "1d4+3 piercing")
        .with("[[trait]]\nname = 'Sneak'\nwhen = 'hitting'\ndo = ['1d6 weapon']");
    assert_eq!(duel(rogue, dummy()).rolls([d20(20), d4(1), d4(2), d6(4), d6(5)]).one_turn().wounds(1), [15]);
}

#[test]
fn a_critical_hit_does_not_double_damage_behind_a_save() {
    let sting =
        action("attack = 'melee +5'\nhit = ['1d4 piercing', { save = 'con 15', fail = ['1d6 poison'] }]");
    assert_eq!(
        duel(sting, dummy()).rolls([d20(20), d4(1), d4(2), d20(2), d6(6)]).one_turn().wounds(1),
        [3, 6]
    );
}

#[test]
fn damage_that_comes_only_on_a_critical_hit_is_not_doubled() {
    let hit = "hit = ['1d8+6 slashing', { if = ['it is critical'], do = ['3d10 radiant'] }]";
    let rolls = [d20(20), d8(1), d8(1), d10(1), d10(1), d10(1)];
    assert_eq!(
        duel(action(&format!("attack = 'melee +5'\n{hit}")), dummy()).rolls(rolls).one_turn().wounds(1),
        [11]
    );
}

#[test]
fn a_wider_critical_range_hits_any_armor_with_its_dice() {
    let champion = attacker("+0", "1d8 slashing").passive(&["critical on 19"]);
    assert_eq!(duel(champion, armored(30)).rolls([d20(19), d8(3), d8(4)]).one_turn().damage_dealt(), 7);
}

#[test]
fn extra_and_triple_critical_dice() {
    let damage = |modifier, dice: usize| {
        let brute = attacker("+0", "2d6+1 slashing").passive(&[modifier]);
        duel(brute, dummy()).rolls([d20(20)]).rolls(vec![d6(2); dice]).one_turn().damage_dealt()
    };
    assert_eq!([damage("1 extra critical die", 5), damage("triple critical dice", 6)], [11, 13]);
}

#[test]
fn low_damage_dice_are_rerolled_once_or_raised() {
    let greatsword = |style| attacker("+5", "2d6 slashing").passive(&[style]);
    let rerolled =
        duel(greatsword("reroll damage dice up to 2"), dummy()).rolls([d20(15), d6(2), d6(1), d6(3)]);
    let raised = duel(greatsword("damage dice at least 3"), dummy()).rolls([d20(15), d6(1), d6(5)]);
    assert_eq!([rerolled.one_turn().damage_dealt(), raised.one_turn().damage_dealt()], [4, 8]);
    // 25/3, rounded down.
    assert_eq!(
        duel(greatsword("reroll damage dice up to 2"), dummy()).d20s([15]).one_turn().damage_dealt(),
        8
    );
}

#[test]
fn advantage_keeps_the_higher_die_and_disadvantage_the_lower() {
    let natural = |edge| {
        duel(attacker("+0", "1 fire").passive(&[edge]), dummy()).d20s([4, 17]).one_turn().attacks()[0]
            .d20
            .natural
    };
    assert_eq!([natural("advantage on attacks"), natural("disadvantage on attacks")], [17, 4]);
}

#[test]
fn one_disadvantage_cancels_any_number_of_advantages() {
    let torn = attacker("+0", "1 fire").passive(&["advantage on attacks", "disadvantage on attacks"]);
    let exposed = dummy().passive(&["attackers have advantage"]);
    assert_eq!(duel(torn, exposed).d20s([11]).one_turn().edges(), [Edge::None]);
}

#[test]
fn a_bonus_die_is_added_to_the_attack_roll() {
    let blessed = attacker("+0", "1 fire").passive(&["+1d4 to attacks"]);
    assert_eq!(duel(blessed, dummy()).rolls([d4(3), d20(7)]).one_turn().outcomes(), [Hit]);
}

#[test]
fn average_damage_is_rounded_down_once() {
    assert_eq!(duel(attacker("+5", "1d8+3 cold"), dummy()).d20s([15, 20]).turns(3).wounds(1), [7, 12]);
}

#[test]
fn damage_is_never_negative() {
    let log = duel(attacker("+5", "1d4-2 cold"), dummy()).rolls([d20(15), d4(1)]).one_turn();
    assert_eq!(log.hit_points(1), 100);
}

fn beast(routines: &[&str]) -> Sheet {
    let attack =
        |name, damage| format!("[[action]]\nname = '{name}'\nattack = 'melee +5'\nhit = ['{damage}']\n");
    let attacks =
        [attack("Claw", "4 slashing"), attack("Hair", "3 piercing"), attack("Ray", "3 fire")].concat();
    sheet(&format!("[[action]]\nname = 'Multiattack'\nmultiattack = {routines:?}\n{attacks}"))
}

#[test]
fn a_multiattack_takes_one_of_its_alternatives_and_never_both() {
    let hag = || beast(&["2 Claw, Hair", "3 Ray"]);
    assert_eq!(duel(hag(), dummy()).d20s([2; 3]).one_turn().used(0), ["Multiattack", "Claw", "Claw", "Hair"]);
    let ooze = sheet("immunities = ['slashing']");
    assert_eq!(duel(hag(), ooze).d20s([2; 3]).one_turn().used(0), ["Multiattack", "Ray", "Ray", "Ray"]);
}

#[test]
fn the_remaining_attacks_go_to_the_next_target() {
    let log = sides([vec![beast(&["3 Claw"])], vec![dummy().at(4), dummy()]]).d20s([15; 3]).one_turn();
    assert_eq!(log.targets(), [1, 2, 2]);
}

#[test]
fn an_attack_can_depend_on_a_hit_or_need_another_target() {
    let grick = || beast(&["Claw, Hair after a hit"]);
    assert_eq!(duel(grick(), dummy()).d20s([2]).one_turn().attacks().len(), 1);
    assert_eq!(duel(grick(), dummy()).d20s([15, 15]).one_turn().wounds(1), [4, 3]);
    let lizard = || vec![beast(&["Claw, Hair at another target"])];
    assert_eq!(sides([lizard(), vec![dummy(), dummy()]]).d20s([2, 2]).one_turn().targets(), [1, 2]);
    assert_eq!(sides([lizard(), vec![dummy()]]).d20s([2]).one_turn().targets(), [1]);
}

#[test]
fn the_number_of_attacks_can_be_rolled() {
    assert_eq!(
        duel(beast(&["1d4 Claw"]), dummy()).rolls([d4(2), d20(2), d20(2)]).one_turn().attacks().len(),
        2
    );
}

#[test]
fn a_parry_is_spent_only_on_a_hit_that_it_turns_and_once_a_round() {
    let knight = dummy().with("[[reaction]]\nname = 'Parry'\nwhen = 'being hit'\ndo = ['parry 2']");
    let log = duel(beast(&["4 Claw"]), knight).d20s([7, 20, 6, 5]).one_turn();
    assert_eq!(log.outcomes(), [Hit, CriticalHit, Miss, Hit]);
}

#[test]
fn duplicates_draw_attacks_before_the_roll_in_2014_and_after_a_hit_in_2024() {
    let images =
        "[[trait]]\nname = 'Images'\nwhen = 'fight start'\ndo = [{ effect = ['mirror images'], count = 3 }]";
    let old = duel(beast(&["2 Claw"]), dummy().with(images)).d20s([6, 15, 7, 15]).one_turn();
    assert_eq!((old.outcomes(), old.effects(1)[0].count), (vec![Miss, Hit], 2));
    let rolls = [d20(15), d6(1), d6(3), d6(1), d20(15), d6(2), d6(2)];
    let new = duel(beast(&["2 Claw"]), dummy().with(images)).edition(E2024).rolls(rolls).one_turn();
    assert_eq!((new.outcomes(), new.effects(1)[0].count), (vec![Miss, Hit], 2));
}

#[test]
fn an_attack_can_be_warded_off_or_turned_on_an_ally() {
    let guarded = |step| {
        dummy().with(&format!("[[reaction]]\nname = 'Guard'\nwhen = 'being attacked'\ndo = ['{step}']"))
    };
    assert!(duel(attacker("+5", "1 fire"), guarded("cancel")).one_turn().attacks().is_empty());
    let log = sides([vec![attacker("+5", "1 fire")], vec![guarded("redirect to an ally"), dummy()]])
        .d20s([15])
        .one_turn();
    assert_eq!((log.hit_points(1), log.hit_points(2)), (100, 99));
}

#[test]
fn an_attack_that_always_hits_rolls_no_die() {
    assert_eq!(
        duel(attacker("+0", "5 cold").passive(&["always hits"]), armored(30)).one_turn().wounds(1),
        [5]
    );
}

#[test]
fn a_charge_applies_once_for_each_target() {
    let boar = attacker("+5", "2 slashing")
        .with("[[trait]]\nname = 'Charge'\nwhen = 'hitting'\nif = ['self charges 20 ft']\ndo = ['3 weapon']");
    assert_eq!(duel(boar.clone(), dummy()).d20s([15, 15]).turns(3).wounds(1), [5, 2]);
    assert_eq!(duel(boar.passive(&["speed 0"]), dummy()).d20s([15]).one_turn().wounds(1), [2]);
}
