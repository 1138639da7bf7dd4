//! `/combat/…` and `/replay/{id}`.

use std::collections::BTreeSet;

use highlander_sim::combat::Ground;
use serde_json::Value;

use crate::client::{Service, eventually, total};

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

fn feet_apart(fight: &Value) -> i64 {
    let x = |id: usize| fight["combatants"][id]["position"]["x"].as_i64().unwrap();
    x(1) - x(0)
}

#[test]
fn a_fight_is_on_the_ground_that_it_names_or_else_on_the_server_s() {
    let service = Service::with(|settings| settings.ground = Ground::new("open", Some(100)).unwrap());
    let orcs = |terms| service.get(&format!("/combat/2?monsters=orc,orc&{terms}"));
    for (terms, feet) in [("", 100), ("distance=35", 35), ("ground=open", 60), ("ground=OPEN&distance=5", 5)]
    {
        assert_eq!(feet_apart(&orcs(terms).json()), feet, "{terms}");
    }
    let in_the_pit = orcs("ground=pit").json();
    assert!(in_the_pit.get("ground").is_none() && in_the_pit["combatants"][0].get("position").is_none());
    assert!(orcs("ground=room&format=map").text().contains("A Orc 1   B Orc 2   # wall"));
    assert!(!orcs("ground=room&format=text").text().contains("# wall"));

    let scrape = service.get("/metrics").text();
    assert_eq!(total(&scrape, "highlander_map_fights_total", &[r#"ground="open""#]), 4.0);
    assert_eq!(total(&scrape, "highlander_map_fights_total", &[r#"ground="room""#]), 2.0);
    assert_eq!(total(&scrape, "encounter_rounds_count", &[]), 1.0);
}

#[test]
fn autoplay_fights_on_the_server_s_ground_if_it_can() {
    let service = Service::with(|settings| {
        (settings.ground, settings.autoplay) = (Ground::new("room", Some(40)).unwrap(), "200".parse().ok());
    });
    let has_fought =
        |scrape: &String| total(scrape, "highlander_map_fights_total", &[r#"ground="room""#]) > 20.0;
    let scrape = eventually(|| Some(service.get("/metrics").text()).filter(has_fought));
    assert_eq!(total(&scrape, "highlander_random_fights_total", &[]), 0.0);

    let mut settings = highlander_server::Settings::default();
    settings.listen.set_port(0);
    settings.ground = Ground::new("room", Some(600)).unwrap();
    assert!(highlander_server::Server::start(settings).unwrap_err().to_string().contains("600 feet apart"));
}

#[test]
fn another_instance_replays_a_fight_byte_for_byte() {
    let (first, second) =
        (Service::start(), Service::with(|settings| settings.edition = "2024".parse().unwrap()));
    for path in [
        "any",
        "20",
        "melee?edition=2024&selector=LowestCR&damage=average",
        "2?monsters=imp,imp",
        "any?ground=forest",
        "3?ground=open&distance=120",
    ] {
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
        ("any?ground=swamp", 400, "pit, open, room"),
        ("any?ground=open&distance=7", 400, "multiple of 5"),
        ("any?ground=open&distance=far", 400, "`distance`"),
        ("any?distance=30", 422, "such as `open`"),
        ("any?ground=corridor&monsters=orc,hill-giant", 422, "Hill Giant does not fit on `corridor`"),
        ("20?ground=room&distance=60", 422, "no room for 20"),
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

#[test]
fn the_description_lists_the_grounds() {
    let description = Service::start().get("/openapi.json").json();
    let parameters = description["paths"]["/combat/any"]["get"]["parameters"].as_array().unwrap();
    let ground = parameters.iter().find(|it| it["name"] == "ground").unwrap();
    assert_eq!((&ground["schema"]["enum"][1], &ground["required"]), (&"open".into(), &false.into()));
    assert!(ground["description"].is_string(), "{ground}");
    for name in ["FightGround", "MapPosition", "AreaOfEffect", "Movement", "NearestEnemy"] {
        assert!(description["components"]["schemas"][name].is_object(), "{name}");
    }
}
