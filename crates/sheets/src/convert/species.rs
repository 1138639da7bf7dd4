//! A species with its lineage, which a sheet can keep apart from it.

use highlander_statblock::{Edition, slug};

use crate::sheet::{Origin, Sheet};

const DRAGONS: [&str; 10] =
    ["black", "blue", "red", "green", "white", "brass", "bronze", "copper", "gold", "silver"];

/// What the first five of those resist.
const ELEMENTS: [&str; 5] = ["acid", "lightning", "fire", "poison", "cold"];

const LINEAGES: [(&str, &[&str]); 4] = [
    ("dragonborn", &DRAGONS),
    ("elf", &["drow", "high", "wood"]),
    ("gnome", &["forest", "rock"]),
    ("tiefling", &["abyssal", "chthonic", "infernal"]),
];

pub(super) fn is_a_lineage(word: &str) -> bool {
    LINEAGES.iter().any(|(species, lineages)| *species == word || lineages.contains(&word))
}

pub(super) fn name(sheet: &Sheet) -> Option<String> {
    let name = sheet.species.first()?;
    // A variant human differs by a feat, which the sheet lists.
    if slug(name).split('-').all(|word| ["human", "variant"].contains(&word)) {
        return Some("Human".to_owned());
    }
    Some(lineage(sheet, &slug(name)).map_or_else(|| name.clone(), |lineage| format!("{lineage} {name}")))
}

fn lineage(sheet: &Sheet, species: &str) -> Option<&'static str> {
    let has_one = species == "dragonborn" || sheet.edition == Some(Edition::E2024);
    let (_, lineages) = LINEAGES.into_iter().find(|(name, _)| *name == species && has_one)?;
    let traits = sheet.features.iter().filter(|feature| feature.origin == Origin::Species);
    let names: Vec<_> = traits.flat_map(|feature| &feature.names).map(|name| slug(name)).collect();
    let chosen = lineages
        .iter()
        .find(|lineage| names.iter().flat_map(|name| name.split('-')).any(|word| word == **lineage));
    // Foundry keeps only the resistance that a dragonborn's ancestry gives.
    let resisted = sheet
        .resistances
        .iter()
        .find_map(|it| ELEMENTS.iter().position(|element| *element == it.to_string()));
    chosen.copied().or(resisted.filter(|_| species == "dragonborn").map(|index| DRAGONS[index]))
}
