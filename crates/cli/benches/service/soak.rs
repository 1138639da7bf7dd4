//! wrk, scrapes, probes, autoplay and simulations, all at once.

use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use crate::check;
use crate::rig::{CONNECTIONS, Serving, megabytes, wrk};

const SIMULATION: &str = r#"{"sides": ["party-5", "troll, 2 ogres"], "runs": 20000}"#;
const FIGHTS: &str = "encounter_rounds_count";
const REQUESTS: &str = "http_request_duration_seconds_count";

pub(crate) fn run(seconds: u64) -> bool {
    let server = Serving::start(&["--autoplay", "5000"]);
    let end = Instant::now() + Duration::from_secs(seconds);
    let client = |pause, path, body| repeat(end, pause, || timed(&server, path, body));
    let (load, memory, [scrapes, probes, sevens, simulations, more_simulations]) = scope(|threads| {
        let clients = [
            threads.spawn(|| client(1000, "/metrics", None)),
            threads.spawn(|| client(100, "/readyz", None)),
            // Nothing else has seven combatants, so this client's own count can be held against the metrics.
            threads.spawn(|| client(20, "/combat/7?edition=2024", None)),
            threads.spawn(|| client(200, "/simulate", Some(SIMULATION))),
            threads.spawn(|| client(200, "/simulate", Some(SIMULATION))),
        ];
        let memory = threads.spawn(|| repeat(end, 250, || megabytes(server.id(), "VmRSS")));
        let load = wrk(&format!("{}/combat/any", server.url), seconds);
        (load, memory.join().unwrap(), clients.map(|client| client.join().unwrap()))
    });
    let simulations = [simulations, more_simulations].concat();
    let peak = megabytes(server.id(), "VmHWM");

    // A scrape can fall between the publication of autoplay's chunk and its count; a miscount never passes.
    let books = |_| Books::of(&server.ask("/metrics", None).1);
    let books = (0..50).map(books).find(Books::balance).unwrap_or_else(|| books(0));
    let Books { fights, autoplayed, served, of_seven, failures } = books;
    let unheard = served.wrapping_sub(load.replies + sevens.len() as u64);
    let [_, early, _, late] =
        [0, 1, 2, 3].map(|n| mean(&memory[n * memory.len() / 4..(n + 1) * memory.len() / 4]));

    let checks = [
        check(load.errors == 0, format_args!("wrk: {} replies, {} errors", load.replies, load.errors)),
        check(failures == 0, format_args!("{failures} replies with status 500")),
        check(books.balance(), format_args!("{fights} fights = {autoplayed} by autoplay + {served} served")),
        check(
            of_seven == sevens.len() as u64,
            format_args!("{of_seven} fights of seven, {} asked for", sevens.len()),
        ),
        check(unheard <= CONNECTIONS, format_args!("{unheard} replies were on their way when wrk stopped")),
        check(peak < 100.0, format_args!("memory: {peak:.0} MB at its peak")),
        check(
            late <= early + 5.0,
            format_args!("memory: {early:.0} MB in the second quarter, {late:.0} MB in the last"),
        ),
        prompt("probes", &probes, 0.5, &[200]),
        prompt("scrapes", &scrapes, 2.0, &[200]),
        prompt("fights of seven", &sevens, 1.0, &[200]),
        prompt("simulations", &simulations, 31.0, &[200, 503]),
    ];
    checks.iter().all(|holds| *holds)
}

#[derive(Clone, Copy)]
struct Books {
    fights: u64,
    autoplayed: u64,
    served: u64,
    of_seven: u64,
    failures: u64,
}

impl Books {
    fn of(scrape: &str) -> Self {
        let total = |name, labels: &[&str]| {
            let series = scrape.lines().filter(|line| line.starts_with(name));
            let chosen = series.filter(|line| labels.iter().all(|label| line.contains(label)));
            chosen.map(|line| line.rsplit_once(' ').unwrap().1.parse::<u64>().unwrap()).sum()
        };
        Self {
            fights: total(FIGHTS, &[]),
            autoplayed: total("highlander_autoplay_fights_total", &[]),
            served: total(REQUESTS, &[r#"path="/combat/"#, r#"status="200""#]),
            of_seven: total(FIGHTS, &[r#"numCombatants="07""#]),
            failures: total(REQUESTS, &[r#"status="500""#]),
        }
    }

    fn balance(&self) -> bool {
        self.fights == self.autoplayed + self.served
    }
}

/// What `act` gives each time, with `pause` milliseconds between.
fn repeat<T>(end: Instant, pause: u64, act: impl Fn() -> T) -> Vec<T> {
    let mut results = Vec::new();
    while Instant::now() < end {
        results.push(act());
        sleep(Duration::from_millis(pause));
    }
    results
}

/// A request's status, and its seconds.
fn timed(server: &Serving, path: &str, body: Option<&str>) -> (u16, f64) {
    let start = Instant::now();
    (server.ask(path, body).0, start.elapsed().as_secs_f64())
}

fn prompt(name: &str, replies: &[(u16, f64)], limit: f64, statuses: &[u16]) -> bool {
    let mut times: Vec<_> = replies.iter().map(|(_, seconds)| seconds * 1e3).collect();
    times.sort_by(f64::total_cmp);
    let (count, median, slowest) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    let failed = replies.iter().filter(|(status, _)| !statuses.contains(status)).count();
    let finding = format!("{count} {name}, {failed} failed: median {median:.0} ms, slowest {slowest:.0} ms");
    check(failed == 0 && slowest < limit * 1e3, finding)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
