//! How the time to import grows with the number of monsters, in each kind of file.
//!
//! `cargo bench -p highlander-import` fails if 10,000 monsters take more than twelve times as long as 1,000.

#![allow(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

#[expect(dead_code, reason = "the tests and the fuzzer use the rest")]
#[path = "../tests/import/shelf.rs"]
mod shelf;

use std::process::ExitCode;
use std::time::{Duration, Instant};

const WORST_RATIO: f64 = 12.0;

fn between<'t>(text: &'t str, first: &str, last: &str) -> &'t str {
    &text[text.rfind(first).unwrap()..text.rfind(last).unwrap()]
}

/// This thread's time on a core where Linux gives it, so that other work on the machine does not count.
fn clock(start: Instant) -> Duration {
    let on_core = std::fs::read_to_string("/proc/thread-self/schedstat").ok();
    on_core
        .and_then(|figures| figures.split(' ').next()?.parse().ok())
        .map_or_else(|| start.elapsed(), Duration::from_nanos)
}

fn seconds(text: &str, count: usize) -> f64 {
    let start = Instant::now();
    let before = clock(start);
    assert_eq!(shelf::importer().read(text).iter().flatten().count(), count);
    (clock(start) - before).as_secs_f64()
}

fn main() -> ExitCode {
    let json = include_str!("../tests/samples/5e-bits.json").trim().trim_matches(['[', ']']);
    let xml = between(include_str!("../tests/samples/compendium.xml"), "<monster>", "</compendium>");
    let files = [
        ("text", ["", include_str!("../tests/samples/lurker.txt"), "\n", ""]),
        ("Markdown", ["", include_str!("../tests/samples/homebrewery-new.md"), "\n", ""]),
        ("JSON", ["[", json, ",", "]"]),
        ("XML", ["<compendium>", xml, "", "</compendium>"]),
        ("YAML", ["", include_str!("../tests/samples/obsidian.md"), "\n", ""]),
    ];
    let mut worst: f64 = 0.0;
    println!("{:<10}{:>10}{:>10}{:>8}", "format", "1,000", "10,000", "ratio");
    for (format, [opening, monster, joint, closing]) in files {
        let file = |count| format!("{opening}{}{closing}", vec![monster; count].join(joint));
        let mut few = [(); 3].map(|()| seconds(&file(1_000), 1_000));
        few.sort_by(f64::total_cmp);
        let (few, many) = (few[1], seconds(&file(10_000), 10_000));
        println!("{format:<10}{few:>9.2}s{many:>9.2}s{:>8.1}", many / few);
        worst = worst.max(many / few);
    }
    if worst <= WORST_RATIO { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
