//! Rules that wait for something that no fight has.

use crate::idioms::assert_all;
use crate::prose::{STRIKE, with_action, with_trait};
use crate::unmodelled;

#[test]
fn a_rule_behind_a_closed_gate_is_inert() {
    for text in [
        "While aboard a ship, the beast can headbutt twice for 3 (1d6) thunder damage.",
        "The beast dies if it spends more than 2 hours in a cellar.",
        "If the beast stands in a forest, swamp, or jungle, it can hurl its antlers. The target must pass a DC 9 Strength save or sprout moss.",
        "The beast hurls its antlers for 3 (1d6) thunder damage. It can use this action only while on a boat.",
        "The beast looks like a boulder. It loses this trait if it has taken fire damage today.",
    ] {
        let monster = with_trait("Test", text);
        assert!(monster.checked.block().traits[0].inert.is_some(), "{text}");
    }
}

#[test]
fn a_gate_that_can_open_excuses_nothing() {
    for text in [
        "While not aboard a ship, the beast can headbutt twice for 3 (1d6) thunder damage.",
        "While aboard a ship or bloodied, the beast can headbutt twice for 3 (1d6) thunder damage.",
        "While aboard a ship, the beast is seasick. It can headbutt twice for 3 (1d6) thunder damage.",
        "If the beast spends 2 hours polishing its horns, its attacks are sharper for a day.",
        "The beast sends a creature to another plane, hitting it with a wink.",
    ] {
        assert_eq!(unmodelled(&with_trait("Test", text)), ["Test"], "{text}");
    }
}

#[test]
fn an_idle_sentence_costs_an_attack_nothing() {
    for text in [
        "If the target is aboard a ship, it takes 3 (1d6) acid damage and is sent overboard.",
        "Loose objects within 10 feet take 3 (1d6) acid damage and roll away.",
    ] {
        let monster = with_action("Test", &format!("{STRIKE}. {text}"));
        assert_all(&monster, &[r#"attack = "melee weapon +5", hit = ["2d6 cold"]"#]);
    }
}

#[test]
fn a_map_names_what_only_the_pit_lacks() {
    let monster =
        with_action("Test", &format!("{STRIKE}. If the target is underwater, it is sent to the bottom."));
    assert!(unmodelled(&monster).is_empty());
    assert_eq!(monster.checked.on_a_map().unmodelled().collect::<Vec<_>>(), ["Test"]);
}
