//! Checks that no alert fires on a healthy engine, over 100 million fights or as many as are asked for.
//!
//! `cargo bench -p highlander --bench silence [-- FIGHTS]` needs `prometheus` on the path.

#[path = "../tests/drills/rig.rs"]
mod rig;

use std::error::Error;

use rig::{Prometheus, serve, wait_for};

fn main() -> Result<(), Box<dyn Error>> {
    let asked = std::env::args().skip(1).find(|argument| argument != "--bench");
    let goal = asked.map_or(Ok(100_000_000), |text| {
        text.parse::<u64>().map_err(|_| format!("`{text}` is no count of fights"))
    })?;

    for edition in ["2014", "2024"] {
        let prometheus = Prometheus::start_all("5s").swap_remove(0);
        let flags = ["--autoplay", "max", "--edition", edition];
        let _instances = [&prometheus.stable, &prometheus.canary].map(|address| serve(address, &flags));
        wait_for("the rules to compare the two", || {
            prometheus.query("canary:highlander_random_measure:standard_errors5m").pop()
        });

        let mut fights = 0.0;
        while fights < goal as f64 / 2.0 {
            let more = format!("sum(highlander_fights_total) > {fights}");
            fights = wait_for("more fights", || prometheus.query(&more).pop()).1;
            prometheus.assert_silent();
            eprint!("\r{edition}: {fights} fights");
        }
        // The rules have to see the last scrape too.
        std::thread::sleep(std::time::Duration::from_secs(6));
        prometheus.assert_silent();
        let worst =
            |rule| prometheus.number(&format!("max(max_over_time(abs({rule}:standard_errors5m)[1d:5s]))"));
        let (odds, canary) = (worst("instance:highlander_odds"), worst("canary:highlander_random_measure"));
        eprintln!();
        println!(
            "{edition}: no alert in {fights} fights; at most {odds:.1} standard errors from the odds and {canary:.1} from stable"
        );
    }
    Ok(())
}
