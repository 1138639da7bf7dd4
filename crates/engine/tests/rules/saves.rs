//! Saving throws, areas, and spells.

use crate::harness::*;

fn breath(area: &str) -> Sheet {
    action(&format!("target = '{area}'\nsave = 'dex 15'\nfail = ['2d6+1 fire']\nsuccess = ['half damage']"))
}

#[test]
fn a_save_that_ties_succeeds_and_halves_rounding_down() {
    let taken =
        |face| duel(breath("15 ft cone"), dummy()).rolls([d20(face), d6(4), d6(4)]).one_turn().damage_dealt();
    assert_eq!([taken(14), taken(15)], [9, 4]);
}

#[test]
fn a_natural_20_or_1_is_nothing_special_on_a_save() {
    let saves = |bonus, face| {
        duel(breath("15 ft cone"), sheet(&format!("saves = {{ dex = {bonus} }}")))
            .d20s([face])
            .one_turn()
            .saves()
    };
    assert_eq!([saves(-6, 20), saves(14, 1)], [[false], [true]]);
}

#[test]
fn a_save_halves_before_resistance_does() {
    let log =
        duel(breath("15 ft cone"), sheet("resistances = ['fire']")).rolls([d20(15), d6(5), d6(5)]).one_turn();
    assert_eq!(log.damage_dealt(), 2);
}

#[test]
fn evasion_takes_half_on_a_failure_and_nothing_on_a_success() {
    let taken = |face| {
        duel(breath("15 ft cone"), dummy().passive(&["evasion"])).d20s([face]).one_turn().damage_dealt()
    };
    assert_eq!([taken(2), taken(19)], [4, 0]);
}

#[test]
fn an_area_rolls_its_damage_once_and_spares_allies() {
    let bout = sides([vec![breath("30 ft cone"), dummy()], vec![dummy(), dummy()]]);
    let log = bout.rolls([d20(2), d6(6), d6(5), d20(19)]).one_turn();
    assert_eq!([1, 2, 3].map(|who| log.hit_points(who)), [100, 88, 94]);
}

#[test]
fn an_area_catches_by_its_size() {
    for (area, caught) in
        [("15 ft cone", 2), ("60 ft cone", 6), ("20 ft radius", 4), ("15 ft cube", 3), ("100 ft line", 4)]
    {
        let log = sides([vec![breath(area)], vec![dummy(); 8]]).d20s(vec![2; caught]).one_turn();
        assert_eq!(log.saves().len(), caught, "{area}");
    }
}

#[test]
fn failing_by_5_is_worse() {
    let sting = || action("save = 'con 13'\nfail = ['poisoned']\nfail_by_5 = ['unconscious']");
    let sleeps = |face| duel(sting(), dummy()).d20s([face]).one_turn().is(1, Unconscious);
    assert_eq!([sleeps(9), sleeps(8)], [false, true]);
}

#[test]
fn a_choice_of_saves_takes_the_better() {
    let leap = action("save = 'str or dex 15'\nfail = ['5 cold']");
    assert_eq!(duel(leap, sheet("saves = { dex = 5 }")).d20s([10]).one_turn().saves(), [true]);
}

#[test]
fn advantage_on_saves_applies_only_against_what_it_names() {
    let edge = |modifier, keys: &str, faces: &[u16]| {
        let log = duel(action(&format!("save = 'wis 15'\n{keys}")), dummy().passive(&[modifier]))
            .d20s(faces.to_vec())
            .one_turn();
        each!(log, Event::Save { roll, .. } => roll.d20.unwrap().edge)[0]
    };
    assert_eq!(
        edge("advantage on saves against magic", "fail = ['1 cold']\ntags = ['magical']", &[2, 2]),
        Edge::Advantage
    );
    assert_eq!(edge("advantage on saves against magic", "fail = ['1 cold']", &[2]), Edge::None);
    assert_eq!(
        edge("advantage on saves against frightened", "fail = ['frightened']", &[2, 2]),
        Edge::Advantage
    );
    assert_eq!(edge("advantage on saves against poison", "fail = ['1 poison']", &[2, 2]), Edge::Advantage);
    assert_eq!(edge("disadvantage on dex saves", "fail = ['1 cold']", &[2]), Edge::None);
}

#[test]
fn a_failed_save_can_be_rescued_rerolled_or_boosted() {
    let saves = |step, faces: &[u16]| {
        let lucky = dummy().with(&format!(
            "[[trait]]\nname = 'Luck'\nwhen = 'failing a save'\nuses = '1/day'\ndo = ['{step}']"
        ));
        duel(action("save = 'wis 15'\nfail = ['40 psychic']"), lucky).d20s(faces.to_vec()).turns(3).saves()
    };
    assert_eq!(saves("succeed", &[2, 2]), [true, false]);
    assert_eq!(saves("reroll", &[2, 15, 2]), [true, false]);
    assert_eq!(saves("add 2 to the save", &[12, 13]), [false, true]);
}

#[test]
fn a_pool_of_hit_points_takes_the_weakest_first() {
    let sleep = action("target = '20 ft radius'\nhit_point_pool = '20'\ndo = ['unconscious']");
    let log = sides([vec![sleep], vec![dummy().at(12), dummy().at(5), dummy().at(9)]]).one_turn();
    assert_eq!([1, 2, 3].map(|who| log.is(who, Unconscious)), [false, true, true]);
}

#[test]
fn a_ward_ignores_a_spell_or_sends_it_back() {
    let rays = || action("spell = 1\ntarget = '2 enemies'\ndo = ['7 force']");
    let warded = |modifier| {
        dummy().with(&format!("[[trait]]\nname = 'Shell'\nif = ['it is a spell']\npassive = ['{modifier}']"))
    };
    let log = sides([vec![rays()], vec![dummy(), warded("unaffected")]]).one_turn();
    assert_eq!([0, 1, 2].map(|who| log.hit_points(who)), [100, 93, 100]);
    let log = sides([vec![rays()], vec![dummy(), warded("reflects on 6")]]).rolls([d6(6)]).one_turn();
    assert_eq!([0, 1, 2].map(|who| log.hit_points(who)), [93, 93, 100]);
}

fn holder() -> Sheet {
    action(
        "spell = 2\nuses = '1/day'\nconcentration = true\ndo = [{ effect = ['poisoned'], until = ['1 min'] }]",
    )
}

#[test]
fn concentration_is_a_save_of_10_or_half_the_damage_capped_at_30_in_2024() {
    let dc = |edition, damage| {
        let log =
            duel(holder(), action(&format!("do = ['{damage} force']"))).edition(edition).d20s([9]).turns(2);
        assert!(!log.is(1, Poisoned));
        each!(log, Event::Save { roll, .. } => roll.dc)[0]
    };
    assert_eq!([dc(E2014, 19), dc(E2014, 23), dc(E2014, 80), dc(E2024, 80)], [10, 11, 40, 30]);
    assert!(duel(holder(), action("do = ['5 force']")).d20s([10]).turns(2).is(1, Poisoned));
}

#[test]
fn concentration_ends_when_the_caster_is_incapacitated() {
    assert!(!duel(holder(), action("do = ['stunned']")).turns(2).is(1, Poisoned));
}

#[test]
fn two_levelled_spells_in_a_turn_are_not_allowed_in_either_edition() {
    let spell = |section, name, level, damage| {
        format!("[[{section}]]\nname = '{name}'\nspell = {level}\nslot = {level}\ndo = ['{damage} force']\n")
    };
    let cantrip = "[[action]]\nname = 'Cantrip'\nspell = 0\ndo = ['2 force']\n";
    let cleric = sheet(
        &[
            "[[spellcasting]]\nslots = [4, 3]\n",
            &spell("action", "Big", 1, 9),
            &spell("bonus_action", "Quick", 2, 8),
            cantrip,
        ]
        .concat(),
    );
    for edition in [E2014, E2024] {
        assert_eq!(duel(cleric.clone(), dummy()).edition(edition).one_turn().used(0), ["Quick", "Cantrip"]);
    }
}

#[test]
fn a_counter_is_certain_up_to_its_level_and_otherwise_a_check() {
    let caster = |level| action(&format!("spell = {level}\ndo = ['9 force']"));
    let abjurer =
        || dummy().with("[[reaction]]\nname = 'No'\nspell = 3\nwhen = 'enemy casting'\ndo = ['counter']");
    assert_eq!(duel(caster(3), abjurer()).one_turn().damage_dealt(), 0);
    assert_eq!(duel(caster(5), abjurer()).d20s([15]).one_turn().damage_dealt(), 0);
    assert_eq!(duel(caster(5), abjurer()).d20s([14]).one_turn().damage_dealt(), 9);
}

#[test]
fn dispelling_ends_an_enemys_spell() {
    let abjurer = action("spell = 3\ntarget = 'self'\ndo = ['dispel']");
    assert!(!duel(holder(), abjurer).turns(2).is(1, Poisoned));
}
