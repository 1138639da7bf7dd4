//! The chance to hit, and how many attacks there are.

use crate::{assert_close, assert_distribution, nethack};

/// Settings, and how many rolls in 20 hit AC 0 at level 10.
#[track_caller]
fn check(cases: &[(&str, f64)]) {
    for &(settings, rolls) in cases {
        let report = nethack(&format!("level = 10, target_ac = 0, {settings}"));
        assert_close(&report["to_hit"]["chance"], rolls / 20.0, settings);
    }
}

#[test]
fn a_melee_attack_adds_up_hero_weapon_and_target() {
    check(&[
        ("weapon = 'mace'", 10.0),
        ("weapon = 'dagger', enchantment = 1, skill = 'skilled', luck = -3, increase_accuracy = 2", 14.0),
        ("weapon = 'mace', strength = '18/51', dexterity = 18, skill = 'restricted'", 12.0),
        ("weapon = 'mace', strength = 5, dexterity = 6, load = 'stressed', trapped = true", 1.0),
        ("weapon = 'mace', target_is = ['sleeping', 'stunned', 'immobile']", 18.0),
        ("weapon = 'mace', blessed = true, race = 'elf', target_is = ['undead', 'orc']", 13.0),
        ("weapon = 'spear', target = 'minotaur'", 12.0),
        ("weapon = 'trident', target = 'kraken'", 12.0),
        ("weapon = 'trident', target = 'kraken', target_is = ['in water']", 14.0),
        ("weapon = 'dwarvish mattock', target = 'xorn'", 11.0),
        ("weapon = 'mace', riding = 'unskilled'", 8.0),
        ("weapon = 'mace', off_hand = 'dagger', riding = 'skilled'", 1.0),
        ("weapon = 'mace', luck = -13", 0.0),
        ("weapon = 'mace', luck = -13, target_is = ['engulfing']", 20.0),
    ]);
    assert_close(&nethack("level = 2, target_ac = 0")["to_hit"]["chance"], 3.0 / 20.0, "a beginner");
}

#[test]
fn a_monk_hits_best_with_empty_hands_and_no_armor() {
    check(&[
        ("role = 'monk'", 15.0),
        ("role = 'monk', shield = true", 10.0),
        ("role = 'monk', body_armor = true, luck = 13", 3.0),
        ("role = 'monk', version = 3.6", 18.0),
    ]);
}

#[test]
fn an_artifact_s_die_is_rolled_only_when_its_condition_holds() {
    check(&[
        ("weapon = 'Demonbane'", 10.0),
        ("weapon = 'Demonbane', target = 'balrog'", 13.0),
        // 19, 20, 21, 22 or 23, of which only 20 faces can be used.
        ("weapon = 'Excalibur', luck = 8", 19.8),
        ("weapon = 'Magicbane', target_magic_resistance = 25", 12.0 + 0.75 * 2.0),
        ("weapon = 'Grimtooth'", 13.5),
        ("weapon = 'Grimtooth', version = 3.6", 12.0),
    ]);
}

#[test]
fn a_missile_minds_distance_size_and_launcher_but_not_strength() {
    check(&[
        ("weapon = 'dart', strength = 25, target = 'medium'", 11.0),
        ("weapon = 'dart', distance = 9, target = 'gigantic'", 12.0),
        ("weapon = 'dart', target = 'red mold'", 14.0),
        ("weapon = 'long sword', mode = 'thrown', target = 'tiny'", 5.0),
        ("weapon = 'arrow', mode = 'thrown', skill = 'expert', target = 'medium'", 5.0),
        (
            "weapon = 'arrow', launcher_enchantment = 3, launcher_erosion = 1, gloves = 'power', target = 'medium'",
            9.0,
        ),
        ("weapon = 'ya', launcher = 'yumi', role = 'samurai', target = 'medium'", 12.0),
        ("weapon = 'arrow', launcher = 'Longbow of Diana', target = 'medium'", 12.0),
        ("weapon = 'rock', blessed = true, target = 'ghost'", 9.0),
        ("weapon = 'glaive', target = 'medium'", 8.0),
        ("weapon = 'glaive', target = 'medium', version = 3.6", 10.0),
    ]);
}

#[test]
fn two_weapons_share_a_roll_until_3_6() {
    // Each hand does exactly 1, and the main hand hits half the time.
    let pair =
        "weapon = 'bullwhip', off_hand = 'bullwhip', off_hand_enchantment = -5, target = 'large', level = 7";
    assert_distribution(&nethack(pair)["per_action"], [(0, 0.5), (2, 0.5)], "3.4.3");
    let separate = nethack(&format!("{pair}, version = 3.6"));
    assert_distribution(&separate["per_action"], [(0, 0.375), (1, 0.5), (2, 0.125)], "3.6");
}

#[test]
fn a_volley_depends_on_skill_role_race_and_version() {
    for (settings, before, after) in [
        ("weapon = 'dagger', mode = 'thrown', role = 'ranger', skill = 'expert'", 2.5, 2.0),
        (
            "weapon = 'orcish arrow', launcher = 'orcish bow', race = 'orc', role = 'ranger', skill = 'expert'",
            3.0,
            3.0,
        ),
        (
            "weapon = 'elven arrow', launcher = 'elven bow', race = 'elf', skill = 'skilled', dexterity = 6",
            2.0,
            1.0,
        ),
        ("weapon = 'spear', mode = 'thrown', role = 'caveman', skill = 'expert'", 1.0, 2.5),
        ("weapon = 'shuriken', role = 'monk'", 1.0, 1.5),
        ("weapon = 'crossbow bolt', skill = 'expert', strength = 17", 2.0, 1.5),
        ("weapon = 'crossbow bolt', skill = 'expert', strength = 16, race = 'gnome'", 2.0, 2.5),
        ("weapon = 'dart', skill = 'expert', stack = 2", 1.5, 5.0 / 3.0),
        ("weapon = 'dart', skill = 'expert', confused = true", 1.0, 1.0),
        ("weapon = 'arrow', skill = 'expert', mode = 'thrown'", 1.0, 1.0),
    ] {
        assert_close(&nethack(settings)["shots_per_action"], before, settings);
        assert_close(&nethack(&format!("{settings}, version = 3.6"))["shots_per_action"], after, settings);
    }
}

#[test]
fn speed_and_load_set_the_actions_in_a_turn() {
    // Each action does exactly 1.
    let turn =
        |rest: &str| nethack(&format!("weapon = 'bullwhip', target = 'large', always_hit = true, {rest}"));
    for version in ["3.4.3", "3.6"] {
        let at = |speed: &str| turn(&format!("version = '{version}', speed = '{speed}'"));
        assert_distribution(&at("fast")["per_turn"], [(1, 2.0 / 3.0), (2, 1.0 / 3.0)], version);
        assert_distribution(&at("very fast")["per_turn"], [(1, 1.0 / 3.0), (2, 2.0 / 3.0)], version);
    }
    assert_distribution(&turn("load = 'burdened'")["per_turn"], [(0, 0.25), (1, 0.75)], "burdened");
    // 12 loses 3, and 18 loses 4.
    assert_close(
        &turn("load = 'burdened', speed = 'fast'")["actions_per_turn"],
        (9.0 + 2.0 * 14.0) / 36.0,
        "both",
    );
}
