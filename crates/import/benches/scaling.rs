//! How the time to import grows with the number of monsters, in each kind of file.
//!
//! `cargo bench -p highlander-import` fails if 10,000 monsters take more than twelve times as long as 1,000.
//! With `-- instructions` it fails if a monster takes more instructions than its budget. That needs valgrind.

#![allow(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

#[expect(dead_code, reason = "the tests and the fuzzer use the rest")]
#[path = "../tests/import/shelf.rs"]
mod shelf;

use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

const WORST_RATIO: f64 = 12.0;

struct Kind {
    name: &'static str,
    /// The opening of the file, a monster, what goes between two, and the closing.
    parts: [&'static str; 4],
    /// Instructions for one monster at commit 7b95f76.
    budget: u64,
}

impl Kind {
    fn file(&self, count: usize) -> String {
        let [opening, monster, joint, closing] = self.parts;
        format!("{opening}{}{closing}", vec![monster; count].join(joint))
    }
}

fn kinds() -> [Kind; 5] {
    let json = include_str!("../tests/samples/5e-bits.json").trim().trim_matches(['[', ']']);
    let xml = between(include_str!("../tests/samples/compendium.xml"), "<monster>", "</compendium>");
    [
        ("text", ["", include_str!("../tests/samples/lurker.txt"), "\n", ""], 12_158_363),
        ("Markdown", ["", include_str!("../tests/samples/homebrewery-new.md"), "\n", ""], 11_504_260),
        ("JSON", ["[", json, ",", "]"], 9_197_808),
        ("XML", ["<compendium>", xml, "", "</compendium>"], 9_415_195),
        ("YAML", ["", include_str!("../tests/samples/obsidian.md"), "\n", ""], 9_593_952),
    ]
    .map(|(name, parts, budget)| Kind { name, parts, budget })
}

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

fn import(file: &str, count: usize) {
    let text = highlander_import::decode(file.as_bytes()).unwrap();
    assert_eq!(shelf::importer().read(&text).iter().flatten().count(), count);
}

fn seconds(file: &str, count: usize) -> f64 {
    let start = Instant::now();
    let before = clock(start);
    import(file, count);
    (clock(start) - before).as_secs_f64()
}

fn scales() -> bool {
    let mut worst: f64 = 0.0;
    println!("{:<10}{:>10}{:>10}{:>8}", "format", "1,000", "10,000", "ratio");
    for kind in kinds() {
        let mut few = [(); 3].map(|()| seconds(&kind.file(1_000), 1_000));
        few.sort_by(f64::total_cmp);
        let (few, many) = (few[1], seconds(&kind.file(10_000), 10_000));
        println!("{:<10}{few:>9.2}s{many:>9.2}s{:>8.1}", kind.name, many / few);
        worst = worst.max(many / few);
    }
    worst <= WORST_RATIO
}

fn instructions(kind: &Kind, count: usize) -> u64 {
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=/dev/null"])
        .arg(std::env::current_exe().unwrap())
        .args(["run", kind.name, &count.to_string()])
        .output()
        .unwrap();
    let report = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "valgrind said: {report}");
    report.split_once("Collected :").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

/// Counts two files of different lengths, so that loading the libraries cancels out.
fn is_within_budget() -> bool {
    let mut is_within = true;
    for kind in kinds() {
        let each = (instructions(&kind, 100) - instructions(&kind, 50)) / 50;
        println!("{:<10}{each:>9} instructions a monster, of a budget of {}", kind.name, kind.budget);
        is_within &= each <= kind.budget;
    }
    is_within
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let passed = match &arguments[..] {
        [mode, name, count] if mode == "run" => {
            let kind = kinds().into_iter().find(|kind| kind.name == name).unwrap();
            let count = count.parse().unwrap();
            import(&kind.file(count), count);
            true
        }
        [mode] if mode == "instructions" => is_within_budget(),
        _ => scales(),
    };
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
