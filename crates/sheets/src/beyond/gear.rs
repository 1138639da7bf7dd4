//! Weapons, armor and magic items.

use highlander_statblock::{Ability, DamageType, slug};
use serde_json::Value;

use super::ids::{Custom, id};
use super::inventory::{count, is_consumable, is_dormant, weight};
use super::modifiers::{Modifier, Modifiers};
use crate::json::Loose;
use crate::sheet::{Arm, Armor, Item, Sheet, names, word};

const PROPERTIES: [&str; 8] =
    ["ammunition", "finesse", "heavy", "light", "loading", "reach", "thrown", "two-handed"];
const MASTERIES: [&str; 8] = ["cleave", "graze", "nick", "push", "sap", "slow", "topple", "vex"];

pub(super) fn read(record: &Value, modifiers: &Modifiers<'_>, sheet: &mut Sheet) {
    for item in record["inventory"].each().filter(|item| count(item) > 0) {
        let definition = &item["definition"];
        let (names, magical) =
            (names([definition["name"].name()]), definition["magic"].is_set() && !is_dormant(item));
        if definition["filterType"] == "Weapon" {
            match weapon(record, item, modifiers, sheet) {
                Some(weapon) => sheet.weapons.push(weapon),
                None => sheet.odd_weapons.extend(names),
            }
        } else if let Some(weight) = weight(item) {
            let base = definition["baseArmorName"].name();
            sheet.armor.extend(item["equipped"].is_set().then_some(Armor { names, base, weight, magical }));
        } else if magical && (item["equipped"].is_set() || item["isAttuned"].is_set() || is_consumable(item))
        {
            sheet.items.push(Item { names, count: count(item) });
        }
    }
}

/// `None` if it rolls no damage that can be read.
fn weapon(record: &Value, item: &Value, modifiers: &Modifiers<'_>, sheet: &Sheet) -> Option<Arm> {
    let definition = &item["definition"];
    let custom = |custom: Custom| id(&item["id"]).map_or(&Value::Null, |id| custom.of(record, Some(id)));
    let listed = |wanted: &str| definition["properties"].each().find(|it| slug(it["name"].text()) == wanted);
    let (is_ranged, is_martial) =
        (definition["attackType"].number() == Some(2), definition["categoryId"].number() == Some(2));
    let others = [
        ("ranged", is_ranged),
        ("martial", is_martial),
        ("silvered", custom(Custom::Silvered).is_set()),
        ("adamantine", custom(Custom::Adamantine).is_set()),
    ];
    let properties =
        PROPERTIES.map(|property| (property, listed(property).is_some())).into_iter().chain(others);

    let base = names([definition["type"].name(), definition["name"].name()]).into_iter().next()?;
    let (kind, category) = (slug(&base), if is_martial { "martial-weapons" } else { "simple-weapons" });
    let mastery = MASTERIES.into_iter().find(|mastery| listed(mastery).is_some());
    let is_mastered =
        |it: &Modifier<'_>| kind.split('-').all(|word| it.subtype.split('-').any(|own| own == word));
    let is_bound = custom(Custom::PactWeapon).is_set() || custom(Custom::HexWeapon).is_set();
    let takes_charisma = custom(Custom::HexWeapon).is_set()
        && [Ability::Strength, Ability::Dexterity]
            .iter()
            .all(|other| sheet.modifier(Ability::Charisma) > sheet.modifier(*other));

    let own = Modifiers::of_item(if is_dormant(item) { &Value::Null } else { item });
    let extra = own.of_type("damage").filter(|it| it.restriction().is_empty()).filter_map(|it| {
        let kind = word::<DamageType>(it.subtype).map_or("weapon", |_| it.subtype);
        Some(format!("{} {kind}", it.dice().or(it.value().map(|flat| flat.to_string()))?))
    });
    let dice = definition["damage"]["diceCount"].number().zip(definition["damage"]["diceValue"].number());
    let near = definition["range"].number().filter(|_| is_ranged || listed("thrown").is_some());
    Some(Arm {
        name: definition["name"].name(),
        count: count(item),
        equipped: item["equipped"].is_set(),
        dice: dice
            .map(|(count, faces)| format!("{count}d{faces}"))
            .or(definition["fixedDamage"].number().map(|it| it.to_string()))?,
        versatile_dice: listed("versatile")
            .map(|property| property["notes"].name())
            .filter(|it| !it.is_empty()),
        damage_type: Some(word(definition["damageType"].text())?),
        extra: extra.collect(),
        properties: properties.filter(|(_, has)| *has).map(|(property, _)| property.to_owned()).collect(),
        range: near.map(|near| (near, definition["longRange"].number().unwrap_or(near))),
        mastery: mastery.map(str::to_owned),
        mastered: modifiers.of_type("weapon-mastery").any(is_mastered),
        proficient: is_bound || modifiers.has("proficiency", category) || modifiers.has("proficiency", &kind),
        ability: takes_charisma.then_some(Ability::Charisma),
        magical: definition["magic"].is_set(),
        dormant: is_dormant(item),
        magic_bonus: own.bonus("magic", sheet),
        attack_bonus: custom(Custom::AttackBonus).number().unwrap_or(0),
        damage_bonus: custom(Custom::DamageBonus).number().unwrap_or(0),
        attack: custom(Custom::Attack).number(),
        damage: custom(Custom::Damage).number(),
        base,
    })
}
