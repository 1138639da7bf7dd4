//! Misreadings of a map, and of a stat block on one.

use std::collections::HashSet;

use highlander_audit::Law;
use highlander_engine::*;
use highlander_ground::{Map, Plan, Space, Terrain, Tile, Travel};
use highlander_statblock::{Deed, Modifier, Name, Shape, StatBlock, Target};

use crate::tape::*;

#[test]
fn each_law_of_a_map_catches_a_misread_stat_block() {
    type Case = (Law, [&'static str; 2], fn(&mut StatBlock));
    let misread: [Case; 10] = [
        (Law::Distance, ["2 merfolk, 2 guard", "2 lizardfolk"], |it| {
            it.actions.iter_mut().for_each(|it| it.range = it.range.map(|_| 600));
        }),
        (Law::Reach, ["ogre", "owlbear"], |it| {
            it.actions.iter_mut().for_each(|it| it.reach = it.attack.map(|_| 15))
        }),
        (Law::Speed, ["zombie", "zombie"], |it| it.speed.walk += 5),
        (Law::Speed, ["zombie", "zombie"], |it| it.speed.fly = 30),
        (Law::Area, ["hell hound", "4 orc"], |it| {
            it.actions.iter_mut().for_each(|it| it.target = it.target.map(|_| Target::Area(30, Shape::Cone)));
        }),
        (Law::Area, ["3 hell hound", "4 orc"], |it| {
            it.actions.iter_mut().for_each(|it| it.tags.push(Name::new("selective")))
        }),
        (Law::Provocation, ["2 goblin, scout", "3 wolf"], |it| {
            it.traits.push(passive(Modifier::NeverProvokes))
        }),
        (Law::Displacement, ["3 minotaur", "6 guard"], |it| {
            it.actions
                .iter_mut()
                .filter(|it| it.attack.is_some())
                .for_each(|it| it.hit.push(Deed::Push(10).into()));
        }),
        (Law::Falling, ["2 manticore, 3 giant owl", "6 giant spider, 3 wolf"], |it| {
            it.speed.hover = it.speed.fly > 0
        }),
        (Law::AttackEdge, ["2 scout", "2 zombie"], |it| {
            it.actions.iter_mut().for_each(|it| it.range = it.range.map(|_| 5))
        }),
    ];
    for (law, sides, alter) in misread {
        let mut breaches = (0..40).filter_map(|index| {
            audit(&fight_on(named(["open", "rampart"][index as usize % 2]), sides, index, alter, Fair))
        });
        assert!(breaches.any(|it| it.law == law), "{law:?} {sides:?}");
    }
    assert!(OF_A_MAP.iter().all(|law| misread.iter().any(|case| case.0 == *law)));
}

#[test]
fn a_referee_who_allows_no_opportunity_attack_is_caught() {
    struct Lenient;

    impl Referee for Lenient {
        fn provokes(&self) -> bool {
            false
        }
    }

    let fights =
        (0..60).map(|index| fight_on(named("room"), ["party-5", "2 ghast, 4 ghoul"], index, |_| {}, Lenient));
    let laws: HashSet<_> = fights.filter_map(|marks| audit(&marks)).map(|it| it.law).collect();
    assert_eq!(laws, HashSet::from([Law::Provocation]));
}

/// A hall with a row of `middle` across it, between the two starts.
fn hall(middle: Terrain) -> &'static Map {
    let mut tiles = vec![Tile::default(); 16 * 9];
    // A gap at the far end keeps the map whole.
    (0..8).for_each(|row| tiles[16 * row + 8].terrain = middle);
    let plan = Plan { width: 16, tiles, starts: vec![vec![(1, 2)], vec![(14, 2)]], ..Plan::default() };
    Box::leak(Box::new(Map::new(plan).unwrap()))
}

#[test]
fn the_auditor_reads_the_map_for_itself() {
    for (terrain, monster, law) in [
        (Terrain::Wall, "zombie", Law::Speed),
        (Terrain::Rough, "zombie", Law::Speed),
        (Terrain::Water, "zombie", Law::Speed),
        (Terrain::Wall, "scout", Law::Distance),
        (Terrain::Tree, "scout", Law::ArmorClass),
    ] {
        let mut marks = fight_on(Some(hall(Terrain::Floor)), [monster; 2], 0, |_| {}, Fair);
        assert_eq!(audit(&marks), None);
        for mark in &mut marks {
            if let Mark::Beat(Beat::Ground(map)) = mark {
                *map = hall(terrain);
            }
        }
        assert_eq!(audit(&marks).map(|it| it.law), Some(law), "{terrain:?}");
    }
}

#[test]
fn a_newcomer_that_is_put_further_off_than_need_be_is_caught() {
    let mut marks = fight_on(named("open"), ["vampire", "2 troll"], 0, |_| {}, Fair);
    assert_eq!(audit(&marks), None);
    let mut places = marks.iter_mut().filter_map(|mark| match mark {
        Mark::Event(Event::Placed { at, .. }) => Some(at),
        _ => None,
    });
    // The fourth is the first that is summoned.
    places.nth(3).unwrap().corner.y += 9;
    let breach = audit(&marks).unwrap();
    assert!(breach.law == Law::Displacement && breach.due.contains("nearer"), "{breach:?}");
}

/// What is due where the first step of this `motion` is changed.
fn due_at_a_step(marks: &[Mark<'_>], motion: Motion, change: fn(&mut Space)) -> String {
    assert_eq!(audit(marks), None);
    let mut told = marks.to_vec();
    let mut steps = told.iter_mut().filter_map(|mark| match mark {
        Mark::Event(Event::Steps { to, motion: how, .. }) if *how == motion => Some(to),
        _ => None,
    });
    change(steps.next().unwrap());
    audit(&told).unwrap().due
}

#[test]
fn one_that_squeezes_in_the_open_is_caught() {
    let marks = fight_on(named("open"), ["ogre", "ogre"], 0, |_| {}, Fair);
    let due = due_at_a_step(&marks, Motion::Own(Travel::Walk), |to| to.span = 1);
    assert!(due.contains("squeezes where there is room"), "{due}");
}

#[test]
fn a_teleport_through_a_wall_or_into_the_air_is_caught() {
    let marks = fight_on(Some(hall(Terrain::Wall)), ["blink dog", "shrieker"], 0, |_| {}, Fair);
    for change in [|to: &mut Space| (to.corner.x, to.corner.y) = (7, 0), |to: &mut Space| to.corner.z += 1] {
        let due = due_at_a_step(&marks, Motion::Teleported, change);
        assert!(due.contains("a free space in sight"), "{due}");
    }
}
