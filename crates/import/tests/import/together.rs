//! Features that are read in the light of the rest of their stat block.

use highlander_import::Monster;
use highlander_statblock::{Feature, Name};

use crate::prose::{HEAD, STRIKE, with_action};
use crate::{only, unmodelled};

const SPARK: &str = "Melee Spell Attack: +4 to hit, reach 5 ft., one target. Hit: 3 (1d6) fire damage.";

fn action<'m>(monster: &'m Monster, name: &str) -> &'m Feature {
    monster.checked.block().actions.iter().find(|action| action.name == Name::new(name)).unwrap()
}

fn phrases(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

#[test]
fn weapon_attacks_are_not_spell_attacks() {
    let routine = |text: &str| {
        let monster = only(&format!("{HEAD}Actions\nMultiattack. {text}\nTail. {STRIKE}.\nSpark. {SPARK}"));
        phrases(&action(&monster, "Multiattack").multiattack)
    };
    assert_eq!(routine("The beast makes two melee weapon attacks."), ["2 Tail"]);
    assert_eq!(routine("The beast makes two spell attacks."), ["2 Spark"]);
    assert_eq!(routine("The beast makes two melee attacks."), ["2 Tail or Spark"]);
}

#[test]
fn each_half_of_an_inline_tag_keeps_its_own_kind() {
    for (tag, attack) in
        [("mw,rs", "melee weapon +6"), ("ms,rw", "melee spell +6"), ("rs", "ranged spell +6")]
    {
        let monster = only(&crate::sample("5etools.json").replace("{@atk mw}", &format!("{{@atk {tag}}}")));
        assert_eq!(action(&monster, "Bite").attack, attack.parse().ok(), "{tag}");
    }
}

#[test]
fn a_grapple_can_keep_other_attacks_for_its_victim() {
    let text = format!(
        "{STRIKE}, and the target is grappled (escape DC 9). Until the grapple ends, the beast can't use its Fang on another target."
    );
    let monster = with_action("Test", &text);
    assert_eq!(
        phrases(&action(&monster, "Fang").requires),
        ["self is not holding anyone or target is grappled by self"]
    );
    assert_eq!((action(&monster, "Test").limbs, action(&monster, "Paw").requires.len()), (None, 0));
}

#[test]
fn two_hits_of_a_multiattack_are_counted_by_a_trait() {
    let monster = with_action(
        "Multiattack",
        "The beast makes two Paw attacks and one Fang attack. If both Paw attacks hit one creature, it falls prone.",
    );
    let counter = &monster.checked.block().traits[0];
    assert_eq!(
        (counter.when, phrases(&counter.requires)),
        ("hitting".parse().ok(), vec!["it is named Paw".to_owned()])
    );
    assert_eq!(unmodelled(&monster), [""; 0]);
}

#[test]
fn a_spell_that_is_written_out_replaces_the_listed_one_and_costs_its_slot() {
    let list = "Spellcasting. The beast is a 5th-level spellcaster. It has the following spells prepared:\n\
        3rd level (2 slots): fireball, lightning bolt";
    let own = "Each creature in a 10-foot radius takes 10 (3d6) fire damage.";
    let monster = only(&format!("{HEAD}{list}\nActions\nFireball (3rd-Level; V, S, Concentration). {own}"));
    let fireball = action(&monster, "Fireball");
    assert_eq!((fireball.slot, fireball.spell, fireball.concentration), (Some(3), Some(3), true));
    assert_eq!(phrases(&monster.checked.block().spellcasting[0].prepared), ["Lightning Bolt"]);
    assert_eq!(unmodelled(&with_action("Fireball (3rd-Level; V)", own)), ["Fireball"]);
}

#[test]
fn a_monster_is_of_the_people_that_it_spares() {
    let monster = with_action("Test", "Each non-mire creature within 10 feet takes 3 fire damage.");
    assert_eq!(phrases(&action(&monster, "Test").requires), ["target is not tagged mire"]);
    assert_eq!(monster.checked.block().tags, [Name::new("mire")]);
}

#[test]
fn a_shapechanger_fights_in_one_form_and_says_which() {
    let text = format!("{STRIKE}.\nNip (Newt or Hybrid Form Only). {STRIKE}.");
    let monster = with_action("Test (Newt Form Only)", &text);
    let block = monster.checked.block();
    assert_eq!(block.ruling.as_deref(), Some("It fights in its hybrid form throughout."));
    assert!(block.actions[0].inert.is_some() && block.actions[1].attack.is_some());
}

#[test]
fn a_choice_of_areas_is_two_features_with_one_recharge() {
    let text = "The beast sprays mud in a 15-foot cone or a 30-foot line. Each creature in the area takes 3 acid damage.";
    let monster = with_action("Test (Recharge 6)", text);
    for (spray, area) in monster.checked.block().actions.iter().zip(["15 ft cone", "30 ft line"]) {
        assert_eq!((spray.target, &spray.pool), (area.parse().ok(), &Some(Name::new("Test"))));
        assert_eq!(spray.uses, "recharge 6".parse().ok());
    }
}

#[test]
fn the_attack_of_a_variant_is_not_the_monsters_own() {
    let variant = format!("Variant: Old Beasts. Some have grown cruel with age.\nTail. {SPARK}");
    let monster = only(&format!("{HEAD}Actions\nTail. {STRIKE}.\n{variant}"));
    assert_eq!(
        monster
            .checked
            .block()
            .actions
            .iter()
            .filter(|action| action.attack.is_some())
            .map(|it| it.name.as_str())
            .collect::<Vec<_>>(),
        ["Tail"]
    );
    assert_eq!(unmodelled(&monster).len(), 1);
}

#[test]
fn a_heading_that_is_the_rest_of_a_sentence_is_joined_to_it() {
    let mut record: serde_json::Value = serde_json::from_str(crate::sample("5e-bits.json")).unwrap();
    record[0]["actions"] = serde_json::json!([
        { "name": "Multiattack", "desc": "The lurker makes two" },
        { "name": "Tail attacks", "desc": "" },
        { "name": "Tail", "desc": STRIKE },
    ]);
    assert_eq!(phrases(&action(&only(&record.to_string()), "Multiattack").multiattack), ["2 Tail"]);
}
