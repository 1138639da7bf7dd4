//! Checks that a healthy engine breaks no law and fires no alert, over 100 million audited fights or as many as are
//! asked for, in both editions and on every ground.
//!
//! `cargo bench -p highlander --bench silence [-- FIGHTS [GROUND…]]` needs `prometheus` on the path. With grounds, it
//! runs only their shares of the fights.

#[path = "../tests/drills/rig.rs"]
mod rig;

use std::error::Error;
use std::time::Duration;

use highlander_sim::grounds::BUILT_IN;
use highlander_statblock::Edition;
use rig::{Prometheus, serve, wait_for};

/// How far the rolls are from their odds, and the canary from stable.
const RULES: [&str; 2] =
    ["instance:highlander_odds:standard_errors5m", "canary:highlander_random_measure:standard_errors5m"];

/// The share of the fights that is on each map, where one costs up to eight times as much as in the pit.
const ON_A_MAP: f64 = 0.005;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let goal = arguments.next().map_or(Ok(100_000_000), |text| {
        text.parse::<u64>().map_err(|_| format!("`{text}` is no count of fights"))
    })?;
    let maps = BUILT_IN.iter().map(|map| (*map, ON_A_MAP));
    let mut grounds: Vec<_> = maps.chain([("pit", 1.0 - ON_A_MAP * BUILT_IN.len() as f64)]).collect();
    let asked: Vec<_> = arguments.collect();
    if let Some(stray) = asked.iter().find(|name| grounds.iter().all(|(ground, _)| ground != name)) {
        return Err(format!("`{stray}` is no built-in ground").into());
    }
    grounds.retain(|(ground, _)| asked.is_empty() || asked.iter().any(|name| name == ground));

    println!(
        "Ground | Edition | Audited fights | Checks held | Skipped | Broken | From the odds | From stable"
    );
    let mut alerts = 0;
    for (ground, share) in grounds {
        for edition in Edition::ALL {
            alerts += watch(ground, edition.word(), goal as f64 * share / Edition::ALL.len() as f64);
        }
    }
    if alerts == 0 { Ok(()) } else { Err(format!("{alerts} alerts fired").into()) }
}

/// Has two instances play `goal` fights between them, prints what Prometheus saw, and counts the alerts that fired.
fn watch(ground: &str, edition: &str, goal: f64) -> usize {
    let prometheus = Prometheus::start_all("5s").swap_remove(0);
    let flags = ["--autoplay", "max", "--audit", "1", "--edition", edition, "--ground", ground];
    let _instances = [&prometheus.stable, &prometheus.canary].map(|address| serve(address, &flags));
    // Canaries are compared only in the pit.
    let rules = &RULES[..if ground == "pit" { 2 } else { 1 }];
    for rule in rules {
        wait_for(rule, || prometheus.query(rule).pop());
    }
    let mut fights = 0.0;
    while fights < goal {
        let more = format!("sum(highlander_autoplay_fights_total) > {fights}");
        fights = wait_for("more fights", || prometheus.query(&more).pop()).1;
        eprint!("{fights} fights\r");
    }
    let checks =
        |result| prometheus.number(&format!("sum(highlander_audit_checks_total{{result='{result}'}})"));
    let [held, skipped, broken] = ["held", "skipped", "broken"].map(checks);
    let skipped = skipped + prometheus.number("sum(highlander_map_checks_skipped_total)");
    // The rules have to see that scrape too.
    std::thread::sleep(Duration::from_secs(6));
    let furthest = |rule| prometheus.number(&format!("max(max_over_time(abs({rule})[1d:5s]))"));
    let strays: String = rules.iter().map(|rule| format!(" | {:.1}", furthest(rule))).collect();
    println!("{ground} | {edition} | {fights} | {held} | {skipped} | {broken}{strays}");

    let fired = prometheus.fired();
    fired.iter().for_each(|(labels, _)| println!("  ALERT {labels}"));
    let exemplars = [("query", r#"highlander_audit_checks_total{result="broken"}"#)];
    for series in prometheus.api("query_exemplars", &exemplars).as_array().into_iter().flatten() {
        for exemplar in series["exemplars"].as_array().into_iter().flatten() {
            println!("  {} is broken in {}", series["seriesLabels"]["law"], exemplar["labels"]);
        }
    }
    // This also finds a rule that Prometheus could not work out.
    if fired.is_empty() && rules == RULES {
        prometheus.assert_silent();
    }
    fired.len()
}
