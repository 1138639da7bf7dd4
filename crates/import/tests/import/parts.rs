//! Rules that are read from their parts, which combine freely.

use crate::idioms::{assert_all, assert_rider, with_reaction};
use crate::prose::{STRIKE, with_action, with_trait};
use crate::unmodelled;

#[test]
fn riders() {
    #[rustfmt::skip]
    let cases = [
        (", and the target takes a -2 penalty to Wisdom saves, initiative and AC for 1 round.",
         r#"{ effect = ["-2 to wis saves", "-2 to initiative", "-2 ac"], until = ["1 rounds"] }"#),
        (", and the target has disadvantage on saves against poison or paralysis for 1 round.",
         r#"{ effect = ["disadvantage on saves against poison", "disadvantage on saves against paralyzed"], until = ["1 rounds"] }"#),
        (", and the target can't teleport, stand or take reactions for 1 round.",
         r#"{ effect = ["no teleporting", "speed 0", "no reactions"], until = ["1 rounds"] }"#),
        (". If the target isn't bloodied, it falls prone.", r#"{ if = ["target is not bloodied"], do = ["prone"] }"#),
        (", and the target is deafened until it has had a night's rest or a wish spell.", r#""deafened""#),
        (". The target must pass a DC 9 Strength save or take 3 (1d6) acid damage, or 7 (2d6) acid damage if it is prone.",
         r#"{ save = "str 9", fail = [{ if = ["target is prone"], do = ["2d6 acid"], else = ["1d6 acid"] }] }"#),
        (". The target must pass a DC 9 Dexterity save or lose one trifling item that isn't a weapon.",
         r#"{ save = "dex 9", fail = [{ effect = [] }] }"#),
    ];
    for (text, steps) in cases {
        assert_rider(text, steps);
    }
}

#[test]
fn the_next_save_is_any_save_for_a_short_while() {
    let text = format!(
        "{STRIKE}, and the target has disadvantage on its next Wisdom save before the end of its next turn."
    );
    let keys = r#"ruling = "A saving throw does not use it up.", attack = "melee weapon +5", hit = ["2d6 cold", { effect = ["disadvantage on wis saves"], until = ["end of its next turn"] }]"#;
    assert_all(&with_action("Test", &text), &[keys]);
}

#[test]
fn one_roll_is_not_all_rolls() {
    for text in
        ["The beast has advantage on the saving throw.", "The beast has advantage on saves against song."]
    {
        assert_eq!(unmodelled(&with_trait("Test", text)), ["Test"], "{text}");
    }
}

#[test]
fn a_trait_can_change_any_rolls() {
    let monster = with_trait("Test", "The beast adds 1d4 to initiative and to Constitution saves.");
    assert_all(&monster, &[r#"passive = ["+1d4 to initiative", "+1d4 to con saves"]"#]);
}

#[test]
fn answers_follow_any_gesture() {
    #[rustfmt::skip]
    let cases = [
        ("When the beast misses with an attack, it can snort and reroll the attack.",
         r#"when = "missing", do = ["reroll"]"#),
        ("When the beast fails a save, it can grit its teeth. It adds 1d6 to the roll.",
         r#"when = "failing a save", do = ["add 1d6 to the save"]"#),
        ("When the beast is hit by an attack, it can flick its tail, turning the hit into a miss.",
         r#"when = "being hit", do = ["parry 30"]"#),
        ("When an ally is hit by an attack, the beast can bark and subtract 1d6 from the attack roll.",
         r#"when = "ally being hit", do = ["subtract 1d6 from the attack"]"#),
        ("When the beast takes fire damage, it can shiver and reduce the damage to 0.",
         r#"when = "taking damage", if = ["the damage is fire"], do = ["reduce the damage by 200"]"#),
    ];
    for (text, keys) in cases {
        assert_all(&with_reaction(text), &[keys]);
    }
    let costly = "When the beast misses with an attack, it can sacrifice a horn and reroll the attack.";
    assert_eq!(unmodelled(&with_reaction(costly)), ["Test"]);
}

#[test]
fn helpers_that_come_at_once_need_a_limit() {
    let text = "The beast conjures two wolves. They appear within 30 feet, and stay until the beast dies.";
    assert!(unmodelled(&with_action("Test (1/Day)", text)).is_empty());
    assert_eq!(unmodelled(&with_action("Test", text)), ["Test"]);
}

#[test]
fn a_shape_that_can_only_do_less_is_not_taken() {
    let shape = |more: &str| {
        with_action(
            "Test",
            &format!("The beast takes the shape of a toad. Its statistics are unchanged. {more}"),
        )
    };
    assert!(unmodelled(&shape("As a toad it has disadvantage on Strength checks.")).is_empty());
    assert_eq!(unmodelled(&shape("As a toad it has resistance to fire damage.")), ["Test"]);
}

#[test]
fn a_grapple_in_place_of_damage_is_worth_it_for_a_bite() {
    let bite = "Gnaw. Melee Weapon Attack: +5 to hit, reach 5 ft., one creature grappled by the beast. Hit: 7 (2d6) acid damage.";
    let text = format!(
        "{STRIKE}. Instead of dealing damage, the beast can grapple the target (escape DC 9).\n{bite}"
    );
    let keys = r#"attack = "melee weapon +5", hit = [{ choose = [["2d6 cold"], [{ effect = ["grappled"], until = ["escape 9"], worth = 7 }]] }]"#;
    assert_all(&with_action("Test", &text), &[keys]);
}
