//! `/metrics`, and autoplay.

use crate::client::{Service, eventually, total};

const FIGHTS: &str = "encounter_rounds_count";
const REQUESTS: &str = "http_request_duration_seconds_count";

#[test]
fn a_fight_is_counted_before_its_reply_and_its_replay_never() {
    let service = Service::start();
    let fight = service.get("/combat/3?monsters=rat,ogre,owlbear&selector=Random").json();
    let rounds = fight["rounds"].as_array().unwrap();
    service.get(&format!("/replay/{}", fight["id"].as_str().unwrap())).text();

    let scrape = service.get("/actuator/prometheus").text();
    assert_eq!(total(&scrape, FIGHTS, &[]), 1.0);
    let labels = [r#"numCombatants="03""#, r#"sizeDelta="03""#, r#"targetSelector="Random""#];
    assert_eq!(total(&scrape, "encounter_rounds_sum", &labels), rounds.len() as f64);
    let events = rounds.iter().flat_map(|round| round["events"].as_array().unwrap());
    let attacks = events.filter(|event| event["kind"] == "attack").count();
    assert_eq!(total(&scrape, "attack_success_count", &[]), attacks as f64);
}

#[test]
fn fights_from_many_clients_and_autoplay_are_each_counted_once() {
    let service = Service::with(|settings| settings.autoplay = "200".parse().ok());
    std::thread::scope(|clients| {
        for _ in 0..8 {
            clients.spawn(|| (0..10).for_each(|_| drop(service.get("/combat/any").text())));
        }
    });
    // A scrape can fall between a chunk's publication and its count.
    eventually(|| {
        let scrape = service.get("/metrics").text();
        let autoplayed = total(&scrape, "highlander_autoplay_fights_total", &[]);
        (autoplayed > 20.0 && total(&scrape, FIGHTS, &[]) == autoplayed + 80.0).then_some(())
    });
}

#[test]
fn no_label_comes_from_a_request() {
    let service = Service::start();
    for path in ["/combat/2", "/combat/3", "/combat/xyzzy", "/xyzzy", "/monsters/xyzzy"] {
        service.get(path);
    }
    service.send("PATCH", "/healthz", &[], "{}");
    let scrape = service.get("/metrics").text();
    assert!(!scrape.contains("xyzzy") && !scrape.contains("PATCH"));
    assert_eq!(total(&scrape, REQUESTS, &[r#"{method="GET",path="/combat/{n}",status="200"}"#]), 2.0);
    assert_eq!(total(&scrape, REQUESTS, &[]), 6.0);
}

#[test]
fn the_build_and_the_process_are_described() {
    let scrape = Service::start().get("/metrics").text();
    let version = concat!("version=\"", env!("CARGO_PKG_VERSION"), "\"");
    assert_eq!(total(&scrape, "highlander_build_info", &[version]), 1.0);
    assert!(total(&scrape, "process_resident_memory_bytes", &[]) > 1e6 || !cfg!(target_os = "linux"));
}

#[test]
#[cfg(target_os = "linux")]
fn processor_time_counts_parts_of_a_second() {
    let service = Service::start();
    let seconds = || total(&service.get("/metrics").text(), "process_cpu_seconds_total", &[]);
    assert!((0..500).any(|_| seconds().fract() > 0.0));
}

#[test]
fn an_exemplar_leads_to_its_fight() {
    let service = Service::start();
    let fight = service.get("/combat/any").json();
    let scrape = service.send("GET", "/metrics", &[("accept", "application/openmetrics-text")], "");
    assert!(scrape.header("content-type").starts_with("application/openmetrics-text"));
    assert!(scrape.body.contains(&format!("# {{replay_id={}}}", fight["id"])));
}

#[test]
fn a_bite_s_mean_is_not_diluted_by_its_rider_and_a_label_holds_no_escape() {
    let file = tempfile::NamedTempFile::with_suffix(".toml").unwrap();
    let hound = "name = 'Hound'\nsize = 'tiny'\ntype = 'beast'\narmor_class = 1\nhit_points = 70\n[[action]]\n\
        name = \"Bite\\u001b\"\nattack = 'melee +9'\nhit = ['7 piercing', { save = 'str 30', fail = ['deafened'] }]";
    std::fs::write(&file, hound).unwrap();
    let service = Service::with(|settings| settings.bestiary = vec![file.path().into()]);
    service.get("/combat/2?monsters=2+hound&seed=1").json();
    let scrape = service.get("/metrics").text();
    let of = |family, name: &str| {
        total(&scrape, family, &[&format!("attackName=\"{name}\""), "hitOrMiss=\"hit\""])
    };
    assert_eq!(of("attacker_damage_sum", "Bite\u{fffd}") / of("attacker_damage_count", "Bite\u{fffd}"), 7.0);
    assert!(of("attacker_damage_count", "Bite\u{fffd} (rider)") > 0.0 && !scrape.contains('\u{1b}'));
}
