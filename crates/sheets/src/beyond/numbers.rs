//! The totals that D&D Beyond derives: scores, hit points, armor class, saves, speeds, senses and defences.

use highlander_statblock::Ability::{self, Constitution, Dexterity, Strength, Wisdom};
use highlander_statblock::{Condition, Defence};
use serde_json::Value;

use super::ids::{Custom, ability};
use super::inventory::weight;
use super::modifiers::{Modifier, Modifiers};
use crate::json::Loose;
use crate::sheet::{Bonus, Roll, SENSES, SPEEDS, Sheet, Weight, word};

const ABILITIES: [&str; 6] = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

/// The type and subtype of a modifier, and what it is added to.
const BONUSES: [(&str, &str, &[Roll]); 11] = [
    ("bonus", "ability-checks", &[Roll::Checks]),
    ("bonus", "weapon-attacks", &[Roll::MeleeAttacks, Roll::RangedAttacks]),
    ("bonus", "melee-attacks", &[Roll::MeleeAttacks]),
    ("bonus", "melee-weapon-attacks", &[Roll::MeleeAttacks]),
    ("bonus", "ranged-attacks", &[Roll::RangedAttacks]),
    ("bonus", "ranged-weapon-attacks", &[Roll::RangedAttacks]),
    ("damage", "weapon-attacks", &[Roll::MeleeDamage, Roll::RangedDamage]),
    ("damage", "melee-weapon-attacks", &[Roll::MeleeDamage]),
    ("damage", "ranged-weapon-attacks", &[Roll::RangedDamage]),
    ("bonus", "spell-attacks", &[Roll::SpellAttacks]),
    ("bonus", "spell-save-dc", &[Roll::SpellDcs]),
];

pub(super) fn score(record: &Value, modifiers: &Modifiers<'_>, wanted: Ability) -> Option<i32> {
    let listed =
        |key: &str| record[key].each().find(|it| ability(&it["id"]) == Some(wanted))?["value"].number();
    if let Some(score) = listed("overrideStats").filter(|score| *score > 0) {
        return Some(score);
    }
    let (base, subtype) = (listed("stats")?, format!("{}-score", ABILITIES[wanted as usize]));
    let raises = modifiers.each("bonus", "ability-score-maximum");
    let raises = raises.filter(|it| ability(&it.record["statId"]).is_none_or(|own| own == wanted));
    let most = 20 + raises.filter_map(Modifier::value).sum::<i32>();
    let increased = (base + modifiers.each("bonus", &subtype).filter_map(Modifier::value).sum::<i32>())
        .min(most.max(base));
    Some((increased + listed("bonusStats").unwrap_or(0)).max(modifiers.set(&subtype).unwrap_or(0)))
}

pub(super) fn read(record: &Value, modifiers: &Modifiers<'_>, sheet: &mut Sheet) -> Result<(), String> {
    sheet.hit_points = hit_points(record, modifiers, sheet).ok_or("it has no `baseHitPoints`")?;
    sheet.armor_class = armor_class(record, modifiers, sheet);
    sheet.initiative = sheet.modifier(Dexterity) + check_bonus("initiative", modifiers, sheet);
    saves(record, modifiers, sheet);
    for (skill, ability) in
        [("athletics", Strength), ("acrobatics", Dexterity), ("stealth", Dexterity), ("perception", Wisdom)]
    {
        sheet.skills.insert(skill, sheet.modifier(ability) + check_bonus(skill, modifiers, sheet));
    }
    bonuses(modifiers, sheet);
    movement(record, modifiers, sheet);
    defences(record, modifiers, sheet);
    Ok(())
}

fn hit_points(record: &Value, modifiers: &Modifiers<'_>, sheet: &Sheet) -> Option<i32> {
    if let Some(most) = record["overrideHitPoints"].number().filter(|most| *most > 0) {
        return Some(most);
    }
    let by_level = modifiers.each("bonus", "hit-points-per-level");
    let by_level: i32 = by_level.map(|it| it.value().unwrap_or(0) * it.level.unwrap_or(sheet.level())).sum();
    let own = record["baseHitPoints"].number()? + record["bonusHitPoints"].number().unwrap_or(0);
    Some(own + sheet.modifier(Constitution) * sheet.level() + by_level)
}

fn armor_class(record: &Value, modifiers: &Modifiers<'_>, sheet: &Sheet) -> i32 {
    let custom = |custom: Custom| custom.of(record, None).number();
    if let Some(whole) = custom(Custom::ArmorClass) {
        return whole;
    }
    let dex = sheet.modifier(Dexterity);
    let worn: Vec<_> = record["inventory"]
        .each()
        .filter(|item| item["equipped"].is_set())
        .filter_map(|item| Some((weight(item)?, item.at("definition.armorClass").number()?)))
        .collect();
    let shield = worn.iter().filter(|(weight, _)| *weight == Weight::Shield).map(|(_, value)| *value).max();
    let armored = worn.iter().filter_map(|(weight, value)| match weight {
        Weight::Light => Some(value + dex),
        Weight::Medium => Some(value + dex.min(modifiers.set("ac-max-dex-armored-modifier").unwrap_or(2))),
        Weight::Heavy => Some(*value),
        Weight::Shield => None,
    });
    // Its restriction is what the subtype already says, so each of these is taken whatever its words.
    let bonus = |subtype| {
        modifiers
            .each("bonus", subtype)
            .filter(|it| !(shield.is_some() && it.is_from("Bracers of Defense")))
            .map(|it| it.amount(sheet))
            .sum::<i32>()
    };
    let base = armored.max().map(|base| base + bonus("armored-armor-class")).unwrap_or_else(|| {
        let is_monks = |it: &Modifier<'_>| ability(&it.record["statId"]) == Some(Wisdom);
        let defences =
            modifiers.each("set", "unarmored-armor-class").filter(|it| shield.is_none() || !is_monks(it));
        let most_dex = modifiers.set("ac-max-dex-modifier").unwrap_or(dex);
        let dex = if modifiers.has("ignore", "unarmored-dex-ac-bonus") { 0 } else { dex.min(most_dex) };
        let base = 10 + dex + defences.map(|it| it.amount(sheet)).max().unwrap_or(0).max(0);
        base.max(modifiers.set("minimum-base-armor").map_or(0, |least| least + dex))
            + bonus("unarmored-armor-class")
    });
    let in_hand = sheet.weapons.iter().filter(|it| it.equipped && !it.is("ranged") && !it.is("two-handed"));
    let has_two_weapons = shield.is_none() && in_hand.map(|weapon| weapon.count).sum::<i32>() > 1;
    custom(Custom::BaseArmor).unwrap_or(base)
        + shield.unwrap_or(0)
        + modifiers.bonus("armor-class", sheet)
        + i32::from(has_two_weapons) * bonus("dual-wield-armor-class")
        + [Custom::MagicArmorBonus, Custom::OtherArmorBonus].into_iter().filter_map(custom).sum::<i32>()
}

/// What is added to a skill or to initiative, beside the ability's modifier and what every check gains.
fn check_bonus(check: &str, modifiers: &Modifiers<'_>, sheet: &Sheet) -> i32 {
    let whole = sheet.proficiency();
    let shares = [
        ("expertise", whole * 2),
        ("proficiency", whole),
        ("half-proficiency-round-up", (whole + 1) / 2),
        ("half-proficiency", whole / 2),
    ];
    let has = |kind| modifiers.each(kind, check).any(|it| !it.is_from("Jack of All Trades"));
    let share = shares.into_iter().find(|(kind, _)| has(kind)).map_or(0, |(_, share)| share);
    share + modifiers.bonus(check, sheet)
}

fn saves(record: &Value, modifiers: &Modifiers<'_>, sheet: &mut Sheet) {
    for ((&ability, name), id) in Ability::ALL.iter().zip(ABILITIES).zip(1..) {
        let custom = |custom: Custom| custom.of(record, Some(id)).number();
        let subtypes = [format!("{name}-saving-throws"), "saving-throws".to_owned()];
        let is_proficient = subtypes.iter().any(|subtype| modifiers.has("proficiency", subtype));
        // The levels are none, half, proficient and expert.
        let halves = custom(Custom::SaveProficiency)
            .map_or(2 * i32::from(is_proficient), |level| if level > 3 { 4 } else { (level - 1).max(0) });
        let derived = sheet.modifier(ability)
            + sheet.proficiency() * halves / 2
            + subtypes.iter().map(|subtype| modifiers.bonus(subtype, sheet)).sum::<i32>()
            + [Custom::MagicSaveBonus, Custom::OtherSaveBonus].into_iter().filter_map(custom).sum::<i32>();
        sheet.saves.insert(ability, custom(Custom::Save).unwrap_or(derived));
    }
}

fn bonuses(modifiers: &Modifiers<'_>, sheet: &mut Sheet) {
    // A class's own bonus, such as `warlock-spell-save-dc`, goes to all of the character's spells.
    let is_among = |modifier: &Modifier<'_>, subtype: &str| {
        modifier.subtype == subtype || (subtype.starts_with("spell-") && modifier.subtype.ends_with(subtype))
    };
    for (kind, subtype, rolls) in BONUSES {
        let always =
            modifiers.of_type(kind).filter(|it| is_among(it, subtype) && it.restriction().is_empty());
        for (modifier, &to) in always.flat_map(|modifier| rolls.iter().map(move |to| (modifier, to))) {
            let amount = match modifier.dice() {
                Some(dice) if kind == "damage" => format!("{dice} weapon"),
                Some(dice) => format!("+{dice}"),
                None if modifier.amount(sheet) == 0 => continue,
                None => format!("{:+}", modifier.amount(sheet)),
            };
            sheet.bonuses.push(Bonus { source: modifier.source.clone(), to, amount });
        }
    }
}

fn movement(record: &Value, modifiers: &Modifiers<'_>, sheet: &mut Sheet) {
    let custom = |list: &str, key: &str, id: i32| {
        record[list].each().find(|it| it[key].number() == Some(id))?["distance"].number()
    };
    let is_heavy = sheet.wears(Weight::Heavy);
    let holds = |it: &&Modifier<'_>| {
        it.restriction().is_empty() || (!is_heavy && it.restriction().to_lowercase().contains("armor"))
    };
    let bonus = |subtype: &str| {
        modifiers.each("bonus", subtype).filter(holds).filter_map(Modifier::value).sum::<i32>()
    };
    let unarmored = if sheet.armor.is_empty() {
        modifiers.each("bonus", "unarmored-movement").filter_map(Modifier::value).sum()
    } else {
        0
    };
    let ways = ["walking", "burrowing", "climbing", "flying", "swimming"];
    let mut walk = 30;
    for ((key, way), id) in SPEEDS.into_iter().zip(ways).zip(1..) {
        let own =
            record.at("race.weightSpeeds.normal")[key].number().unwrap_or(if key == "walk" { 30 } else { 0 });
        let (innate, given) = (format!("innate-speed-{way}"), format!("speed-{way}"));
        let set = modifiers.each("set", &innate).chain(modifiers.each("set", &given)).filter(holds);
        // One that is set to no number equals the walking speed.
        let base = set.map(|it| it.value().unwrap_or(walk)).fold(own, i32::max);
        if key == "walk" {
            walk = base + bonus(&given);
        }
        let derived = if base > 0 { base + bonus(&given) + bonus("speed") + unarmored } else { 0 };
        sheet.speed.insert(key, custom("customSpeeds", "movementId", id).unwrap_or(derived));
    }
    for (key, id) in SENSES.into_iter().zip(1..) {
        let more: i32 = modifiers.each("sense", key).filter_map(Modifier::value).sum();
        let derived = modifiers.set(key).unwrap_or(0) + more;
        sheet.senses.insert(key, custom("customSenses", "senseId", id).unwrap_or(derived));
    }
}

fn defences(record: &Value, modifiers: &Modifiers<'_>, sheet: &mut Sheet) {
    let is_raging = |it: &Modifier<'_>| it.is_from("Rage") || it.is_from("Mindless Rage");
    let always = |kind| modifiers.of_type(kind).filter(|it| it.restriction().is_empty() && !is_raging(it));
    let read = |kind| -> Vec<Defence> {
        always(kind)
            .filter_map(|it| {
                word(
                    &it.subtype
                        .replace("-and-", "-")
                        .replace("ing-", "ing, ")
                        .replace(", from", " from")
                        .replace('-', " "),
                )
            })
            .collect()
    };
    (sheet.resistances, sheet.immunities, sheet.vulnerabilities) =
        (read("resistance"), read("immunity"), read("vulnerability"));
    sheet.condition_immunities = always("immunity").filter_map(|it| word::<Condition>(it.subtype)).collect();
    if record["customDefenseAdjustments"].each().next().is_some() {
        sheet.warnings.push("the defences that were added to its sheet by hand are not read".to_owned());
    }
}
