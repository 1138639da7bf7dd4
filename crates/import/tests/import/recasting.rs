//! Wordings that are understood once they are put more plainly, and those that must not be.

use crate::idioms::{CONE, assert_all, assert_rider};
use crate::prose::{HEAD, STRIKE, with_action, with_trait};
use crate::{only, unmodelled};

const DAZED: &str = r#"{ effect = ["stunned"], until = ["1 rounds"] }"#;

#[test]
fn a_paraphrase_works_in_any_clause() {
    assert_rider(", stunning the target for 1 round.", DAZED);
    assert_rider(", leaving the target stunned for 1 round.", DAZED);
    assert_rider(", causing the target to fall prone.", r#""prone""#);
    assert_rider(
        ". The target has to make a DC 9 Strength save or sustain 3 (1d6) acid damage, knocking it prone.",
        r#"{ save = "str 9", fail = ["1d6 acid", "prone"] }"#,
    );
}

#[test]
fn a_slip_of_the_pen_is_put_right() {
    assert_rider(
        ", and the target is paralized for 1 round.",
        r#"{ effect = ["paralyzed"], until = ["1 rounds"] }"#,
    );
}

#[test]
fn colour_is_dropped() {
    for text in [
        ", showering the floor with sleet, and the target is stunned for 1 round.",
        ", and the target hears a distant bell and is stunned for 1 round.",
        ", and the target is stunned by bitter frost and dismay for 1 round.",
        ", and the target is abruptly stunned for 1 round.",
        ", and the target is stunned for 1 round. The beast wags its tail.",
    ] {
        assert_rider(text, DAZED);
    }
}

#[test]
fn words_that_tell_are_not_colour() {
    for text in [
        ", severing a finger, and the target is stunned for 1 round.",
        ", and the target drops its shield and is stunned for 1 round.",
        ", and the target is stunned for 1 round. The beast crumbles.",
        ", and the target is stunned for 1 round. The target forgets its own name.",
    ] {
        assert_eq!(unmodelled(&with_action("Test", &format!("{STRIKE}{text}"))), ["Test"], "{text}");
    }
    assert_eq!(unmodelled(&with_trait("Test", "The beast can't be restrained by ropes or cords.")), ["Test"]);
}

fn with_both(trait_line: &str, rider: &str) -> highlander_import::Monster {
    only(&format!("{HEAD}{trait_line}\nActions\nTest. {STRIKE}{rider}"))
}

#[test]
fn a_reference_is_what_the_trait_says() {
    let hot = "Hot Skin. A creature that touches the beast takes 3 (1d6) fire damage.";
    let monster = with_both(hot, ", and the target is subjected to the beast's Hot Skin trait.");
    assert_eq!(monster.checked.block().actions[0].hit.len(), 2);
    assert!(!unmodelled(&monster).contains(&"Test"));

    let mood = "Mood. The beast is of acid or of fire, as it pleases.";
    let monster = with_both(mood, " plus 3 (1d6) damage of the type given by its Mood trait.");
    let attack = &monster.checked.block().actions[0];
    assert_eq!(attack.ruling.as_deref(), Some("It deals acid damage, the first type that Mood names."));
    assert_eq!(unmodelled(&monster), ["Mood"]);
}

#[test]
fn a_disease_does_at_once_what_its_trait_says() {
    let cough = |more: &str| {
        let line = format!(
            "Grey Cough. This disease is spread by bites. Until the disease is cured, the creature is poisoned. {more}"
        );
        with_both(
            &line,
            ". The target must pass a DC 9 Constitution save or contract grey cough (see the Grey Cough trait).",
        )
    };
    assert_all(
        &cough("Every 24 hours it must repeat the save or gain a level of exhaustion."),
        &[r#"attack = "melee weapon +5", hit = ["2d6 cold", { save = "con 9", fail = ["poisoned"] }]"#],
    );
    assert_eq!(unmodelled(&cough("On each of its turns it must bite a friend.")), ["Grey Cough", "Test"]);
}

#[test]
fn a_success_can_still_be_pushed() {
    let text = format!(
        "{CONE} make a DC 9 Strength save. On a failure, it is pushed 10 feet and knocked prone. On a success, it is pushed, but isn't knocked prone."
    );
    let keys =
        r#"target = "15 ft cone", save = "str 9", fail = ["push 10 ft", "prone"], success = ["push 10 ft"]"#;
    assert_all(&with_action("Test", &text), &[keys]);
}

#[test]
fn a_titanic_monster_is_gargantuan() {
    let (name, rest) = HEAD.split_once('\n').unwrap();
    let monster =
        only(&format!("{name}\nTitanic {}Actions\nTest. {STRIKE}.", rest.split_once(' ').unwrap().1));
    assert_eq!(monster.checked.block().size, highlander_statblock::Size::Gargantuan);
    assert!(monster.warnings.iter().any(|warning| warning.contains("Titanic")));
}
