//! What the pit has no use for is a rule on a map, or is named there.

use highlander_import::Monster;
use highlander_statblock::{Feature, Section};

use crate::prose::{HEAD, STRIKE, assert_is, with_action, with_trait};
use crate::shelf::importer;
use crate::unmodelled;

/// The first feature called Test, as it works on a map.
fn on_a_map(monster: &Monster) -> &(Section, Feature) {
    monster.checked.on_a_map().features().iter().find(|(_, it)| it.name.as_str() == "Test").unwrap()
}

#[track_caller]
fn assert_on_a_map(monster: &Monster, keys: &str) {
    assert_eq!(unmodelled(monster), [""; 0]);
    assert_is(&on_a_map(monster).1, keys);
}

#[test]
fn ways_of_moving_are_passives() {
    #[rustfmt::skip]
    let cases = [
        ("The beast can take the Dash or Hide action as a bonus action.", r#""dashes as a bonus action", "hides as a bonus action""#),
        ("While in dim light or darkness, the beast can use Hide as a bonus action.", r#""hides in shadows""#),
        ("Moving through difficult terrain doesn't cost the beast extra movement.", r#""ignores difficult terrain""#),
        ("The beast can burrow through solid rock.", r#""burrows through stone""#),
        ("The beast emits bright light in a 15-foot radius.", r#""sheds 15 ft of light""#),
    ];
    for (text, passives) in cases {
        assert_on_a_map(&with_trait("Test", text), &format!("passive = [{passives}]"));
    }
}

#[test]
fn a_move_keeps_its_distance_its_cost_and_its_place() {
    let dart = with_trait(
        "Test (2/Day)",
        "As a bonus action, the beast flies up to 15 feet without provoking opportunity attacks.",
    );
    assert_on_a_map(&dart, r#"uses = "2/day", target = "self", do = ["move 15 ft without provoking"]"#);
    assert_eq!(on_a_map(&dart).0, Section::BonusAction);
    assert_on_a_map(
        &with_action("Test", "The beast moves up to half its speed and makes one Paw attack."),
        r#"do = ["move half its speed toward an enemy", "use Paw"]"#,
    );
    assert_on_a_map(
        &with_action("Test", "The beast makes one Paw attack and then moves up to its speed."),
        r#"do = ["use Paw", "move its speed"]"#,
    );
    assert_on_a_map(
        &with_trait("Test", "When the beast takes damage, it can move up to 10 feet."),
        r#"when = "damaged", target = "self", do = ["move 10 ft"]"#,
    );
}

#[test]
fn an_area_keeps_its_width_and_whom_it_spares() {
    assert_on_a_map(
        &with_action("Test", "Each enemy in a line 60 feet long and 10 feet wide takes 3 (1d6) cold damage."),
        r#"tags = ["selective"], target = "60 ft line", width = 10, do = ["1d6 cold"]"#,
    );
    assert_on_a_map(
        &with_action("Test", "Each creature in a 15-foot cone takes 3 (1d6) cold damage."),
        r#"target = "15 ft cone", do = ["1d6 cold"]"#,
    );
}

#[test]
fn a_cue_and_an_aura_keep_their_distances() {
    let spines =
        with_trait("Test", "When a creature within 10 feet hits the beast, it takes 3 (1d6) cold damage.");
    assert_eq!(on_a_map(&spines).1.range, Some(10));
    assert_on_a_map(
        &with_trait("Test", "Allies within 10 feet of the beast are immune to being frightened."),
        r#"when = "fight start", target = "every ally", if = ["target is not self"], do = [{ effect = ["immune to frightened"], while = ["source is within 10 ft"], until = ["source drops"] }]"#,
    );
}

#[test]
fn a_thrown_weapon_is_in_one_hand() {
    let text = "Melee or Ranged Weapon Attack: +2 to hit, reach 5 ft. or range 20/60 ft., one target. \
        Hit: 3 (1d6) cold damage, or 4 (1d8) cold damage if used with two hands.";
    assert_on_a_map(
        &with_action("Test", text),
        r#"attack = "melee weapon +2", hit = [{ if = ["it is ranged"], do = ["1d6 cold"], else = ["1d8 cold"] }]"#,
    );
}

#[test]
fn a_long_weapon_is_clumsy_only_at_close_quarters() {
    let text = format!("{STRIKE}. This attack is made at disadvantage against targets within 5 feet.");
    assert_on_a_map(
        &with_action("Test", &text),
        r#"if = ["it is named Test", "target is within 5 ft"], passive = ["disadvantage on attacks"]"#,
    );
}

#[test]
fn a_cloud_is_a_zone() {
    assert_on_a_map(
        &with_action(
            "Test",
            "The beast breathes out a 20-foot radius of smoke. The area is heavily obscured for 1 minute.",
        ),
        r#"target = "20 ft radius", zone = { effect = ["in fog"], until = ["1 min"] }"#,
    );
}

#[test]
fn what_a_map_cannot_follow_is_named_there_alone() {
    for monster in [
        with_trait("Test", "While in a forest, the beast has resistance to fire damage."),
        with_trait("Test", "While in water, the beast has advantage on attack rolls."),
        with_trait("Test", "The beast's speed is doubled on grass."),
        with_trait("Test", "While in a tree, the beast can take the Hide action as a bonus action."),
        with_action("Test", &format!("{STRIKE}, and the target can't make opportunity attacks for 1 round.")),
    ] {
        assert_eq!(unmodelled(&monster), [""; 0]);
        assert_eq!(monster.checked.on_a_map().unmodelled().collect::<Vec<_>>(), ["Test"]);
    }
}

#[test]
fn what_a_map_has_no_use_for_is_inert_without_a_word_of_the_pit() {
    for text in ["The beast sheds dim light in a 5-foot radius.", "The beast can burrow through snow."] {
        let monster = with_trait("Test", text);
        assert!(!on_a_map(&monster).1.inert.as_ref().unwrap().contains("pit"), "{text}");
    }
}

#[test]
fn what_is_named_on_a_map_can_be_without_its_text() {
    let text = format!("{HEAD}Test. The beast's speed is doubled on grass.\nActions\nPaw. {STRIKE}.");
    let monster = importer().without_text().read(&text).remove(0).unwrap();
    assert_eq!(on_a_map(&monster).1.unmodelled.as_deref(), Some("not yet written"));
}
