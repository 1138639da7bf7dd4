//! Spell slots, and the spells that are ready to cast.

use highlander_statblock::slug;
use serde_json::Value;

use super::grants::{Grant, find};
use super::ids::{ability, id};
use crate::json::{Loose, within_limit};
use crate::sheet::{Payment, Sheet, Spell, names};
use crate::slots::{self, Caster};

pub(super) fn read(
    record: &Value,
    classes: &[&Value],
    grants: &[Grant],
    sheet: &mut Sheet,
) -> Result<(), String> {
    let chosen = record["classSpells"].each().flat_map(|list| list["spells"].each());
    within_limit(chosen.chain(record["spells"].each().flat_map(Loose::each)).count(), "spells")?;
    read_slots(classes, sheet);
    for list in record["classSpells"].each() {
        let class = classes.iter().find(|class| id(&class["id"]) == id(&list["characterClassId"]));
        let definition = class.map_or(&Value::Null, |class| &class["definition"]);
        let is_ready = |entry: &&Value| {
            !definition["spellPrepareType"].is_set()
                || !entry.at("definition.level").is_set()
                || entry["prepared"].is_set()
                || entry["alwaysPrepared"].is_set()
        };
        let class = class.map(|_| slug(definition["name"].text()));
        let ready = list["spells"].each().filter(is_ready);
        sheet.spells.extend(ready.map(|entry| Spell { class: class.clone(), ..spell(entry, Payment::Slot) }));
    }
    // Those under `item` belong to their items, which are modelled or reported by name.
    for group in ["race", "class", "background", "feat"] {
        for entry in record["spells"][group].each() {
            if find(grants, group, &entry["componentId"]).is_none_or(|grant| grant.is_in_force) {
                let payments = payments(entry, sheet);
                sheet.spells.extend(payments.into_iter().map(|payment| spell(entry, payment)));
            }
        }
    }
    Ok(())
}

fn spell(entry: &Value, payment: Payment) -> Spell {
    let names = names([entry.at("definition.name").name()]);
    let level = entry.at("definition.level").number().unwrap_or(0);
    Spell { names, level, payment, class: None, ability: ability(&entry["spellCastingAbilityId"]) }
}

/// How a spell that a feature gives is paid for.
fn payments(entry: &Value, sheet: &Sheet) -> Vec<Payment> {
    let limit = &entry["limitedUse"];
    let uses = limit["maxUses"].number().unwrap_or(0)
        + ability(&limit["statModifierUsesId"]).map_or(0, |ability| sheet.modifier(ability))
        + i32::from(limit["useProficiencyBonus"].is_set()) * sheet.proficiency();
    match (entry["usesSpellSlot"].is_set(), limit.is_object()) {
        _ if !entry.at("definition.level").is_set() => vec![Payment::Slot],
        _ if entry["castOnlyAsRitual"].is_set() => Vec::new(),
        (true, _) => vec![Payment::Slot],
        (false, true) => vec![Payment::Daily(uses.max(1))],
        (false, false) => vec![Payment::AtWill],
    }
}

fn read_slots(classes: &[&Value], sheet: &mut Sheet) {
    let (mut casters, mut own_table) = (Vec::new(), &Value::Null);
    for (record, class) in classes.iter().zip(&sheet.classes) {
        let rules = record.at("definition.spellRules");
        if record.at("definition.name") == "Warlock" {
            sheet.pact_slots = slots::pact(class.level);
        } else if ["definition", "subclassDefinition"].iter().any(|key| record[key]["canCastSpells"].is_set())
        {
            let divisor = rules["multiClassSpellSlotDivisor"].number().and_then(|it| u8::try_from(it).ok());
            let rounds_up = rules["multiClassSpellSlotRounding"].number() == Some(2);
            casters.push(Caster { level: class.level, divisor: divisor.unwrap_or(1).max(1), rounds_up });
            own_table = &rules["levelSpellSlots"][usize::from(class.level)];
        }
    }
    sheet.slots = match own_table.as_array().filter(|_| casters.len() == 1) {
        Some(row) => row
            .iter()
            .take(9)
            .map(|count| count.number().and_then(|it| it.try_into().ok()).unwrap_or(0))
            .collect(),
        None => slots::of(&casters),
    };
}
