//! The service under wrk, on loopback. It needs Linux.
//!
//! ```text
//! cargo bench -p highlander --bench service -- speed [SECONDS]
//! cargo bench -p highlander --bench service -- soak [SECONDS]
//! ```

#![allow(clippy::expect_used, clippy::unwrap_used, reason = "a benchmark fails by panicking")]

mod rig;
mod soak;
mod speed;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without that flag.
    let Some((_, arguments)) = arguments.split_last().filter(|(last, _)| *last == "--bench") else {
        return ExitCode::SUCCESS;
    };
    let seconds = arguments.get(1).map_or(30, |seconds| seconds.parse().expect("a number of seconds"));
    let has_passed = match arguments.first().map_or("speed", String::as_str) {
        "speed" => speed::run(seconds),
        "soak" => soak::run(seconds),
        // A filter that is meant for another benchmark.
        _ => true,
    };
    if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints one finding.
fn check(holds: bool, finding: impl std::fmt::Display) -> bool {
    println!("{} {finding}", if holds { "ok    " } else { "FAILED" });
    holds
}
