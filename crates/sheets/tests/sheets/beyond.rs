//! D&D Beyond characters. Each expected number is worked out beside it.

use highlander_statblock::{Ability, Edition};
use serde_json::{Value, json};

use crate::{attack, defence, features, is_modelled, load, slots, unmodelled, with};

/// A fighter of level 5, with Strength +2, Dexterity +3, Constitution +1, Wisdom +1 and Charisma +2, and no gear.
pub(crate) fn fighter() -> Value {
    let stats: Vec<_> =
        (1..).zip([15, 16, 13, 10, 12, 14]).map(|(id, value)| json!({ "id": id, "value": value })).collect();
    json!({
        "id": 1, "name": "Corwin", "baseHitPoints": 34, "bonusHitPoints": null, "overrideHitPoints": null, "stats": stats,
        "race": { "fullName": "Human", "sizeId": 4, "weightSpeeds": { "normal": { "walk": 30 } } },
        "classes": [{ "id": 7, "level": 5, "isStartingClass": true, "definition": { "id": 10, "name": "Fighter" }, "classFeatures": [
            named("Proficiencies", 1, 1), named("Second Wind", 2, 1), named("Fighting Style", 3, 1), named("Indomitable", 4, 9)
        ] }],
        "modifiers": { "class": [modifier("proficiency", "martial-weapons", None, 1), modifier("proficiency", "strength-saving-throws", None, 1)] }
    })
}

fn named(name: &str, id: u32, level: u8) -> Value {
    json!({ "definition": { "id": id, "name": name, "requiredLevel": level, "description": "Words from a book." } })
}

fn modifier(kind: &str, subtype: &str, value: Option<i32>, component: u32) -> Value {
    json!({ "type": kind, "subType": subtype, "value": value, "componentId": component, "restriction": "", "availableToMulticlass": false })
}

fn given(sheet: Value, group: &str, modifiers: impl IntoIterator<Item = Value>) -> Value {
    modifiers.into_iter().fold(sheet, |sheet, it| with(sheet, &format!("/modifiers/{group}/-"), it))
}

pub(crate) fn carrying(sheet: Value, definitions: impl IntoIterator<Item = Value>) -> Value {
    let item = |definition| json!({ "id": 50, "equipped": true, "isAttuned": true, "quantity": 1, "definition": definition });
    definitions.into_iter().fold(sheet, |sheet, definition| with(sheet, "/inventory/-", item(definition)))
}

fn armor(name: &str, kind: u8, value: u8) -> Value {
    json!({ "name": name, "filterType": "Armor", "armorTypeId": kind, "armorClass": value })
}

pub(crate) fn rapier() -> Value {
    json!({
        "name": "Rapier, +1", "type": "Rapier", "filterType": "Weapon", "magic": true, "attackType": 1, "categoryId": 2,
        "damage": { "diceCount": 1, "diceValue": 8 }, "damageType": "Piercing", "properties": [{ "name": "Finesse" }, { "name": "Vex" }],
        "grantedModifiers": [modifier("bonus", "magic", Some(1), 0)]
    })
}

fn caster(name: &str, level: u8, divisor: u8, row: &[u8]) -> Value {
    json!({ "id": 8, "level": level, "classFeatures": [named("Proficiencies", 20, 1)], "definition": {
        "name": name, "canCastSpells": true, "spellCastingAbilityId": 5, "spellPrepareType": 1,
        "spellRules": { "multiClassSpellSlotDivisor": divisor, "levelSpellSlots": vec![row; 21] }
    } })
}

#[test]
fn it_reads_the_same_bare_or_wrapped() {
    let bare = load(&fighter());
    assert_eq!((defence(&bare), bare.block().save(Ability::Strength)), ((13, 34 + 5), 2 + 3));
    assert_eq!(load(&json!({ "success": true, "data": fighter() })).block(), bare.block());
    assert!(is_modelled(&bare, "Second Wind") && !is_modelled(&bare, "Indomitable"));
    assert_eq!((unmodelled(&bare), bare.block().edition), (vec![], Some(Edition::E2014)));
}

#[test]
fn a_score_has_its_increases_up_to_20_and_then_its_overrides() {
    let increases = [("strength-score", 2), ("dexterity-score", 6), ("constitution-score", 1)];
    let sheet = given(fighter(), "race", increases.map(|(score, by)| modifier("bonus", score, Some(by), 0)));
    let sheet = with(sheet, "/bonusStats", json!([{ "id": 2, "value": 1 }, { "id": 3, "value": null }]));
    let sheet = with(sheet, "/overrideStats", json!([{ "id": 6, "value": 7 }]));
    let band = json!({ "name": "Headband of Intellect", "magic": true, "canAttune": true, "grantedModifiers": [modifier("set", "intelligence-score", Some(19), 0)] });
    let it = load(&carrying(sheet, [band]));
    assert_eq!(it.block().abilities, [17, 21, 14, 19, 12, 7].into());
    assert_eq!(defence(&it), (10 + 5, 34 + 5 * 2));
}

#[test]
fn hit_points_have_their_bonuses_or_their_override() {
    let sheet = given(fighter(), "feat", [modifier("bonus", "hit-points-per-level", Some(2), 0)]);
    let sheet = with(sheet, "/bonusHitPoints", 3.into());
    assert_eq!(defence(&load(&sheet)).1, 34 + 5 + 2 * 5 + 3);
    assert_eq!(defence(&load(&with(sheet, "/overrideHitPoints", 70.into()))).1, 70);
}

#[test]
fn armor_class_follows_armor_style_and_custom_values() {
    let style = with(named("Defense", 30, 1), "/componentId", 3.into());
    let sheet = given(
        with(fighter(), "/options/class/-", style),
        "class",
        [modifier("bonus", "armored-armor-class", Some(1), 30)],
    );
    assert_eq!(defence(&load(&sheet)).0, 10 + 3);
    for (kind, value, dex) in [(1, 12, 3), (2, 14, 2), (3, 18, 0)] {
        let it = load(&carrying(sheet.clone(), [armor("Armor", kind, value), armor("Shield", 4, 2)]));
        assert_eq!((defence(&it).0, unmodelled(&it)), (i32::from(value) + dex + 2 + 1, vec![]));
    }
    let custom = |kind: u8| {
        defence(&load(&with(sheet.clone(), "/characterValues/-", json!({ "typeId": kind, "value": 4 })))).0
    };
    assert_eq!([1, 2, 3].map(custom), [4, 17, 17]);
}

#[test]
fn a_monks_defense_is_lost_behind_a_shield() {
    let sheet = given(
        fighter(),
        "class",
        [with(modifier("set", "unarmored-armor-class", None, 1), "/statId", 5.into())],
    );
    assert_eq!(defence(&load(&sheet)).0, 10 + 3 + 1);
    assert_eq!(defence(&load(&carrying(sheet, [armor("Shield", 4, 2)]))).0, 10 + 3 + 2);
}

#[test]
fn a_weapon_has_its_magic_and_the_players_bonuses() {
    let sheet = carrying(fighter(), [rapier()]);
    assert_eq!(attack(&load(&sheet), "Rapier +1").unwrap(), "melee weapon +7: 1d8+4 piercing");
    let values = json!([{ "typeId": 12, "value": 2, "valueId": "50" }, { "typeId": 10, "value": 1, "valueId": "50" }, { "typeId": 13, "value": 0, "valueId": "51" }]);
    assert_eq!(
        attack(&load(&with(sheet, "/characterValues", values)), "Rapier +1").unwrap(),
        "melee weapon +9: 1d8+5 piercing"
    );
}

#[test]
fn a_magic_weapon_is_modelled_by_name_or_else_keeps_its_dice() {
    let fire = with(modifier("damage", "fire", None, 0), "/dice", json!({ "diceCount": 2, "diceValue": 6 }));
    let sheet = |name: &str| {
        let weapon = with(with(rapier(), "/name", name.into()), "/grantedModifiers", json!([fire]));
        carrying(fighter(), [with(weapon, "/canAttune", true.into())])
    };
    for (name, missing) in [("Flame Tongue Rapier", vec![]), ("Cinder", vec!["Cinder"])] {
        let it = load(&sheet(name));
        assert_eq!(attack(&it, name).unwrap(), "melee weapon +6: 1d8+3 piercing, 2d6 fire");
        assert_eq!(unmodelled(&it), missing);
    }
    let it = load(&with(sheet("Flame Tongue Rapier"), "/inventory/0/isAttuned", false.into()));
    assert_eq!(attack(&it, "Rapier").unwrap(), "melee weapon +6: 1d8+3 piercing");
    assert!(it.block().warnings[0].contains("not attuned"));
}

#[test]
fn a_class_of_2024_brings_its_rules_and_its_masteries() {
    let sheet = with(fighter(), "/classes/0/classFeatures/-", named("Core Fighter Traits", 9, 1));
    let it = load(&carrying(
        given(sheet, "feat", [modifier("weapon-mastery", "vex-rapier", None, 0)]),
        [rapier()],
    ));
    assert!(it.block().edition == Some(Edition::E2024) && is_modelled(&it, "Vex"));
}

#[test]
fn what_is_not_reached_not_drunk_or_not_always_so_gives_nothing() {
    let resisting = |kind, component| modifier("resistance", kind, None, component);
    let sometimes = with(resisting("acid", 1), "/restriction", "While asleep".into());
    let sheet = given(fighter(), "class", [resisting("cold", 1), resisting("fire", 4), sometimes]);
    let potion = json!({ "name": "Potion of Poison Resistance", "filterType": "Potion", "magic": true, "grantedModifiers": [resisting("poison", 0)] });
    let it = load(&carrying(given(sheet, "item", [resisting("poison", 0)]), [potion]));
    assert_eq!(json!(it.block().resistances), json!(["cold"]));
}

#[test]
fn speeds_and_senses_have_their_modifiers() {
    let modifiers = [
        modifier("bonus", "speed", Some(10), 0),
        modifier("set", "innate-speed-climbing", None, 0),
        modifier("set-base", "darkvision", Some(60), 0),
        modifier("sense", "darkvision", Some(30), 0),
    ];
    let it = load(&with(
        given(fighter(), "race", modifiers),
        "/customSpeeds/-",
        json!({ "movementId": 4, "distance": 15 }),
    ));
    assert_eq!(
        json!([it.block().speed, it.block().senses]),
        json!([{ "walk": 40, "climb": 40, "fly": 15 }, { "darkvision": 90 }])
    );
}

#[test]
fn a_second_class_brings_slots_and_spells_but_no_saves() {
    let spell = |name, level, prepared| json!({ "definition": { "name": name, "level": level }, "prepared": prepared });
    let spells = [
        spell("Sacred Flame", 0, false),
        spell("Bless", 1, true),
        spell("Bane", 1, false),
        spell("Moonfall", 1, true),
    ];
    let sheet = with(fighter(), "/classes/-", caster("Cleric", 3, 1, &[4, 2, 0]));
    let sheet = with(sheet, "/classSpells/-", json!({ "characterClassId": 8, "spells": spells }));
    let sheet = given(
        sheet,
        "class",
        [
            modifier("proficiency", "wisdom-saving-throws", None, 20),
            modifier("bonus", "spell-save-dc", Some(1), 0),
        ],
    );
    let it = load(&sheet);
    assert_eq!((it.block().level, slots(&it), it.block().save(Ability::Wisdom)), (Some(8), vec![4, 2], 1));
    assert_eq!(
        (is_modelled(&it, "Bless"), is_modelled(&it, "Bane"), unmodelled(&it)),
        (true, false, vec!["Moonfall"])
    );
    // 8 + 3 + 1, and 1 more.
    assert_eq!(json!(features(&it, "Sacred Flame")[0].save), "dex 13");
    // A cleric 3 and a ranger 5 cast as one caster of level 5.
    assert_eq!(slots(&load(&with(sheet, "/classes/-", caster("Ranger", 5, 2, &[4, 2])))), [4, 3, 2]);
}

#[test]
fn a_choice_is_known_by_its_own_name_and_no_text_is_copied() {
    let choice = |name, id, parent: u32| with(named(name, id, 1), "/componentId", parent.into());
    let sheet = with(
        fighter(),
        "/options/class",
        json!([choice("Protection", 30, 3), choice("Blindfold Fencing", 31, 3)]),
    );
    let sheet = with(
        sheet,
        "/race",
        json!({ "fullName": "Dragonborn", "racialTraits": [named("Draconic Ancestry", 40, 1)] }),
    );
    let it = load(&with(sheet, "/options/race/-", choice("Bronze Dragon", 41, 40)));
    assert!(is_modelled(&it, "Protection") && is_modelled(&it, "Breath Weapon"));
    assert_eq!(
        (unmodelled(&it), json!(it.block().resistances)),
        (vec!["Blindfold Fencing"], json!(["lightning"]))
    );
    assert!(!json!(it.block()).to_string().contains("from a book"));
}
