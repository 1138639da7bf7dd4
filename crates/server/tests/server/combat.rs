//! `/combat/…` and `/replay/{id}`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::client::Service;

fn slugs(fight: &Value) -> Vec<&str> {
    fight["combatants"].as_array().unwrap().iter().map(|one| one["slug"].as_str().unwrap()).collect()
}

fn replay_path(fight: &Value) -> String {
    format!("/replay/{}", fight["id"].as_str().unwrap())
}

#[test]
fn each_route_draws_its_own_numbers_of_monsters() {
    let service = Service::start();
    for (route, expected) in [("faceoff", 2..=2), ("melee", 3..=6), ("any", 2..=6), ("7", 7..=7)] {
        let count = |seed| slugs(&service.get(&format!("/combat/{route}?seed={seed}")).json()).len();
        assert_eq!((0..30).map(count).collect::<BTreeSet<_>>(), expected.collect(), "{route}");
    }
}

#[test]
fn a_fight_goes_on_until_one_is_left() {
    let fight = Service::start().get("/combat/3?monsters=ogre,2%20owlbears&selector=biggest-first").json();
    assert_eq!(slugs(&fight), ["ogre", "owlbear", "owlbear"]);
    assert_eq!(fight["selector"], "BiggestFirst");
    let last = fight["rounds"].as_array().unwrap().last().unwrap();
    let [survivor] = last["survivors"].as_array().unwrap().as_slice() else { panic!("{last}") };
    assert_eq!(survivor["id"], fight["winner"]);
    assert!(fight["seed"].as_u64().unwrap() < 1 << 53);
}

#[test]
fn the_terms_are_followed() {
    let service = Service::start();
    let troll = |terms| service.get(&format!("/combat/faceoff?monsters=troll,ogre&{terms}")).json();
    assert_eq!(troll("hit_points=average")["combatants"][0]["hit_points"], 84);
    assert_eq!(troll("hit_points=average&edition=2024")["combatants"][0]["hit_points"], 94);
    assert_eq!(troll("seed=5"), troll("seed=5"));
    assert_ne!(troll("seed=5")["rounds"], troll("seed=5&damage=average")["rounds"]);
    assert_ne!(troll("")["seed"], troll("")["seed"]);
}

#[test]
fn another_instance_replays_a_fight_byte_for_byte() {
    let (first, second) =
        (Service::start(), Service::with(|settings| settings.edition = "2024".parse().unwrap()));
    for path in ["any", "20", "melee?edition=2024&selector=LowestCR&damage=average", "2?monsters=imp,imp"] {
        let fight = first.get(&format!("/combat/{path}")).text();
        assert_eq!(second.get(&replay_path(&serde_json::from_str(&fight).unwrap())).text(), fight);
    }
}

#[test]
fn a_fight_from_another_bestiary_is_refused() {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    let ogre = include_str!("../../../../bestiary/2014/monsters/ogre.toml");
    std::fs::write(&file, ogre.replace("\"Ogre\"", "\"Bog Ogre\"")).unwrap();
    let homebrew = Service::with(|settings| settings.bestiary.push(file.path().into()));

    let fight = homebrew.get("/combat/2?monsters=bog-ogre,ogre").json();
    assert_eq!(homebrew.get(&replay_path(&fight)).json(), fight);
    let plain = Service::start();
    assert!(plain.get(&replay_path(&fight)).problem(409).contains("another bestiary"));
    assert!(plain.get("/replay/troll").problem(404).contains("not a replay id"));
}

#[test]
fn the_log_is_asked_for_by_parameter_or_by_header() {
    let service = Service::start();
    let path = "/combat/2?monsters=troll,owlbear&seed=1";
    let log = service.get(&format!("{path}&format=text"));
    assert_eq!(log.header("content-type"), "text/plain; charset=utf-8");
    assert!(log.body.contains("hit>"), "{}", log.body);
    assert_eq!(service.send("GET", path, &[("accept", "text/plain")], "").text(), log.body);
}

#[test]
fn bad_input_gets_its_cause_and_the_way_out() {
    let service = Service::start();
    for (path, status, words) in [
        ("1", 400, "2 to 20"),
        ("21", 400, "2 to 20"),
        ("-3", 400, "2 to 20"),
        ("brawl", 400, "melee"),
        ("any?seed=-1", 400, "`seed`"),
        ("any?seed=1&seed=2", 400, "`seed`"),
        ("any?selector=Weakest", 400, "LowestHealth"),
        ("any?format=xml", 400, "`text`"),
        ("any?monsters=trol,ogre", 422, "`troll`"),
        ("any?monsters=troll", 422, "2 to 20"),
        ("any?monsters=21%20rats", 422, "not 21"),
        ("4?monsters=troll,ogre", 422, "/combat/2"),
        ("any?monsters=troll,fighter-5", 422, "POST /fight"),
        ("any?monsters=troll,../../bestiary/2014/monsters/ogre.toml", 422, "`monsters`"),
    ] {
        let detail = service.get(&format!("/combat/{path}")).problem(status);
        assert!(detail.contains(words), "{path}: {detail}");
    }
}
