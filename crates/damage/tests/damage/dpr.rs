//! Each rule of a fifth-edition turn, against arithmetic done by hand.

use highlander_damage::dpr::Build;
use highlander_statblock::{Checked, Library, StatBlock};
use serde_json::{Value, json};

use crate::{ask_dpr, assert_close, fields, list};

/// A monster of AC 10, with `rest` added to its file.
fn monster(rest: &str) -> Checked {
    let hit_points = if rest.contains("hit_points") { "" } else { "hit_points = \"50\"" };
    let file = format!(
        "name = \"Dummy\"\nsize = \"medium\"\ntype = \"construct\"\narmor_class = 10\n{hit_points}\n{rest}"
    );
    Checked::new(toml::from_str::<StatBlock>(&file).unwrap(), &Library::default()).unwrap()
}

#[track_caller]
fn build(settings: &str, ac: i32, target: Option<&Checked>) -> Value {
    ask_dpr(json!({"builds": [fields(settings)], "ac": ac}), target).unwrap()["builds"][0].take()
}

#[test]
fn a_critical_hit_rolls_every_die_twice_and_adds_no_number_twice() {
    for (settings, mean) in [
        ("weapon = '1d8', modifier = 3", 12.0),
        ("weapon = '1d4', modifier = 3, once_per_turn = '1d6'", 15.0),
        ("weapon = '1d8+6', critical_damage = '3d10'", 31.5),
        ("weapon = '1d12', extra_critical_dice = 2, extra_damage = '1d6+2 fire'", 35.0),
        ("weapon = '2d6', great_weapon_fighting = true", 50.0 / 3.0),
        ("weapon = '2d6', great_weapon_fighting = true, edition = 2024", 16.0),
        ("weapon = 1, modifier = 3, extra_critical_dice = 1, great_weapon_fighting = true", 4.0),
    ] {
        assert_close(&build(settings, 10, None)["strikes"][0]["critical"], mean, settings);
    }
}

#[test]
fn the_chance_to_hit_follows_the_dice_that_are_rolled() {
    for (settings, ac, hits, criticals) in [
        ("to_hit = 0", 11, 0.5, 0.05),
        ("to_hit = 30", 11, 0.95, 0.05),
        ("critical_on = 19", 40, 0.1, 0.1),
        ("to_hit = 0, advantage = true", 11, 0.75, 0.0975),
        ("to_hit = 0, advantage = true, elven_accuracy = true", 11, 0.875, 0.142_625),
        ("to_hit = 0, disadvantage = true, elven_accuracy = true", 11, 0.25, 0.0025),
        ("to_hit = 0, advantage = true, disadvantage = true, elven_accuracy = true", 11, 0.5, 0.05),
        ("to_hit = 0, extra_to_hit = '1d4'", 11, 0.625, 0.05),
        ("modifier = 3, proficiency = 4, extra_to_hit = '2-1d4'", 18, 0.475, 0.05),
    ] {
        let against = &build(&format!("weapon = '1d6', {settings}"), ac, None)["by_ac"][0];
        assert_close(&against["hit_chance"], hits, settings);
        assert_close(&against["critical_chance"], criticals, settings);
    }
}

#[test]
fn a_turn_is_worth_what_its_attacks_add_up_to() {
    // Half of these attacks hit, and flat damage makes a critical hit no different.
    for (settings, mean) in [
        ("attacks = 3", 3.0 * 0.5 * 14.0),
        ("attacks = 2, once_per_turn = 8", 14.0 + 0.75 * 8.0),
        ("off_hand = 6", 7.0 + 3.0),
        ("off_hand = 6, two_weapon_fighting = true", 7.0 + 5.0),
        ("attacks = 2, attack_after_critical = true", 14.0 + 0.0975 * 7.0),
        ("off_hand = 8, polearm = true", 7.0 + 4.0),
        ("off_hand = 1, polearm = true", 7.0 + 0.55 * 2.5 + 0.5 * 4.0),
        ("power_attack = 'always'", 0.25 * 24.0),
        ("power_attack = true", 7.0),
        ("extra_damage = -20", 0.0),
        ("save_damage = 9, save_dc = 11", 7.0 + 0.5 * 9.0 + 0.5 * 4.0),
        ("save_damage = 9, save_dc = 11, on_save = 'none', save_on_hit = true", 0.5 * (14.0 + 4.5)),
    ] {
        let report = build(&format!("weapon = 10, modifier = 4, to_hit = 0, {settings}"), 11, None);
        assert_close(&report["by_ac"][0]["mean"], mean, settings);
    }
}

#[test]
fn it_says_who_leads_and_where_the_power_attack_stops_paying() {
    let report = ask_dpr(json!({"preset": "level5"}), None).unwrap();
    let lead = |from, to, build| json!({"from_ac": from, "to_ac": to, "builds": [build]});
    let both_feats = "glaive_pam_gwm";
    assert_eq!(
        report["leaders"],
        json!([lead(5, 17, both_feats), lead(18, 25, "greatsword_asi"), lead(26, 30, both_feats)])
    );
    assert_eq!(report["builds"][3]["power_attack_does_not_pay"], json!([{"from_ac": 17, "to_ac": 25}]));
}

#[test]
fn equal_builds_tie_and_are_told_apart() {
    let report = ask_dpr(json!({"builds": [{"weapon": "1d6"}, {"weapon": "1d6"}]}), None).unwrap();
    assert_eq!(report["leaders"], json!([{"from_ac": 5, "to_ac": 30, "builds": ["1d6", "1d6 (build 2)"]}]));
}

#[test]
fn defences_apply_to_each_hit_by_its_type_and_its_weapon() {
    let unsilvered = "immunities = ['slashing from nonmagical attacks not silvered']";
    for (defences, settings, taken) in [
        ("resistances = ['slashing']", "weapon = 7, extra_damage = '3 fire'", 6.0),
        ("resistances = ['slashing']", "weapon = 7, extra_damage = 3", 5.0),
        ("resistances = ['fire']\nvulnerabilities = ['fire']", "weapon = '23 fire'", 22.0),
        ("resistances = ['fire', 'all damage']", "weapon = '20 fire'", 10.0),
        (unsilvered, "weapon = 7", 0.0),
        (unsilvered, "weapon = 7, adamantine = true", 0.0),
        (unsilvered, "weapon = 7, silvered = true", 7.0),
        (unsilvered, "weapon = 7, magical = true", 7.0),
    ] {
        assert_close(&build(settings, 10, Some(&monster(defences)))["strikes"][0]["hit"], taken, settings);
    }
}

#[test]
fn a_monster_saves_with_its_own_bonus_and_traits() {
    let passive = |modifier| format!("[[trait]]\nname = 'Ward'\npassive = ['{modifier}']");
    for (rest, taken) in [
        ("saves = { dex = 5 }".to_owned(), 0.25 * 30.0 + 0.75 * 15.0),
        ("saves = { dex = 10 }".to_owned(), 15.0),
        ("resistances = ['slashing from nonmagical attacks']".to_owned(), 22.5),
        ("resistances = ['slashing']".to_owned(), 0.5 * 15.0 + 0.5 * 7.0),
        (passive("advantage on saves against magic"), 0.25 * 30.0 + 0.75 * 15.0),
        (passive("evasion"), 0.5 * 15.0),
    ] {
        let report = build("save_damage = '30 slashing', save_dc = 11", 10, Some(&monster(&rest)));
        assert_close(&report["by_ac"][0]["mean"], taken, rest);
    }
}

#[test]
fn a_kill_is_over_the_rolled_hit_points_unless_the_average_is_asked_for() {
    // One attack in two does 2 damage, to a monster that takes one hit or two, evenly.
    let target = monster("hit_points = '1d4'");
    for (hit_points, chances) in [("rolled", [0.25, 0.5, 0.6875]), ("average", [0.5, 0.75, 0.875])] {
        let request = json!({"builds": [{"weapon": 2, "to_hit": -1}], "turns": 3, "hit_points": hit_points});
        assert_eq!(
            ask_dpr(request, Some(&target)).unwrap()["builds"][0]["kill_within_turns"],
            json!(chances)
        );
    }
}

#[test]
fn what_a_monster_does_that_is_not_counted_is_named() {
    let target = monster(
        "[[trait]]\nname = 'Regeneration'\nwhen = 'turn start'\ndo = ['heal 10']\n\
         [[trait]]\nname = 'Amphibious'\ninert = 'nobody drowns'\n\
         [[reaction]]\nname = 'Parry'\nwhen = 'being hit'\ndo = ['parry 2']",
    );
    let report = ask_dpr(json!({"preset": "level1"}), Some(&target)).unwrap();
    assert_eq!(report["target"]["unmodelled"], json!(["Parry", "Regeneration"]));
}

#[test]
fn a_build_overrides_its_file_s_defaults_and_the_request_overrides_both() {
    let file =
        "[defaults]\nweapon = 4\nadvantage = true\n[[build]]\n[[build]]\nadvantage = false\nto_hit = 9";
    let request = json!({"builds": Build::read_file(file).unwrap(), "every_build": {"to_hit": 0}, "ac": 11});
    let report = ask_dpr(request, None).unwrap();
    let means: Vec<_> = list(&report["builds"]).iter().map(|build| &build["by_ac"][0]["mean"]).collect();
    assert_eq!(means, [3.0, 2.0]);
}

#[test]
fn a_bonus_for_every_build_adds_to_a_build_s_own() {
    for (field, own, more, sum) in [
        ("extra_to_hit", json!(2), json!("1d4"), json!("2+1d4")),
        ("extra_to_hit", json!(2), json!("-1d4"), json!("2-1d4")),
        ("extra_damage", json!("1d6 fire"), json!(2), json!("1d6 fire, 2")),
        ("once_per_turn", json!("3d6"), json!("1d6"), json!("4d6")),
        ("critical_damage", json!(7), json!(3), json!(10)),
        ("extra_critical_dice", json!(1), json!(2), json!(3)),
    ] {
        let mean = |own, every_build| {
            let request =
                json!({"builds": [{"weapon": "1d8", field: own}], "every_build": every_build, "ac": 15});
            ask_dpr(request, None).unwrap()["builds"][0]["by_ac"][0]["mean"].clone()
        };
        assert_eq!(mean(own, json!({field: more})), mean(sum, json!({})), "{field}");
    }
}

#[test]
fn a_bad_file_is_refused_with_the_place_and_the_cause() {
    for (file, reason) in [
        ("[[build]]\nweapon = '1d6'\natacks = 2", "line 3"),
        ("format = 2\nparty = 1", "`format = 2`"),
        ("format = 1", "no `[[build]]`"),
    ] {
        let refusal = Build::read_file(file).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_bad_request_is_refused_with_the_place_and_the_cause() {
    for (request, reason) in [
        (json!({}), "there is no build"),
        (json!({"builds": [{"name": "idle"}]}), "build 1, `idle`: give it a `weapon`"),
        (
            json!({"builds": [{"weapon": "1d6"}, {"weapon": "1d6", "attacks": 0}]}),
            "build 2, `1d6`: `attacks`",
        ),
        (json!({"preset": "level1", "every_build": {"extra_to_hit": "1d"}}), "every build: `extra_to_hit`"),
        (json!({"builds": [{"weapon": "2d6 slahsing"}]}), "slashing"),
        (json!({"builds": [{"weapon": "2d6", "attacks": 0}]}), "`attacks` is 0, but runs from 1 to 20"),
        (json!({"builds": [{"weapon": "2d6", "once_per_turn": "3d"}]}), "`once_per_turn`: cannot read"),
        (json!({"builds": [{"weapon": "2d6", "save_dc": 12}]}), "both `save_dc` and `save_damage`"),
        (json!({"builds": [{"weapon": "1000d1000"}]}), "past the limit"),
        (json!({"builds": [{"weapon": "20d100", "attacks": 20}]}), "the work passes the limit"),
        (json!({"preset": "level1", "ac": "20-10"}), "a rising range"),
        (json!({"preset": "level1", "turns": 3}), "needs a `target`"),
        (json!({"preset": "level2"}), "level1, level5, level5-advantage"),
    ] {
        let refusal = ask_dpr(request, None).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
