//! Drills over HTTP.

use highlander_sim::faults::{Drill, Fault};
use serde_json::{Value, json};

use crate::client::{Service, total};

#[test]
fn a_fault_cannot_be_switched_without_the_flag() {
    let service = Service::with(|settings| settings.drill = Drill::new(Fault::ShortD12, 1.0).ok());
    for (method, body) in [("PUT", r#"{"name": "tie-misses"}"#), ("DELETE", "")] {
        assert!(
            service.send(method, "/faults/active", &[], body).problem(403).contains("--allow-fault-switch")
        );
    }
    let faults = service.get("/faults").json();
    assert_eq!(
        (&faults["switchable"], &faults["active"]),
        (&json!(false), &json!({ "name": "short-d12", "share": 1.0 }))
    );
    assert_eq!(service.get("/combat/2").json()["fault"], "short-d12");
}

#[test]
fn a_replay_keeps_its_fault_after_the_drill_and_a_bad_switch_changes_nothing() {
    let service = Service::with(|settings| settings.allow_fault_switch = true);
    let switch = |body: Value| service.send("PUT", "/faults/active", &[], &body.to_string());
    let duel = || service.get("/combat/2?monsters=troll,owlbear&seed=1").json();
    let healthy = duel();
    assert_eq!((&healthy["fault"], &healthy["combatants"][0]["armor_class"]), (&Value::Null, &json!(15)));

    switch(json!({ "name": "one-digit-ac" })).json();
    assert!(switch(json!({ "name": "short-d13" })).problem(422).contains("short-d12"));
    assert!(switch(json!({ "name": "short-d12", "share": 5 })).problem(422).contains("from 0 to 1"));
    let faulty = duel();
    assert_eq!(faulty["combatants"][0]["armor_class"], 1);

    assert_eq!(service.send("DELETE", "/faults/active", &[], "").json()["active"], Value::Null);
    assert_eq!(duel(), healthy);
    assert_eq!(service.get(&format!("/replay/{}", faulty["id"].as_str().unwrap())).json(), faulty);
}

#[test]
fn an_anomaly_s_sample_is_a_fight_that_shows_it() {
    let service = Service::with(|settings| settings.drill = Drill::new(Fault::CriticalSave, 1.0).ok());
    assert!(service.get("/sample/critical-save").problem(404).contains("yet"));
    assert!(service.get("/sample/d7").problem(404).contains("d20"));
    (0..20).for_each(|seed| {
        drop(service.get(&format!("/combat/8?monsters=8+adult+red+dragons&seed={seed}")).json())
    });

    assert!(total(&service.get("/metrics").text(), "attack_success_count", &["critical saved hit"]) > 0.0);
    let log = service.get(service.get("/sample/critical-save").header("location")).text();
    assert!(log.contains("Drill: critical-save") && log.contains("a critical save"), "{log}");
}
