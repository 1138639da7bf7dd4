//! The damage of a hit, rule by rule. Unless a case says otherwise, skill is basic and Strength adds nothing.

use crate::{assert_close, assert_distribution, list, nethack, number};

/// Settings, and the least, mean and most damage of a hit.
#[track_caller]
fn check(cases: &[(&str, i32, f64, i32)]) {
    for &(settings, min, mean, max) in cases {
        let report = nethack(&format!("{settings}, always_hit = true"));
        let hit = &report["per_hit"];
        assert!(hit["min"] == min && hit["max"] == max, "{settings}: from {} to {}", hit["min"], hit["max"]);
        assert_close(&hit["mean"], mean, settings);
        let sources = list(&report["sources"]);
        let total = |field: &str| sources.iter().map(|source| number(&source[field])).sum::<f64>();
        assert_close(&hit["mean"], total("per_hit"), "the sources of a hit");
        assert_close(&report["per_action"]["mean"], total("per_action"), "the sources of an action");
    }
}

#[test]
fn the_worked_cases_come_out() {
    let late = "skill = 'expert', strength = '18/**'";
    check(&[
        ("weapon = 'long sword', skill = 'expert', strength = 18", 3, 33.0 / 4.0, 12),
        ("weapon = 'long sword', enchantment = -2, erosion = 2, skill = 'unskilled'", 1, 9.0 / 8.0, 2),
        (
            &format!(
                "weapon = 'Grayswandir', blessed = true, enchantment = 7, {late}, target = 'large', target_is = ['demon']"
            ),
            26,
            44.5,
            62,
        ),
        (
            &format!(
                "weapon = 'bullwhip', enchantment = 2, {late}, increase_damage = 3, target = 'large', target_is = ['thick skin']"
            ),
            1,
            1.0,
            1,
        ),
        (
            &format!("weapon = 'long sword', blessed = true, enchantment = 7, {late}, target = 'shade'"),
            7,
            10.0,
            12,
        ),
        (&format!("weapon = 'Cleaver', {late}, target = 'wood golem'"), 13, 22.5, 32),
        (
            "weapon = 'Mjollnir', enchantment = 3, skill = 'expert', gloves = 'power', increase_damage = 2",
            16,
            29.0,
            42,
        ),
    ]);
}

#[test]
fn a_martial_artist_s_roll_of_1_earns_no_skill_bonus() {
    let report = nethack("role = 'monk', skill = 'grand master', strength = '18/**'");
    assert_distribution(&report["per_hit"], [7, 17, 18, 19].map(|damage| (damage, 0.25)), "martial arts");
}

#[test]
fn bare_hands_take_blessed_gloves_or_a_silver_ring_but_not_both() {
    check(&[
        ("target = 'small'", 1, 2.0, 3),
        ("silver_ring = true, target = 'balrog'", 2, 12.5, 23),
        ("silver_ring = true, blessed_gloves = true, target = 'balrog'", 2, 4.5, 7),
        ("strength = 25, target = 'shade'", 0, 0.0, 0),
    ]);
}

#[test]
fn an_improper_use_does_1d2_and_keeps_only_strength() {
    let arrow = "weapon = 'silver arrow', enchantment = 5, poisoned = true, skill = 'expert', strength = 18";
    check(&[
        (&format!("{arrow}, mode = 'thrown', target = 'shade'"), 3, 3.5, 4),
        (&format!("{arrow}, mode = 'melee', target = 'shade', version = 3.6"), 4, 14.0, 24),
        ("weapon = 'Longbow of Diana', enchantment = 5", 1, 1.5, 2),
        ("weapon = 'halberd', mode = 'melee'", 1, 1.5, 2),
        ("weapon = 'halberd', mode = 'melee', riding = 'basic'", 1, 5.5, 10),
        ("weapon = 'halberd', strength = 18", 3, 7.5, 12),
    ]);
}

#[test]
fn fired_ammunition_gets_neither_strength_nor_its_launcher_s_enchantment() {
    check(&[
        ("weapon = 'arrow', launcher = 'bow', launcher_enchantment = 7, strength = 25", 1, 3.5, 6),
        ("weapon = 'elven arrow', launcher = 'elven bow', race = 'elf'", 2, 5.0, 8),
        ("weapon = 'Heart of Ahriman', launcher = 'sling'", 2, 4.0, 6),
        ("weapon = 'dart', strength = 18", 3, 4.0, 5),
    ]);
}

#[test]
fn an_artifact_needs_its_condition() {
    check(&[
        ("weapon = 'Giantslayer', target = 'stone giant'", 2, 13.0, 24),
        ("weapon = 'Giantslayer', target = 'minotaur'", 1, 6.5, 12),
        ("weapon = 'Frost Brand', target = 'wood golem'", 2, 13.0, 24),
        ("weapon = 'Frost Brand', target = 'wood golem', version = 3.6", 1, 6.5, 12),
        ("weapon = 'Sceptre of Might', target = 'dwarf'", 2, 4.5, 7),
        (
            "weapon = 'Sceptre of Might', target = 'dwarf', role = 'caveman', alignment = 'neutral'",
            4,
            9.0,
            14,
        ),
        ("weapon = 'Sceptre of Might', target = 'Wizard of Yendor'", 4, 9.0, 14),
        ("weapon = 'Stormbringer', target = 'vampire lord'", 2, 5.0, 8),
        ("weapon = 'Magicbane', enchantment = 2", 4, 4.5 + 219.0 / 44.0, 26),
        ("weapon = 'Magicbane', enchantment = 2, target = 'Death'", 3, 4.5 + 29.0 / 14.0, 22),
        ("weapon = 'Vorpal Blade', target = 'lichen'", 0, 0.95 * 5.5, 9),
    ]);
}

#[test]
fn version_3_6_changes_drain_sunsword_and_backstab() {
    let rogue = "role = 'rogue', level = 9, weapon = 'dagger', enchantment = 1, target_is = ['fleeing']";
    check(&[
        ("weapon = 'Stormbringer', target = 'iron golem'", 4, 10.5, 17),
        ("weapon = 'Stormbringer', target = 'iron golem', version = 3.6", 7, 10.0, 13),
        ("weapon = 'Stormbringer', target = 'red dragon', version = 3.6", 7, 12.0, 17),
        ("weapon = 'Sunsword', target = 'shade'", 1, 1.0, 1),
        ("weapon = 'Sunsword', target = 'shade', version = 3.6", 2, 9.0, 16),
        ("weapon = 'Sunsword', target = 'gremlin', version = 3.6", 2, 9.0, 16),
        (
            "weapon = 'silver saber', blessed = true, target_is = ['shifted_vampire'], version = 3.6",
            3,
            17.5,
            32,
        ),
        (&format!("{rogue}, mode = 'thrown'"), 3, 8.5, 14),
        (&format!("{rogue}, mode = 'thrown', version = 3.6"), 2, 3.5, 5),
        (&format!("{rogue}, off_hand = 'dagger'"), 1, 2.5, 4),
    ]);
}

#[test]
fn the_variants_have_their_own_bonuses() {
    let sword =
        |version, rest| format!("version = '{version}', weapon = 'long sword', enchantment = 9, {rest}");
    check(&[
        (&sword("DynaHack", "skill = 'expert', strength = 25"), 20, 23.5, 27),
        (&sword("dNetHack", "skill = 'expert', strength = 25"), 19, 22.5, 26),
        (&sword("UnNetHack", "skill = 'expert', race = 'vampire', strength = 19"), 19, 22.5, 26),
        (&sword("DynaHack", "skill = 'restricted'"), 5, 8.5, 12),
        (&sword("SporkHack", "skill = 'restricted'"), 8, 11.5, 15),
        (&sword("dNetHack", "riding = 'expert'"), 15, 18.5, 22),
        (
            &sword("DynaHack", "skill = 'expert', off_hand = 'katana', two_weapon_skill = 'expert'"),
            12,
            15.5,
            19,
        ),
        ("version = 'SporkHack', weapon = 'quarterstaff', strength = '18/**'", 13, 15.5, 18),
        ("version = 'UnNetHack', weapon = 'dagger', skill = 'expert'", 3, 4.5, 6),
        ("version = 'SporkHack', weapon = 'dagger', skill = 'expert'", 1, 4.0, 6),
        ("version = 'SporkHack', skill = 'expert'", 3, 3.5, 4),
        ("version = 'dNetHack', skill = 'grand master'", 1, 3.5, 6),
    ]);
}

#[test]
fn strength_adds_damage_by_its_table() {
    let table = [
        ("5", -1),
        ("6", 0),
        ("15", 0),
        ("17", 1),
        ("18", 2),
        ("18/01", 3),
        ("18/75", 3),
        ("18/76", 4),
        ("18/91", 5),
        ("19", 6),
    ];
    for (strength, bonus) in table {
        let report = nethack(&format!("weapon = 'broadsword', strength = '{strength}'"));
        assert_eq!(report["per_hit"]["max"], 8 + bonus, "{strength}");
    }
}

#[test]
fn a_joust_that_pushes_the_target_away_cancels_the_off_hand() {
    // Two jousts in five, for 2d10; each hand's 1d8 is one less when solid.
    let knight = "weapon = 'lance', off_hand = 'long sword', riding = 'expert', enchantment = 1, off_hand_enchantment = 1";
    let (lance, sword) = (4.5 + 0.4 * 11.0, 6.5);
    for (target, mean) in [
        ("'large'", lance + 0.6 * sword),
        ("'huge'", lance + sword),
        ("'large', stunned = true", 4.5 + sword),
    ] {
        let report = nethack(&format!("{knight}, always_hit = true, target = {target}"));
        assert_close(&report["per_action"]["mean"], mean, target);
    }
}
