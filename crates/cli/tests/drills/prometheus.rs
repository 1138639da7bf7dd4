//! The shipped configuration. It is short, so CI runs it under each Prometheus, by this module's name.

use std::fs;

use crate::client::get;
use crate::rig::{Prometheus, root, serve, wait_for};

#[test]
#[ignore = "needs prometheus"]
fn the_shipped_configuration_scrapes_every_fight() {
    assert_eq!(fs::read_to_string(root().join("prometheus.yml")).unwrap().matches("targets:").count(), 2);
    let servers = Prometheus::start_all("3s");
    let Prometheus { stable, canary, .. } = &servers[0];
    let _instances = [stable, canary].map(|address| serve(address, &[]));
    let rounds = |_| get(&format!("http://{stable}/combat/melee"))["rounds"].as_array().unwrap().len();
    let rounds: usize = (0..25).map(rounds).sum();

    for prometheus in &servers {
        let sum = |series: &str| prometheus.number(&format!("sum({series})"));
        for (series, due) in [
            (r#"up{job="highlander"}"#, 2.0),
            (r#"encounter_rounds_count{track="stable"}"#, 25.0),
            (r#"http_request_duration_seconds_count{path="/combat/melee",status="200"}"#, 25.0),
        ] {
            wait_for(&format!("{series} to reach {due}"), || (sum(series) == due).then_some(()));
        }
        assert_eq!(sum("encounter_rounds_sum"), rounds as f64);
        assert_eq!(sum("round_attacks_sum"), sum("attacker_damage_sum"));
        for series in [
            r#"dice_rolls_total{die="d20"}"#,
            "attack_success_count",
            "round_attacks_sum",
            "process_resident_memory_bytes",
        ] {
            assert!(sum(series) > 0.0, "{series}");
        }
    }
}
