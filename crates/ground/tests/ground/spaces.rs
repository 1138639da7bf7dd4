use highlander_ground::{Heading, Space, Square};

use crate::{Random, at, can_step, fits, standing};

fn apart(one: Square, other: Square) -> [i16; 3] {
    [other.x - one.x, other.y - one.y, other.z - one.z]
}

#[test]
fn distances_are_those_of_the_nearest_two_squares() {
    let mut random = Random(1);
    for _ in 0..500 {
        let (one, other) = (random.space(6), random.space(6));
        let squared = |offset: &[i16; 3]| offset.iter().map(|it| i32::from(*it).pow(2)).sum::<i32>();
        let from = |square| other.squares().map(move |theirs| apart(square, theirs));
        let offset = one.squares().flat_map(from).min_by_key(squared).unwrap();
        assert_eq!(one.offset(other), offset);
        assert_eq!(one.straight_gap_squared(other), squared(&offset));
        assert_eq!(one.gap_on_the_plan(other), offset[0].abs().max(offset[1].abs()));
        assert_eq!(one.gap(other), offset.map(i16::abs).into_iter().max().unwrap());
        assert!(one.squares().any(|square| square == one.nearest_to(other)));
        assert_eq!(from(one.nearest_to(other)).min_by_key(squared), Some(offset));
    }
}

#[test]
fn a_space_stands_between_two_squares_if_a_point_of_their_line_is_inside_it() {
    let mut random = Random(2);
    for _ in 0..2000 {
        let (space, one, other) = (random.space(2), random.square(4), random.square(4));
        let (low, run) = (apart(one, space.corner), apart(one, other));
        let is_inside = |part: i32| {
            (0..3).all(|axis| {
                let depth = 500 + i32::from(run[axis]) * part - 1000 * i32::from(low[axis]);
                0 < depth && depth < 1000 * i32::from(space.span)
            })
        };
        assert_eq!(
            space.stands_between(one, other),
            (0..=1000).any(is_inside),
            "{space:?} {one:?} {other:?}"
        );
    }
    let middle = Space { corner: at(0, 0, 0), span: 2 };
    assert!(middle.stands_between(at(-8000, -8000, 0), at(8000, 8000, 0)));
}

#[test]
fn a_heading_is_within_half_an_eighth_of_a_turn_or_so() {
    for (x, y) in (-20..=20).flat_map(|x| (-20..=20).map(move |y| (x, y))).filter(|it| *it != (0, 0)) {
        let [east, south, _] = Heading::along(x, y).step().map(f64::from);
        let (x, y) = (f64::from(x), f64::from(y));
        assert!((x * east + y * south) / x.hypot(y) / east.hypot(south) > 23.3_f64.to_radians().cos());
    }
}

#[test]
fn a_space_fits_and_moves_only_where_it_sweeps_no_wall() {
    let mut random = Random(3);
    for sparseness in [2, 4, 8, 16] {
        let map = random.map(14, sparseness);
        for (x, y, span) in (0..16 * 16 * 4).map(|it| (it % 16 - 1, it / 16 % 16 - 1, it / 256 + 1)) {
            let space = standing(&map, x, y, span);
            assert_eq!(map.has_room(space), fits(&map, space), "{space:?}");
            assert!(!fits(&map, space) || map.floor(space) == space.corner.z);
            for heading in Heading::all() {
                let [east, south, _] = heading.step();
                let is_open = map.shoved(space.at_height(9), heading).is_some();
                assert_eq!(is_open, can_step(&map, space, east, south), "{space:?} {heading:?}");
            }
        }
    }
}
