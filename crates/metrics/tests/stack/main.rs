//! The files that make up the stack: dashboards, Prometheus's configuration and Compose's.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod dashboards;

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

/// Runs a program in the repository's root, and returns what it prints.
fn run(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).current_dir(root()).output();
    let output = output.unwrap_or_else(|error| panic!("{program}: {error}"));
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
    assert!(provisioned.contains(&format!("uid: {}\n", dashboards::DATA_SOURCE)));
    assert!(provisioned.contains("name: replay_id\n") && provisioned.contains("/replay/$${__value.raw}"));
}

#[test]
#[ignore = "needs promtool"]
fn promtool_accepts_the_configurations_and_the_rules_pass_their_tests() {
    let checked = run("promtool", &["check", "config", "prometheus.yml", "prometheus/compose.yml"]);
    assert_eq!(checked.matches("2 rule files found").count(), 2, "{checked}");
    run("promtool", &["test", "rules", "prometheus/rules.test.yml"]);
}

#[test]
#[ignore = "needs docker-compose"]
fn compose_mounts_what_exists_and_listens_on_loopback_only() {
    let services = |arguments: &[&str]| {
        let config = run("docker-compose", &[arguments, &["config", "--format", "json"]].concat());
        serde_json::from_str::<Value>(&config).unwrap()["services"].as_object().unwrap().clone()
    };
    assert!(!services(&[]).contains_key("canary"));
    let services = services(&["--profile", "canary"]);
    assert_eq!(services.len(), 4);
    for (name, service) in &services {
        assert!(
            service["ports"].as_array().unwrap().iter().all(|port| port["host_ip"] == "127.0.0.1"),
            "{name}"
        );
        for volume in service["volumes"].as_array().into_iter().flatten() {
            assert!(Path::new(volume["source"].as_str().unwrap()).exists(), "{volume}");
        }
    }
}
