use serde_json::json;

use crate::client::Service;

#[test]
fn a_day_gives_its_odds_and_the_days_that_they_point_to() {
    let service = Service::start();
    let mut day =
        json!({"party": "party-1", "steps": ["2 orc", "short-rest", "3 ogre"], "runs": 50, "seed": 1});
    let odds = service.post("/day", &day).json();
    assert_eq!(odds["encounters"][0]["reached"], 1.0);
    assert_eq!(odds["encounters"][1]["reached"], odds["encounters"][0]["win_rate"]);
    assert_eq!(odds["party"]["difficulty"], "deadly");
    day["index"] = odds["worst"].clone();
    assert_eq!(service.post("/day", &day).json()["cleared"], false);
}

#[test]
fn a_balanced_side_is_one_that_simulate_takes() {
    let service = Service::start();
    let wish =
        json!({"party": "fighter-1", "difficulty": "deadly", "types": ["beast"], "count": 1, "seed": 1});
    let found = service.post("/balance", wish).json();
    let encounter = &found["encounters"][0];
    let fight = json!({"sides": ["fighter-1", encounter["side"]], "runs": found["runs"], "seed": 1});
    assert_eq!(service.post("/simulate", fight).json()["sides"][0]["party"], encounter["party"]);
}

#[test]
fn what_is_too_much_or_names_a_file_is_refused() {
    let service = Service::start();
    for (path, body, cause) in [
        (
            "/day",
            json!({"party": "party-1", "steps": ["20 orc", "20 orc"], "runs": 5_000_000}),
            "highlander day",
        ),
        ("/day", json!({"party": "party-1", "steps": ["./orc.toml"]}), "never a path"),
        ("/day", json!({"party": "party-1", "steps": ["orc"], "bestiary": ["."]}), "only a scenario file"),
        ("/balance", json!({"party": "./party.toml", "death": "5%"}), "never a path"),
        ("/balance", json!({"party": "party-1", "death": "5%", "bestiary": ["."]}), "only a scenario file"),
        ("/balance", json!({"party": "party-1", "death": "5%", "count": 500}), "from 1 to 20"),
    ] {
        let detail = service.post(path, body).problem(422);
        assert!(detail.contains(cause), "{detail}");
    }
}

#[test]
fn the_list_of_monsters_takes_the_filters_of_a_search() {
    let service = Service::start();
    let list = service.get("/monsters?type=giant,ooze&cr=7..8").json();
    let slugs: Vec<_> = list.as_array().unwrap().iter().map(|it| it["slug"].as_str().unwrap()).collect();
    assert_eq!(slugs, ["frost-giant", "oni", "stone-giant"]);
    assert!(service.get("/monsters?type=gaint").problem(422).contains("`type`"));
    let aimless = service.post("/rate", json!({"monster": "troll", "target": {}}));
    assert!(aimless.problem(422).contains("`target`"));
}
