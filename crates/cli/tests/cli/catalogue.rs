//! `bestiary list` and `bestiary show`.

use serde_json::{Value, json};

use crate::{refusal, stdout};

#[test]
fn the_list_has_each_edition_s_own_numbers() {
    for (edition, hit_points) in [("2014", 84), ("2024", 94)] {
        let list: Vec<Value> =
            serde_json::from_str(&stdout(&["bestiary", "list", "--edition", edition, "--json"])).unwrap();
        let troll = list.iter().find(|monster| monster["slug"] == "troll").unwrap();
        let numbers = ["size", "armor_class", "hit_points", "challenge_rating"].map(|key| &troll[key]);
        assert_eq!(json!(numbers), json!(["large", 15, hit_points, 5.0]));
    }
}

#[test]
fn show_writes_out_a_spell_with_its_caster_s_numbers() {
    let mage = stdout(&["bestiary", "show", "MAGE"]);
    assert!(
        mage.contains("    save dex 14\n      failure: 8d6 fire\n      success: half damage\n"),
        "{mage}"
    );
    assert!(mage.contains("No effect in the pit"));
}

#[test]
fn show_takes_a_name_without_quotes_and_suggests_one_for_a_slip() {
    assert!(stdout(&["bestiary", "show", "adult", "red", "dragon"]).starts_with("Adult Red Dragon\n"));
    assert!(refusal(&["bestiary", "show", "owlbaer"]).contains("did you mean `owlbear`?"));
}
