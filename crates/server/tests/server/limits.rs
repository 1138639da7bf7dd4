//! Clients that are slow, absent, greedy or many.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::client::{Service, eventually, total};

const HEALTH: &str = "GET /healthz HTTP/1.1\r\nhost: test\r\nconnection: close\r\n\r\n";

fn impatient() -> Service {
    Service::with(|settings| settings.client_timeout = Duration::from_millis(500))
}

/// A connection on which `bytes` have been sent.
fn say(service: &Service, bytes: &str) -> TcpStream {
    let mut stream = TcpStream::connect(service.address()).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.write_all(bytes.as_bytes()).unwrap();
    stream
}

/// All that the server says before it hangs up.
fn hear(mut stream: TcpStream) -> String {
    let mut reply = Vec::new();
    if let Err(error) = stream.read_to_end(&mut reply) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    String::from_utf8(reply).unwrap()
}

fn post(length: usize, body: &str) -> String {
    format!(
        "POST /simulate HTTP/1.1\r\nhost: test\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}"
    )
}

fn metric(service: &Service, name: &str, labels: &[&str]) -> f64 {
    total(&service.get("/metrics").text(), name, labels)
}

#[test]
fn a_client_that_does_not_finish_its_head_is_dropped() {
    let service = impatient();
    for stream in [say(&service, ""), say(&service, "GET /healthz HTTP/1.1\r\nhost:")] {
        assert_eq!(hear(stream), "");
    }
}

#[test]
fn a_client_that_does_not_finish_its_body_is_told_so() {
    let service = impatient();
    assert!(hear(say(&service, &post(100, "{"))).starts_with("HTTP/1.1 408"));
}

#[test]
fn a_client_that_stops_reading_is_dropped() {
    let service = impatient();
    // The replies are more than the sockets hold.
    let greedy = say(&service, &"GET /openapi.json HTTP/1.1\r\nhost: test\r\n\r\n".repeat(1000));
    greedy.peek(&mut [0]).unwrap();
    eventually(|| (metric(&service, "highlander_http_connections", &[]) == 1.0).then_some(()));
    assert!(hear(greedy).matches("HTTP/1.1 200").count() < 1000);
}

#[test]
fn a_client_that_leaves_is_counted_and_its_work_is_given_up() {
    let service = Service::start();
    let body = r#"{"sides": ["20 troll", "20 troll"], "runs": 1000000}"#;
    let cores = std::thread::available_parallelism().unwrap().get();
    let clients: Vec<_> = (0..cores).map(|_| say(&service, &post(body.len(), body))).collect();
    eventually(|| (metric(&service, "highlander_http_connections", &[]) > cores as f64).then_some(()));
    drop(clients);
    let left = || metric(&service, "http_request_duration_seconds_count", &[r#"status="499""#]);
    eventually(|| (left() == cores as f64).then_some(()));
    // With every worker still busy, this would run out of time.
    service.post("/simulate", r#"{"sides": ["rat", "rat"], "runs": 10}"#).text();
}

#[test]
fn a_huge_body_is_refused_whether_or_not_it_gives_its_length() {
    let service = Service::start();
    assert!(hear(say(&service, &post(1 << 40, ""))).starts_with("HTTP/1.1 413"));
    let head = "POST /simulate HTTP/1.1\r\nhost: test\r\nconnection: close\r\ntransfer-encoding: chunked";
    let reply = hear(say(&service, &format!("{head}\r\n\r\n200001\r\n{}", " ".repeat(0x200001))));
    assert!(reply.starts_with("HTTP/1.1 413") && reply.contains("2048 KiB"), "{reply}");
    let reply = hear(say(&service, &post(0x40001, "").replace("/simulate", "/dpr")));
    assert!(reply.starts_with("HTTP/1.1 413") && reply.contains("256 KiB"), "{reply}");
}

#[test]
fn a_long_body_must_be_mostly_strings() {
    let (service, digits) = (Service::start(), serde_json::json!(vec![0; 200_000]));
    let ask = |name| service.post("/fight", serde_json::json!({"sides": ["rat", "rat"], "name": name}));
    assert!(ask(digits.clone()).problem(413).contains("outside its strings"));
    assert!(ask(serde_json::json!([format!("\\\"{digits}\\")])).problem(400).contains("`name`"));
}

#[test]
fn a_party_of_five_sheets_fits_in_a_body() {
    let mut sheet: serde_json::Value =
        serde_json::from_str(include_str!("../../../../examples/ysolde.json")).unwrap();
    sheet["system"]["details"]["biography"] = "long ".repeat(70_000).into();
    let names = ["Ann", "Bea", "Cy", "Dag", "Eli"];
    let sheets = names.map(|name| {
        sheet["name"] = name.into();
        sheet.to_string()
    });
    let scenario = serde_json::json!({"sides": [names.join(", "), "ogre"], "runs": 10, "monsters": sheets});
    let service = Service::start();
    for route in ["/simulate", "/fight"] {
        assert!(service.post(route, scenario.to_string()).text().contains("Eli"));
    }
}

#[test]
fn a_huge_head_is_refused() {
    let service = Service::start();
    let reply = hear(say(&service, &format!("GET /healthz HTTP/1.1\r\ncookie: {}", "a".repeat(33 * 1024))));
    assert!(reply.starts_with("HTTP/1.1 431"), "{reply}");
}

#[test]
fn a_deeply_nested_body_is_refused() {
    let service = Service::start();
    for (field, nest) in [("sides", "["), ("sides", r#"[{"a":"#), ("monsters", r#"[{"actions":"#)] {
        service.post("/simulate", format!(r#"{{"{field}": {}"#, nest.repeat(10_000))).problem(400);
    }
}

#[test]
fn connections_beyond_the_limit_are_turned_away_until_one_closes() {
    let service = Service::with(|settings| {
        (settings.max_connections, settings.client_timeout) = (3, Duration::from_secs(60))
    });
    let mut idle: Vec<_> = (0..3).map(|_| say(&service, "")).collect();
    let refusal = hear(say(&service, ""));
    assert!(refusal.starts_with("HTTP/1.1 503") && refusal.contains("retry-after: 1"), "{refusal}");
    idle.pop();
    eventually(|| hear(say(&service, HEALTH)).starts_with("HTTP/1.1 200").then_some(()));
}

#[test]
#[ignore = "needs a limit of 4096 open files"]
fn a_thousand_idle_connections_hold_nobody_up_and_are_each_served() {
    let service = Service::with(|settings| settings.client_timeout = Duration::from_secs(60));
    let mut crowd: Vec<_> = (0..1000).map(|_| say(&service, "")).collect();
    assert_eq!(metric(&service, "highlander_http_connections", &[]), 1001.0);
    crowd.iter_mut().for_each(|stream| stream.write_all(HEALTH.as_bytes()).unwrap());
    assert!(crowd.into_iter().all(|stream| hear(stream).ends_with("ok\n")));
}

#[test]
fn a_worker_is_free_soon_after_its_client_leaves_a_fight_without_end() {
    let service = Service::start();
    let bite = format!(
        r#"{{"name": "Bite", "attack": "melee +50", "hit": ["1 cold"{}]}}"#,
        r#", "1000d1000 fire""#.repeat(99)
    );
    let body = format!(
        r#"{{"sides": ["50 X", "50 X"], "runs": 1, "monsters": [{{"name": "X", "size": "tiny", "type": "ooze", "armor_class": 1,
        "hit_points": 99999, "immunities": ["fire"], "action": [{bite}, {{"name": "All", "multiattack": ["100 Bite"]}}]}}]}}"#
    );
    let busy = || metric(&service, "highlander_busy_workers", &[]);
    for route in ["/simulate", "/fight"] {
        let client = say(&service, &post(body.len(), &body).replace("/simulate", route));
        eventually(|| (busy() == 1.0).then_some(()));
        drop(client);
        eventually(|| (busy() == 0.0).then_some(()));
    }
}

#[test]
fn a_head_just_over_the_limit_is_refused_too() {
    let status = |size| Service::start().send("GET", "/healthz", &[("x-long", &"x".repeat(size))], "").status;
    assert_eq!([status(32_000), status(33_000), status(40_000)], [200, 431, 431]);
}

#[test]
fn large_replies_are_compressed_for_whoever_asks() {
    let service = Service::start();
    let head = |path: &str, encodings: &str| {
        let mut reply = Vec::new();
        let request = format!("GET {path} HTTP/1.0\r\naccept-encoding: {encodings}\r\n\r\n");
        say(&service, &request).read_to_end(&mut reply).unwrap();
        let end = reply.windows(4).position(|it| it == b"\r\n\r\n").unwrap();
        (String::from_utf8_lossy(&reply[..end]).contains("content-encoding: gzip"), reply.split_off(end + 4))
    };
    let (is_packed, body) = head("/monsters", "br, gzip");
    let unpacked = std::io::read_to_string(flate2::read::GzDecoder::new(&*body)).unwrap();
    assert!(is_packed && unpacked == service.get("/monsters").text());
    let others =
        [("/q/metrics", "gzip"), ("/metrics", "gzip;q=0"), ("/monsters", "br"), ("/healthz", "gzip")];
    assert_eq!(others.map(|(path, encodings)| head(path, encodings).0), [true, false, false, false]);
}

#[test]
fn a_costly_combat_is_counted_once() {
    let service = Service::start();
    let fight = service.get("/combat/20?monsters=20+lich&seed=1").json();
    assert_eq!(metric(&service, "encounter_rounds_count", &[]), 1.0);
    assert_eq!(service.get(&format!("/replay/{}", fight["id"].as_str().unwrap())).json(), fight);
}
