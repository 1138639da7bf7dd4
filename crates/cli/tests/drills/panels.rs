//! What the dashboards' panels show, by their own queries.

use std::fs;

use serde_json::Value;

use crate::rig::{Prometheus, root, wait_for};

const VARIABLES: [(&str, &str); 4] =
    [("$instance", ".*"), ("$edition", ".*"), ("$__rate_interval", "30s"), ("$__range", "15m")];

const EVERY_LAW: &str = "Every law, in the last five minutes";

struct Query {
    panel: String,
    expression: String,
    /// Its panel is empty on a healthy engine, and then says "None".
    shows_only_trouble: bool,
}

fn queries() -> Vec<Query> {
    let mut queries = Vec::new();
    for file in fs::read_dir(root().join("grafana/dashboards")).unwrap() {
        let dashboard: Value = serde_json::from_slice(&fs::read(file.unwrap().path()).unwrap()).unwrap();
        for panel in dashboard["panels"].as_array().unwrap() {
            for target in panel["targets"].as_array().unwrap() {
                let written = target["expr"].as_str().unwrap().to_owned();
                let expression = VARIABLES.iter().fold(written, |it, (name, value)| it.replace(name, value));
                assert!(!expression.replace("$1", "").contains('$'), "an unknown variable in {expression}");
                queries.push(Query {
                    panel: panel["title"].as_str().unwrap().to_owned(),
                    expression,
                    shows_only_trouble: panel["fieldConfig"]["defaults"]["noValue"] == "None",
                });
            }
        }
    }
    assert!(queries.len() > 40);
    queries
}

/// Waits until a panel has a series whose labels and value pass a test.
fn shows(prometheus: &Prometheus, panel: &str, passes: impl Fn(&Value, f64) -> bool) {
    let query = queries().into_iter().find(|query| query.panel == panel).unwrap();
    wait_for(&format!("{panel} to show what is due"), || {
        prometheus.query(&query.expression).into_iter().find(|(labels, value)| passes(labels, *value))
    });
}

pub(crate) fn show_a_healthy_engine(prometheus: &Prometheus) {
    for Query { panel, expression, .. } in queries().into_iter().filter(|query| !query.shows_only_trouble) {
        let answer = || Some(prometheus.query(&expression)).filter(|rows| !rows.is_empty());
        let rows = wait_for(&format!("data in {panel}: {expression}"), answer);
        assert!(rows.iter().all(|(_, value)| value.is_finite()), "{expression} gave {rows:?}");
    }
    shows(prometheus, "State", |_, alerts| alerts == 0.0);
    shows(prometheus, "Laws broken", |_, laws| laws == 0.0);
    shows(prometheus, EVERY_LAW, |labels, breaches| labels["law"] == "initiative" && breaches == 0.0);
    for query in queries().into_iter().filter(|query| query.shows_only_trouble) {
        // It waits, since a busy machine can fire `HighlanderDown` for a moment.
        let is_empty = || prometheus.query(&query.expression).is_empty().then_some(());
        wait_for(&format!("{} to be empty", query.panel), is_empty);
    }
}

pub(crate) fn show_the_alert(prometheus: &Prometheus, alert: &str) {
    shows(prometheus, "State", |_, alerts| alerts >= 1.0);
    for panel in ["Firing now", "Alerts firing"] {
        shows(prometheus, panel, |labels, _| labels["alertname"] == alert);
    }
    if alert == "ImpossibleEvent" {
        shows(prometheus, "Impossible events", |_, rate| rate > 0.0);
    }
}

pub(crate) fn show_the_breach(prometheus: &Prometheus, law: &str) {
    shows(prometheus, "Laws broken", |_, laws| laws >= 1.0);
    for panel in [EVERY_LAW, "Breaches", "Where laws are broken"] {
        shows(prometheus, panel, |labels, breaches| labels["law"] == law && breaches > 0.0);
    }
}
