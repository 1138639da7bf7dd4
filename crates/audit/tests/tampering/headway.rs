//! Creatures that do not go where they set out for.

use highlander_audit::Law;
use highlander_engine::*;
use highlander_ground::Travel;

use crate::tape::*;

fn in_the_open(sides: [&str; 2]) -> Vec<Mark<'static>> {
    let marks = fight_on(named("open"), sides, 0, |_| {}, Fair);
    assert_eq!(audit(&marks), None);
    marks
}

fn is_idling(told: &[Mark<'_>], words: &str) -> bool {
    audit(told).is_some_and(|breach| breach.law == Law::NoIdling && breach.due.contains(words))
}

#[test]
fn one_that_dawdles_on_clear_ground_is_caught() {
    let marks = in_the_open(["zombie", "zombie"]);
    let start = marks.iter().position(|it| matches!(it, Mark::Beat(Beat::SetsOut(..)))).unwrap() + 1;
    // A zombie walks 20 feet.
    assert!(matches!(marks[start + 4], Mark::Beat(Beat::Halts(_))));
    for steps in [0, 3] {
        assert!(is_idling(&[&marks[..start + steps], &marks[start + 4..]].concat(), "nothing kept"));
    }
}

#[test]
fn one_that_leaves_out_its_last_step_is_caught() {
    for (sides, words) in [
        (["young red dragon", "tyrannosaurus rex"], "from flying to its place"),
        (["giant owl", "awakened tree"], "from rising out of reach"),
        (["bulette", "scout"], "from coming up"),
        (["scout", "ogre"], "was to end"),
    ] {
        let marks = in_the_open(sides);
        let mut halts = (0..marks.len()).filter(|place| matches!(marks[*place], Mark::Beat(Beat::Halts(_))));
        assert!(
            halts.any(|halt| is_idling(&[&marks[..halt - 1], &marks[halt..]].concat(), words)),
            "{words}"
        );
    }
}

#[test]
fn one_that_goes_elsewhere_than_it_meant_to_is_caught() {
    let marks = in_the_open(["zombie", "zombie"]);
    let place = marks.iter().position(|it| matches!(it, Mark::Beat(Beat::SetsOut(..)))).unwrap();
    let Mark::Beat(Beat::SetsOut(id, Goal::Near { target, .. })) = marks[place] else {
        panic!("it closes in")
    };
    // It starts 12 squares off, and walks 4.
    for (goal, words) in [
        (Goal::Near { target, within: 9, is_aloof: false }, "near enough at 45 feet"),
        (Goal::Away { from: target, up_to: 20 }, "go away"),
        (Goal::Flight { from: target }, "go away"),
        (Goal::Cover, "plain view"),
    ] {
        let mut told = marks.clone();
        told[place] = Mark::Beat(Beat::SetsOut(id, goal));
        assert!(is_idling(&told, words), "{goal:?}");
    }
}

#[test]
fn a_burrower_that_stays_on_the_surface_is_caught() {
    let mut marks = in_the_open(["bulette", "scout"]);
    for mark in &mut marks {
        if let Mark::Event(Event::Steps { to, motion: Motion::Own(Travel::Burrow), .. }) = mark {
            to.corner.z = 0;
        }
    }
    assert!(is_idling(&marks, "under the ground"));
}

#[test]
fn a_dash_that_is_missing_or_needless_is_caught() {
    // The first walks 4 squares of the 12 and dashes 4, so the second arrives after 3.
    let marks = in_the_open(["zombie", "zombie"]);
    let halts: Vec<_> =
        (0..marks.len()).filter(|place| matches!(marks[*place], Mark::Beat(Beat::Halts(_)))).collect();
    let (mut told, mut dash) = (marks.clone(), marks[halts[0] + 1]);
    let Mark::Event(Event::Takes { basic: basic @ Basic::Dash, .. }) = &mut told[halts[0] + 1] else {
        panic!("it dashes")
    };
    *basic = Basic::Dodge;
    assert!(is_idling(&told, "could have dashed"));

    if let (Mark::Event(Event::Takes { id, .. }), Mark::Beat(Beat::Halts(second))) =
        (&mut dash, marks[halts[2]])
    {
        *id = second;
    }
    assert!(is_idling(&[&marks[..=halts[2]], &[dash], &marks[halts[2] + 1..]].concat(), "no need to dash"));
}
