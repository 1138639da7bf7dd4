//! The files that make up the stack: dashboards, Prometheus's configuration and Compose's.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod compose;
mod dashboards;
mod panels;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// Runs a command in the repository's root, and returns what it prints.
fn run(command: &mut Command) -> String {
    let output = command.current_dir(root()).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let stdout = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{stdout}{}", String::from_utf8_lossy(&output.stderr));
    stdout
}

#[test]
fn the_dashboards_are_what_their_source_says() {
    let source: dashboards::Source = toml::from_str(&read("grafana/dashboards.toml")).unwrap();
    for dashboard in &source.dashboard {
        let path = format!("grafana/dashboards/{}.json", dashboard.uid);
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(root().join(&path), format!("{:#}\n", dashboard.to_json())).unwrap();
        }
        let committed: Value = serde_json::from_str(&read(&path)).unwrap();
        assert!(committed == dashboard.to_json(), "{path} is stale: run this test with UPDATE_DOCS=1");
    }
    assert_eq!(fs::read_dir(root().join("grafana/dashboards")).unwrap().count(), source.dashboard.len());
}

#[test]
fn the_data_source_is_the_one_that_panels_name_and_links_exemplars_to_replays() {
    let provisioned = read("grafana/provisioning/datasources/prometheus.yml");
    assert!(provisioned.contains(&format!("uid: {}\n", panels::DATA_SOURCE)));
    assert!(provisioned.contains("name: replay_id\n") && provisioned.contains("/replay/$${__value.raw}"));
}

#[test]
fn every_alert_links_its_own_runbook_and_is_in_the_manual() {
    let (rules, manual) = (read("prometheus/alerts.yml"), read("docs/operators/alerts.md"));
    let alerts: Vec<_> =
        rules.split("- alert: ").skip(1).map(|rule| rule.split_once('\n').unwrap()).collect();
    for (name, rule) in &alerts {
        assert!(rule.contains(&format!(r#"runbook_url: "{{{{ $externalURL }}}}/user/{name}.md""#)), "{name}");
        assert!(manual.contains(&format!("[`{name}`](../runbooks/{name}.md)")), "{name}");
        let runbook = read(&format!("docs/runbooks/{name}.md"));
        assert!(runbook.starts_with(&format!("# {name}\n")), "{name}");
        let quoted = runbook.split('`').skip(1).step_by(2);
        for path in quoted.filter(|it| it.starts_with("crates/") || it.starts_with("docs/")) {
            assert!(root().join(path).exists(), "{name} sends its reader to {path}");
        }
    }
    assert_eq!(fs::read_dir(root().join("docs/runbooks")).unwrap().count(), alerts.len());
}

#[test]
#[ignore = "needs promtool"]
fn promtool_accepts_the_configurations_and_the_rules_pass_their_tests() {
    let promtool = |arguments: &[&str]| run(Command::new("promtool").args(arguments));
    let checked = promtool(&["check", "config", "prometheus.yml", "prometheus/compose.yml"]);
    assert_eq!(checked.matches("2 rule files found").count(), 2, "{checked}");
    promtool(&["test", "rules", "prometheus/rules.test.yml"]);
}
