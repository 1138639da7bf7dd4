use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use highlander_ground::{Cover, Errand, Map, Mover, Route, Router, Space, Terrain, Tile, Toll, Travel};

use crate::{Random, at, can_step, drawn, fits, map_of, standing, tiles_under};

fn walker(span: i16) -> Mover {
    Mover { span, least_span: span, walks: true, ..Mover::default() }
}

fn free(_: Space, _: Space) -> Option<Toll> {
    Some(Toll::default())
}

fn errand(mover: Mover, from: Space, movement: u16, suits: &dyn Fn(Space) -> bool) -> Errand<'_> {
    Errand { mover, from, movement, toll: &free, suits }
}

/// Where one step on foot leads, and its cost by the rules.
fn step_on_foot(map: &Map, mover: Mover, from: Space, east: i16, south: i16) -> Option<(Space, u16)> {
    let spaces = (mover.least_span..=mover.span)
        .map(|span| standing(map, from.corner.x + east, from.corner.y + south, span));
    let to = spaces.rev().find(|it| fits(map, *it))?;
    let has = |terrains: &[Terrain]| tiles_under(map, to).any(|(.., tile)| terrains.contains(&tile.terrain));
    let travel = match from.corner.z.abs_diff(to.corner.z) {
        0 => 1 + u16::from(has(&[Terrain::Water]) && !mover.swims),
        levels => levels * (2 - u16::from(mover.climbs)),
    };
    let extra = u16::from(has(&[Terrain::Rough, Terrain::LowWall, Terrain::Thicket]))
        + u16::from(to.span < mover.span);
    can_step(map, Space { span: mover.least_span, ..from }, east, south).then_some((to, travel + extra))
}

/// The least cost of a way on foot to a place that suits.
fn dijkstra(map: &Map, mover: Mover, from: Space, suits: &dyn Fn(Space) -> bool) -> Option<u16> {
    let (mut done, mut places) = (HashMap::new(), vec![from]);
    let mut frontier = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((cost, place))) = frontier.pop() {
        let here = places[place];
        if suits(here) {
            return Some(cost);
        }
        if done.insert(here, ()).is_none() {
            for (to, more) in (0..9).filter_map(|it| step_on_foot(map, mover, here, it % 3 - 1, it / 3 - 1)) {
                frontier.push(Reverse((cost + more, places.len())));
                places.push(to);
            }
        }
    }
    None
}

/// Checks each step, and gives the end and the cost.
fn follow(map: &Map, mover: Mover, from: Space, route: &Route) -> (Space, u16) {
    let (mut here, mut cost) = (from, 0);
    let (mut landing, mut owed) = (from, 0);
    for step in route.iter() {
        let (old, new) = (here.corner, step.to.corner);
        assert_eq!(old.space().gap(new.space()), 1, "{from:?} {:?}", &route[..]);
        let (east, south) = (new.x - old.x, new.y - old.y);
        assert!(mover.is_incorporeal || can_step(map, Space { span: mover.least_span, ..here }, east, south));
        assert!(mover.is_incorporeal || fits(map, step.to));
        let floor = standing(map, new.x, new.y, step.to.span).corner.z;
        assert!(mover.travel == Travel::Burrow || new.z >= floor, "{from:?} {:?}", &route[..]);
        (here, cost, owed) = (step.to, cost + u16::from(step.cost), owed + u16::from(step.cost));
        if mover.travel == Travel::Walk && new.z == floor {
            let leg = step_on_foot(map, mover, landing, new.x - landing.corner.x, new.y - landing.corner.y);
            assert_eq!(leg, Some((here, owed)));
            (landing, owed) = (here, 0);
        }
    }
    (here, cost)
}

/// Random maps, each with movers and their targets.
fn each_case(seed: u64, mut check: impl FnMut(&mut Router, &Map, Mover, Space, Space)) {
    let (mut random, mut router) = (Random(seed), Router::default());
    for _ in 0..60 {
        let sparseness = random.between(2, 8);
        let map = random.map(18, sparseness);
        for _ in 0..12 {
            let span = random.between(0, 3).max(1);
            let (climbs, swims) = (random.one_in(3), random.one_in(3));
            let mover = Mover { least_span: (span - 1).max(1), climbs, swims, ..walker(span) };
            let target_span = random.between(1, 2);
            if let Some((from, target)) = random.place(&map, span).zip(random.place(&map, target_span)) {
                check(&mut router, &map, mover, from, target);
            }
        }
    }
}

fn in_reach(map: &Map, target: Space) -> impl Fn(Space) -> bool {
    move |space| space.gap(target) <= 1 && map.view(space, target).cover != Cover::Total
}

#[test]
fn a_walker_finds_a_way_if_there_is_one_and_nearly_always_the_cheapest() {
    let (mut ways, mut dearer, mut wasted) = (0, 0, 0);
    each_case(7, |router, map, mover, from, target| {
        let (suits, mut route) = (in_reach(map, target), Route::default());
        router.approach(map, &errand(mover, from, 250, &suits), target, &mut route);
        let ((end, cost), least) = (follow(map, mover, from, &route), dijkstra(map, mover, from, &suits));
        assert_eq!(route.length.is_some(), least.is_some(), "{mover:?} {from:?} {target:?}");
        if let Some(least) = least.filter(|_| route.len() < 64) {
            assert!(suits(end) && route.length == Some(cost));
            // A straight way is taken if it wastes little, and a square within reach can be further on foot than it looks.
            wasted += usize::from(cost - least);
            (ways, dearer) = (ways + 1, dearer + usize::from(cost > least));
        }
    });
    assert!(ways > 400 && dearer * 10 < ways && wasted * 5 < ways, "{dearer} of {ways} waste {wasted}");
}

#[test]
fn a_walker_that_thinks_again_each_turn_arrives() {
    let mut lost = Vec::new();
    each_case(8, |router, map, mover, from, target| {
        let (suits, mut route, mut here) = (in_reach(map, target), Route::default(), from);
        let Some(least) = dijkstra(map, mover, from, &suits) else { return };
        for _ in 0..least {
            router.approach(map, &errand(mover, here, 6, &suits), target, &mut route);
            let mut spent = 0;
            for step in route.iter() {
                spent += step.cost;
                here = step.to;
                if spent >= 6 && here.corner.z == map.floor(here) {
                    break;
                }
            }
        }
        lost.extend((!suits(here)).then_some((mover, from, target)));
    });
    assert!(lost.is_empty(), "{}: {lost:?}", lost.len());
}

#[test]
fn a_walker_goes_round_trees_that_it_can_see_through() {
    let mut rows = vec!["..............^........"; 21];
    (rows[0], rows[20]) = (".......................", ".......................");
    let (map, mut router, mut route) = (drawn(&rows), Router::default(), Route::default());
    let (mut here, target) = (standing(&map, 12, 10, 1), standing(&map, 17, 10, 1));
    let suits = in_reach(&map, target);
    // Ten squares to the end of the row, two past it and nine back.
    for _ in 0..7 {
        router.approach(&map, &errand(walker(1), here, 3, &suits), target, &mut route);
        here = route.iter().take(3).next_back().map_or(here, |step| step.to);
    }
    assert!(suits(here), "{here:?}");
}

#[test]
fn flyers_burrowers_and_ghosts_go_square_by_square_and_come_to_rest() {
    let mut rested = 0;
    each_case(9, |router, map, mover, from, target| {
        let (suits, mut route) = (|space: Space| space.gap_on_the_plan(target) <= 1, Route::default());
        let can_walk = dijkstra(map, mover, from, &suits).is_some();
        for mover in [
            Mover { travel: Travel::Fly, height: 0, ..mover },
            Mover { travel: Travel::Fly, height: 7, ..mover },
            Mover { travel: Travel::Fly, is_incorporeal: true, ..mover },
            Mover { travel: Travel::Burrow, ..mover },
        ] {
            router.approach(map, &errand(mover, from, 250, &suits), target, &mut route);
            let (end, cost) = follow(map, mover, from, &route);
            if can_walk && route.len() < 64 {
                assert!(
                    suits(end) && fits(map, end) && route.length == Some(cost),
                    "{mover:?} {from:?} {target:?}"
                );
                assert_eq!(end.corner.z, map.floor(end).max(mover.height));
                rested += 1;
            }
        }
    });
    assert!(rested > 400, "only {rested} got there");
}

#[test]
fn seeking_finds_the_nearest_place_within_the_movement() {
    each_case(10, |router, map, mover, from, target| {
        let (suits, mut route) = (|space| map.view(target, space).cover == Cover::Total, Route::default());
        router.seek(map, &errand(mover, from, 6, &suits), &mut route);
        let least = dijkstra(map, mover, from, &suits).filter(|cost| *cost <= 6);
        assert_eq!((route.length, follow(map, mover, from, &route).1), (least, least.unwrap_or(0)));
    });
}

#[test]
fn a_burrower_surfaces_at_the_place_that_it_sought() {
    let (mover, mut route) = (Mover { travel: Travel::Burrow, ..walker(1) }, Route::default());
    let suits = |space: Space| space.corner == at(3, 0, 0);
    Router::default().seek(&Map::open(), &errand(mover, at(0, 0, 0).space(), 6, &suits), &mut route);
    assert_eq!((route.last().unwrap().to.corner, route.length), (at(3, 0, 0), Some(4)));
}

#[test]
fn a_retreat_is_legal_and_comes_no_nearer() {
    let mut moved = 0;
    each_case(11, |router, map, mover, from, threat| {
        let mut route = Route::default();
        router.retreat(map, &errand(mover, from, 6, &|_| true), threat, &mut route);
        let far = |space: Space| {
            (0..2).map(|axis| (space.middle()[axis] - threat.middle()[axis]).pow(2)).sum::<i32>()
        };
        assert!(route.is_empty() || far(follow(map, mover, from, &route).0) > far(from));
        moved += usize::from(!route.is_empty());
    });
    assert!(moved > 100, "only {moved} moved");
}

#[test]
fn a_slow_walker_stays_under_a_flyer_that_it_cannot_reach() {
    let (map, target, mut route) = (Map::open(), at(1, 0, 6).space(), Route::default());
    let suits = in_reach(&map, target);
    Router::default().approach(&map, &errand(walker(1), at(0, 0, 0).space(), 2, &suits), target, &mut route);
    assert_eq!((route.len(), route.length), (0, None));
}

#[test]
fn a_forbidden_row_is_gone_round_far_out_on_open_ground() {
    let (map, mut router, mut route) = (Map::open(), Router::default(), Route::default());
    let (from, target) = (at(9000, -9000, 0).space(), at(9006, -9000, 0).space());
    let toll = |_, to: Space| (to.corner.x != 9003 || (to.corner.y + 9000).abs() > 3).then(Toll::default);
    let suits = in_reach(&map, target);
    router.approach(&map, &Errand { toll: &toll, ..errand(walker(1), from, 12, &suits) }, target, &mut route);
    assert_eq!(follow(&map, walker(1), from, &route).1, 4 + 3);
    router.retreat(
        &map,
        &errand(walker(1), from, u16::MAX, &|_| true),
        at(-3000, 3000, 0).space(),
        &mut route,
    );
    assert_eq!(route[5].to.corner, at(9006, -9006, 0));
}

#[test]
fn the_longest_maze_overflows_nothing() {
    let map = map_of(250, 250, |x, y| Tile { has_wall_south: x != 249 * ((y + 1) % 2), ..Tile::default() });
    let (from, target, mut route) = (at(0, 0, 0).space(), at(0, 249, 0).space(), Route::default());
    let suits = |space| space == target;
    Router::default().approach(&map, &errand(walker(1), from, 6, &suits), target, &mut route);
    assert_eq!((route[5].to.corner, route.length), (at(6, 0, 0), Some(250 * 250 - 1)));
    assert_eq!(map.view(from.at_height(119), at(249, 249, 0).space()).cover, Cover::Total);
}
