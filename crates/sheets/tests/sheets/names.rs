//! Which names are modelled, and that no other name vanishes.

use serde_json::{Value, json};

use crate::foundry::{actor, feature, fighter, having, longsword};
use crate::{attack, defence, features, is_modelled, load, slots, unmodelled, with};

fn subclass(name: &str, class: &str) -> Value {
    json!({ "name": name, "type": "subclass", "system": { "classIdentifier": class } })
}

#[test]
fn a_subclass_from_another_book_keeps_its_class() {
    let it = load(&having(
        fighter(),
        [subclass("Storm Lancer", "fighter"), feature("Thunder Lunge", "class"), longsword()],
    ));
    assert_eq!(unmodelled(&it), ["Storm Lancer", "Thunder Lunge"]);
    assert_eq!(
        ["Action Surge", "Extra Attack", "Improved Critical"].map(|name| is_modelled(&it, name)),
        [true, true, false]
    );
}

#[test]
fn a_class_from_another_book_keeps_its_numbers() {
    let it = load(&having(
        actor("Tinkerer", 5, "d8", "artificer"),
        [longsword(), feature("Extra Attack", "class")],
    ));
    assert_eq!(
        (unmodelled(&it), defence(&it), slots(&it)),
        (vec!["Tinkerer"], (12, 8 + 4 * 5 + 5 * 2), vec![4, 2])
    );
    assert!(
        is_modelled(&it, "Extra Attack") && attack(&it, "Longsword").unwrap().starts_with("melee weapon +6")
    );
}

#[test]
fn a_known_heading_does_not_hide_an_unknown_choice() {
    let names = [
        "Channel Divinity: Turn Undead",
        "Channel Divinity: Call the Tide",
        "Channel Divinity (Walk in Ash)",
        "Ability Score Improvement",
    ];
    let it = load(&having(actor("Cleric", 4, "d8", "full"), names.map(|name| feature(name, "class"))));
    assert_eq!(unmodelled(&it), ["Call the Tide", "Walk in Ash"]);
}

#[test]
fn a_feat_is_not_the_trait_of_the_same_name() {
    let halfling = json!({ "name": "Lightfoot Halfling", "type": "race" });
    assert!(is_modelled(&load(&having(fighter(), [halfling, feature("Lucky", "race")])), "Lucky"));
    assert_eq!(unmodelled(&load(&having(fighter(), [feature("Lucky", "feat")]))), ["Lucky"]);
}

#[test]
fn the_activity_that_was_kept_shows_a_choice_and_nothing_else() {
    let kept = |name, activity| with(feature(name, "class"), "/system/activities/only/name", json!(activity));
    let items = [
        subclass("Hunter", "ranger"),
        kept("Hunter's Prey", "Giant Killer"),
        kept("Natural Explorer", "Evasion"),
    ];
    let it = load(&having(actor("Ranger", 3, "d10", "half"), items));
    assert_eq!(
        ["Giant Killer", "Colossus Slayer", "Evasion"].map(|name| is_modelled(&it, name)),
        [true, false, false]
    );
}

#[test]
fn a_dragonborns_resistance_shows_its_breath() {
    let sheet = with(fighter(), "/system/traits/dr/value", json!(["cold"]));
    let it = load(&having(sheet, [json!({ "name": "Dragonborn", "type": "race" })]));
    assert_eq!(json!(features(&it, "Breath Weapon")[0].fail), json!(["2d6 cold"]));
}

#[test]
fn names_stay_text() {
    let weapon = with(longsword(), "/name", "3 {level}, or Else".into());
    let sheet = with(
        having(fighter(), [feature("{prof}\u{1b}[0m", "class"), weapon]),
        "/name",
        "<b>{str}</b>\n".into(),
    );
    let it = load(&sheet);
    assert_eq!((it.block().name.as_str(), unmodelled(&it)), ("<b>{str}</b>", vec!["{prof} [0m"]));
    // A leading number or an "or" would be read as part of a multiattack.
    assert!(features(&it, "{level} Else 3")[0].attack.is_some());
}
