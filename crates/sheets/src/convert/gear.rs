//! The weapons that a character fights with, its armor and its magic items.

use highlander_characters::{Character, Weapon};
use highlander_statblock::Ability::{Dexterity, Strength};
use highlander_statblock::slug;

use super::known::{Known, known_item};
use super::values::{bonus, feet, named, step};
use crate::sheet::{Arm, Armor, Names, Sheet, Weight, word};

/// Tactics weigh every weapon on every turn.
const MOST_WEAPONS: usize = 8;

/// Those that end in another's name come first.
const ARMOR: [&str; 13] = [
    "studded",
    "half plate",
    "breastplate",
    "padded",
    "leather",
    "hide",
    "chain shirt",
    "scale mail",
    "ring mail",
    "chain mail",
    "splint",
    "plate",
    "shield",
];

/// Foundry runs these names together.
const TWO_WORDS: [&str; 5] =
    ["hand crossbow", "heavy crossbow", "light crossbow", "light hammer", "war pick"];

pub(super) fn add(sheet: &Sheet, known: &Known, character: &mut Character) {
    let (mut weapons, mut masteries) = (Vec::new(), Vec::new());
    let wielded = wielded(sheet);
    if wielded.len() > MOST_WEAPONS {
        character.warnings.push(format!("only its first {MOST_WEAPONS} weapons are used"));
    }
    for arm in wielded.iter().take(MOST_WEAPONS) {
        match weapon(arm, sheet, known, character) {
            Some(weapon) => {
                masteries.extend(weapon.base.clone().filter(|_| arm.mastered));
                weapons.push(weapon);
            }
            None => character
                .warnings
                .push(format!("the damage of `{}` is not understood, and the weapon is left out", arm.name)),
        }
    }
    let odd = sheet.odd_weapons.iter().filter(|name| name.contains(char::is_alphanumeric)).take(MOST_WEAPONS);
    character
        .traits
        .extend(odd.map(|name| named(name, "unmodelled", "a weapon with no damage on its sheet")));
    (character.weapon, character.masteries) = (Some(weapons), Some(masteries));

    let worn = [false, true]
        .map(|is_shield| sheet.armor.iter().find(|it| (it.weight == Weight::Shield) == is_shield));
    character.armor = Some(worn.into_iter().flatten().map(make).collect());
    let enchanted = worn.into_iter().flatten().filter(|armor| armor.magical).map(|armor| {
        let names = armor.names.iter().filter(|name| !beyond(name, &make(armor)).is_empty());
        (names.cloned().collect(), 1)
    });
    let items = enchanted.chain(sheet.items.iter().map(|item| (item.names.clone(), item.count)));
    let items = items.filter_map(|(names, count): (Names, _)| {
        Some(format!("{count} {}", known_item(&names, known).or(names.first().cloned())?))
    });
    character.items = Some(items.collect());
}

/// The SRD's armor that it is, or else one of the same weight.
fn make(armor: &Armor) -> String {
    let joined = |text: &str| slug(text).replace('-', "");
    let mut texts = [&armor.base].into_iter().chain(armor.names.first()).map(|text| joined(text));
    let found = texts.find_map(|text| ARMOR.into_iter().find(|name| text.contains(&joined(name))));
    let name = match (armor.weight, found.filter(|name| *name != "shield")) {
        (Weight::Shield, _) => "shield",
        (_, Some("studded")) => "studded leather",
        (_, Some(name)) => name,
        (Weight::Light, None) => "leather",
        (Weight::Medium, None) => "breastplate",
        (Weight::Heavy, None) => "plate",
    };
    name.to_owned()
}

/// What a name says beyond the ordinary item and a bonus: `flame tongue`.
fn beyond(name: &str, base: &str) -> String {
    let (name, base) = (slug(name), slug(base));
    let is_plain = |word: &&str| {
        ["armor", "mail"].contains(word)
            || word.parse::<u8>().is_ok()
            || base.split('-').any(|own| own == *word)
    };
    name.split('-').filter(|word| !is_plain(word)).collect::<Vec<_>>().join(" ")
}

/// What is equipped or magical, and from the pack whatever it needs to fight both near and far.
fn wielded(sheet: &Sheet) -> Vec<Arm> {
    let is_monk = sheet.classes.iter().any(|class| class.names.iter().any(|name| slug(name) == "monk"));
    // Every character has the usual Unarmed Strike, and a monk's follows its level.
    let is_usual = |arm: &Arm| arm.name.starts_with("Unarmed Strike") && (is_monk || !arm.dice.contains('d'));
    let carried = || sheet.weapons.iter().filter(|arm| !is_usual(arm));
    let has_melee = carried().any(|arm| arm.equipped && !arm.is("ranged"));
    let has_range = carried().any(|arm| arm.equipped && arm.range.is_some());
    let is_needed =
        |arm: &&Arm| arm.magical || (!has_melee && !arm.is("ranged")) || (!has_range && arm.range.is_some());
    let packed = carried().filter(|arm| !arm.equipped).filter(is_needed);
    let mut all: Vec<Arm> = Vec::new();
    for arm in carried().filter(|arm| arm.equipped).chain(packed) {
        match all.iter_mut().find(|other| other.name == arm.name) {
            Some(other) => other.count += arm.count,
            None => all.push(arm.clone()),
        }
    }
    all
}

fn weapon(arm: &Arm, sheet: &Sheet, known: &Known, character: &mut Character) -> Option<Weapon> {
    let base = TWO_WORDS.into_iter().find(|name| name.replace(' ', "") == arm.base).unwrap_or(&arm.base);
    let name =
        if arm.dormant { base.to_owned() } else { arm.name.replace("Unarmed Strike", "Unarmed Attack") };
    if arm.dormant {
        character
            .warnings
            .push(format!("it is not attuned to `{}`, which is used without its magic", arm.name));
    }
    let count = if arm.is("light") { arm.count.min(2) } else { 1 };
    let mut weapon = Weapon::named(&format!("{count} {name}"));
    (weapon.dice, weapon.damage_type) = (Some(word(&arm.dice)?), arm.damage_type);
    weapon.base = Some(base.to_owned());
    weapon.versatile = arm.versatile_dice.as_deref().and_then(word);
    weapon.properties = Some(arm.properties.clone());
    (weapon.range, weapon.long_range) =
        arm.range.map(|(near, far)| (feet(near), feet(far.max(near)))).unzip();
    weapon.mastery = arm.mastery.clone();
    (weapon.proficient, weapon.ability) = (Some(arm.proficient), arm.ability);
    (weapon.magical, weapon.bonus) = (arm.magical, Some(bonus(arm.magic_bonus)));

    let usual = match (arm.is("finesse"), arm.is("ranged")) {
        (true, _) if sheet.modifier(Dexterity) > sheet.modifier(Strength) => Dexterity,
        (false, true) => Dexterity,
        _ => Strength,
    };
    let is_deft = known.has("Martial Arts")
        && !arm.is("two-handed")
        && sheet.modifier(Dexterity) > sheet.modifier(usual);
    let own =
        sheet.modifier(arm.ability.unwrap_or(if is_deft { Dexterity } else { usual })) + arm.magic_bonus;
    let to_hit = own + i32::from(arm.proficient) * sheet.proficiency() + arm.attack_bonus;
    weapon.attack = arm.attack.or((arm.attack_bonus != 0).then_some(to_hit)).map(bonus);
    weapon.damage_bonus = arm.damage.or((arm.damage_bonus != 0).then_some(own + arm.damage_bonus)).map(bonus);

    // The rules of a magic weapon that is known have its extra damage.
    let magic = Some(beyond(&name, base)).filter(|magic| arm.magical && !magic.is_empty());
    let is_known = magic.is_some() && known.has_item(&name);
    if !is_known && !arm.dormant {
        weapon.extra = arm.extra.iter().take(8).map(|text| step(text)).collect::<Option<_>>()?;
        let missing = "what this magic weapon does beyond the numbers on its sheet";
        character.traits.extend(magic.map(|_| named(&name, "unmodelled", missing)));
    }
    Some(weapon)
}
