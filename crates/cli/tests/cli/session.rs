//! `day`, `balance`, and the filters that they share with `bestiary list`.

use serde_json::Value;

use crate::{highlander, json_of, refusal, repository, stdout};

fn json(arguments: &[&str]) -> Value {
    json_of(&[arguments, &["--seed", "1"]].concat())
}

#[test]
fn a_day_from_a_file_is_the_same_as_from_its_steps() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("day.toml");
    std::fs::write(
        &path,
        "\u{feff}party = 'party-2'\r\nsteps = ['3 orc', 'Short Rest', 'ogre']\r\nhold_back = 20\r\n",
    )
    .unwrap();
    let filed = json(&["day", "--scenario", path.to_str().unwrap(), "--runs", "30"]);
    assert_eq!(
        filed,
        json(&["day", "party-2", "3 orc", "short-rest", "ogre", "--hold-back", "20%", "--runs", "30"])
    );
}

#[test]
fn a_day_has_a_table_a_chart_a_log_and_an_audit() {
    let path = repository("examples/crypt.toml");
    let day = |more: &[&str]| {
        stdout(
            &[&["day", "--scenario", path.to_str().unwrap(), "--runs", "10", "--seed", "1"], more].concat(),
        )
    };
    assert!(day(&[]).contains("crypt.toml --seed 1 --index"));
    assert_eq!(day(&["--csv"]).lines().count(), 4);
    assert!(day(&["--svg", "-"]).contains("Won so far"));
    assert!(day(&["--index", "0"]).contains("The party takes a short rest"));
    assert!(day(&["--audit"]).contains("rests"));
    assert!(
        day(&["--with", "hold back {n}%", "--sweep", "n=0,100", "--svg", "-"]).contains("Clears the day")
    );
}

#[test]
fn what_an_audit_or_one_day_leaves_out_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path.display().to_string()
    };
    let swept = file("swept.toml", "party = 'party-2'\nsteps = ['{n} orc']\nsweep = 'n=1..3'");
    assert!(refusal(&["day", "--scenario", &swept, "--audit"]).contains("the file has a `sweep`"));
    let fight = file("fight.toml", "sides = ['ogre', '{n} orc']\nsweep = 'n=1..3'");
    assert!(refusal(&["audit", "--scenario", &fight]).contains("`sweep`"));

    let compared = file("compared.toml", "party = 'party-2'\nsteps = ['orc']\nwhat_if = ['party: hp 50%']");
    let audit = highlander(&["day", "--scenario", &compared, "--audit", "--runs", "5"]).output().unwrap();
    assert!(audit.status.success());
    assert!(String::from_utf8_lossy(&audit.stderr).contains("`what_if` is not audited"));
    assert!(stdout(&["day", "--scenario", &compared, "--index", "0"]).contains("Round 1"));
    let both = ["day", "party-2", "orc", "--index", "0", "--what-if", "party: hp 50%"];
    assert!(refusal(&both).contains("`what_if`"));
}

#[test]
fn a_search_can_be_built_around_a_monster_in_a_file() {
    let path = repository("examples/plain-owlbear.toml");
    let found = json(&[
        "balance",
        "fighter-2",
        "--difficulty",
        "deadly",
        "--including",
        path.to_str().unwrap(),
        "--number",
        "1",
    ]);
    assert_eq!(found["encounters"][0]["side"], "plain-owlbear");
}

#[test]
fn what_is_missing_or_wrong_is_named() {
    assert!(refusal(&["day", "party-5"]).contains("a party and a fight"));
    assert!(refusal(&["day", "party-5", "ogre", "--hold-back", "much"]).contains("0% to 100%"));
    assert!(refusal(&["balance", "party-5"]).contains("--difficulty"));
    assert!(
        refusal(&["balance", "party-5", "--difficulty", "hard"]).contains("low, moderate, high or deadly")
    );
    assert!(refusal(&["balance", "party-5", "ogre", "--death", "5%"]).contains("give one party"));
    assert!(refusal(&["simulate", "ogre", "troll", "--options"]).contains("its turn"));
    assert!(refusal(&["rate", "ogre", "--with", "prone"]).contains("no change to a stat block"));
}

#[test]
fn the_list_takes_the_same_filters() {
    let list = stdout(&["bestiary", "list", "--type", "giant", "--cr", "7..8"]);
    let names: Vec<_> = list.lines().skip(1).filter_map(|line| line.split("  ").next()).collect();
    assert_eq!(names, ["Frost Giant", "Oni", "Stone Giant"]);
}
