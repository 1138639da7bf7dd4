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

const SWORD_ON_AIR: &str = "/combat/2?monsters=gladiator,air+elemental&seed=1";

fn checks(service: &Service, labels: &[&str]) -> f64 {
    total(&service.get("/metrics").text(), "highlander_audit_checks_total", labels)
}

#[test]
fn a_broken_law_is_counted_and_leads_to_its_marked_line() {
    let service = Service::with(|settings| settings.drill = Drill::new(Fault::NoResistance, 1.0).ok());
    let fight = service.get(SWORD_ON_AIR).json();
    assert_eq!((checks(&service, &["broken"]), checks(&service, &["damage-taken", "broken"])), (1.0, 1.0));

    let events =
        fight["rounds"].as_array().unwrap().iter().flat_map(|round| round["events"].as_array().unwrap());
    let marked: Vec<_> = events.filter(|event| !event["breach"].is_null()).collect();
    let [marked] = marked.as_slice() else { panic!("{fight}") };
    let rolled = marked["damage"][0]["rolled"].as_i64().unwrap();
    assert_eq!((&marked["target"], &marked["breach"]), (&json!(1), &fight["breach"]));
    let due = format!("Air Elemental was to take {} of the {rolled} ", rolled / 2);
    assert!(fight["breach"]["due"].as_str().unwrap().starts_with(&due), "{marked}");

    let log = service.get(service.get("/sample/damage-taken").header("location")).text();
    let line = marked["text"].as_str().unwrap();
    assert!(log.contains(&format!("{line}\n  ^^^^^ LAW BROKEN (damage-taken): {due}")), "{log}");
    let scrape = service.send("GET", "/metrics", &[("accept", "application/openmetrics-text")], "").text();
    let series = scrape.lines().find(|line| line.contains(r#"law="damage-taken",result="broken""#)).unwrap();
    assert!(series.contains(fight["id"].as_str().unwrap()), "{series}");
}

#[test]
fn every_fight_is_audited_unless_a_share_is_given() {
    let audited = |share: Option<&str>| {
        let service = Service::with(|settings| settings.audit = share.map(|it| it.parse().unwrap()));
        (0..3).for_each(|_| drop(service.get(SWORD_ON_AIR).json()));
        checks(&service, &["fight-end", "held"])
    };
    assert_eq!([None, Some("1"), Some("0")].map(audited), [3.0, 3.0, 0.0]);
}

#[test]
fn a_mystery_is_named_nowhere_until_a_guess_is_posted() {
    let drill = Drill::new(Fault::NoResistance, 1.0).unwrap().hidden(true);
    let service =
        Service::with(|settings| (settings.drill, settings.allow_fault_switch) = (Some(drill), true));
    let fight = service.get(SWORD_ON_AIR).json();
    let replay = format!("/replay/{}", fight["id"].as_str().unwrap());
    assert_eq!((&fight["fault"], service.get(&replay).json()), (&json!("mystery"), fight.clone()));
    assert_eq!(service.get("/faults").json()["active"]["name"], "mystery");
    for path in [&format!("{replay}?format=text"), "/metrics"] {
        assert!(!service.get(path).text().contains("no-resistance"), "{path}");
    }

    let guess = |name| service.post("/faults/guess", json!({ "name": name }));
    assert!(guess("no-idea").problem(422).contains("short-d12"));
    let solution = guess("short-d12").json();
    assert_eq!((&solution["correct"], &solution["fault"]["name"]), (&json!(false), &json!("no-resistance")));
    assert_eq!(service.get(SWORD_ON_AIR).json()["fault"], "no-resistance");
    assert!(guess("no-resistance").problem(409).contains("no mystery"));

    let switched = service.send("PUT", "/faults/active", &[], r#"{"name": "mystery"}"#).json();
    assert_eq!(switched["active"]["name"], "mystery");
    assert_eq!(guess("short-d12").json()["fault"]["name"], service.get("/faults").json()["active"]["name"]);
}
