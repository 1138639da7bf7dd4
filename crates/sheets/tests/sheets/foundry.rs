//! Foundry VTT actors. Each expected number is worked out beside it.

use highlander_statblock::{Ability, Edition};
use serde_json::{Value, json};

use crate::{attack, defence, features, is_modelled, load, slots, unmodelled, with};

/// Strength +3, Dexterity +2, Constitution +2, Intelligence +1, Wisdom 0 and Charisma +4, with no gear.
pub(crate) fn actor(class: &str, level: u8, die: &str, progression: &str) -> Value {
    json!({
        "name": "Ysolde", "type": "character",
        "system": {
            "abilities": {
                "str": { "value": 16 }, "dex": { "value": 14 }, "con": { "value": 14, "proficient": 1 },
                "int": { "value": 12 }, "wis": { "value": 10 }, "cha": { "value": 18 }
            },
            "attributes": { "ac": { "calc": "default", "flat": null }, "hp": { "value": 1, "max": null } },
            "traits": { "size": "med", "weaponProf": { "value": ["sim", "mar"] } }
        },
        "items": [class_item(class, level, die, progression)]
    })
}

fn class_item(class: &str, level: u8, die: &str, progression: &str) -> Value {
    json!({ "name": class, "type": "class", "system": {
        "levels": level, "hd": { "denomination": die }, "spellcasting": { "progression": progression, "ability": "cha" }
    } })
}

pub(crate) fn fighter() -> Value {
    actor("Fighter", 5, "d10", "none")
}

pub(crate) fn having(actor: Value, items: impl IntoIterator<Item = Value>) -> Value {
    items.into_iter().fold(actor, |actor, item| with(actor, "/items/-", item))
}

pub(crate) fn feature(name: &str, kind: &str) -> Value {
    json!({ "name": name, "type": "feat", "system": { "type": { "value": kind } } })
}

fn of_2024(actor: Value) -> Value {
    with(actor, "/items/0/system/source/rules", "2024".into())
}

fn armor(name: &str, kind: &str, value: u8) -> Value {
    json!({ "name": name, "type": "equipment", "system": {
        "equipped": true, "type": { "value": kind }, "armor": { "value": value, "dex": (kind == "medium").then_some(2) }
    } })
}

pub(crate) fn longsword() -> Value {
    json!({ "name": "Longsword", "type": "weapon", "system": {
        "equipped": true, "type": { "value": "martialM", "baseItem": "longsword" }, "properties": ["ver"], "mastery": "sap",
        "damage": { "base": { "number": 1, "denomination": 8, "types": ["slashing"] } }
    } })
}

/// The modes are 2 to add, 3 to lower, 4 to raise and 5 to replace.
pub(crate) fn effect(changes: &[(&str, u8, &str)]) -> Value {
    let changes =
        changes.iter().map(|(key, mode, value)| json!({ "key": key, "mode": mode, "value": value }));
    json!({ "name": "Charm", "transfer": true, "changes": changes.collect::<Vec<_>>() })
}

fn trinket(name: &str, changes: &[(&str, u8, &str)]) -> Value {
    json!({ "_id": "trinket", "name": name, "type": "equipment", "effects": [effect(changes)], "system": {
        "equipped": true, "attunement": "required", "attuned": true, "properties": ["mgc"]
    } })
}

fn spell(name: &str, level: u8, prepared: u8) -> Value {
    json!({ "name": name, "type": "spell", "system": { "level": level, "method": "spell", "prepared": prepared } })
}

#[test]
fn null_hit_points_and_armor_class_are_derived() {
    // 10 + 4 × 6 + 5 × 2, and 10 + 2.
    assert_eq!(defence(&load(&fighter())), (12, 44));
    let rolled =
        json!([{ "type": "HitPoints", "value": { "1": "max", "2": 9, "3": 1, "4": "avg", "5": 10 } }]);
    let sheet = having(
        with(fighter(), "/items/0/system/advancement", rolled),
        [armor("Scale Mail", "medium", 14), armor("Shield", "shield", 2)],
    );
    assert_eq!(defence(&load(&sheet)), (14 + 2 + 2, 10 + 9 + 1 + 6 + 10 + 5 * 2));
}

#[test]
fn what_the_player_typed_over_wins() {
    let sheet = with(
        fighter(),
        "/system/attributes",
        json!({ "ac": { "calc": "flat", "flat": 21 }, "hp": { "max": "61" } }),
    );
    assert_eq!(defence(&load(&sheet)), (21, 61));
    let formula = json!({ "calc": "custom", "formula": "11 + @abilities.con.mod + floor(@prof / 2)" });
    assert_eq!(defence(&load(&with(fighter(), "/system/attributes/ac", formula))).0, 11 + 2 + 1);
}

#[test]
fn unarmored_defense_gives_way_to_armor() {
    let sheet =
        with(actor("Barbarian", 1, "d12", "none"), "/system/attributes/ac/calc", "unarmoredBarb".into());
    assert_eq!(defence(&load(&sheet)).0, 10 + 2 + 2);
    assert_eq!(defence(&load(&having(sheet, [armor("Leather Armor", "light", 11)]))).0, 11 + 2);
}

#[test]
fn an_item_counts_once_and_only_when_it_is_worn_and_attuned() {
    let cloak = trinket(
        "Cloak of Protection",
        &[("system.attributes.ac.bonus", 2, "1"), ("system.bonuses.abilities.save", 2, "+1")],
    );
    let numbers = |cloak| {
        let it = load(&having(fighter(), [cloak]));
        let passives = features(&it, "Cloak of Protection").iter().map(|it| it.passive.len()).sum::<usize>();
        (defence(&it).0, it.block().save(Ability::Constitution), passives)
    };
    assert_eq!(numbers(cloak.clone()), (13, 2 + 3 + 1, 0));
    for key in ["/system/equipped", "/system/attuned"] {
        assert_eq!(numbers(with(cloak.clone(), key, false.into())), (12, 2 + 3, 0));
    }
}

#[test]
fn effects_change_scores_speeds_senses_and_defences() {
    let changes = [
        ("system.abilities.con.value", 4, "19"),
        ("system.attributes.movement.walk", 2, "10"),
        ("system.attributes.movement.swim", 4, "@attributes.movement.walk"),
        ("system.attributes.senses.darkvision", 2, "30"),
        ("system.traits.dr.value", 2, "cold"),
        ("system.traits.ci.value", 2, "charmed"),
    ];
    let dwarf = json!({ "name": "Dwarf", "type": "race", "system": { "movement": { "walk": 7.5, "units": "m" }, "senses": { "ranges": { "darkvision": 60 } } } });
    let it = load(&having(fighter(), [trinket("Girdle of the Tides", &changes), dwarf]));
    let block = it.block();
    assert_eq!((block.abilities.con, defence(&it).1), (19, 34 + 5 * 4));
    assert_eq!((block.speed.walk, block.speed.swim, block.senses.darkvision), (35, 35, 90));
    assert_eq!(
        json!([block.resistances, block.condition_immunities]),
        json!([["poison", "cold"], ["charmed"]])
    );
    assert_eq!(unmodelled(&it), ["Girdle of the Tides"]);
}

#[test]
fn a_spell_or_a_condition_that_is_running_is_left_out() {
    let shield = effect(&[("system.attributes.ac.bonus", 2, "5")]);
    assert_eq!(defence(&load(&with(fighter(), "/effects/-", shield.clone()))).0, 17);
    for (key, value) in
        [("/duration/rounds", json!(1)), ("/disabled", json!(true)), ("/statuses", json!(["cover"]))]
    {
        assert_eq!(
            defence(&load(&with(fighter(), "/effects/-", with(shield.clone(), key, value)))).0,
            12,
            "{key}"
        );
    }
}

#[test]
fn an_enchantment_is_applied_unless_a_spell_made_it() {
    let changes = [("name", 5, "{} +2"), ("system.magicalBonus", 4, "2"), ("system.properties", 2, "mgc")];
    let enchanted = |origin: &str| {
        let effect = with(with(effect(&changes), "/type", "enchantment".into()), "/origin", origin.into());
        let cantrip = with(spell("Light", 0, 1), "/_id", "cantrip".into());
        load(&having(
            fighter(),
            [with(longsword(), "/effects/-", effect), armor("Shield", "shield", 2), cantrip],
        ))
    };
    assert_eq!(
        attack(&enchanted("Compendium.x.Item.y"), "Longsword +2").unwrap(),
        "melee weapon +8: 1d8+5 slashing"
    );
    assert_eq!(
        attack(&enchanted("Actor.x.Item.cantrip"), "Longsword").unwrap(),
        "melee weapon +6: 1d8+3 slashing"
    );
}

#[test]
fn an_actor_of_version_1_has_the_same_numbers() {
    let ring = with(effect(&[("data.attributes.ac.bonus", 2, "1")]), "/origin", "Actor.a.Item.ring".into());
    let sheet = json!({
        "name": "Ysolde", "type": "character", "effects": [ring],
        "data": with(fighter()["system"].clone(), "/details/race", "Half-Orc".into()),
        "items": [
            { "name": "Fighter", "type": "class", "data": { "levels": 5, "hitDice": "d10", "subclass": "Champion" } },
            { "name": "Half-Orc", "type": "feat", "data": {} },
            { "name": "Chain Mail", "type": "equipment", "data": { "equipped": true, "armor": { "value": 16, "type": "heavy" } } },
            { "_id": "ring", "name": "Ring of Protection", "type": "equipment", "effects": [ring], "data": { "equipped": true, "attunement": 2, "rarity": "Rare" } },
            { "name": "Ember", "type": "weapon", "data": {
                "equipped": true, "weaponType": "martialM", "proficient": true, "attackBonus": 1, "properties": { "fin": true, "two": false },
                "damage": { "parts": [["1d8 + @mod + 1", "piercing"], ["1d4", "fire"]] }
            } }
        ]
    });
    let it = load(&sheet);
    assert_eq!((defence(&it), it.block().edition), ((17, 44), Some(Edition::E2014)));
    assert_eq!(attack(&it, "Ember").unwrap(), "melee weapon +7: 1d8+4 piercing, 1d4 fire");
    assert!(is_modelled(&it, "Improved Critical") && is_modelled(&it, "Savage Attacks"));
    assert_eq!(unmodelled(&it), [""; 0]);
}

#[test]
fn a_mastery_needs_the_2024_rules_and_the_weapon_on_the_list() {
    let sheet = having(of_2024(fighter()), [longsword()]);
    assert!(!is_modelled(&load(&sheet), "Sap"));
    let it = load(&with(sheet, "/system/traits/weaponProf/mastery/value", json!(["longsword"])));
    assert!(is_modelled(&it, "Sap") && it.block().edition == Some(Edition::E2024));
}

#[test]
fn a_bonus_counts_once_whether_it_is_known_unknown_or_typed() {
    let bonuses = |sheet: &Value| {
        let it = load(sheet);
        let all = it
            .features()
            .iter()
            .flat_map(|(_, it)| it.passive.iter().map(|passive| format!("{}: {passive}", it.name)));
        all.collect::<Vec<_>>()
    };
    let aiming =
        |name| with(feature(name, "class"), "/effects/-", effect(&[("system.bonuses.rwak.attack", 2, "2")]));
    assert_eq!(bonuses(&having(fighter(), [aiming("Archery")])), ["Archery: +2 to attacks"]);
    let unknown = having(fighter(), [aiming("Hawk's Eye")]);
    assert_eq!(bonuses(&unknown), ["Hawk's Eye: +2 to attacks"]);
    assert_eq!(unmodelled(&load(&unknown)), ["Hawk's Eye"]);
    let typed = with(
        having(fighter(), [feature("Fighting Style: Archery", "class")]),
        "/system/bonuses/rwak/attack",
        "+3".into(),
    );
    assert_eq!(bonuses(&typed), ["Archery: +2 to attacks", "Bonus on Its Sheet: +1 to attacks"]);
}

#[test]
fn slots_follow_the_classes_and_their_overrides() {
    let paladin = |level| actor("Paladin", level, "d10", "half");
    assert_eq!(slots(&load(&paladin(1))), [0; 0]);
    assert_eq!(slots(&load(&of_2024(paladin(1)))), [2]);
    assert_eq!(slots(&load(&paladin(5))), [4, 2]);
    assert_eq!(slots(&load(&actor("Fighter", 7, "d10", "third"))), [4, 2]);
    assert_eq!(slots(&load(&actor("Warlock", 11, "d8", "pact"))), [0, 0, 0, 0, 3]);
    // Half of 5 is 2 in the 2014 rules and 3 in those of 2024.
    let both = having(paladin(5), [class_item("Sorcerer", 2, "d6", "full")]);
    assert_eq!((slots(&load(&both)), slots(&load(&of_2024(both)))), (vec![4, 3], vec![4, 3, 2]));
    assert_eq!(slots(&load(&with(paladin(5), "/system/spells/spell1/override", 1.into()))), [1, 2]);
}

#[test]
fn only_the_spells_that_are_ready_are_cast() {
    let free = with(
        spell("Burning Hands", 1, 0),
        "/system/uses",
        json!({ "max": "@prof", "recovery": [{ "type": "recoverAll" }] }),
    );
    let wands = with(spell("Fireball", 3, 1), "/flags/dnd5e/cachedFor", ".Item.wand".into());
    let scroll = json!({ "name": "Spell Scroll: Lightning Bolt", "type": "consumable", "system": {
        "type": { "value": "scroll" }, "quantity": 2, "activities": { "a": { "type": "cast", "spell": { "level": 3 } } }
    } });
    let spells = [
        spell("Fire Bolt", 0, 0),
        spell("Melf's Acid Arrow", 2, 1),
        spell("Sleep", 1, 0),
        free,
        wands,
        scroll,
    ];
    let it = load(&having(actor("Wizard", 9, "d6", "full"), spells));
    let ready = ["Fire Bolt", "Acid Arrow", "Sleep", "Fireball"].map(|name| is_modelled(&it, name));
    assert_eq!(ready, [true, true, false, false]);
    let castings = |name| json!(features(&it, name).iter().map(|it| (it.uses, &it.save)).collect::<Vec<_>>());
    // Its own DC is 8 + 4 + 4, and that of a scroll of level 3 is 15.
    assert_eq!(castings("Burning Hands"), json!([["4/day", "dex 16"]]));
    assert_eq!(castings("Lightning Bolt"), json!([["2/day", "dex 15"]]));
}

#[test]
fn a_free_casting_that_its_class_gives_is_not_doubled() {
    let smite = with(
        spell("Divine Smite", 1, 2),
        "/system/uses",
        json!({ "max": "1", "recovery": [{ "type": "recoverAll" }] }),
    );
    let it = load(&having(of_2024(actor("Paladin", 2, "d10", "half")), [smite]));
    let free =
        it.features().iter().filter(|(_, it)| it.name.as_str().ends_with("Smite") && it.slot.is_none());
    assert_eq!(free.count(), 1);
}

#[test]
fn a_formula_that_is_not_understood_gets_a_warning() {
    let it = load(&with(fighter(), "/system/attributes/init/bonus", "@flags.world.luck".into()));
    assert_eq!(it.block().initiative_bonus(), 2);
    assert!(it.block().warnings[0].contains("`@flags.world.luck`"), "{:?}", it.block().warnings);
}
