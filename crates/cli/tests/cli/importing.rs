//! `bestiary check` and `import`, and other formats wherever a path is taken.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::{highlander, refusal, stdout};

const RAT: &str = "Mire Rat\nSmall beast\nArmor Class 12\nHit Points 7 (2d6)\nSpeed 30 ft.\n\
    STR 7 DEX 15 CON 11 INT 2 WIS 10 CHA 4\nChallenge 1/8\nHum. The rat hums 3 tunes.\nActions\n\
    Nip. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.\n";

/// A folder with one file in it, and that file's path.
fn saved(text: &str) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("rats.txt");
    fs::write(&path, text).unwrap();
    (folder, path.to_str().unwrap().to_owned())
}

#[test]
fn check_says_what_is_understood_and_what_is_not() {
    let (_folder, path) = saved(RAT);
    let report = stdout(&["bestiary", "check", &path]);
    assert!(
        report.contains("understood  Nip") && report.contains("left out    Hum: The rat hums 3 tunes."),
        "{report}"
    );
    let json: Value = serde_json::from_str(&stdout(&["bestiary", "check", &path, "--json"])).unwrap();
    assert_eq!((&json[0]["hit_points"], &json[0]["challenge_rating"]), (&7.into(), &0.125.into()));
    assert!(refusal(&["bestiary", "check", &saved("Eggs, milk.").1]).contains("rats.txt"));
}

#[test]
fn a_bad_monster_shows_in_the_status_and_sinks_no_other() {
    let (_folder, path) = saved(&format!("{RAT}{}", RAT.replace("Mire", "Ghost").replace("CHA 4", "")));
    for command in [&["bestiary", "check", &path][..], &["bestiary", "show", "mire rat", "--bestiary", &path]]
    {
        let output = highlander(command).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stdout).unwrap().contains("Nip"));
        assert!(
            String::from_utf8(output.stderr)
                .unwrap()
                .contains("rats.txt:11: in `Ghost Rat`: it has no CHA score")
        );
    }
}

#[test]
fn a_fight_goes_on_without_the_bad_monster_of_a_bestiary() {
    let (_folder, path) = saved(&format!("{RAT}{}", RAT.replace("Mire", "Ghost").replace("CHA 4", "")));
    for command in [&["fight"][..], &["simulate", "--runs", "10"]] {
        let output =
            highlander(&[command, &["mire rat", "rat", "--bestiary", &path]].concat()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stdout).unwrap().to_lowercase().contains("mire rat"));
        assert_eq!(
            String::from_utf8(output.stderr).unwrap().matches("rats.txt:11: in `Ghost Rat`").count(),
            1
        );
    }
}

#[test]
fn import_never_overwrites_unasked() {
    let (folder, path) = saved(RAT);
    let (out, file) = (folder.path().join("out"), folder.path().join("out/mire-rat.toml"));
    let import = ["bestiary", "import", &path, "--out", out.to_str().unwrap()];
    stdout(&import);
    let written = fs::read_to_string(&file).unwrap();
    assert!(written.contains(r#"unmodelled = "The rat hums 3 tunes.""#), "{written}");
    assert_eq!(stdout(&["bestiary", "import", &path, "--out", "-"]), written);

    fs::write(&file, "# my edits").unwrap();
    assert_eq!(highlander(&import).output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(&file).unwrap(), "# my edits");
    stdout(&[&import[..], &["--force"]].concat());
    assert_eq!(fs::read_to_string(&file).unwrap(), written);
    assert_eq!(fs::read_dir(out).unwrap().count(), 1);
}

#[test]
fn a_folder_is_read_to_the_bottom_and_a_note_in_it_is_passed_over() {
    let (folder, _) = saved("A note.");
    fs::create_dir(folder.path().join("fen")).unwrap();
    fs::write(folder.path().join("fen/rat.md"), RAT).unwrap();
    let output = highlander(&["bestiary", "check", folder.path().to_str().unwrap()]).output().unwrap();
    assert!(output.status.success() && String::from_utf8(output.stdout).unwrap().contains("Mire Rat"));
    assert!(String::from_utf8(output.stderr).unwrap().contains("rats.txt"));
}
