//! Whole distributions, against icepool's rational arithmetic.

use std::process::Command;

use serde_json::json;

use crate::{ask_dice, ask_dpr, assert_distribution, fields, nethack};

/// The distribution of `die`, an expression in icepool's Python.
fn icepool(die: &str) -> Vec<(i64, f64)> {
    let program = format!(
        "from icepool import d4, d6, d8, d10, d20, d100, map; x = {die}; print([[v, n / x.denominator()] for v, n in x.items()])"
    );
    let output = Command::new("python3").args(["-c", &program]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs Python with icepool"]
fn dice_agree_with_icepool() {
    for (notation, die) in [
        ("4d6kh3", "d6.highest(4, 3)"),
        ("2d20kl1 - 1d4 + 3", "d20.lowest(2, 1) - d4 + 3"),
        ("20d20kh10", "d20.highest(20, 10)"),
        ("30d100", "30 @ d100"),
        ("8d6ro<=2", "8 @ d6.reroll([1, 2], depth=1)"),
        ("10d10min3dh4", "d10.clip(3, None).lowest(10, 6)"),
        ("3d6!", "3 @ d6.explode(depth=10)"),
        ("5d4ro1!kh2", "d4.reroll([1], depth=1).explode(depth=10).highest(5, 2)"),
    ] {
        assert_distribution(&ask_dice(json!({"expression": notation})).unwrap(), icepool(die), notation);
    }
}

#[test]
#[ignore = "needs Python with icepool"]
fn turns_agree_with_icepool() {
    for (settings, die) in [
        (
            "weapon = '2d6', modifier = 4, to_hit = 7, attacks = 3, advantage = true, great_weapon_fighting = true",
            "3 @ d20.highest(2).map(lambda r: 0 if r < 9 else (4 if r == 20 else 2) @ d6.reroll([1, 2], depth=1) + 4)",
        ),
        (
            "weapon = '1d8', to_hit = 5, attacks = 2, extra_to_hit = '1d4', critical_on = 19, power_attack = 'always'",
            "2 @ map(lambda r, b: 2 @ d8 + 10 if r >= 19 else d8 + 10 if r + b >= 16 else 0, d20, d4)",
        ),
        ("save_damage = '8d6', save_dc = 15", "d20.map(lambda r: (8 @ d6) // 2 if r >= 15 else 8 @ d6)"),
    ] {
        let report = ask_dpr(json!({"builds": [fields(settings)], "ac": 16}), None).unwrap();
        assert_distribution(&report["builds"][0]["by_ac"][0], icepool(die), settings);
    }
}

#[test]
#[ignore = "needs Python with icepool"]
fn a_volley_agrees_with_icepool() {
    // Level 1, AC 2, -1, small -1, the dagger's +2 and +2 thrown, and expert +3: 8 or less hits.
    let settings =
        "role = 'rogue', weapon = 'dagger', mode = 'thrown', skill = 'expert', strength = 18, target_ac = 2";
    let die = "d4 @ d20.map(lambda r: d4.map(lambda x: x + 2 + (2 if x > 1 else 0)) if r <= 8 else 0)";
    assert_distribution(&nethack(settings)["per_action"], icepool(die), settings);
}
