//! The dashboards, the alerts and the drills, against a real Prometheus that scrapes two instances.
//!
//! `cargo test -p highlander --test drills -- --ignored --nocapture` also prints the fights that each drill took.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod rig;

use std::fs;

use highlander_sim::faults::Fault;
use serde_json::Value;

use rig::{CLIENT, Prometheus, root, serve, wait_for};

const AUTOPLAY: [&str; 2] = ["--autoplay", "100"];
const CANARY_FIGHTS: &str = r#"sum(highlander_fights_total{track="canary"})"#;

fn get(url: &str) -> Value {
    let reply = CLIENT.get(url).call().unwrap();
    assert_eq!(reply.status(), 200, "{url}");
    serde_json::from_reader(reply.into_body().into_reader()).unwrap()
}

#[test]
#[ignore = "needs prometheus"]
fn a_healthy_engine_is_silent_and_every_drill_fires_its_alert() {
    let prometheus = Prometheus::start("3s");
    let _stable = serve(&prometheus.stable, &AUTOPLAY);

    let canary = serve(&prometheus.canary, &AUTOPLAY);
    send_lopsided_traffic(&prometheus.canary);
    wait_for("healthy fights", || (prometheus.number(CANARY_FIGHTS) > 2500.0).then_some(()));
    every_panel_has_finite_data(&prometheus);
    exemplars_replay_on_another_instance(&prometheus);
    assert!(prometheus.number("max(scrape_samples_scraped)") < 40_000.0);

    drop(canary);
    let canary = serve(&prometheus.canary, &AUTOPLAY);
    let is_fresh = format!("{CANARY_FIGHTS} > 700 < 2500");
    wait_for("fights after a restart", || prometheus.query(&is_fresh).pop());
    prometheus.assert_silent();
    drop(canary);

    Fault::ALL.iter().for_each(|fault| drill(&prometheus, *fault));
    assert_eq!(
        prometheus.query(r#"count_over_time(ALERTS{track="stable", alertname!="HighlanderDown"}[1d])"#),
        []
    );
}

/// What clients may ask for, and no alert may mistake for a bug.
fn send_lopsided_traffic(instance: &str) {
    for route in
        ["6?seed=1", "faceoff?monsters=zombie,gray-ooze", "any?edition=2024", "4?damage=average", "6"]
    {
        (0..100).for_each(|_| drop(get(&format!("http://{instance}/combat/{route}"))));
    }
}

fn every_panel_has_finite_data(prometheus: &Prometheus) {
    let variables =
        [("$instance", ".*"), ("$edition", ".*"), ("$__rate_interval", "30s"), ("$__range", "15m")];
    let mut queries = 0;
    for file in fs::read_dir(root().join("grafana/dashboards")).unwrap() {
        let dashboard: Value = serde_json::from_slice(&fs::read(file.unwrap().path()).unwrap()).unwrap();
        for panel in dashboard["panels"].as_array().unwrap() {
            for target in panel["targets"].as_array().unwrap() {
                let query = target["expr"].as_str().unwrap().to_owned();
                let query = variables.iter().fold(query, |query, (name, value)| query.replace(name, value));
                assert!(!query.replace("$1", "").contains('$'), "an unknown variable in {query}");
                let answer = || Some(prometheus.query(&query)).filter(|rows| !rows.is_empty());
                let rows = wait_for(&format!("data in {}: {query}", panel["title"]), answer);
                assert!(rows.iter().all(|(_, value)| value.is_finite()), "{query} gave {rows:?}");
                queries += 1;
            }
        }
    }
    assert!(queries > 40);
    wait_for("Monster Combat's rules", || {
        let recorded = prometheus.query(r#"count by (__name__) ({__name__=~".+:rate15m"})"#);
        (recorded.len() == 12).then_some(())
    });
}

/// The newest exemplar of each series that `selector` matches: its value, and its fight as `stable` replays it.
fn exemplars(prometheus: &Prometheus, selector: &str) -> Vec<(String, Value)> {
    let stored =
        prometheus.api("query_exemplars", &[("query", selector), ("start", "0"), ("end", "9999999999")]);
    let newest = stored
        .as_array()
        .unwrap()
        .iter()
        .map(|series| series["exemplars"].as_array().unwrap().last().unwrap());
    let replay = |exemplar: &Value| {
        let id = exemplar["labels"]["replay_id"].as_str().unwrap();
        (
            exemplar["value"].as_str().unwrap().to_owned(),
            get(&format!("http://{}/replay/{id}", prometheus.stable)),
        )
    };
    newest.map(replay).collect()
}

fn exemplars_replay_on_another_instance(prometheus: &Prometheus) {
    let fights = exemplars(prometheus, r#"highlander_fight_rounds_bucket{track="canary"}"#);
    assert!(fights.len() >= 10);
    for (rounds, fight) in fights {
        assert_eq!(fight["rounds"].as_array().unwrap().len().to_string(), rounds);
    }
}

fn drill(prometheus: &Prometheus, fault: Fault) {
    let alerts = || {
        let all = prometheus.api("alerts", &[])["alerts"].as_array().unwrap().clone();
        all.into_iter().filter(|alert| alert["labels"]["alertname"] != "HighlanderDown").collect::<Vec<_>>()
    };
    let is_quiet = || alerts().is_empty() && prometheus.query(CANARY_FIGHTS).is_empty();
    wait_for("the last drill's alerts to end", || is_quiet().then_some(()));

    let _canary = serve(&prometheus.canary, &[AUTOPLAY, ["--fault", fault.name()]].concat());
    let detail = match fault {
        Fault::ShortD12 => Some(("roll", "d12")),
        Fault::LoadedD20 => Some(("roll", "d20")),
        Fault::DoubledModifier => Some(("roll", "critical-damage")),
        Fault::EndlessCondition => Some(("anomaly", "overdue-condition")),
        _ => None,
    };
    let is_its_own = |alert: &Value| {
        let labels = &alert["labels"];
        labels["alertname"] == fault.alert() && detail.is_none_or(|(name, value)| labels[name] == value)
    };
    let alert =
        wait_for(&format!("{fault} to fire {}", fault.alert()), || alerts().into_iter().find(is_its_own));
    assert_eq!(alert["state"], "firing");

    let seen =
        prometheus.api("query", &[("query", CANARY_FIGHTS), ("time", alert["activeAt"].as_str().unwrap())]);
    let names: std::collections::BTreeSet<_> =
        alerts().iter().map(|it| it["labels"]["alertname"].as_str().unwrap().to_owned()).collect();
    println!(
        "{fault}: {} by {} fights; firing: {names:?}",
        fault.alert(),
        seen["result"][0]["value"][1].as_str().unwrap()
    );

    let linked = CLIENT.get(alert["annotations"]["fight"].as_str().unwrap()).call().unwrap();
    assert!(linked.into_body().read_to_string().unwrap().contains(&format!("Drill: {fault}")));
    if fault == Fault::CriticalSave {
        let offenders = exemplars(prometheus, r#"highlander_anomalies_total{anomaly="critical-save"}"#);
        assert!(offenders[0].1.to_string().contains(r#""critical":true"#));
    }
}
