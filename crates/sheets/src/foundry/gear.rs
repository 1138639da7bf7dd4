//! Weapons, armor and magic items.

use highlander_statblock::slug;
use serde_json::Value;

use super::actor::Actor;
use super::formula::{Sum, damage};
use super::item::{Item, weight};
use super::numbers::feet;
use crate::json::Loose;
use crate::sheet::{self, Arm, Armor, Sheet, word};

const PROPERTIES: [(&str, &str); 10] = [
    ("amm", "ammunition"),
    ("fin", "finesse"),
    ("hvy", "heavy"),
    ("lgt", "light"),
    ("lod", "loading"),
    ("rch", "reach"),
    ("thr", "thrown"),
    ("two", "two-handed"),
    ("sil", "silvered"),
    ("ada", "adamantine"),
];

pub(super) fn read(actor: &Actor<'_>, sheet: &mut Sheet) {
    // The ability's modifier is added to every weapon later.
    actor.define("mod", 0);
    for item in actor.items.iter().filter(|item| item.count() > 0) {
        let is_gear =
            ["equipment", "consumable", "tool", "container", "backpack"].iter().any(|kind| item.is(kind));
        if item.is("weapon") {
            match weapon(actor, item, sheet) {
                Some(weapon) => sheet.weapons.push(weapon),
                None => sheet.odd_weapons.push(item.name.clone()),
            }
        } else if let Some(weight) = weight(item).filter(|_| item.is("equipment")) {
            let magical = item.is_magical() && !item.is_dormant();
            let base = Value::from(item.base()).name();
            sheet.armor.extend(item.is_equipped().then(|| Armor {
                names: item.names(),
                base,
                weight,
                magical,
            }));
        } else if is_gear && is_at_hand(item) {
            sheet.items.push(sheet::Item { names: item.names(), count: item.count() });
        }
    }
}

/// What is worn must be equipped, but a potion or a wand can be taken out when it is needed.
fn is_at_hand(item: &Item<'_>) -> bool {
    let is_used = item.system["activities"].each().next().is_some()
        || !item.system.at("activation.type").text().is_empty();
    match item.subtype() {
        "potion" => item.is_magical() || item.name.starts_with("Potion"),
        "scroll" => false,
        _ => item.is_magical() && !item.is_dormant() && (item.is_equipped() || is_used),
    }
}

/// `None` if it rolls no damage that can be read.
fn weapon(actor: &Actor<'_>, item: &Item<'_>, sheet: &Sheet) -> Option<Arm> {
    let (system, what) = (&item.system, format!("`{}`", item.name));
    // True Strike leaves a second attack on a weapon, which is made with the spellcasting ability.
    let attacks = system["activities"].each().filter(|it| it["type"] == "attack");
    let activity = attacks.min_by_key(|it| (it.at("attack.ability") == "spellcasting", it["sort"].as_i64()));
    let activity = activity.unwrap_or(&Value::Null);
    let base = Some(item.base()).filter(|base| !base.is_empty()).unwrap_or(&item.name);
    let is_among = |key: &str| actor.words(key).iter().any(|own| *own == slug(base).replace('-', ""));
    let category = if item.subtype().starts_with("martial") { "mar" } else { "sim" };
    let is_trained = item.subtype() == "natural"
        || is_among("traits.weaponProf.value")
        || actor.words("traits.weaponProf.value").iter().any(|own| own == category);
    let is_ranged = item.subtype().ends_with('R') || (system["actionType"] == "rwak" && !item.has("thr"));

    let mut properties: Vec<_> = PROPERTIES.iter().filter(|(key, _)| item.has(key)).map(|it| it.1).collect();
    properties.extend(is_ranged.then_some("ranged"));
    properties.extend((category == "mar").then_some("martial"));
    let distance =
        |key: &str| feet(&system["range"][key], &system["range"]["units"]).filter(|feet| *feet > 0);
    let attacks = [&activity["attack"], &system["attack"]];
    let bonuses = attacks.iter().map(|attack| &attack["bonus"]).chain([&system["attackBonus"]]);
    let attack_bonus = bonuses.map(|bonus| actor.flat(bonus, &what)).sum();
    let ability = match attacks.map(|attack| attack["ability"].text()).into_iter().rfind(|it| !it.is_empty())
    {
        Some("spellcasting") => sheet.classes.iter().find_map(|class| class.ability),
        ability => word(ability.unwrap_or(system["ability"].text())),
    };
    let mut weapon = Arm {
        name: item.name.clone(),
        base: Value::from(base).name(),
        count: item.count(),
        equipped: item.is_equipped(),
        properties: properties.into_iter().map(str::to_owned).collect(),
        range: distance("value")
            .filter(|_| is_ranged || item.has("thr"))
            .map(|near| (near, distance("long").unwrap_or(near))),
        mastery: Some(slug(system["mastery"].text())).filter(|it| !it.is_empty()),
        mastered: is_among("traits.weaponProf.mastery.value"),
        proficient: if system["proficient"].is_null() { is_trained } else { system["proficient"].is_set() },
        ability,
        magical: item.is_magical(),
        dormant: item.is_dormant(),
        magic_bonus: if item.is_dormant() { 0 } else { actor.flat(&system["magicalBonus"], &what) },
        attack: attacks.iter().any(|attack| attack["flat"].is_set()).then_some(attack_bonus),
        attack_bonus,
        ..Arm::default()
    };

    let base = Some(system.at("damage.base"))
        .filter(|base| base.is_object() && *activity.at("damage.includeBase") != false);
    let parts =
        base.into_iter().chain(system.at("damage.parts").each()).chain(activity.at("damage.parts").each());
    for (index, part) in parts.take(8).enumerate() {
        let (Sum { flat, mut dice, is_adjusted }, kind) = damage_part(actor, part, &what);
        if is_adjusted && !actor.each("feat").any(|feat| feat.name.ends_with("Great Weapon Fighting")) {
            actor.warn(format!("the damage dice of {what} are rolled plainly"));
        }
        if index == 0 {
            weapon.damage_type = word(&kind);
            (weapon.dice, weapon.damage_bonus) = match dice.is_empty() {
                true => ((flat > 0).then_some(flat)?.to_string(), 0),
                false => (dice.remove(0).0, flat),
            };
        } else {
            dice.extend((flat > 0).then(|| (flat.to_string(), String::new())));
            dice.iter_mut()
                .filter(|(_, flavor)| flavor.is_empty())
                .for_each(|(_, flavor)| flavor.clone_from(&kind));
        }
        weapon.extra.extend(dice.iter().map(damage));
    }
    let versatile = damage_part(actor, system.at("damage.versatile"), &what).0.dice.into_iter().next();
    weapon.versatile_dice = versatile.map(|(dice, _)| dice);
    weapon.damage_type.and(Some(weapon))
}

/// One part of a weapon's damage, and its type: a table since version 4, and before that a formula.
fn damage_part(actor: &Actor<'_>, part: &Value, what: &str) -> (Sum, String) {
    if !part.is_object() {
        return (actor.sum(part.as_str().unwrap_or(part[0].text()), what), slug(part[1].text()));
    }
    let custom = Some(part.at("custom.formula").text())
        .filter(|it| part.at("custom.enabled").is_set() && !it.is_empty());
    let formula = custom.map(str::to_owned).unwrap_or_else(|| {
        let dice = part["denomination"]
            .number()
            .map(|faces| format!("{}d{faces}", part["number"].number().unwrap_or(1)));
        let bonus =
            part["bonus"].number().map_or_else(|| part["bonus"].text().to_owned(), |it| it.to_string());
        dice.into_iter().chain(Some(bonus).filter(|it| !it.trim().is_empty())).collect::<Vec<_>>().join(" + ")
    });
    // Where its wielder can choose the type, the weapon's own is taken.
    let mut kinds = part["types"].words();
    kinds.sort_by_key(|kind| !["bludgeoning", "piercing", "slashing"].contains(&kind.as_str()));
    (actor.sum(&formula, what), kinds.into_iter().next().unwrap_or_default())
}
