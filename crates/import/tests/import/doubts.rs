//! What looks wrong is said, and what is not understood is kept.

use crate::{PASTED, importer, lurker, only, sample, unmodelled, without_warnings};

#[test]
fn an_average_that_is_not_that_of_its_dice_is_reported() {
    let monster = only(&PASTED.replace("13 (2d8", "15 (2d8"));
    assert_eq!(monster.warnings, ["in `Bite`, 2d8+4 averages 13, not 15; the dice are used"]);
    assert_eq!(without_warnings(monster.checked.block()), lurker());
}

#[test]
fn stated_hit_points_win_over_their_dice() {
    let monster = only(&PASTED.replace("Hit Points 85", "Hit Points 100"));
    assert_eq!(monster.checked.block().hit_points.to_string(), "10d10+45");
    assert!(monster.warnings[0].contains("average 85, not 100"));
}

#[test]
fn the_prose_wins_over_the_fields() {
    let fields = r#""attack_bonus": 9, "damage": [{"damage_dice": "3d8+4"}], "dc": {"dc_value": 11}"#;
    let monster = only(&sample("5e-bits.json").replace(r#""attack_bonus": 6"#, fields));
    assert_eq!(without_warnings(monster.checked.block()), lurker());
    let said = monster.warnings.join("\n");
    for doubt in
        ["+9 to hit and the text says +6", "DC 11 and the text says DC 13", "3d8 and the text says 2d8+4"]
    {
        assert!(said.contains(doubt), "{said}");
    }
}

#[test]
fn a_defence_with_an_unknown_limit_is_unmodelled_and_not_made_absolute() {
    let monster =
        only(&PASTED.replace("Damage Immunities poison", "Damage Immunities poison; fire while it is wet"));
    assert_eq!(unmodelled(&monster), ["Immunities"]);
    assert_eq!(monster.checked.block().immunities, lurker().immunities);
}

#[test]
fn the_original_text_is_kept_unless_that_is_declined() {
    let text = format!("{PASTED}Hum. The lurker hums 3 tunes.");
    let kept = |importer: highlander_import::Importer| {
        importer.read(&text)[0].as_ref().unwrap().checked.block().bonus_actions[1].unmodelled.clone()
    };
    assert_eq!(kept(importer()).unwrap(), "The lurker hums 3 tunes.");
    assert_eq!(kept(importer().without_text()).unwrap(), "not yet written");
}

#[test]
fn a_description_after_the_block_is_left_out_and_said_to_be() {
    let monster = only(&format!("{PASTED}\nFenfolk leave it eels, and hope.\n"));
    assert_eq!(without_warnings(monster.checked.block()), lurker());
    assert!(monster.warnings[0].contains("description"));
    assert_eq!(unmodelled(&only(&format!("{PASTED}\nIt then takes 3 damage.\n"))), ["Sink"]);
}

#[test]
fn a_spell_that_its_slots_cannot_pay_for_sinks_nothing_else() {
    let list = "Spellcasting. The lurker is a 1st-level spellcaster.\n1st level (2 slots): sleep, fireball, bog song\nActions";
    let monster = only(&PASTED.replacen("Actions", list, 1));
    assert_eq!(unmodelled(&monster), ["Fireball", "Bog Song"]);
    assert_eq!(monster.checked.block().spellcasting[0].slots, [2]);
}
