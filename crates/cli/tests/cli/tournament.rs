//! `tournament`, `rate`, `plan`, `shard` and `merge`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::tempdir;

use crate::{highlander, refusal, stdout};

const FIELD: [&str; 6] = ["goblin", "ogre", "owlbear", "troll", "--seed", "1"];

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn tournament(flags: &[&str]) -> String {
    stdout(&[&["tournament"], &FIELD[..], flags].concat())
}

fn plan(folder: &Path, flags: &[&str]) -> String {
    let folder = folder.to_str().unwrap();
    stdout(&[&["plan", "tournament", folder], &FIELD[..], flags].concat());
    folder.to_owned()
}

#[test]
fn the_ladder_comes_in_every_form() {
    let folder = tempdir().unwrap();
    let [matrix, map, plot] =
        ["m.csv", "m.svg", "p.svg"].map(|name| folder.path().join(name).display().to_string());
    let ladder = parsed(&tournament(&["--json", "--matrix", &matrix, "--heat-map", &map, "--svg", &plot]));
    let (best, worst) = (&ladder["monsters"][0], &ladder["monsters"][3]);
    assert_eq!(
        (&ladder["format"], &best["slug"], &worst["challenge_rating"]),
        (&1.into(), &"troll".into(), &0.25.into())
    );
    assert!(best["rating"].as_f64() > worst["rating"].as_f64());
    assert!(fs::read_to_string(matrix).unwrap().starts_with("monster,Troll,Owlbear,Ogre,Goblin\nTroll,,"));
    assert!([map, plot].iter().all(|path| fs::read_to_string(path).unwrap().contains("Troll")));
    assert!(tournament(&["--top", "1"]).contains("and 3 more"));
    assert_eq!(tournament(&["--csv", "--type", "giant"]).lines().count(), 3);
}

#[test]
fn bad_entries_are_refused() {
    assert!(refusal(&["tournament", "trol", "ogre"]).contains("troll"));
    assert!(refusal(&["tournament", "--cr", "5..2"]).contains("2..5"));
    assert!(refusal(&["tournament", "troll", "ogre", "--source", "Tome"]).contains("filters"));
    assert!(refusal(&["rate", "no/such.toml"]).contains("no/such.toml"));
    assert!(refusal(&["rate", "troll", "--runs", "0"]).contains("runs"));
}

#[test]
fn a_monster_file_is_rated() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("brute.toml");
    let file = "format = 1\nname = \"Brute\"\nsize = \"huge\"\ntype = \"giant\"\nchallenge_rating = \"1\"\n\
                armor_class = 15\nhit_points = \"130\"\n[[action]]\nname = \"Club\"\n\
                attack = \"melee weapon +9\"\nhit = [\"8d8+6 bludgeoning\"]\n";
    fs::write(&path, file).unwrap();
    let flags = ["--type", "giant", "--runs", "10", "--seed", "1", "--json"];
    let appraisal = parsed(&stdout(&[&["rate", path.to_str().unwrap()], &flags[..]].concat()));
    // Its numbers lie between a hill giant's and a frost giant's, which are CR 5 and 8.
    let fights_like = appraisal["against_monsters"]["challenge_rating"].as_f64().unwrap();
    assert!((4.0..9.0).contains(&fights_like), "{appraisal}");
    assert_eq!(appraisal["against_monsters"]["verdict"], "stronger");
}

#[test]
fn a_scheduler_s_variable_picks_the_shard() {
    let folder = tempdir().unwrap();
    let folder = plan(folder.path(), &["--shards", "3"]);
    let shard = |variable, value| {
        let mut command = highlander(&["shard", &folder]);
        command.env_clear().env(variable, value).output().unwrap().status.code()
    };
    assert_eq!([shard("SLURM_ARRAY_TASK_ID", "0"), shard("JOB_COMPLETION_INDEX", "2")], [Some(0); 2]);
    assert_eq!(
        [shard("SLURM_ARRAY_TASK_ID", "3"), shard("JOB_COMPLETION_INDEX", "x"), shard("A", "1")],
        [Some(2); 3]
    );
    assert_eq!(stdout(&["shard", &folder, "--pending"]), "1\n");
    assert!(refusal(&["merge", &folder]).contains("shards to run again: 1\n"));
    stdout(&["shard", &folder, "--index", "1"]);
    assert_eq!(stdout(&["merge", &folder, "--json"]), tournament(&["--json", "--threads", "1"]));
}

#[test]
fn a_killed_run_goes_on_where_it_stopped() {
    let folder = tempdir().unwrap();
    let folder = plan(folder.path(), &["--runs", "600", "--shards", "12"]);
    let flags = ["--runs", "600", "--json", "--checkpoint", &folder];
    let mut command = highlander(&[&["tournament"], &FIELD[..], &flags].concat());
    let mut first = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(first.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().starts_with("shard 2 ")));
    first.kill().unwrap();
    first.wait().unwrap();

    let second = command.stdout(Stdio::piped()).output().unwrap();
    let log = String::from_utf8(second.stderr).unwrap();
    assert!(log.contains("done already") && !log.contains("shard 1 "), "{log}");
    assert_eq!(String::from_utf8(second.stdout).unwrap(), tournament(&["--runs", "600", "--json"]));
}

#[test]
fn a_planned_sweep_gives_what_simulate_does() {
    let folder = tempdir().unwrap();
    let folder = folder.path().to_str().unwrap();
    let question = ["ogre", "{n} goblin", "--sweep", "n=2..4", "--runs", "40", "--seed", "3"];
    stdout(&[&["plan", "sweep", folder, "--shards", "4"], &question[..]].concat());
    stdout(&["shard", folder, "--all"]);
    assert_eq!(
        stdout(&["merge", folder, "--csv"]),
        stdout(&[&["simulate", "--csv"], &question[..]].concat())
    );
    assert_eq!(parsed(&stdout(&["merge", folder, "--json"]))["format"], 1);
}

#[test]
#[ignore = "needs Slurm, munge, iproute2 and root"]
fn a_cluster_that_loses_a_node_gives_the_same_bytes_as_one_thread() {
    let folder = tempdir().unwrap();
    let runs = ["--runs", if cfg!(debug_assertions) { "12000" } else { "400000" }];
    plan(&folder.path().join("plan"), &[runs, ["--shards", "4"]].concat());
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let cluster = Command::new("timeout")
        .args(["--kill-after=10", "150", "unshare", "--net", "--uts", "bash"])
        .arg(root.join("tests/cli/slurm.sh"))
        .args([
            folder.path(),
            &root.join("../../deploy/slurm.sh"),
            Path::new(env!("CARGO_BIN_EXE_highlander")),
        ])
        .status();
    assert!(cluster.unwrap().success());

    let result = fs::read_to_string(folder.path().join("plan/result.json")).unwrap();
    assert_eq!(result, tournament(&[&runs[..], &["--json", "--threads", "1"]].concat()));
    assert_eq!(result, tournament(&[&runs[..], &["--json"]].concat()));
}
