//! A seeded search for the costliest requests, and what the service does under the worst of them.

mod largest;
mod monsters;

use std::io::Write;
use std::net::TcpStream;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use highlander_bestiary::Catalogue;
use highlander_dice::Stream;
use highlander_engine::Arena;
use highlander_sim::Scenario;
use highlander_statblock::{Edition, allowance};
use serde_json::{Value, json};

use crate::check;
use crate::rig::{Serving, megabytes};

/// A candidate is cut short here. One that is slow to get this far has work that is not counted.
const TRIAL_WORK: u64 = 2_000_000;
const FINALISTS: usize = 5;
/// More than the workers of every lane on two cores.
const CLIENTS: usize = 8;

struct Find {
    body: Value,
    work: u64,
    time: Duration,
}

pub(crate) fn run(homebrews: u64) -> bool {
    let (serving, is_done) = (Serving::start(&["--autoplay", "100"]), AtomicBool::new(false));
    let (slowest_probe, (slowest_release, failures)) = std::thread::scope(|scope| {
        let probes = scope.spawn(|| {
            let probe = || {
                std::thread::sleep(Duration::from_millis(10));
                let start = Instant::now();
                assert_eq!(serving.ask("/healthz", None).0, 200);
                start.elapsed()
            };
            std::iter::from_fn(|| (!is_done.load(Relaxed)).then(probe)).max().unwrap_or_default()
        });
        let search = std::thread::Builder::new().stack_size(highlander_engine::STACK);
        let sieges = search.spawn_scoped(scope, || {
            let each = requests(homebrews).into_iter().map(|(line, body)| besiege(&serving, &line, &body));
            each.fold((Duration::ZERO, 0), |worst, (release, failures)| {
                (worst.0.max(release), worst.1 + failures)
            })
        });
        let sieges = sieges.unwrap().join();
        is_done.store(true, Relaxed);
        (probes.join().unwrap(), sieges.unwrap())
    });
    let memory = megabytes(serving.id(), "VmHWM");
    [
        check(slowest_probe.as_millis() <= 250, format_args!("the slowest probe took {slowest_probe:.0?}")),
        check(
            slowest_release.as_millis() <= 1000,
            format_args!("workers were free within {slowest_release:.0?}"),
        ),
        check(memory < 300.0, format_args!("memory was {memory:.0} MB at its peak")),
        check(
            failures == 0,
            format_args!("{failures} ordinary fights, scrapes and simulations failed meanwhile"),
        ),
    ]
    .into_iter()
    .all(|holds| holds)
}

/// The worst finds of each kind, and the largest request that each route takes.
fn requests(homebrews: u64) -> Vec<(String, String)> {
    let mut lots = Stream::new(14, 0);
    let mut crowds = Vec::new();
    for catalogue in Edition::ALL.iter().copied().map(Catalogue::new) {
        let slugs = catalogue.slugs();
        crowds.extend(
            slugs.iter().map(|slug| monsters::crowd(&mut lots, catalogue.edition().word(), slug, &slugs)),
        );
    }
    let on_maps = crowds.iter().step_by(4).map(|crowd| monsters::on_a_map(&mut lots, crowd)).collect();
    let homebrews = (0..homebrews).map(|_| monsters::homebrew(&mut lots)).collect();
    let mut requests = Vec::new();
    for mut body in [crowds, on_maps, homebrews].into_iter().flat_map(worst) {
        if body["sweep"].is_null() {
            requests.push(("POST /fight".to_owned(), body.to_string()));
            requests.push(("POST /day".to_owned(), as_a_day(&body).to_string()));
        }
        if let Some(monster) = body["monsters"].get(0) {
            requests.push(("POST /rate".to_owned(), json!({"stat_block": monster, "cr": "1"}).to_string()));
            requests.push(("POST /monsters/check".to_owned(), monster.to_string()));
        }
        body["runs"] = 4_000.into();
        requests.push(("POST /simulate".to_owned(), body.to_string()));
    }
    requests.extend(largest::requests());
    requests
}

/// The first side meets the second again and again.
fn as_a_day(fight: &Value) -> Value {
    let mut day = fight.clone();
    let sides = day.as_object_mut().unwrap().remove("sides").unwrap();
    (day["party"], day["steps"], day["runs"]) = (sides[0].clone(), json!(vec![&sides[1]; 3]), 1_000.into());
    day
}

/// Those with the most work, and those that take longest over it.
fn worst(bodies: Vec<Value>) -> Vec<Value> {
    let mut finds: Vec<_> = bodies.into_iter().map(try_out).collect();
    let mut finalists = Vec::new();
    for key in [|find: &Find| u128::from(find.work), |find: &Find| find.time.as_nanos()] {
        finds.sort_by_key(key);
        finalists.extend(finds.drain(finds.len().saturating_sub(FINALISTS)..).rev());
    }
    for Find { body, work, time } in &finalists {
        let features = ["action", "trait"].map(|section| &body["monsters"][0][section]);
        let mut names: Vec<_> = features
            .iter()
            .filter_map(|it| it.as_array())
            .flatten()
            .map(|it| it["name"].to_string())
            .collect();
        names.dedup_by_key(|name| name.replace(char::is_numeric, ""));
        println!("{work:>11} units in {time:>7.0?}  {} {:.70}", body["sides"], names.join(" "));
    }
    finalists.into_iter().map(|find| find.body).collect()
}

fn try_out(body: Value) -> Find {
    let (scenario, start) = (serde_json::from_value::<Scenario>(body.clone()).unwrap(), Instant::now());
    let catalogue = Catalogue::new(scenario.edition.unwrap_or_default());
    let matchup = || match scenario.sweep_points(&catalogue) {
        Ok(Some((_, mut points))) => points.pop().map(|(_, matchup)| matchup),
        _ => scenario.matchup(&catalogue).ok(),
    };
    let work = allowance::within(30_000, Default::default(), matchup).flatten().map_or(0, |matchup| {
        let mut arena = Arena::new().limited_to(TRIAL_WORK);
        arena.fight(&matchup.lineup(), &mut Stream::new(1, 0), ());
        arena.work()
    });
    Find { body, work, time: start.elapsed() }
}

/// Several clients ask, read nothing, and leave. Gives how long the workers then took to stop, and how many
/// ordinary requests failed while they waited.
fn besiege(serving: &Serving, line: &str, body: &str) -> (Duration, usize) {
    let ask = |_| {
        let mut stream = TcpStream::connect(serving.url.trim_start_matches("http://")).unwrap();
        // A refusal may close the connection first.
        let _ = write!(stream, "{line} HTTP/1.1\r\nhost: x\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        stream
    };
    let clients: Vec<_> = (0..CLIENTS).map(ask).collect();
    std::thread::sleep(Duration::from_millis(700));
    let small = r#"{"sides": ["troll", "2 owlbear"], "runs": 1000}"#;
    let ordinary = [("/combat/any", None), ("/metrics", None), ("/simulate", Some(small))];
    let failures = ordinary.into_iter().filter(|(path, body)| serving.ask(path, *body).0 != 200).count();
    drop(clients);
    let start = Instant::now();
    while !serving.ask("/metrics", None).1.contains("\nhighlander_busy_workers 0") {}
    let (release, memory) = (start.elapsed(), megabytes(serving.id(), "VmHWM"));
    println!("{release:>7.0?} to stop, {memory:3.0} MB so far  {line} {body:.60}");
    (release, failures)
}
