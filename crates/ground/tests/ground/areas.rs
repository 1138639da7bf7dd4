use highlander_ground::{Area, Space};

use crate::{Random, at};

fn on_the_ground(area: Area) -> usize {
    (-40..40).flat_map(|x| (-40..40).map(move |y| at(x, y, 0))).filter(|square| area.holds(*square)).count()
}

#[test]
fn areas_cover_the_squares_counted_by_hand() {
    let (from, toward) = (at(0, 0, 0), at(9, 0, 0));
    assert_eq!(on_the_ground(Area::Sphere { centre: from, radius: 4 }), 4 * (4 + 4 + 3 + 2));
    assert_eq!(on_the_ground(Area::Around { space: Space { corner: from, span: 2 }, radius: 2 }), 36);
    assert_eq!(on_the_ground(Area::Cube(Space { corner: from, span: 3 })), 9);
    assert_eq!(on_the_ground(Area::Cone { from, toward, length: 6 }), 1 + 1 + 3 + 3 + 5 + 5);
    assert_eq!(on_the_ground(Area::Line { from, toward, length: 20, width: 1 }), 20);
    for length in [1, 5, 12] {
        assert_eq!(on_the_ground(Area::Wall { middle: from, facing: toward, length }), length as usize);
    }
}

#[test]
fn an_area_touches_a_space_if_it_holds_one_of_its_squares() {
    let mut random = Random(4);
    for _ in 0..6000 {
        let far = [random.between(-9000, 9000), random.between(-9000, 9000), 0];
        let [one, other, space] = [2, 6, 7].map(|reach| random.space(reach).shifted(far));
        let (from, toward, length) = (one.corner, other.corner, random.between(1, 8));
        for area in [
            Area::Sphere { centre: from, radius: length },
            Area::Around { space: one, radius: length },
            Area::Cube(one),
            Area::Cone { from, toward, length },
            Area::Line { from, toward, length, width: other.span },
            Area::Wall { middle: from, facing: toward, length },
        ] {
            assert_eq!(area.touches(space), space.squares().any(|it| area.holds(it)), "{area:?} {space:?}");
        }
    }
}

#[test]
fn no_step_goes_through_a_slanting_wall() {
    let within = |reach: i16| (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| at(x, y, 0)));
    for facing in within(5).filter(|it| *it != at(0, 0, 0)) {
        let wall = Area::Wall { middle: at(0, 0, 0), facing, length: 20 };
        for (one, step) in within(5).flat_map(|one| within(1).map(move |step| (one, step))) {
            let other = at(one.x + step.x, one.y + step.y, 0);
            let [ours, theirs] = [one, other].map(|it| it.x * facing.x + it.y * facing.y);
            assert!(
                ours * theirs > 0 || wall.holds(one) || wall.holds(other),
                "{facing:?} {one:?} {other:?}"
            );
        }
        assert!(wall.lies_between(facing, at(-facing.x, -facing.y, 0)));
    }
}

#[test]
fn a_middle_that_is_a_hair_from_a_slanting_edge_is_on_its_own_side() {
    // 164 / √269 is 9.9993 squares from the middle of a wall that reaches 10 each way.
    let wall = Area::Wall { middle: at(0, 0, 0), facing: at(10, -13, 0), length: 20 };
    assert_eq!([wall.holds(at(8, 6, 0)), wall.holds(at(-8, -6, 0))], [true, true]);
    // 10 / √397 is 0.5019 squares off the axis of a line that reaches half a square each way, and 9 / √397 is less.
    let line = Area::Line { from: at(0, 0, 0), toward: at(19, 6, 0), length: 20, width: 1 };
    assert_eq!([line.holds(at(11, 4, 0)), line.holds(at(11, 3, 0))], [false, true]);
}
