//! `/dice`, `/dpr` and `/nethack`.

use highlander_statblock::Edition;
use serde_json::json;

use crate::client::Service;

#[test]
fn a_plus_sign_needs_no_escape() {
    let service = Service::start();
    for query in ["2d6+3", "2d6%2B3", "2d6+%2B+3"] {
        let report = service.get(&format!("/dice?expression={query}")).json();
        assert!(report["expression"] == "2d6+3" && report["mean"] == 10.0, "{query}");
    }
}

#[test]
fn a_space_is_no_plus_sign_and_a_plus_sign_no_space() {
    let service = Service::start();
    let dice = |query| service.get(&format!("/dice?expression={query}"));
    for query in ["4d6%203", "4d6+3%2B1"] {
        assert!(dice(query).problem(422).contains("found `3`"), "{query}");
    }
    for (query, understood) in [("2+d6", "2+1d6"), ("2d20kh+1", "2d20kh1+1"), ("4d6+kh3", "4d6kh3")] {
        assert_eq!(dice(query).json()["expression"], understood);
    }
}

#[test]
fn each_calculator_answers_in_each_format() {
    let service = Service::start();
    for (format, media_type, dice_starts) in [
        ("json", "application/json", "{"),
        ("csv", "text/csv", "value,probability"),
        ("svg", "image/svg+xml", "<svg"),
        ("text", "text/plain", "1d6\nFrom 1 to 6"),
    ] {
        let replies = [
            service.get(&format!("/dice?expression=d6&format={format}")),
            service.get(&format!("/nethack/roles?role=monk&phase=early&format={format}")),
            service.post(&format!("/dpr?format={format}"), json!({"preset": "level1"})),
            service.post(&format!("/nethack?format={format}"), json!({"weapon": "Excalibur"})),
        ];
        assert!(
            replies
                .iter()
                .all(|reply| reply.status == 200 && reply.header("content-type").starts_with(media_type))
        );
        assert!(replies[0].body.starts_with(dice_starts), "{}", replies[0].body);
    }
}

#[test]
fn a_preset_s_builds_can_be_sent_back() {
    let service = Service::start();
    let preset = service.get("/dpr/presets").json()[2].take();
    let by_name = service.post("/dpr", json!({"preset": preset["name"], "ac": 15})).json();
    assert_eq!(service.post("/dpr", json!({"builds": preset["builds"], "ac": 15})).json(), by_name);
}

#[test]
fn the_server_s_edition_chooses_the_target_and_the_fighting_style() {
    let service = Service::with(|settings| settings.edition = Edition::E2024);
    let request = json!({"builds": [{"weapon": "2d6", "great_weapon_fighting": true}], "target": "troll"});
    let report = service.post("/dpr", request).json();
    assert_eq!(report["target"]["hit_points"], "9d10+45");
    assert_eq!(report["builds"][0]["strikes"][0]["hit"], 8.0);
}

#[test]
fn the_tables_follow_the_version() {
    let service = Service::start();
    let javelin = |path| {
        let tables = service.get(path).json();
        tables["weapons"].as_array().unwrap().iter().find(|weapon| weapon["name"] == "javelin").unwrap()["skill"].clone()
    };
    assert_eq!([javelin("/nethack/tables"), javelin("/nethack/tables?version=3.6")], ["javelin", "spear"]);
}

#[test]
fn what_cannot_be_done_is_a_problem_with_its_cause() {
    let service = Service::start();
    let many = vec![json!({"weapon": "2d6", "attacks": 2}); 1000];
    let wizard = json!({"role": "Wizard", "weapon": "athame", "off_hand": "dagger"});
    for (reply, status, cause) in [
        (service.get("/dice"), 400, "expression"),
        (service.get("/dice?expression=d6&sides=8"), 400, "sides"),
        (service.get("/dice?expression=1000d10000"), 422, "too large"),
        (service.post("/dpr", json!({"builds": [{"wepon": "2d6"}]})), 400, "wepon"),
        (service.post("/dpr", json!({"builds": many})), 422, "the work passes the limit"),
        (service.post("/dpr", json!({"preset": "level1", "target": "Cargo.toml"})), 422, "no monster"),
        (service.post("/nethack", wizard), 422, "cannot fight with two weapons"),
    ] {
        let detail = reply.problem(status);
        assert!(detail.contains(cause), "{detail}");
    }
}
