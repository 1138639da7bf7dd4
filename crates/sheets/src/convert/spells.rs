//! A sheet's spells, in the lists that cast them.

use highlander_characters::Character;
use highlander_statblock::{Ability, Known, Name, Spellcasting, slug};

use super::known::class_name;
use super::values;
use crate::sheet::{Payment, Sheet, Spell};

/// The SRD leaves these wizards' names out of their spells.
const AUTHORS: [&str; 11] = [
    "Bigby",
    "Drawmij",
    "Evard",
    "Leomund",
    "Melf",
    "Mordenkainen",
    "Nystul",
    "Otiluke",
    "Otto",
    "Rary",
    "Tasha",
];
const RENAMED: [(&str, &str); 4] = [
    ("Bigby's Hand", "Arcane Hand"),
    ("Mordenkainen's Sword", "Arcane Sword"),
    ("Nystul's Magic Aura", "Arcanist's Magic Aura"),
    ("Tenser's Floating Disk", "Floating Disk"),
];

/// The save DC of a scroll, for each level of spell. Its attack bonus is 8 less.
const SCROLL_DCS: [u8; 10] = [13, 13, 13, 15, 15, 17, 17, 18, 18, 19];

/// Its name in the SRD, without a note in brackets.
fn srd_name(spell: &Spell) -> Option<&str> {
    let whole = spell.names.first()?;
    let name =
        whole.split(['(', '[']).next().map(str::trim).filter(|name| !slug(name).is_empty()).unwrap_or(whole);
    let renamed = RENAMED.into_iter().find(|(own, _)| *own == name).map(|(_, name)| name);
    let unsigned =
        name.split_once("'s ").filter(|(author, _)| AUTHORS.contains(author)).map(|(_, name)| name);
    renamed.or(unsigned).or(Some(name))
}

pub(super) fn add(sheet: &Sheet, character: &mut Character) {
    let casters: Vec<_> = sheet.classes.iter().filter(|class| class.ability.is_some()).collect();
    character.spell_ability = main_ability(sheet);
    let highest = character.slots.as_ref().map_or(0, Vec::len) as i32;
    let highest = highest.max(sheet.pact_slots.map_or(0, |(_, level)| level.into()));
    let mut chosen = Vec::new();
    for (spell, name) in sheet.spells.iter().filter_map(|spell| Some((spell, srd_name(spell)?))) {
        let named =
            casters.iter().find(|class| class.names.iter().any(|name| Some(slug(name)) == spell.class));
        let class = match spell.ability {
            Some(_) => named.into_iter().chain(&casters).find(|class| class.ability == spell.ability),
            None => named,
        };
        let ability = spell.ability.or(class.and_then(|class| class.ability)).or(character.spell_ability);
        let known = Known::Plain(Name::new(name));
        match spell.payment {
            // A spell that a feat gives is marked as prepared, even with no slot to cast it.
            Payment::Slot
                if spell.level > highest
                    && sheet
                        .spells
                        .iter()
                        .any(|it| it.names == spell.names && it.payment != Payment::Slot) => {}
            Payment::Slot if class.is_none() && spell.ability.is_some() && spell.level <= highest => {
                include(&mut list(character, ability, None).prepared, known);
            }
            Payment::Slot => {
                let class = class.filter(|_| casters.len() > 1).zip(sheet.edition);
                chosen.push(class.map_or(name.to_owned(), |(class, edition)| {
                    format!("{name} ({})", class_name(class, edition))
                }));
            }
            Payment::AtWill => include(&mut list(character, ability, None).at_will, known),
            Payment::Daily(uses) => include(daily(list(character, ability, None), uses), known),
            Payment::Scrolls(_) if casters.is_empty() => {
                character.traits.push(values::named(
                    &format!("Scroll of {name}"),
                    "inert",
                    "It casts no spells, and cannot read one.",
                ));
            }
            Payment::Scrolls(count) => {
                let dc = SCROLL_DCS[spell.level.clamp(0, 9) as usize];
                include(daily(list(character, ability, Some(dc)), count), known);
            }
        }
    }
    character.spells = Some(crate::sheet::names(chosen));
}

pub(super) fn main_ability(sheet: &Sheet) -> Option<Ability> {
    sheet
        .classes
        .iter()
        .rev()
        .filter_map(|class| class.ability)
        .max_by_key(|ability| sheet.scores.score(*ability))
}

fn list(character: &mut Character, ability: Option<Ability>, dc: Option<u8>) -> &mut Spellcasting {
    let lists = &mut character.spellcasting;
    let index = lists.iter().position(|list| (list.ability, list.dc) == (ability, dc)).unwrap_or_else(|| {
        let mut list = Spellcasting::default();
        (list.ability, list.dc) = (ability, dc);
        lists.push(list);
        lists.len() - 1
    });
    &mut lists[index]
}

fn daily(list: &mut Spellcasting, uses: i32) -> &mut Vec<Known> {
    list.daily.entry(uses.clamp(1, 99).to_string()).or_default()
}

fn include(spells: &mut Vec<Known>, spell: Known) {
    if !spells.contains(&spell) {
        spells.push(spell);
    }
}
