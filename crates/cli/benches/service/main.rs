//! The service under wrk, on loopback. It needs Linux.
//!
//! ```text
//! cargo bench -p highlander --bench service -- speed [SECONDS]
//! cargo bench -p highlander --bench service -- soak [SECONDS]
//! cargo bench -p highlander --bench service -- costly [INLINE MONSTERS]
//! ```

#![allow(clippy::expect_used, clippy::unwrap_used, reason = "a benchmark fails by panicking")]

mod costly;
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
    let amount = |usual| arguments.get(1).map_or(usual, |amount| amount.parse().expect("a number"));
    let has_passed = match arguments.first().map_or("speed", String::as_str) {
        "speed" => speed::run(amount(30)),
        "soak" => soak::run(amount(30)),
        "costly" => costly::run(amount(500)),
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
