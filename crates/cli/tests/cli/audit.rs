//! `audit`, `baseline` and `diff`.

use serde_json::Value;

use crate::{highlander, refusal, stdout};

/// What a command prints when it finds something.
#[track_caller]
fn finding(arguments: &[&str]) -> String {
    let output = highlander(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_healthy_audit_is_the_same_on_any_threads() {
    let audit = |threads| {
        stdout(&[
            "audit",
            "party-5",
            "2 troll",
            "--fights",
            "400",
            "--seed",
            "1",
            "--json",
            "--threads",
            threads,
        ])
    };
    let report: Value = serde_json::from_str(&audit("1")).unwrap();
    let laws = report["laws"].as_array().unwrap();
    assert!(report["fights"] == 400 && laws.iter().all(|law| law["broken"] == 0 && law["skipped"].is_u64()));
    assert!(laws.iter().any(|law| law["law"] == "death-saves" && law["held"].as_u64() > Some(0)));
    assert_eq!(audit("1"), audit("3"));
}

#[test]
fn a_fault_fails_the_audit_which_gives_a_fight_that_shows_it() {
    let report = finding(&["audit", "--fights", "20", "--seed", "1", "--fault", "extra-attack"]);
    let id = report.split("highlander replay ").nth(1).unwrap().lines().next().unwrap();
    assert!(stdout(&["replay", id]).contains("LAW BROKEN (multiattack)"), "{report}");
    assert!(refusal(&["audit", "--fights", "0"]).contains("--fights"));
}

#[test]
fn a_diff_finds_a_changed_monster_file() {
    let folder = tempfile::tempdir().unwrap();
    let [record, wolf] =
        ["before.json.gz", "wolf.toml"].map(|name| folder.path().join(name).display().to_string());
    stdout(&["baseline", "wolf", "orc", "--edition", "2014", "--out", &record]);
    assert_eq!(stdout(&["diff", &record]), "None of 56 fights changed.\n");

    let shipped = std::fs::read_to_string(crate::repository("bestiary/2014/monsters/wolf.toml")).unwrap();
    std::fs::write(&wolf, shipped.replace("armor_class = 13", "armor_class = 14")).unwrap();
    let diff: Value =
        serde_json::from_str(&finding(&["diff", &record, "--bestiary", &wolf, "--json"])).unwrap();
    assert_eq!(
        (&diff["monsters"][0]["slug"], &diff["monsters"][0]["changed"]),
        (&"wolf".into(), &diff["changed"])
    );
    assert!(diff["example"]["now"].as_str().unwrap().contains("AC 14"), "{diff}");
    assert!(refusal(&["diff", &wolf]).contains("wolf.toml: it is not a whole baseline"));
}
