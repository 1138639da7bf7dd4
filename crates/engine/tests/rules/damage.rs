//! Defences, temporary hit points, healing and drains.

use crate::harness::*;

/// What a target with `keys` takes from a hit by an action with `more`.
fn taken(damage: &str, more: &str, keys: &str) -> i32 {
    // A second, harmless-to-nobody part keeps the attack worth making.
    let strike = action(&format!("attack = 'melee +5'\nhit = ['{damage}', '1 untyped']\n{more}"));
    duel(strike, sheet(keys)).d20s([15]).one_turn().damage_dealt() - 1
}

#[test]
fn resistance_halves_vulnerability_doubles_and_immunity_ignores() {
    let against = |keys| taken("9 fire", "", keys);
    assert_eq!(
        ["resistances = ['fire']", "vulnerabilities = ['fire']", "immunities = ['fire']"].map(against),
        [4, 18, 0]
    );
    assert_eq!(against("resistances = ['fire', 'all damage']"), 4, "resistances do not stack");
}

#[test]
fn each_part_meets_its_own_defence_and_parts_of_one_type_are_halved_together() {
    assert_eq!(taken("7 slashing', '7 acid', '3 slashing", "", "resistances = ['slashing']"), 5 + 7);
}

#[test]
fn a_reduction_comes_before_resistance_and_that_before_vulnerability() {
    let reduce = "[[trait]]\nname = 'Aura'\nwhen = 'taking damage'\ndo = ['reduce the damage by 5']";
    assert_eq!(taken("25 fire", "", &format!("resistances = ['fire']\n{reduce}")), 10);
    assert_eq!(
        taken("28 fire", "", &format!("resistances = ['fire']\nvulnerabilities = ['fire']\n{reduce}")),
        22
    );
}

#[test]
fn magic_silver_and_adamantine_get_past_what_they_should() {
    let cases = [
        ("", "", 0),
        ("", "magical", 30),
        ("", "silvered", 0),
        (" not silvered", "silvered", 30),
        (" not silvered", "adamantine", 0),
        (" not adamantine", "adamantine", 30),
    ];
    for (exception, tag, expected) in cases {
        let hide = format!("immunities = ['slashing from nonmagical attacks{exception}']");
        assert_eq!(
            taken("30 slashing", &format!("tags = ['plain', '{tag} ']").replace(", ' '", ""), &hide),
            expected,
            "{tag} against {hide}"
        );
    }
}

#[test]
fn a_spell_and_a_magic_weapon_are_not_nonmagical_attacks() {
    let hide = "resistances = ['slashing from nonmagical attacks']";
    assert_eq!(taken("30 slashing", "spell = 1", hide), 30);
    assert_eq!(taken("30 slashing", "[[trait]]\nname = 'Magic'\npassive = ['magical weapons']", hide), 30);
    assert_eq!(taken("30 slashing", "spell = 1", "resistances = ['all damage from spells']"), 15);
}

#[test]
fn absorbed_damage_heals() {
    let golem = dummy().passive(&["absorbs fire"]).at(50);
    let strike = action("attack = 'melee +5'\nhit = ['10 slashing', '4 fire']");
    assert_eq!(duel(strike, golem).d20s([15]).one_turn().hit_points(1), 44);
}

#[test]
fn temporary_hit_points_go_first_and_do_not_add_up() {
    let steps = "do = ['8 temporary hit points', '6 temporary hit points']";
    let warded = dummy().at(5).with(&format!("[[trait]]\nname = 'Ward'\nwhen = 'fight start'\n{steps}"));
    let log = duel(attacker("+5", "3 cold"), warded).d20s([15]).one_turn();
    assert_eq!(each!(log, Event::Wounded { hit_points, temporary, .. } => (hit_points, temporary)), [(5, 5)]);
}

#[test]
fn healing_stops_at_the_maximum_and_can_be_barred() {
    let mending = || dummy().at(95).with("[[trait]]\nname = 'Mend'\nwhen = 'turn start'\ndo = ['heal 10']");
    assert_eq!(duel(mending(), dummy()).one_turn().hit_points(0), 100);
    assert_eq!(duel(mending().passive(&["no healing"]), dummy()).one_turn().hit_points(0), 95);
}

#[test]
fn a_drain_takes_the_damage_that_was_really_taken() {
    let bite = action(
        "attack = 'melee +5'\nhit = ['4 piercing', '10 necrotic', 'drain the necrotic damage', { to = 'self', do = ['heal the necrotic damage'] }]",
    );
    let log = duel(bite.at(50), sheet("resistances = ['necrotic']")).d20s([15]).one_turn();
    assert_eq!((log.hit_points(0), log.hit_points(1), log.standings[1].maximum), (55, 91, 95));
}

#[test]
fn lost_strength_weakens_blows_and_kills_at_0() {
    let shadow = || action("do = ['drain 4 strength']");
    let log = duel(shadow(), attacker("+5", "10 slashing")).d20s([6, 9]).turns(4);
    assert_eq!((log.attacks()[0].bonus, log.wounds(0)), (3, vec![6]));
    assert_eq!(duel(shadow(), dummy()).finish().outcome.rounds, 3);
}

#[test]
fn a_creature_that_shares_damage_passes_half_to_the_one_it_holds() {
    let rug = action("do = ['grapple 30']").passive(&["shares damage"]);
    let log = duel(rug, attacker("+5", "9 slashing")).d20s([15]).turns(2);
    assert_eq!((log.wounds(0), log.wounds(1)), (vec![4], vec![5]));
}

#[test]
fn a_reaction_can_halve_a_blow() {
    let dodger = sheet("[[reaction]]\nname = 'Dodge'\nwhen = 'taking damage'\ndo = ['halve the damage']");
    assert_eq!(duel(attacker("+5", "9 fire"), dodger).d20s([15]).one_turn().damage_dealt(), 4);
}

#[test]
fn an_area_that_is_one_step_of_a_feature_rolls_its_damage_once_too() {
    let blast = action(
        "target = 'self'\ndo = [{ to = '10 ft radius', save = 'dex 15', fail = ['1d6 fire'], success = ['half damage'] }]",
    );
    let log = sides([vec![blast], vec![dummy(), dummy()]]).rolls([d20(1), d6(6), d20(20)]).one_turn();
    assert_eq!([log.wounds(1), log.wounds(2)], [[6], [3]]);
}
