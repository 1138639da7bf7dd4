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
