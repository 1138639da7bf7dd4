//! What a sheet adds to attacks, damage and saves, for a feature that is not known or by the player's hand.

use highlander_characters::Character;
use highlander_statblock::Modifier;
use toml::toml;

use super::features::{Meaning, meaning};
use super::known::{Known, known_item};
use super::spells::main_ability;
use super::values::{bonus, named, step};
use crate::sheet::{Bonus, Roll, Sheet, word};

const TYPED: &str = "Bonus on Its Sheet";

/// Players of older versions type these styles in as a bonus of +2.
const STYLES: [(&str, Roll); 2] = [("Archery", Roll::RangedAttacks), ("Dueling", Roll::MeleeDamage)];

pub(super) fn add(sheet: &Sheet, known: &Known, character: &mut Character) {
    spell_numbers(sheet, character);
    for bonus in &sheet.bonuses {
        let name = match meaning(&bonus.source, known) {
            Meaning::Known(_) => continue,
            Meaning::Unknown(_) if known_item(&bonus.source, known).is_some() => continue,
            Meaning::Unknown(name) => name,
            Meaning::Nothing => TYPED.to_owned(),
        };
        let amount = match bonus.amount.parse::<i32>() {
            Ok(_) if matches!(bonus.to, Roll::SpellAttacks | Roll::SpellDcs) => continue,
            Ok(flat) if bonus.source.is_empty() && flat >= 2 && is_a_style(bonus, sheet, character) => {
                format!("{:+}", flat - 2)
            }
            _ => bonus.amount.clone(),
        };
        let (roll, asks): (_, &[&str]) = match bonus.to {
            _ if amount == "+0" => continue,
            Roll::MeleeAttacks => ("attacks", &["it is a weapon", "it is melee"]),
            Roll::RangedAttacks => ("attacks", &["it is a weapon", "it is ranged"]),
            Roll::MeleeDamage => ("weapon damage", &["it is a weapon", "it is melee"]),
            Roll::RangedDamage => ("weapon damage", &["it is a weapon", "it is ranged"]),
            Roll::SpellAttacks => ("attacks", &["it is a spell"]),
            Roll::SpellDcs => ("spell dcs", &[]),
            Roll::Saves => ("saves", &[]),
            Roll::Checks => ("checks", &[]),
        };
        let (passive, asks, called) = (format!("{amount} to {roll}"), asks.to_vec(), name.as_str());
        if word::<Modifier>(&passive).is_some() {
            character.traits.push(toml! { name = called if = asks passive = [passive] });
        } else if step(&amount).is_some() {
            character.traits.push(toml! { name = called when = "hitting" if = asks do = [amount] });
        } else {
            character
                .warnings
                .push(format!("the bonus `{amount}` of `{name}` is not understood, and is left out"));
        }
        // A trait of its name would otherwise stand for the whole feature.
        let is_listed =
            |own: &String| own == &name || own.split_once(' ').is_some_and(|(_, item)| item == name);
        if [&character.feats, &character.items]
            .into_iter()
            .flatten()
            .flatten()
            .chain(&character.features)
            .any(is_listed)
        {
            character.traits.push(named(&name, "unmodelled", "what it does beyond the numbers on its sheet"));
        }
    }
}

/// Whether a typed bonus stands for a fighting style that has no effect of its own on the sheet.
fn is_a_style(typed: &Bonus, sheet: &Sheet, character: &Character) -> bool {
    STYLES.into_iter().any(|(style, roll)| {
        let is_it = |name: &String| name.ends_with(style);
        roll == typed.to
            && character.feats.iter().flatten().chain(&character.features).any(is_it)
            && !sheet.bonuses.iter().flat_map(|bonus| &bonus.source).any(is_it)
    })
}

/// Where the sheet adds nothing they are left open, so that an item that it lacks an effect for still counts.
fn spell_numbers(sheet: &Sheet, character: &mut Character) {
    let Some(ability) = main_ability(sheet) else { return };
    let total = |roll: Roll| {
        let more: i32 = sheet
            .bonuses
            .iter()
            .filter(|it| it.to == roll)
            .filter_map(|it| it.amount.parse::<i32>().ok())
            .sum();
        (more != 0).then(|| sheet.proficiency() + sheet.modifier(ability) + more)
    };
    character.spell_attack = total(Roll::SpellAttacks).map(bonus);
    character.spell_dc = total(Roll::SpellDcs).map(|total| bonus(8 + total).max(1).unsigned_abs());
}
