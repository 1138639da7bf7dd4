//! From what a sheet says to a character.

mod bonuses;
mod features;
mod gear;
mod known;
mod species;
mod spells;
mod values;

use highlander_characters::{Character, PactSlots};
use highlander_statblock::{Ability, Edition};

use crate::sheet::{Sheet, in_range, names};
use known::{Known, class_name};
use values::{bonus, feet};

/// How many features, items or spells a sheet can have in use.
const MOST_NAMES: usize = 200;
const MOST_WARNINGS: usize = 20;

pub(crate) fn character(mut sheet: Sheet, source: &str) -> Result<Character, String> {
    let counts = [
        (sheet.features.len(), "features"),
        (sheet.items.len(), "magic items"),
        (sheet.spells.len(), "spells ready"),
        (sheet.bonuses.len(), "bonuses"),
    ];
    if let Some((count, what)) = counts.into_iter().find(|(count, _)| *count > MOST_NAMES) {
        return Err(format!("it has {count} {what}, and the limit is {MOST_NAMES}"));
    }

    let edition = sheet.edition.unwrap_or(Edition::E2014);
    let mut character = Character::default();
    (character.sheet, character.edition, character.source) = (true, sheet.edition, Some(source.to_owned()));
    character.name = names([sheet.name.clone()]).pop();
    let careers = sheet.classes.iter().map(|class| format!("{} {}", class_name(class, edition), class.level));
    character.class = careers.collect::<Vec<_>>().join(", ");
    character.subclass =
        Some(sheet.classes.iter().filter_map(|class| class.subclass.first().cloned()).collect());
    character.species = species::name(&sheet);

    let known = Known::to(character.clone(), edition);
    character.warnings = std::mem::take(&mut sheet.warnings);
    numbers(&sheet, &mut character)?;
    features::add(&sheet, &known, &mut character);
    gear::add(&sheet, &known, &mut character);
    spells::add(&sheet, &mut character);
    bonuses::add(&sheet, &known, &mut character);
    character.warnings.truncate(MOST_NAMES);
    character.warnings = names(character.warnings);
    character.warnings.truncate(MOST_WARNINGS);
    Ok(character)
}

fn numbers(sheet: &Sheet, character: &mut Character) -> Result<(), String> {
    character.scores = Ability::ALL.iter().map(|ability| (*ability, sheet.scores.score(*ability))).collect();
    character.hit_points = Some(in_range(sheet.hit_points, 9999, "hit point maximum")?);
    character.armor_class = Some(in_range(sheet.armor_class, 50, "armor class")?);
    character.initiative = Some(bonus(sheet.initiative));
    character.saves = sheet.saves.iter().map(|(ability, save)| (*ability, bonus(*save))).collect();
    character.skills =
        sheet.skills.iter().map(|(skill, total)| ((*skill).to_owned(), bonus(*total))).collect();
    let distance = |(key, distance): (&&str, &i32)| {
        (*distance > 0 || *key == "walk").then(|| ((*key).to_owned(), feet(*distance)))
    };
    character.speed = sheet.speed.iter().filter_map(distance).collect();
    character.senses = sheet.senses.iter().filter_map(distance).collect();
    (character.size, character.creature_type) = (sheet.size, sheet.creature_type);
    character.alignment = sheet.alignment.as_deref().map(str::to_lowercase);
    character.resistances.clone_from(&sheet.resistances);
    character.immunities.clone_from(&sheet.immunities);
    character.vulnerabilities.clone_from(&sheet.vulnerabilities);
    character.condition_immunities.clone_from(&sheet.condition_immunities);
    let levels = sheet.slots.iter().rposition(|count| *count > 0).map_or(0, |last| last + 1);
    character.slots = Some(sheet.slots[..levels].to_vec());
    character.pact_slots = sheet.pact_slots.map(|(count, level)| PactSlots { count, level });
    Ok(())
}
