//! `/simulate` and `/fight`.

use serde_json::json;

use crate::client::Service;

#[test]
fn a_notable_run_is_one_request_away_and_neither_feeds_a_combat_metric() {
    let service = Service::start();
    let mut body = json!({"sides": ["troll", "2 owlbear"], "runs": 300, "seed": 1});
    let odds = service.post("/simulate", &body).json();
    assert_eq!(odds, service.post("/simulate", &body).json());
    for run in ["best", "typical", "worst"].map(|which| &odds["notable"][which]) {
        body["index"] = run["index"].clone();
        let fight = service.post("/fight", &body).json();
        assert_eq!(fight["winner"], run["winner"]);
        assert_eq!(fight["rounds"].as_array().unwrap().len(), run["rounds"]);
    }
    assert!(service.post("/fight?format=text", &body).text().contains("\nRound 1\n"));
    assert!(!service.get("/metrics").text().contains("attacker=\"Troll\""));
}

#[test]
fn inline_monsters_last_for_one_request() {
    let service = Service::start();
    let mut troll = service.get("/monsters/troll").json()["stat_block"].clone();
    troll["armor_class"] = json!(25);
    let hero = "name = \"Brunhild\"\nclass = \"fighter\"\nlevel = 5\n";
    let fight =
        service.post("/fight", json!({"sides": ["troll", "brunhild"], "monsters": [troll, hero]})).json();
    assert_eq!((&fight["combatants"][0]["armor_class"], &fight["id"]), (&json!(25), &json!(null)));
    assert_eq!(fight["combatants"][1]["level"], 5);

    let plain = service.post("/fight", json!({"sides": ["troll", "ogre"]})).json();
    assert!(plain["combatants"][0]["armor_class"] == 15 && plain["id"].is_string());
}

#[test]
fn two_hundred_creatures_are_accepted_and_more_than_the_budget_is_not() {
    let service = Service::start();
    let ask = |body| service.post("/simulate", body);
    assert_eq!(ask(json!({"sides": ["100 rat", "100 bat"], "runs": 2})).json()["runs"], 2);
    for (body, expected) in [
        (json!({"sides": ["100 rat", "101 bat"]}), "200 creatures"),
        (json!({"sides": ["rat", "bat"], "runs": 10_000_001}), "10000000 or fewer"),
        (json!({"sides": ["100 rat", "100 bat"], "runs": 500_001}), "500000 or fewer"),
        (json!({"sides": ["{n} rat", "bat"], "sweep": "n=1..100", "runs": 100_000}), "or fewer"),
        (json!({"sides": ["rat", "bat"], "precision": "0.01%"}), "or fewer"),
    ] {
        let detail = ask(body).problem(422);
        assert!(detail.contains(expected), "{detail}");
    }
}

#[test]
fn a_request_names_no_file() {
    let service = Service::start();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/plain-troll.toml");
    for route in ["/simulate", "/fight"] {
        let refusal = |body, status| service.post(route, body).problem(status);
        assert!(refusal(json!({"sides": [path, "ogre"]}), 422).contains("never a path"));
        assert!(
            refusal(json!({"sides": ["plain troll", "ogre"], "bestiary": [path]}), 422)
                .contains("only a scenario file")
        );
        assert!(
            refusal(json!({"sides": ["plain troll", "ogre"], "monsters": [path]}), 422)
                .contains("monsters[0]")
        );
        assert!(
            refusal(json!({"sides": [path, "ogre"], "allows_paths": true}), 400).contains("unknown field")
        );
    }
}

#[test]
fn a_map_is_built_in_or_inline_and_never_a_path() {
    let service = Service::start();
    let on = |ground: &str| json!({"sides": ["orc", "goblin"], "runs": 5, "seed": 1, "ground": ground, "distance": 15});
    let lane = "format = 1\nname = 'lane'\nmap = '1....2'";
    for (ground, name) in [("forest", "forest"), (lane, "lane")] {
        let odds = service.post("/simulate", on(ground)).json();
        assert_eq!([&odds["ground"], &odds["distance"]], [&json!(name), &json!(15)]);
        let fight = service.post("/fight", on(ground)).json();
        assert_eq!((&fight["ground"]["name"], fight["id"].is_string()), (&json!(name), name == "forest"));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bridge.map.toml");
    for route in ["/simulate", "/fight"] {
        assert!(service.post(route, on(path)).problem(422).contains("never a path"));
        assert!(service.post(route, on("pit")).problem(422).contains("no distances"));
    }
    let rate = |ground| service.post("/rate", json!({"monster": "treant", "ground": ground})).problem(422);
    assert!(rate(path).contains("never a path") && rate(lane).contains("Treant does not fit"));
}

#[test]
fn a_large_map_counts_against_the_work_of_a_request() {
    let service = Service::start();
    let map = format!("format = 1\nmap = '''\n{}'''", (".".repeat(250) + "\n").repeat(250));
    let mut body = json!({"sides": ["5 orc", "5 goblin"], "runs": 1, "ground": map});
    assert_eq!(service.post("/simulate", &body).json()["ground"], "inline map");
    (body["sweep"], body["overrides"]) = (json!("n=1..100"), json!(["orc: hp {n}%"]));
    assert!(service.post("/simulate", &body).problem(422).contains("a smaller map"));
}
