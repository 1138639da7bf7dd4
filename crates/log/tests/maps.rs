//! Fights on a map, as their JSON and their log tell them.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::collections::BTreeSet;

use highlander_bestiary::Catalogue;
use highlander_dice::Stream;
use highlander_engine::{Arena, Event, Lineup, Side};
use highlander_log::{Fight, Recorder};
use highlander_maps::{BUILT_IN, Map, built_in};
use serde_json::{Value, json};

fn with_lineup<T>(
    sides: [&str; 2],
    map: Option<&Map>,
    flees_at: Option<u8>,
    look: impl FnOnce(&Lineup) -> T,
) -> T {
    let catalogue = Catalogue::default();
    let sides = sides.map(|names| catalogue.side(names).unwrap());
    let (mut lineup, mut terms) = (Lineup::default(), Side::default());
    for side in &sides {
        lineup.add_side(terms, side.creatures().map(|one| &**one.entry.profile())).unwrap();
        terms.flees_at = flees_at;
    }
    map.into_iter().for_each(|map| lineup.put_on(map, None).unwrap());
    look(&lineup)
}

fn open() -> Option<&'static Map> {
    built_in("open").map(|map| &**map)
}

fn axes(position: &Value) -> [i64; 3] {
    ["x", "y", "z"].map(|axis| position[axis].as_i64().unwrap())
}

#[test]
fn the_ground_is_in_the_json_and_is_drawn_only_when_asked() {
    let text = "format = 1\nceiling = 30\nnotes = ['No doors.']\nwalls = ['2,0 2,1']\n\
                map = '''\n1.~.2\n..:h#\n'''\n[legend]\nh = { height = 10, light = 'dim' }";
    let map = highlander_maps::read("yard", text).unwrap();
    with_lineup(["orc", "zombie"], Some(&map), None, |lineup| {
        let fight = Fight::run(lineup, 1, 0);
        let json = json!(fight);
        let ground = json!({
            "name": "yard", "distance": null, "width": 25, "depth": 10, "ceiling": 30,
            "tiles": ["..~..", "..:.#"], "heights": [[0, 0, 0, 0, 0], [0, 0, 0, 10, 0]], "light": [".....", "...-."],
            "walls": [[10, 0, 10, 5]], "notes": ["No doors."],
        });
        assert_eq!(json["ground"], ground);
        let zombie = &json["combatants"][1];
        assert_eq!((&zombie["position"], &zombie["space"]), (&json!({"x": 20, "y": 0, "z": 0}), &json!(5)));

        let (plain, drawn) = (fight.to_string(), fight.drawn().to_string());
        assert!(plain.starts_with("Fight: 2014 rules, seed 1, ground yard, FaceOff\n"));
        assert!(plain.contains("\nNote on the map: No doors.\n") && !plain.contains("A Orc"));
        let first =
            "\n    A .|~ . B\n    . . : + #\n    A Orc   B Zombie   : rough ground   ~ water   # wall";
        assert!(drawn.contains(first), "{drawn}");
        assert_eq!(
            drawn.lines().filter(|line| line.ends_with(" #")).count(),
            fight.rounds.len() + 1,
            "{drawn}"
        );
    });
}

#[test]
fn a_walk_is_one_move_from_where_it_stood() {
    with_lineup(["zombie", "zombie"], open(), None, |lineup| {
        let fight = Fight::run(lineup, 1, 0);
        let first = json!(fight.events().next().unwrap());
        let (actor, path) = (first["actor"].as_u64().unwrap() as usize, first["path"].as_array().unwrap());
        // A zombie has a speed of 20 feet, and they start 60 apart.
        assert_eq!((path.len(), &path[0]), (5, &json!(fight.combatants[actor].position)));
        let words = format!("Zombie {} moves 20 feet, and is 40 feet from Zombie {}", actor + 1, 2 - actor);
        assert_eq!(first["text"], words);
    });
}

#[test]
fn the_paths_join_up_and_end_where_the_engine_left_each_creature() {
    let sides =
        ["giant toad, ochre jelly, blink dog, ankheg, dust mephit", "2 harpy, 2 orc, air elemental, roper"];
    let mut ways = BTreeSet::new();
    for name in BUILT_IN {
        with_lineup(sides, Some(built_in(name).unwrap()), None, |lineup| {
            for index in 0..5 {
                let (mut recorder, mut events) = (Recorder::default(), Vec::new());
                Arena::new().fight(lineup, &mut Stream::new(1, index), (&mut recorder, &mut events));
                let fight = recorder.finish(lineup, 1, index);
                let cast = fight.combatants.iter().chain(&fight.summoned);
                let mut places: Vec<_> = cast.map(|it| axes(&json!(it.position))).collect();
                for event in fight.events().map(|it| json!(it)).filter(|it| it["kind"] == "move") {
                    let path: Vec<_> = event["path"].as_array().unwrap().iter().map(axes).collect();
                    let place = &mut places[event["actor"].as_u64().unwrap() as usize];
                    assert_eq!(std::mem::replace(place, path[path.len() - 1]), path[0], "{event}");
                    let stride = |pair: &[[i64; 3]]| (0..3).map(|it| (pair[0][it] - pair[1][it]).abs()).max();
                    assert!(event["how"] == "teleported" || path.windows(2).all(|it| stride(it) == Some(5)));
                    assert_eq!(event["feet"], path.windows(2).filter_map(stride).sum::<i64>());
                    ways.insert(event["how"].to_string());
                }
                let mut left = places.clone();
                for event in events {
                    if let Event::Placed { id, at, .. } | Event::Steps { id, to: at, .. } = event {
                        left[id.index()] =
                            [at.corner.x, at.corner.y, at.corner.z].map(|it| 5 * i64::from(it));
                    }
                }
                assert_eq!(places, left);
            }
        });
    }
    assert!(ways.len() >= 6, "{ways:?}");
}

#[test]
fn a_zone_is_told_and_drawn() {
    with_lineup(["gibbering mouther", "4 guard"], open(), None, |lineup| {
        let fight = Fight::run(lineup, 1, 0);
        let zone = fight.events().map(|it| json!(it)).find(|it| it["kind"] == "zone").unwrap();
        // Its Aberrant Ground has a radius of 10 feet.
        assert_eq!((&zone["area"]["shape"], &zone["area"]["size"]), (&json!("emanation"), &json!(10)));
        let log = fight.drawn().to_string();
        assert!(log.contains("* * *") && log.contains("   * Aberrant Ground"), "{log}");
    });
}

#[test]
fn one_that_gets_away_is_neither_dead_nor_a_survivor() {
    with_lineup(["zombie", "riding horse"], open(), Some(100), |lineup| {
        let fight = Fight::run(lineup, 1, 0);
        let last = json!(fight.events().last().unwrap());
        assert_eq!((&last["state"], &last["text"]), (&json!("fled"), &json!("Riding Horse gets away!")));
        assert!(last.get("health").is_none() && fight.summary.ends_with(". Riding Horse got away."));
        let round = fight.rounds.last().unwrap();
        assert!(fight.winner != Some(1) && round.down.is_empty() && round.survivors.len() == 1);
    });
}

#[test]
fn only_the_pit_names_what_it_idles() {
    let told = |sides, map| {
        with_lineup(sides, map, None, |lineup| {
            let fight = Fight::run(lineup, 1, 0);
            (json!(fight).get("idle_in_the_pit").cloned(), fight.to_string(), fight.drawn().to_string())
        })
    };
    let (idle, log, drawn) = told(["2 owl", "orc"], None);
    assert_eq!(idle, Some(json!(["Owl: Flyby", "Orc: Aggressive"])));
    assert!(log.contains("\nIdle in the pit: Owl: Flyby; Orc: Aggressive\n") && log == drawn);
    assert_eq!((told(["2 owl", "orc"], open()).0, told(["ogre", "ogre"], None).0), (None, None));
}
