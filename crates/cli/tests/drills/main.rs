//! The dashboards, the alerts and the drills, against a real Prometheus that scrapes two instances.
//!
//! `cargo test -p highlander --test drills -- --ignored --nocapture` also prints the fights that each drill took.
//! `PROMETHEUS` can list several versions, to check them all in one run.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod client;
mod panels;
mod prometheus;
mod rig;

use highlander_sim::faults::Fault;
use serde_json::Value;

use client::{get, text};
use rig::{Prometheus, serve, wait_for};

const AUTOPLAY: [&str; 2] = ["--autoplay", "100"];
const CANARY_FIGHTS: &str = r#"sum(highlander_fights_total{track="canary"})"#;

#[test]
#[ignore = "needs prometheus"]
fn a_healthy_engine_is_silent_and_every_drill_fires_its_alert() {
    let servers = Prometheus::start_all("3s");
    let Prometheus { stable, canary, .. } = &servers[0];
    let _stable = serve(stable, &AUTOPLAY);

    let healthy = serve(canary, &AUTOPLAY);
    send_lopsided_traffic(canary);
    for prometheus in &servers {
        wait_for("healthy fights", || (prometheus.number(CANARY_FIGHTS) > 2500.0).then_some(()));
        prometheus.assert_silent();
        panels::show_a_healthy_engine(prometheus);
        monster_combats_rules_are_recorded(prometheus);
        exemplars_replay_on_another_instance(prometheus);
        assert!(prometheus.number("max(scrape_samples_scraped)") < 40_000.0);
    }

    drop(healthy);
    let restarted = serve(canary, &AUTOPLAY);
    let is_fresh = format!("{CANARY_FIGHTS} > 700 < 2500");
    for prometheus in &servers {
        wait_for("fights after a restart", || prometheus.query(&is_fresh).pop());
        prometheus.assert_silent();
    }
    drop(restarted);

    for &fault in Fault::ALL {
        for prometheus in &servers {
            let is_quiet = || alerts(prometheus).is_empty() && prometheus.query(CANARY_FIGHTS).is_empty();
            wait_for("the last drill's alerts to end", || is_quiet().then_some(()));
        }
        let ground = ["--ground", if fault.needs_a_map() { "open" } else { "pit" }];
        let _faulty = serve(canary, &[AUTOPLAY, ["--fault", fault.name()], ground].concat());
        servers.iter().for_each(|prometheus| catches(prometheus, fault));
    }
    for prometheus in &servers {
        let blamed = r#"count_over_time(ALERTS{track="stable", alertname!="HighlanderDown"}[1d])"#;
        assert_eq!(prometheus.query(blamed), []);
    }
}

/// What clients may ask for, and no alert may mistake for a bug.
fn send_lopsided_traffic(instance: &str) {
    for route in
        ["6?seed=1", "faceoff?monsters=zombie,gray-ooze", "any?edition=2024", "4?damage=average", "6"]
    {
        (0..100).for_each(|_| drop(get(&format!("http://{instance}/combat/{route}"))));
    }
}

fn monster_combats_rules_are_recorded(prometheus: &Prometheus) {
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

fn alerts(prometheus: &Prometheus) -> Vec<Value> {
    let all = prometheus.api("alerts", &[])["alerts"].as_array().unwrap().clone();
    all.into_iter().filter(|alert| alert["labels"]["alertname"] != "HighlanderDown").collect()
}

fn catches(prometheus: &Prometheus, fault: Fault) {
    let detail = match fault {
        Fault::ShortD12 => Some(("roll", "d12")),
        Fault::LoadedD20 => Some(("roll", "d20")),
        Fault::DoubledModifier => Some(("roll", "critical-damage")),
        Fault::EndlessCondition => Some(("anomaly", "overdue-condition")),
        Fault::NoResistance => Some(("law", "damage-taken")),
        Fault::ExtraAttack => Some(("law", "multiattack")),
        Fault::EagerRecharge => Some(("law", "recharge")),
        Fault::BackwardInitiative => Some(("law", "initiative")),
        Fault::NoConcentration => Some(("law", "concentration")),
        Fault::FreeLegendary => Some(("law", "legendary-actions")),
        Fault::NoOpportunity => Some(("law", "provocation")),
        _ => None,
    };
    let is_its_own = |alert: &Value| {
        let labels = &alert["labels"];
        labels["alertname"] == fault.alert() && detail.is_none_or(|(name, value)| labels[name] == value)
    };
    let alert = wait_for(&format!("{fault} to fire {}", fault.alert()), || {
        alerts(prometheus).into_iter().find(is_its_own)
    });
    assert_eq!(alert["state"], "firing");

    let seen =
        prometheus.api("query", &[("query", CANARY_FIGHTS), ("time", alert["activeAt"].as_str().unwrap())]);
    let names: std::collections::BTreeSet<_> =
        alerts(prometheus).iter().map(|it| it["labels"]["alertname"].as_str().unwrap().to_owned()).collect();
    println!(
        "Prometheus {}, {fault}: {} by {} fights; firing: {names:?}",
        prometheus.version,
        fault.alert(),
        seen["result"][0]["value"][1].as_str().unwrap_or("no pit")
    );

    let follow = |link: &str| text(alert["annotations"][link].as_str().unwrap());
    assert!(follow("runbook_url").contains(&format!("`{fault}`")), "the runbook does not name {fault}");
    let log = follow("fight");
    assert!(log.contains(&format!("Drill: {fault}")));
    panels::show_the_alert(prometheus, fault.alert());
    if let Some(("law", law)) = detail {
        assert!(log.lines().any(|line| line.contains("LAW BROKEN") && line.contains(law)), "{log}");
        panels::show_the_breach(prometheus, law);
        let breaches = format!(r#"highlander_audit_checks_total{{law="{law}", result="broken"}}"#);
        assert_eq!(exemplars(prometheus, &breaches)[0].1["fault"], fault.name());
    }
    if fault == Fault::CriticalSave {
        let offenders = exemplars(prometheus, r#"highlander_anomalies_total{anomaly="critical-save"}"#);
        assert!(offenders[0].1.to_string().contains(r#""critical":true"#));
    }
}
