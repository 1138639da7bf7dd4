//! The service under wrk, on loopback. It needs Linux.
//!
//! ```text
//! cargo bench -p highlander --bench service -- speed OTHER_BINARY [LEAST_RATIO] [SECONDS]
//! cargo bench -p highlander --bench service -- soak [SECONDS]
//! cargo bench -p highlander --bench service -- costly [INLINE MONSTERS]
//! ```

#![allow(clippy::expect_used, clippy::unwrap_used, reason = "a benchmark fails by panicking")]

mod costly;
mod rig;
mod soak;
mod speed;

use std::process::ExitCode;
use std::str::FromStr;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without that flag.
    let Some((_, arguments)) = arguments.split_last().filter(|(last, _)| *last == "--bench") else {
        return ExitCode::SUCCESS;
    };
    let has_passed = match arguments.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["speed", other, rest @ ..] => speed::run(other.as_ref(), number(rest, 0, 0.95), number(rest, 1, 30)),
        ["speed"] => check(false, "`speed` needs the whole path of another build's binary, to compare with"),
        ["soak", rest @ ..] => soak::run(number(rest, 0, 30)),
        ["costly", rest @ ..] => costly::run(number(rest, 0, 500)),
        // No filter, or one that is meant for another benchmark.
        _ => true,
    };
    if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn number<T: FromStr>(arguments: &[&str], place: usize, usual: T) -> T {
    arguments.get(place).map_or(usual, |text| text.parse().ok().expect("a number"))
}

/// Prints one finding.
fn check(holds: bool, finding: impl std::fmt::Display) -> bool {
    println!("{} {finding}", if holds { "ok    " } else { "FAILED" });
    holds
}
