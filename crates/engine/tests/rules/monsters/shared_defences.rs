//! Shared traits that keep a creature alive.

use super::*;

#[test]
fn legendary_resistance_turns_three_failures_and_a_fourth_in_the_lair() {
    let against = |name| duel(hexer("wis", "paralyzed", ""), dummy().having(name, "")).d20s([1; 4]);
    let in_lair = |bout: Bout| bout.side(1, |side| side.in_lair = true);
    assert_eq!(in_lair(against("Legendary Resistance")).turns(7).saves(), [true, true, true, false]);
    assert_eq!(against("Legendary Resistance with Lair").turns(7).saves(), [true, true, true, false]);
    assert_eq!(in_lair(against("Legendary Resistance with Lair")).turns(7).saves(), [true; 4]);
}

#[test]
fn legendary_resistance_is_spent_on_a_hindrance_and_not_on_a_scratch() {
    let against = |fail: &str| {
        let hexer = action(&format!("save = 'wis 15'\nfail = [{fail}]"));
        duel(hexer, striker().having("Legendary Resistance", "")).d20s([1]).one_turn().saves()
    };
    assert_eq!(against("{ effect = ['disadvantage on attacks'] }"), [true]);
    assert_eq!(against("'5 fire'"), [false]);
}

#[test]
fn regeneration_heals_at_the_start_of_its_turn() {
    assert_eq!(duel(dummy().having("Regeneration", "").at(50), dummy()).one_turn().hit_points(0), 60);
}

#[test]
fn fire_or_acid_stops_a_trolls_regeneration_for_one_turn() {
    for (damage, after_one, after_two) in [("9 fire", 41, 51), ("9 acid", 41, 51), ("9 cold", 51, 61)] {
        let bout = || duel(action(&format!("uses = '1/day'\ndo = ['{damage}']")), old("troll", &[]).at(50));
        assert_eq!(bout().turns(2).hit_points(1), after_one);
        assert_eq!(bout().turns(4).hit_points(1), after_two);
    }
}

#[test]
fn a_troll_dies_only_if_it_starts_its_turn_at_0_and_does_not_regenerate() {
    for (troll, regained) in [(old("troll", &[]), 10), (new("troll", &[]), 15)] {
        let felled = |damage| sides([vec![blaster(damage)], vec![troll.clone().at(5), dummy()]]).turns(2);
        assert_eq!(felled("9 cold").hit_points(1), regained);
        assert_eq!(felled("9 fire").fate(1), Fate::Dead);
    }
}

#[test]
fn radiant_damage_or_sunlight_stops_a_vampires_regeneration() {
    let after = |damage| duel(blaster(damage), dummy().having("Vampire Regeneration", "").at(50));
    assert_eq!(after("9 fire").turns(2).hit_points(1), 60);
    assert_eq!(after("9 radiant").turns(2).hit_points(1), 40);
    assert_eq!(after("9 fire").in_sunlight().turns(2).hit_points(1), 40);
}

#[test]
fn undead_fortitude_is_a_save_against_5_plus_the_damage_unless_radiant_or_critical() {
    let felled = |damage| duel(attacker("+0", damage), dummy().having("Undead Fortitude", "").at(3));
    assert_eq!(felled("10 slashing").d20s([10, 15]).one_turn().hit_points(1), 1);
    assert_eq!(felled("10 slashing").d20s([10, 14]).one_turn().fate(1), Fate::Dead);
    assert_eq!(felled("10 slashing").d20s([20]).one_turn().fate(1), Fate::Dead);
    assert_eq!(felled("10 radiant").d20s([10]).one_turn().fate(1), Fate::Dead);
}

#[test]
fn relentless_shrugs_off_one_small_killing_blow() {
    let felled = |damage| duel(blaster(damage), dummy().having("Relentless", "n = 7").at(3));
    assert_eq!(felled("6 cold").one_turn().hit_points(1), 1);
    assert_eq!(felled("6 cold").turns(3).fate(1), Fate::Dead);
    assert_eq!(felled("7 cold").one_turn().fate(1), Fate::Dead);
}

#[test]
fn absorbed_damage_heals() {
    for (name, damage) in [("Acid", "5 acid"), ("Fire", "5 fire"), ("Lightning", "5 lightning")] {
        let mixed = action(&format!("do = ['{damage}', '20 force']"));
        let golem = dummy().having(&format!("{name} Absorption"), "").at(50);
        assert_eq!(duel(mixed, golem).one_turn().hit_points(1), 35);
    }
}

#[test]
fn some_creatures_are_proof_against_one_kind_of_move() {
    let cases = [
        ("Immutable Form", "name = 'Change'\ntags = ['transformation']"),
        ("Fey Ancestry", "name = 'Sleep'"),
        ("Web Walker", "name = 'Web'"),
    ];
    for (name, keys) in cases {
        let caster = sheet(&format!("[[action]]\n{keys}\ntarget = 'every enemy'\ndo = ['restrained']"));
        let log = sides([vec![caster], vec![dummy().having(name, ""), dummy()]]).one_turn();
        assert!(!log.is(1, Restrained) && log.is(2, Restrained), "{name}");
    }
}

#[test]
fn a_swarm_gains_no_hit_points_of_either_kind() {
    let swarm = dummy()
        .having("Swarm", "")
        .at(50)
        .with("[[trait]]\nname = 'Mend'\nwhen = 'turn start'\ndo = ['heal 5', '5 temporary hit points']");
    assert_eq!(duel(swarm, blaster("9 cold")).turns(2).hit_points(0), 40);
}

#[test]
fn a_parry_is_spent_only_on_a_melee_hit_that_it_turns() {
    let thrice = || striker().with("[[action]]\nname = 'All'\nmultiattack = ['3 Strike']");
    for edition in [E2014, E2024] {
        let log = duel(thrice(), dummy().having("Parry", "")).edition(edition).d20s([12, 11, 11]).one_turn();
        assert_eq!(log.outcomes(), [AttackOutcome::Hit, AttackOutcome::Miss, AttackOutcome::Hit]);
    }
    let archer = action("attack = 'ranged weapon +0'\nhit = ['1 piercing']");
    assert_eq!(duel(archer, dummy().having("Parry", "")).d20s([10]).one_turn().wounds(1), [1]);
}

#[test]
fn a_reactive_creature_parries_on_every_turn() {
    let marilith = dummy().having("Parry", "").having("Reactive", "");
    assert_eq!(sides([vec![striker(), striker()], vec![marilith]]).d20s([10, 10]).turns(2).damage_dealt(), 0);
}

#[test]
fn evasion_makes_half_none_and_all_half_but_in_2024_not_while_incapacitated() {
    let blast = || action("save = 'dex 15'\nfail = ['20 fire']\nsuccess = ['half damage']");
    let rogue = || dummy().having("Evasion", "");
    assert_eq!(duel(blast(), rogue()).d20s([15, 1]).turns(3).damage_dealt(), 10);
    let dazed =
        |edition| duel(blast(), rogue().passive(&["incapacitated"])).edition(edition).d20s([1]).one_turn();
    assert_eq!((dazed(E2014).damage_dealt(), dazed(E2024).damage_dealt()), (10, 20));
}

#[test]
fn an_ooze_splits_when_slashed_and_in_2024_when_bloodied() {
    let struck = |edition, damage, hit_points| {
        let ooze = dummy().having("Split", "").at(hit_points);
        let log = duel(blaster(damage), ooze).edition(edition).one_turn();
        log.standings[1..].iter().map(|it| it.hit_points).collect::<Vec<_>>()
    };
    assert_eq!(struck(E2014, "4 slashing", 100), [47, 47]);
    assert_eq!(struck(E2014, "4 lightning", 14), [9]);
    assert_eq!(struck(E2014, "4 cold", 55), [50]);
    assert_eq!(struck(E2024, "4 cold", 55), [25, 25]);
    assert_eq!(struck(E2024, "4 cold", 56), [51]);
}

#[test]
fn turning_invisible_lasts_until_it_attacks() {
    let imp = striker().having("Turn Invisible", "");
    let log = duel(imp, dummy()).heedless().picks([0, 1, 1]).d20s([1, 1, 1]).turns(5);
    assert_eq!(log.edges(), [ADVANTAGE, PLAIN]);
}

#[test]
fn a_teleport_slips_a_hold() {
    let snare =
        action("uses = '1/day'\ndo = [{ effect = ['grappled', 'restrained'], until = ['escape 30'] }]");
    assert!(
        !duel(snare, striker().having("Teleportation", "").only(&["Teleportation"])).turns(2).is(1, Grappled)
    );
}

#[test]
fn dispel_magic_can_knock_out_an_animated_object() {
    let priest = || sheet("[[spellcasting]]\ndc = 15\nat_will = ['Dispel Magic']");
    let dispelled = |face| duel(priest(), old("animated-armor", &["Slam"])).d20s([face]).one_turn();
    assert!(dispelled(13).is(1, Unconscious) && !dispelled(14).is(1, Unconscious));
}
