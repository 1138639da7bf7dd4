use highlander_ground::{Cover, Map, Square, Terrain, Tile};

use crate::{Random, at, drawn, map_of, standing};

/// Whether a sampled line meets a wall or the ground, and whether it meets a tree; `None` if it grazes a corner.
fn sampled(map: &Map, from: Square, to: Square, [east, south]: [f64; 2]) -> Option<(bool, bool)> {
    let start = [f64::from(from.x) + 0.5, f64::from(from.y) + 0.5, f64::from(from.z) + 0.75];
    let end = [f64::from(to.x) + east, f64::from(to.y) + south, f64::from(to.z) + 0.625];
    let (mut last, mut wall, mut tree) = ((from.x, from.y), false, false);
    for part in 1..=3000 {
        let [x, y, z] =
            [0, 1, 2].map(|axis| start[axis] + (end[axis] - start[axis]) * f64::from(part) / 3001.0);
        let here = (x as i16, y as i16);
        let (tile, before) = (map.tile(here.0, here.1), map.tile(here.0.min(last.0), here.1.min(last.1)));
        if here.0 != last.0 && here.1 != last.1 {
            return None;
        }
        wall |= (here.0 != last.0 && before.has_wall_east) || (here.1 != last.1 && before.has_wall_south);
        wall |= tile.terrain == Terrain::Wall;
        wall |= z < f64::from(tile.height) && here != (from.x, from.y) && here != (to.x, to.y);
        (tree, last) = (tree || tile.terrain == Terrain::Tree, here);
    }
    Some((wall, tree))
}

#[test]
fn cover_is_that_of_finely_sampled_lines() {
    let (mut random, mut seen) = (Random(5), [0; 4]);
    for _ in 0..30 {
        let map = random.map(10, 5);
        let corners = [[0.125, 0.125], [0.125, 0.875], [0.875, 0.125], [0.875, 0.875]];
        let lines =
            |from, to| corners.iter().map(|it| sampled(&map, from, to, *it)).collect::<Option<Vec<_>>>();
        for _ in 0..30 {
            let [from, to] =
                [(); 2].map(|()| random.place(&map, 1).unwrap().shifted([0, 0, random.between(0, 1)]));
            let Some((there, back)) = lines(from.corner, to.corner).zip(lines(to.corner, from.corner)) else {
                continue;
            };
            let cover = map.view(from, to).cover;
            let expected = match there.iter().filter(|(wall, tree)| *wall || *tree).count() {
                _ if there.iter().chain(&back).all(|(wall, _)| *wall) => Cover::Total,
                3.. => Cover::ThreeQuarters,
                1.. => Cover::Half,
                0 => {
                    let mut around =
                        (0..9).map(|it| map.tile(to.corner.x + it % 3 - 1, to.corner.y + it / 3 - 1));
                    if around.any(|tile| tile.terrain == Terrain::LowWall) {
                        // Low walls are not sampled, so this is all that is known.
                        assert!(cover <= Cover::Half, "{from:?} {to:?}");
                        continue;
                    }
                    Cover::None
                }
            };
            assert_eq!(cover, expected, "{from:?} {to:?}");
            seen[cover as usize] += 1;
        }
    }
    assert!(seen.iter().all(|count| *count > 20), "{seen:?}");
}

#[test]
fn total_cover_goes_both_ways_and_no_view_depends_on_those_before_it() {
    let mut random = Random(6);
    for side in [3, 6, 20, 40] {
        let map = random.map(side, 8);
        let mut place = || {
            let (span, lift) = (random.between(1, 3), random.between(0, 6));
            Some(random.place(&map, span)?.shifted([0, 0, lift]))
        };
        let pairs: Vec<_> = (0..2000).filter_map(|_| place().zip(place())).collect();
        let views: Vec<_> = pairs.iter().map(|(one, other)| map.view(*one, *other)).collect();
        let fresh = Map::new(map.plan().clone()).unwrap();
        for (&(one, other), view) in pairs.iter().zip(views).rev() {
            assert_eq!([fresh.view(one, other), map.view(one, other)], [view; 2]);
            assert_eq!(map.view(other, one).cover == Cover::Total, view.cover == Cover::Total);
        }
    }
}

#[test]
fn nobody_sees_into_a_closed_room_even_through_its_corners() {
    let ring = |x: i16, y: i16| (x - 6).abs() + (y - 6).abs();
    let is_in = |x, y| ring(x, y) < 4;
    let edge = |x, y, tile| if ring(x, y) == 4 { tile } else { Tile::default() };
    for map in [
        map_of(13, 13, |x, y| edge(x, y, Tile { terrain: Terrain::Wall, ..Tile::default() })),
        map_of(13, 13, |x, y| edge(x, y, Tile { height: 2, ..Tile::default() })),
        map_of(13, 13, |x, y| Tile {
            has_wall_east: is_in(x, y) != is_in(x + 1, y),
            has_wall_south: is_in(x, y) != is_in(x, y + 1),
            ..Tile::default()
        }),
    ] {
        let squares = || (0..169).map(|it| at(it % 13, it / 13, 0));
        for inside in squares().filter(|it| is_in(it.x, it.y)) {
            for outside in squares().filter(|it| ring(it.x, it.y) > 4) {
                assert_eq!(
                    map.view(outside.space(), inside.space()).cover,
                    Cover::Total,
                    "{outside:?} {inside:?}"
                );
            }
        }
    }
}

#[test]
fn a_low_wall_covers_whoever_is_behind_it_and_leaves_hide_only_near_the_ground() {
    let map = drawn(&[".=.....%.."]);
    let [behind, far, beyond] = [0, 6, 9].map(|x| standing(&map, x, 0, 1));
    assert_eq!([map.view(far, behind).cover, map.view(behind, far).cover], [Cover::Half, Cover::None]);
    assert!(
        map.view(far, beyond).is_obscured && !map.view(far.at_height(2), beyond.at_height(2)).is_obscured
    );
    assert_eq!(map.view(far, far.at_height(-1)).cover, Cover::Total);
}
