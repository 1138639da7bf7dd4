//! `fight` and `simulate`.

use super::{json_of, refusal, stdout};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");

/// Splits a command line that has no quotes but double ones.
fn words(line: &str) -> Vec<&str> {
    let quoted = line.split('"').zip([false, true].into_iter().cycle());
    quoted
        .flat_map(|(part, whole)| if whole { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

#[test]
fn a_fights_id_replays_it_with_sides_or_without() {
    for sides in [&[][..], &["troll", "2 owlbear"]] {
        let fight = json_of(&[&["fight", "--seed", "3", "--index", "2"], sides].concat());
        assert_eq!(json_of(&["replay", fight["id"].as_str().unwrap()]), fight);
    }
}

#[test]
fn each_notable_run_is_one_command_away() {
    let command = r#"simulate party-2 "2 ogre" --with "party: ac +1" --damage average --runs 200 --seed 1"#;
    let answer = stdout(&words(command));
    let lines: Vec<_> = answer.lines().filter_map(|line| line.split_once("highlander ")).collect();
    assert_eq!(lines.len(), 3, "{answer}");
    for (promise, command) in lines {
        let fight = json_of(&words(command));
        let result = if fight["winner"] == 0 { "win" } else { "loss" };
        let kept = format!("{result} in round {}", fight["rounds"].as_array().unwrap().len());
        assert!(promise.trim_end().ends_with(&kept), "{promise}: {kept}");
    }
}

#[test]
fn threads_do_not_change_a_byte() {
    let [troll, owlbear] = ["troll", "owlbear"].map(|name| format!("{EXAMPLES}/plain-{name}.toml"));
    let run = |threads| {
        stdout(&[
            "simulate",
            &troll,
            &owlbear,
            "--runs",
            "5000",
            "--seed",
            "1",
            "--json",
            "--threads",
            threads,
        ])
    };
    assert_eq!(run("1"), run("3"));
}

#[test]
fn a_sweep_is_a_table_and_a_chart() {
    let sweep = words(r#"simulate party-1 "{n} goblin" --sweep n=1..3 --runs 50"#);
    let csv = stdout(&[&sweep[..], &["--csv"]].concat());
    assert!(csv.starts_with("n,side,name,runs,wins,") && csv.contains("\n3,1,3 Goblin,50,"), "{csv}");
    assert!(stdout(&[&sweep[..], &["--svg", "-"]].concat()).contains("Someone dies"));
}

#[test]
fn a_scenario_compared_with_itself_differs_in_nothing() {
    let ambush = format!("{EXAMPLES}/ambush.toml");
    let answer = json_of(&["simulate", "--scenario", &ambush, "--compare", &ambush, "--runs", "100"]);
    let differences = answer["differences"].as_array().unwrap();
    assert!(differences.len() == 5 && differences.iter().all(|figure| figure["difference"] == 0.0));
    assert_eq!(answer["base"]["sides"][1]["name"], "Raiders");
}

#[test]
fn a_scenario_finds_its_monsters_beside_it_and_its_errors_have_a_line() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(format!("{EXAMPLES}/plain-troll.toml"), folder.path().join("mine.toml")).unwrap();
    let path = folder.path().join("night.toml").display().to_string();
    let text = "format = 1\nbestiary = [\"mine.toml\"]\nsides = [\"plain troll\", \"ogre\"]\nruns = 20\n";
    std::fs::write(&path, text).unwrap();
    assert_eq!(json_of(&["simulate", &path])["runs"], 20);

    std::fs::write(&path, format!("{text}selector = \"weakest\"\n")).unwrap();
    assert!(refusal(&["simulate", &path]).contains("night.toml:5: `weakest` is not a selector"));
    std::fs::write(&path, "format = 2\nteams = []\n").unwrap();
    assert!(refusal(&["fight", "--scenario", &path]).contains("has format 2"));
}

#[test]
fn bad_arguments_are_explained() {
    for (command, expected) in [
        ("simulate", "two sides or more"),
        ("fight troll", "two sides or more"),
        ("fight --with sunlight", "name two or more"),
        ("simulate troll ogre --selector weakest", "LowestHealth"),
        ("simulate troll ogre --runs 0", "from 1 to"),
        ("simulate troll ogre --threads 0", "--threads"),
        ("simulate troll ogre --precision 0", "0.1%"),
        ("simulate --scenario nowhere.toml", "nowhere.toml"),
    ] {
        let complaint = refusal(&words(command));
        assert!(complaint.contains(expected), "{command}: {complaint}");
    }
}
