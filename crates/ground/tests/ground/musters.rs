use highlander_ground::{Map, MapError, MusterError, Plan, Recruit, Space, Terrain, Tile};

use crate::{Random, drawn, fits, map_of, plan_of, standing};

fn recruit(side: u8, span: i16) -> Recruit {
    Recruit { side, span, least_span: (span - 1).max(1), is_in_the_back_rank: false, needs_water: false }
}

fn recruits(random: &mut Random, sides: u8, largest: i16) -> Vec<Recruit> {
    let mut all = Vec::new();
    for side in 0..sides {
        for _ in 0..random.between(1, if sides > 9 { 2 } else { 9 }) {
            all.push(Recruit {
                is_in_the_back_rank: random.one_in(2),
                ..recruit(side, random.between(1, largest))
            });
        }
    }
    all
}

fn muster(map: &Map, recruits: &[Recruit], feet: Option<u32>) -> Result<Vec<Space>, MusterError> {
    let mut places = Vec::new();
    map.muster(recruits, feet, &mut places).map(|()| places)
}

fn check(map: &Map, recruits: &[Recruit], places: &[Space], feet: Option<u32>) {
    let mut nearest = [u32::MAX; 256];
    for (one, (recruit, place)) in recruits.iter().zip(places).enumerate() {
        assert!(fits(map, *place) && (recruit.least_span..=recruit.span).contains(&place.span));
        assert_eq!(*place, standing(map, place.corner.x, place.corner.y, place.span));
        for (other, theirs) in recruits.iter().zip(places).take(one) {
            assert!(place.gap(*theirs) > 0);
            for side in [recruit.side, other.side].into_iter().filter(|_| recruit.side != other.side) {
                nearest[usize::from(side)] = nearest[usize::from(side)].min(5 * place.gap(*theirs) as u32);
            }
        }
    }
    assert!(
        feet.is_none_or(|feet| recruits.iter().all(|it| nearest[usize::from(it.side)] == feet)),
        "{feet:?}"
    );
}

#[test]
fn on_open_ground_each_side_is_at_just_the_distance() {
    let (mut random, map) = (Random(12), Map::open());
    for sides in [2, 3, 4, 5, 7].repeat(20).into_iter().chain([20, 199, 200]) {
        for feet in [5, 10, 60, 600] {
            let recruits = recruits(&mut random, sides, 4);
            check(&map, &recruits, &muster(&map, &recruits, Some(feet)).unwrap(), Some(feet));
        }
    }
}

#[test]
fn on_a_map_nobody_overlaps_and_the_distance_is_kept() {
    let mut random = Random(13);
    for (sides, side) in [(2, 24), (3, 24), (4, 30)].repeat(8).into_iter().chain([(200, 50)]) {
        let map = random.map(side, 10);
        for feet in [None, Some(5), Some(15)].into_iter().take(if sides > 9 { 1 } else { 3 }) {
            let recruits = recruits(&mut random, sides, if sides > 9 { 1 } else { 2 });
            check(&map, &recruits, &muster(&map, &recruits, feet).unwrap(), feet);
        }
    }
}

#[test]
fn a_back_rank_stands_behind_and_only_swimmers_start_wet() {
    let map = drawn(&["..1.1~~~~~2.2.."; 4]);
    let archer = Recruit { is_in_the_back_rank: true, ..recruit(0, 1) };
    let shark = Recruit { needs_water: true, ..recruit(1, 1) };
    let places = muster(&map, &[archer, recruit(0, 1), recruit(1, 1), shark], None).unwrap();
    assert_eq!(Vec::from_iter(places.iter().map(|it| it.corner.x)), [2, 4, 10, 9]);
    let crowd = [vec![recruit(0, 2)], vec![recruit(0, 1); 16]].concat();
    assert!(muster(&map, &crowd, None).unwrap().iter().all(|it| !map.is_in_water(*it)));
}

#[test]
fn what_cannot_be_mustered_is_an_error() {
    let (map, pair) = (drawn(&["1...2"]), [recruit(0, 1), recruit(1, 2)]);
    for feet in [0, 7, 605, u32::MAX] {
        assert_eq!(muster(&map, &pair, Some(feet)), Err(MusterError::Distance(feet)));
    }
    assert_eq!(muster(&map, &pair, Some(25)), Err(MusterError::NoPlaceAt(25)));
    assert_eq!(muster(&map, &[recruit(0, 1), recruit(1, 3)], None), Err(MusterError::NoRoom(1)));
    assert_eq!(muster(&map, &[recruit(0, 1); 6], None), Err(MusterError::NoRoom(5)));
}

#[test]
fn a_map_that_cannot_be_fought_on_is_an_error() {
    let wall = Tile { terrain: Terrain::Wall, ..Tile::default() };
    let parted = plan_of(3, 1, |x, _| if x == 1 { wall } else { Tile::default() });
    let with = |starts| Map::new(Plan { starts, ..parted.clone() }).unwrap_err();
    assert_eq!(with(vec![]), MapError::NoRoom);
    assert_eq!(with(vec![vec![(0, 0)], vec![(2, 0)]]), MapError::CutOff(3, 1));
    assert_eq!(with(vec![vec![(1, 0)]]), MapError::BlockedStart(2, 1));
    assert_eq!(with(vec![vec![], vec![(0, 0)]]), MapError::MissingStart(1));
    assert_eq!(Map::new(plan_of(251, 1, |_, _| wall)).unwrap_err(), MapError::Size(251, 1));
}

#[test]
fn unmarked_sides_start_in_the_dungeon_and_not_in_the_rock_around_it() {
    // A hall, with a passage from it to the western edge.
    let is_dug = |x, y| ((8..18).contains(&x) && (6..14).contains(&y)) || (x < 8 && y == 9);
    let map = map_of(24, 20, |x, y| Tile {
        has_wall_east: is_dug(x, y) != is_dug(x + 1, y),
        has_wall_south: is_dug(x, y) != is_dug(x, y + 1),
        ..Tile::default()
    });
    let places = muster(&map, &[recruit(0, 1), recruit(1, 1)], None).unwrap();
    assert!(places.iter().all(|it| is_dug(it.corner.x, it.corner.y)) && places[0].gap(places[1]) > 5);
}
