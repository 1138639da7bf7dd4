use serde_json::json;

use crate::client::Service;

#[test]
fn a_monster_is_rated_the_same_by_name_and_by_stat_block() {
    let service = Service::start();
    let by_name =
        service.post("/rate", json!({"monster": "troll", "cr": "4..6", "runs": 4, "seed": 1})).json();
    let equals = by_name["equals"].as_array().unwrap();
    assert!(!equals.is_empty() && equals.iter().all(|equal| equal["slug"] != "troll"), "{equals:?}");

    let block = &service.get("/monsters/troll").json()["stat_block"];
    let inline =
        service.post("/rate", json!({"stat_block": block, "cr": "4..6", "runs": 4, "seed": 1})).json();
    assert_eq!(inline, by_name);
}

#[test]
fn what_cannot_be_rated_is_refused_with_the_cause() {
    let service = Service::start();
    for (body, status, cause) in [
        (json!({}), 422, "either `monster`"),
        (json!({"monster": "trol"}), 422, "troll"),
        (json!({"monster": "troll", "runs": 1001}), 400, "1000"),
        (json!({"monster": "troll", "cr": "high"}), 422, "challenge rating"),
        (json!({"stat_block": "name = 3"}), 422, "stat_block"),
        (json!({"stat_block": {"name": "Blank"}}), 422, "missing field"),
    ] {
        let detail = service.post("/rate", body).problem(status);
        assert!(detail.contains(cause), "{detail}");
    }
}
