//! `dice`, `dpr` and `nethack`.

use crate::{json_of, refusal, stdout};

#[test]
fn dice_need_no_quotes_and_print_as_text_csv_or_a_chart() {
    assert!(
        stdout(&["dice", "2D6", "-", "1", "--at-least", "11"]).starts_with("2d6-1\nFrom 1 to 11, mean 6,")
    );
    assert_eq!(stdout(&["dice", "d2", "--csv"]), "value,probability,at_least\n1,0.5,1\n2,0.5,0.5\n");

    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("chart.svg");
    assert_eq!(json_of(&["dice", "2d6", "--svg", chart.to_str().unwrap()])["mean"], 7.0);
    assert_eq!(std::fs::read_to_string(chart).unwrap(), stdout(&["dice", "2d6", "--svg", "-"]));
}

#[test]
fn a_preset_is_an_ordinary_file_even_as_windows_saves_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("builds.toml");
    let text = stdout(&["dpr", "--print-preset", "level5"]);
    std::fs::write(&file, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(
        json_of(&["dpr", file.to_str().unwrap(), "--advantage"]),
        json_of(&["dpr", "--preset", "level5-advantage"])
    );
}

#[test]
fn flags_with_a_weapon_make_a_build_and_without_one_change_them_all() {
    let means = |arguments: &[&str]| -> Vec<f64> {
        let report =
            json_of(&[&["dpr", "--ac", "11", "--build", "name=1; weapon=4; to-hit=0"], arguments].concat());
        report["builds"]
            .as_array()
            .unwrap()
            .iter()
            .map(|build| build["by_ac"][0]["mean"].as_f64().unwrap())
            .collect()
    };
    assert_eq!(means(&["--weapon", "8", "--to-hit", "0", "--advantage"]), [2.0, 6.0]);
    assert_eq!(means(&["--advantage"]), [3.0]);
}

#[test]
fn a_bestiary_monster_s_immunity_counts() {
    let kill = |extra: &[&str]| {
        let report = json_of(&[&["dpr", "--preset", "level5", "--target", "Werewolf"], extra].concat());
        report["builds"][0]["kill_within_turns"][9].as_f64().unwrap()
    };
    assert_eq!(kill(&[]), 0.0);
    assert!(kill(&["--silvered"]) > 0.999);
}

#[test]
fn a_chart_names_what_it_does_not_count() {
    let chart = stdout(&["dpr", "--preset", "level1", "--target", "troll", "--svg", "-"]);
    assert!(chart.contains("not counted: Regeneration"));
}

#[test]
fn a_hero_s_hit_is_dice_plus_enchantment_strength_and_skill() {
    let sword = ["nethack", "--weapon", "long sword", "--enchantment", "7", "--skill", "expert"];
    let hit = &json_of(&[&sword[..], &["--strength", "18/**", "--target", "large"]].concat())["per_hit"];
    assert!(hit["min"] == 16 && hit["mean"] == 21.5 && hit["max"] == 27, "{hit}");
    assert_eq!(
        json_of(&["nethack", "--weapon", "mace", "--enchantment", "-2", "--version", "3.6"])["per_hit"]["max"],
        5
    );
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (arguments, cause) in [
        (&["dice", "2d6", "1"][..], "character 5"),
        (&["dpr", "missing.toml"], "cannot read missing.toml"),
        (&["dpr", "--build", "weapon=1d6; atacks=2"], "unknown field `atacks`"),
        (&["dpr", "--preset", "level1", "--target", "2 goblin"], "one monster"),
        (
            &["nethack", "--role", "Wizard", "--weapon", "athame", "--off-hand", "dagger"],
            "cannot fight with two",
        ),
        (&["nethack", "--compare", "--weapon", "mace"], "--compare sets the hero"),
    ] {
        let complaint = refusal(arguments);
        assert!(complaint.contains(cause), "{complaint}");
    }
}
