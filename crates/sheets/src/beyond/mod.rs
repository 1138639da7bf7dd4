//! D&D Beyond's characters. The file holds no totals: each follows from a base and a list of modifiers.

mod gear;
mod grants;
mod ids;
mod inventory;
mod modifiers;
mod numbers;
mod spells;

use std::ops::RangeInclusive;

use highlander_statblock::{CreatureType, Edition, Size};
use serde_json::Value;

use crate::json::{Loose, within_limit};
use crate::sheet::{Class, Feature, Origin, Sheet, in_range, names, word};
use ids::{ability, id, numbered};
use modifiers::Modifiers;

/// The ids of the twelve classes in the 2024 rules.
const CLASSES_OF_2024: RangeInclusive<u64> = 2_190_875..=2_190_886;

/// In the order of their ids.
const ALIGNMENTS: [&str; 9] = [
    "lawful good",
    "neutral good",
    "chaotic good",
    "lawful neutral",
    "neutral",
    "chaotic neutral",
    "lawful evil",
    "neutral evil",
    "chaotic evil",
];

pub(crate) fn read(record: &Value) -> Result<Sheet, String> {
    if let Some(key) = ["stats", "classes", "modifiers"].into_iter().find(|key| record[key].is_null()) {
        return Err(format!("it has no `{key}`; save the whole of the character's JSON"));
    }
    let mut classes: Vec<_> = record["classes"].each().collect();
    classes.sort_by_key(|class| !class["isStartingClass"].is_set());
    let read = classes.iter().map(|record| class(record)).collect::<Result<_, _>>()?;
    let mut sheet = Sheet::of(record["name"].name(), read)?;
    sheet.edition =
        Some(if classes.iter().any(|class| is_2024(class)) { Edition::E2024 } else { Edition::E2014 });
    within_limit(record["inventory"].each().count(), "items")?;
    within_limit(record["characterValues"].each().count(), "customised values")?;

    let grants = grants::grants(record, &classes, sheet.level())?;
    let modifiers = Modifiers::of(record, &grants)?;
    let shown = grants.iter().filter(|grant| grant.is_shown);
    sheet.features.extend(shown.map(|grant| Feature { names: grant.names.clone(), origin: grant.origin }));
    // An action of the player's own making is named once it does something.
    let custom = record["customActions"]
        .each()
        .filter(|it| ["diceCount", "fixedValue", "saveStatId"].iter().any(|key| it[key].is_set()));
    sheet.features.extend(
        custom.map(|action| Feature { names: names([action["name"].name()]), origin: Origin::Other }),
    );

    let race = &record["race"];
    sheet.species = names([race["fullName"].name(), race["baseName"].name()]);
    sheet.alignment = numbered(&ALIGNMENTS, &record["alignmentId"], 1).map(str::to_owned);
    let types = [
        (4, CreatureType::Construct),
        (8, CreatureType::Fey),
        (13, CreatureType::Monstrosity),
        (14, CreatureType::Ooze),
        (16, CreatureType::Undead),
    ];
    sheet.creature_type =
        types.into_iter().find(|(id, _)| race["creatureTypeId"].number() == Some(*id)).map(|(_, it)| it);
    let size = numbered(Size::ALL, &race["sizeId"], 2);
    sheet.size =
        modifiers.of_type("size").find_map(|it| word(it.subtype)).or(size).or(word(race["size"].text()));
    sheet.set_scores(|ability| numbers::score(record, &modifiers, ability))?;
    gear::read(record, &modifiers, &mut sheet);
    numbers::read(record, &modifiers, &mut sheet)?;
    spells::read(record, &classes, &grants, &mut sheet)?;
    Ok(sheet)
}

fn is_2024(class: &Value) -> bool {
    let is_core = |feature: &Value| feature.at("definition.name").text().starts_with("Core ");
    let number = id(class.at("definition.id")).unwrap_or_default();
    CLASSES_OF_2024.contains(&number) || class["classFeatures"].each().any(is_core)
}

fn class(record: &Value) -> Result<Class, String> {
    let (name, subclass) = (record.at("definition.name").name(), &record["subclassDefinition"]);
    Ok(Class {
        level: in_range(record["level"].number().unwrap_or(0), 20, &format!("level as `{name}`"))?,
        names: names([name]),
        subclass: names([subclass["name"].name()]),
        ability: ability(record.at("definition.spellCastingAbilityId"))
            .or(ability(&subclass["spellCastingAbilityId"])),
    })
}
