//! Reactions, and other features that the rest of a stat block sets off.

use highlander_statblock::{Deed, Step};

use crate::idioms::with_reaction;
use crate::prose::{HEAD, STRIKE, assert_is, with_action, with_trait};
use crate::{only, unmodelled};

#[test]
fn a_reaction_answers_the_moment_that_it_names() {
    #[rustfmt::skip]
    let cases = [
        ("When a creature hits the beast with a melee attack, the beast can snap at the attacker. The attacker takes 3 (1d6) acid damage.",
         r#"when = "after being hit", if = ["it is melee"], do = ["1d6 acid"]"#),
        ("When a creature attacks the beast, the attacker must pass a DC 9 Wisdom save or the attack misses.",
         r#"when = "being attacked", save = "wis 9", fail = ["cancel"]"#),
        ("When a creature attacks the beast, the attacker must pass a DC 9 Wisdom save or have disadvantage on that attack.",
         r#"when = "being attacked", save = "wis 9", fail = [{ to = "self", do = [{ effect = ["attackers have disadvantage"], until = ["it is attacked"] }] }]"#),
        ("When a creature casts a spell, it must pass a DC 9 Wisdom save or the spell fails.",
         r#"when = "enemy casting", save = "wis 9", fail = ["cancel"]"#),
        ("When the beast takes damage that isn't fire, it can curl up, reducing the damage by 1d6.",
         r#"when = "taking damage", unless = ["the damage is fire"], do = ["reduce the damage by 1d6"]"#),
    ];
    for (text, keys) in cases {
        assert_is(&with_reaction(text).checked.block().reactions[0], keys);
    }
}

#[test]
fn words_that_narrow_a_cue_are_not_taken_for_colour() {
    let text =
        "When the beast is hit by an attack from a creature it has sniffed, it can make one Tail attack.";
    assert_eq!(unmodelled(&with_reaction(text)), ["Test"]);
    assert_eq!(unmodelled(&with_reaction(&text.replace(" it has sniffed", ""))), [""; 0]);
}

#[test]
fn damage_can_put_a_trait_out_for_a_turn() {
    let text = "At the end of each of its turns, each creature within 5 feet of the beast takes 2 fire damage. \
        If the beast takes cold damage, this trait doesn't work until the end of its next turn.";
    let monster = with_trait("Test", text);
    let [heat, damper] = &monster.checked.block().traits[..] else { panic!("{monster:?}") };
    assert_is(
        heat,
        r#"when = "turn end", target = "5 ft radius", unless = ["self is under Test Quelled"], do = ["2 fire"]"#,
    );
    assert_is(
        damper,
        r#"when = "damaged", target = "self", if = ["the damage is cold"], do = [{ effect = ["noticeable"], name = "Test Quelled", until = ["end of its next turn"] }]"#,
    );
}

#[test]
fn a_disease_is_harmless_only_if_its_trait_says_that_it_is_slow() {
    let lost = |disease: &str| {
        let bite =
            format!("{STRIKE}, and the target must pass a DC 9 Constitution save or contract bog ague.");
        let monster = only(&format!("{HEAD}Bog Ague. {disease}\nActions\nBite. {bite}"));
        unmodelled(&monster).len()
    };
    let (slow, harm) =
        ("A creature with this disease shows symptoms in 1d4 days.", "It is poisoned until it is cured.");
    assert_eq!(lost(&format!("{slow} {harm}")), 0);
    assert_eq!(lost(&format!("{harm} {slow}")), 2);
}

#[test]
fn help_is_called_by_the_name_that_the_bestiary_has() {
    let text = "The beast calls 1d4 dire wolves. They arrive in 1d4 rounds, acting as allies of the beast and obeying its \
        commands. They remain for 2 hours, until it dies, or until it dismisses them as a bonus action.";
    let monster = with_action("Test", text);
    let mut deeds: Vec<Deed> = Vec::new();
    monster.checked.block().actions[0].visit_steps(&mut |step| {
        deeds.extend(if let Step::Deed(deed) = step { Some(deed.clone()) } else { None });
    });
    assert_eq!(deeds, vec!["summon 1d4 Dire Wolf".parse().unwrap(); 4]);
}
