//! `/combat/any` of this build against another build's, turn and turn about.

use std::path::Path;

use crate::check;
use crate::rig::{Serving, cpu_seconds, wrk};

const TURNS: u64 = 5;

/// Each build serves with its own defaults. It passes if this one has `least` times the other's rate.
pub(crate) fn run(other: &Path, least: f64, seconds: u64) -> bool {
    let builds = [("this build", Serving::start(&[])), ("the other", Serving::of(other, &[]))];
    let measure = |(name, server): &(&str, Serving)| {
        let before = cpu_seconds(server.id());
        let load = wrk(&format!("{}/combat/any", server.url), (seconds / TURNS / 2).max(1));
        assert_eq!(load.errors, 0);
        let (rate, size) = (load.replies as f64 / load.seconds, load.bytes / load.replies);
        let cost = (cpu_seconds(server.id()) - before) / load.replies as f64 * 1e6;
        println!(
            "{name:>10} {rate:>7.0} replies a second of {size} bytes, {cost:>5.1} µs of the server's CPU each"
        );
        rate
    };
    let mut ratios: Vec<_> = (0..TURNS).map(|_| measure(&builds[0]) / measure(&builds[1])).collect();
    ratios.sort_by(f64::total_cmp);
    let median = ratios[ratios.len() / 2];
    check(
        median >= least,
        format_args!("/combat/any has {median:.2} times the other build's rate (median of {ratios:.2?})"),
    )
}
