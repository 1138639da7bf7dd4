//! A real Prometheus, on a free port of loopback.

use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::client::{Service, eventually, send};

/// It stops when it is dropped.
struct Prometheus {
    process: Child,
    address: SocketAddr,
    _folder: TempDir,
}

impl Prometheus {
    /// It has the shipped configuration, with these two as its targets.
    fn scraping(stable: &Service, canary: &Service) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let mut config = std::fs::read_to_string(root.join("prometheus.yml")).unwrap();
        assert_eq!(config.matches("targets:").count(), 2);
        for (shipped, ours) in [("127.0.0.1:8280", stable), ("127.0.0.1:8281", canary)] {
            assert!(config.contains(shipped), "{shipped}");
            config = config.replace(&format!("{shipped:?}"), &format!("\"{}\"", ours.address()));
        }
        let config = config.replace("- prometheus/", &format!("- {}/prometheus/", root.display()));
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("prometheus.yml"), config).unwrap();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let process = Command::new("prometheus")
            .args(["--config.file=prometheus.yml", "--storage.tsdb.path=data", "--log.level=error"])
            .args(["--enable-feature=exemplar-storage", &format!("--web.listen-address={address}")])
            .current_dir(&folder)
            .stdin(Stdio::null())
            .spawn()
            .expect("prometheus is installed");
        let mut prometheus = Self { process, address, _folder: folder };
        eventually(|| {
            assert_eq!(prometheus.process.try_wait().unwrap(), None, "prometheus stopped");
            send(address, "GET", "/-/ready", &[], "").ok().filter(|reply| reply.status == 200)
        });
        prometheus
    }

    /// The `data` of `/api/v1/{path}`.
    fn api(&self, path: &str, parameters: &[(&str, &str)]) -> Value {
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(parameters).finish();
        send(self.address, "GET", &format!("/api/v1/{path}?{query}"), &[], "").unwrap().json()["data"].take()
    }

    /// The labels and the value of each series of an instant query.
    fn query(&self, expression: &str) -> Vec<(Value, f64)> {
        let data = self.api("query", &[("query", expression)]);
        let row = |row: &Value| (row["metric"].clone(), row["value"][1].as_str().unwrap().parse().unwrap());
        data["result"].as_array().unwrap().iter().map(row).collect()
    }
}

impl Drop for Prometheus {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs Prometheus"]
fn the_shipped_configuration_scrapes_every_fight() {
    let (service, canary) = (Service::start(), Service::start());
    let rounds = |_| service.get("/combat/melee").json()["rounds"].as_array().unwrap().len();
    let rounds: usize = (0..25).map(rounds).sum();
    let prometheus = Prometheus::scraping(&service, &canary);

    let targets = eventually(|| Some(prometheus.query(r#"up{job="highlander"}"#)).filter(|up| up.len() == 2));
    assert!(targets.iter().all(|(_, up)| *up == 1.0), "{}", prometheus.api("targets", &[]));
    let sum = |series: &str| prometheus.query(&format!("sum({series})")).pop().expect(series).1;
    assert_eq!(
        (sum(r#"encounter_rounds_count{track="stable"}"#), sum("encounter_rounds_sum")),
        (25.0, rounds as f64)
    );
    assert_eq!(sum(r#"http_request_duration_seconds_count{path="/combat/melee",status="200"}"#), 25.0);
    assert_eq!(sum("round_attacks_sum"), sum("attacker_damage_sum"));
    for series in [r#"dice_rolls_total{die="d20"}"#, "attack_success_count", "process_resident_memory_bytes"]
    {
        assert!(sum(series) > 0.0, "{series}");
    }
}
