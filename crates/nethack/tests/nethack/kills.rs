//! A target's hit points, and how long they last.

use serde_json::json;

use crate::{assert_close, nethack};

/// Each hit does exactly 1, and half of the attacks hit.
const WHIP: &str = "weapon = 'bullwhip', target = 'large', target_ac = 0, level = 10";

#[test]
fn hit_points_follow_the_level_and_the_kind() {
    for (settings, level, mean) in [
        ("target = 'lichen'", 0, 2.5),
        ("target = 'soldier ant', difficulty = 40, level = 30", 4, 18.0),
        ("target = 'minotaur', difficulty = 10", 14, 63.0),
        ("target = 'minotaur', difficulty = 26, level = 23", 19, 85.5),
        ("target = 'Wizard of Yendor', difficulty = 50, target_level = 32", 32, 144.0),
        ("target = 'Demogorgon', difficulty = 50", 50, 200.0),
        ("target = 'Famine'", 30, 45.0),
        ("target = 'iron golem'", 18, 80.0),
        ("target = 'red dragon'", 15, 97.5),
        ("target = 'red dragon', target_is = ['in endgame']", 15, 120.0),
        ("target = 'air elemental', target_is = ['on own plane']", 8, 108.0),
    ] {
        let target = &nethack(&format!("weapon = 'Excalibur', always_hit = true, {settings}"))["target"];
        assert!(target["level"] == level && target["mean_hit_points"] == mean, "{settings}: {target}");
    }
}

#[test]
fn misses_and_speed_turn_hits_into_actions_and_turns() {
    let report =
        nethack(&format!("{WHIP}, target_hit_points = '1d4', load = 'stressed', increase_accuracy = 3"));
    assert_eq!(report["hits_to_kill"]["within"], json!([0.25, 0.5, 0.75, 1.0]));
    assert_close(&report["hits_to_kill"]["mean"], 2.5, "hits");
    assert_close(&report["actions_to_kill"]["mean"], 5.0, "actions");
    // An action comes every second turn, and the first is as likely to come on the first.
    assert_close(&report["turns_to_kill"]["mean"], 9.5, "turns");
}

#[test]
fn a_fast_hero_may_strike_twice_in_the_first_turn() {
    let report = nethack(&format!("{WHIP}, target_hit_points = 1, speed = 'fast'"));
    assert_close(&report["turns_to_kill"]["within"][0], 2.0 / 3.0 * 0.5 + 1.0 / 3.0 * 0.75, "one turn");
}

#[test]
fn instant_kills_are_a_share_of_the_hits() {
    let tough = "level = 4, target_ac = 0, target_hit_points = 300";
    for (settings, share) in [
        // The highest roll that hits is 5 to 9, and only a 1 beheads.
        ("weapon = 'Vorpal Blade'", 1.0 / 7.0),
        ("weapon = 'Vorpal Blade', mode = 'thrown'", 0.05),
        ("weapon = 'Vorpal Blade', target = 'jabberwock'", 1.0),
        ("weapon = 'Vorpal Blade', target = 'Juiblex'", 0.0),
        ("weapon = 'Tsurugi of Muramasa'", 1.0 / 6.0),
        ("weapon = 'Tsurugi of Muramasa', target = 'purple worm', target_is = ['engulfing']", 0.05),
        ("weapon = 'Stormbringer', target = 'jackal'", 1.0),
        ("weapon = 'dart', poisoned = true", 0.1),
    ] {
        let report = nethack(&format!("{tough}, {settings}"));
        assert_close(&report["instant_kill_per_hit"], share, settings);
        assert_close(&report["hits_to_kill"]["within"][0], share, settings);
    }
}

#[test]
fn an_instant_kill_is_named() {
    for (settings, cause) in [
        ("weapon = 'Vorpal Blade'", Some("beheading")),
        ("weapon = 'Vorpal Blade', target = 'Juiblex'", None),
        ("weapon = 'Tsurugi of Muramasa'", Some("bisection")),
        ("weapon = 'Stormbringer', target = 'jackal'", Some("draining")),
        ("weapon = 'dart', poisoned = true", Some("poison")),
    ] {
        assert_eq!(nethack(settings)["instant_kill_by"].as_str(), cause, "{settings}");
    }
}

#[test]
fn draining_kills_when_the_levels_run_out_whatever_the_hit_points() {
    let report = nethack("weapon = 'Stormbringer', target_level = 2, target_hit_points = 300");
    assert_eq!(report["hits_to_kill"]["within"], json!([0.0, 0.0, 1.0]));
}

#[test]
fn a_target_that_cannot_be_hurt_has_no_time_to_kill() {
    let report = nethack("weapon = 'mace', target = 'shade'");
    assert_eq!(
        report["turns_to_kill"],
        json!({"mean": null, "median": null, "percentile_90": null, "within": []})
    );
}
