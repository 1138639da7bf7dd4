//! `--ground`, `--distance`, `--start`, `--draw` and `highlander map`.

use std::fs;

use serde_json::{Value, json};

use crate::{highlander, json_of, refusal, repository, stdout};

/// Six squares by two, with a wall across the northern row.
const VTT: &str = r#"{"resolution": {"map_size": {"x": 6, "y": 2}},
    "line_of_sight": [[{"x": 3, "y": 0}, {"x": 3, "y": 1}]]}"#;

#[test]
fn a_fight_on_a_built_in_ground_is_drawn_and_replayed() {
    for sides in [&[][..], &["orc", "2 goblin"]] {
        let fight = [&["fight", "--ground", "room", "--distance", "20", "--seed", "3"], sides].concat();
        let (log, drawn) = (json_of(&fight), stdout(&[&fight, &["--draw"][..]].concat()));
        assert_eq!([&log["ground"]["name"], &log["ground"]["distance"]], [&json!("room"), &json!(20)]);
        assert!(drawn.contains("# # # #") && !stdout(&fight).contains("# # # #"));
        assert_eq!(stdout(&["replay", log["id"].as_str().unwrap(), "--draw"]), drawn);
    }
}

#[test]
fn a_vtt_file_takes_starting_places_and_becomes_a_map_file() {
    let folder = tempfile::tempdir().unwrap();
    let [vtt, converted] =
        ["hall.dd2vtt", "hall.map.toml"].map(|it| folder.path().join(it).display().to_string());
    fs::write(&vtt, VTT).unwrap();
    let starts = ["--start", "0,1", "--start", "4,0"];
    stdout(&[&["map", &vtt, "--out", &converted], &starts[..]].concat());
    assert!(fs::read_to_string(&converted).unwrap().contains("....2.\n1.....\n"));

    let fight = ["fight", "orc", "goblin", "--seed", "1", "--ground"];
    let log = json_of(&[&fight[..], &[&vtt], &starts].concat());
    assert_eq!(log["combatants"][1]["position"], json!({"x": 20, "y": 0, "z": 0}));
    assert_eq!(log, json_of(&[&fight[..], &[&converted]].concat()));

    let random = json_of(&["fight", "--seed", "1", "--ground", &vtt]);
    assert_eq!((&random["ground"]["name"], &random["id"]), (&json!("hall"), &Value::Null));
    let audit = highlander(&["audit", "--fights", "3", "--json", "--ground", &vtt]).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&audit.stdout).unwrap()["ground"], "hall");
}

#[test]
fn flags_take_the_place_of_a_scenarios_ground() {
    let path = repository("examples/toll-bridge.toml");
    let odds =
        |flags: &[&str]| json_of(&[&["simulate", path.to_str().unwrap(), "--runs", "2"], flags].concat());
    assert_eq!(odds(&[])["ground"], "toll bridge");
    assert_eq!(odds(&["--distance", "15"])["distance"], 15);
    assert_eq!(odds(&["--ground", "lake"])["ground"], "lake");
    assert_eq!(odds(&["--distance", "{d}", "--sweep", "d=10,25"])["points"][1]["distance"], 25);
}

#[test]
fn the_fights_to_read_are_on_the_same_ground() {
    let text = stdout(&["simulate", "orc", "goblin", "--ground", "open", "--distance", "90", "--runs", "3"]);
    assert!(text.contains("on open ground, 90 feet apart"));
    assert!(text.contains("highlander fight orc goblin --ground open --distance 90 --seed"));
}

#[test]
fn every_command_refuses_a_bad_ground_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let [broken, plan] = ["broken.map.toml", "plan"].map(|it| folder.path().join(it).display().to_string());
    fs::write(&broken, "format = 1\nmap = \"\"\"\n1.?.2\n\"\"\"\n").unwrap();
    for command in [
        &["fight"][..],
        &["fight", "orc", "rat"],
        &["simulate", "orc", "rat"],
        &["day", "party-1", "orc"],
        &["balance", "party-1", "--difficulty", "low"],
        &["audit"],
        &["tournament", "orc", "rat"],
        &["rate", "orc", "--cr", "0"],
        &["plan", "tournament", &plan, "orc", "rat"],
        &["plan", "sweep", &plan, "orc", "rat"],
    ] {
        for (flags, cause) in [
            (&["--distance", "30"][..], "the pit has no distances"),
            (&["--ground", "forrest"], "did you mean `forest`?"),
            (&["--ground", &broken], "broken.map.toml:3: "),
            (&["--ground", "room", "--distance", "600"], "600 feet"),
        ] {
            let complaint = refusal(&[command, flags].concat());
            assert!(complaint.contains(cause), "{command:?}: {complaint}");
        }
    }
    assert!(refusal(&["fight", "orc", "rat", "--draw"]).contains("no map to draw"));
    assert!(refusal(&["rate", "tarrasque", "--ground", "corridor"]).contains("Tarrasque does not fit"));
    assert!(refusal(&["map", "open"]).contains("no squares"));
    assert!(refusal(&["serve", "--ground", "forrest"]).contains("forest"));
    let served =
        highlander(&["serve", "--listen", "127.0.0.1:0"]).env("HIGHLANDER_DISTANCE", "30").output().unwrap();
    assert_eq!(served.status.code(), Some(2));
}

#[test]
fn the_bestiary_reports_what_only_a_map_lacks_or_cannot_compile() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mole.toml").display().to_string();
    let head =
        "format = 1\nname = 'Mole'\nsize = 'small'\ntype = 'beast'\narmor_class = 10\nhit_points = '5'\n";
    let bite = "[[action]]\nname = 'Bite'\nattack = 'melee weapon +1'\nhit = ['1 piercing']\n";
    let digs = "[[trait]]\nname = 'Tunnels'\ninert = 'The pit has none.'\non_a_map.unmodelled = 'digging'\n";
    fs::write(&path, [head, bite, digs].concat()).unwrap();
    let review = &json_of(&["bestiary", "check", &path])[0];
    assert_eq!([&review["unmodelled"], &review["unmodelled_on_a_map"]], [&json!([]), &json!(["Tunnels"])]);
    assert!(stdout(&["bestiary", "check", &path]).contains("Tunnels, on a map: digging"));
    assert!(stdout(&["bestiary", "show", &path]).contains("Not modelled on a map\n  Tunnels: digging"));
    assert!(stdout(&["bestiary", "list", "--bestiary", &path]).contains("Tunnels (on a map)"));

    let calls = "[[action]]\nname = 'Call'\ninert = 'Nobody hears.'\non_a_map.do = ['summon 1 Nobody']\n";
    fs::write(&path, [head, bite, calls].concat()).unwrap();
    stdout(&["fight", &path, "rat"]);
    for command in [&["check"][..], &["show"], &["list", "--bestiary"]] {
        let output = highlander(&[&["bestiary"], command, &[&path]].concat()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{command:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("on a map, Mole"), "{command:?}");
    }
}
