//! Lair actions and mythic actions.

use highlander_import::Monster;
use highlander_statblock::{Feature, Section};

use crate::prose::{HEAD, STRIKE, assert_is};
use crate::{only, unmodelled};

const OPENING: &str =
    "On initiative count 20 (losing ties), the beast takes a lair action to cause one of these effects";
const MUD: &str = "Mud bursts in a 10-foot cube. Each creature in that area must pass a DC 12 Dexterity save or fall prone.";
const GNATS: &str =
    "Gnats. One creature within 60 feet is blinded until initiative count 20 on the next round.";
const RISING: &str = "Second Skin (Mythic Trait; 1/Day). If the beast would be reduced to 0 hit points, it instead regains 30 hit points.";
const MYTHIC: &str = "Mythic Actions\nIf the beast's mythic trait is active, it can use these options as legendary actions.\n\
    Thrash (Costs 2 Actions). The beast makes two Tail attacks.";

fn beast(traits: &str, after: &str) -> Monster {
    only(&format!("{HEAD}{traits}\nActions\nTail. {STRIKE}.\n{after}"))
}

fn feature<'m>(monster: &'m Monster, section: Section, name: &str) -> &'m Feature {
    let mut all = monster.checked.block().features();
    all.find(|(within, it)| *within == section && it.name.as_str() == name).unwrap().1
}

#[test]
fn a_lair_action_is_taken_once_a_round_and_only_in_the_lair() {
    let monster = beast("", &format!("Lair Actions\n{OPENING}:\n* {MUD}\n* {GNATS}"));
    assert_eq!(unmodelled(&monster), [""; 0]);
    assert_is(
        feature(&monster, Section::Trait, "Lair Actions"),
        r#"ruling = "It takes its lair action at the start of its own turn, and not on count 20.", when = "turn start", target = "enemy", if = ["self is in its lair"], unless = ["self is incapacitated or surprised"], do = ["use Lair Action 1 or Gnats"]"#,
    );
    assert_is(
        feature(&monster, Section::Part, "Lair Action 1"),
        r#"target = "10 ft cube", save = "dex 12", fail = ["prone"]"#,
    );
    assert_is(
        feature(&monster, Section::Part, "Gnats"),
        r#"range = 60, do = [{ effect = ["blinded"], until = ["start of source's next turn"] }]"#,
    );
}

#[test]
fn a_lair_action_can_be_barred_from_two_rounds_in_a_row() {
    let monster =
        beast("", &format!("Lair Actions\n{OPENING}; it can't use the same effect twice in a row:\n{MUD}"));
    assert_is(
        feature(&monster, Section::Part, "Lair Action 1"),
        r#"target = "10 ft cube", unless = ["self is under Lair Action 1 Spent"], save = "dex 12", fail = ["prone"], do = [{ to = "self", effect = [], name = "Lair Action 1 Spent", until = ["end of its next turn"] }]"#,
    );
}

#[test]
fn a_lair_action_that_is_not_understood_is_named_and_costs_no_other() {
    let odd = "Each shadow swaps places with 3 others.";
    let monster = beast("", &format!("Lair Actions\n{OPENING}:\n{odd}\n{MUD}"));
    assert!(monster.checked.is_in_part("Lair Actions"));
    assert_eq!(feature(&monster, Section::Trait, "Lair Actions").unmodelled.as_deref(), Some(odd));
}

#[test]
fn mythic_actions_wait_for_the_trait_that_opens_them() {
    let monster = beast(RISING, MYTHIC);
    assert_eq!(unmodelled(&monster), [""; 0]);
    assert_is(
        feature(&monster, Section::Trait, "Second Skin"),
        r#"uses = "1/day", when = "dropping", target = "self", do = ["stay at 1", "heal 30", { effect = ["noticeable"], name = "Mythic" }]"#,
    );
    assert_is(
        feature(&monster, Section::LegendaryAction, "Thrash"),
        r#"cost = 2, if = ["self is under Mythic"], do = ["use Tail", "use Tail"]"#,
    );
    assert_eq!(unmodelled(&beast("", MYTHIC)), ["Mythic Actions"]);
}
