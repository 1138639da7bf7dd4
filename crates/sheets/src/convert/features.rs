//! A sheet's features, under the names that Highlander knows them by.

use highlander_characters::Character;
use highlander_statblock::{CreatureType, DamageType, Parameter, Size, slug};

use super::known::Known;
use super::species::is_a_lineage;
use super::values::named;
use crate::sheet::{Origin, Sheet, names, word};

/// Entries that only head a list or explain a number, and what they give is elsewhere on the sheet.
const BOOKKEEPING: &str = "ability-score-improvement ability-score-improvements ability-score-increase \
    ability-score-increases age alignment bonus-proficiencies bonus-proficiency creature-type darkvision \
    eldritch-invocation-options equipment expanded-spell-list extra-language feat hit-points languages \
    metamagic-options proficiencies size skills sorcerous-origins speed spellcasting superior-darkvision tool-proficiency \
    weapon-mastery elven-lineage-spells fiendish-legacy-spells gnomish-lineage-spells";

/// Words that say which way a feature was taken, and name no feature of their own.
const PARAMETERS: &str = "strength dexterity constitution intelligence wisdom charisma damage resistance dragon \
    lineage legacy increase one two three score scores cleric druid wizard spells level arctic coast desert \
    forest grassland mountain swamp underdark monstrosities";

/// What the names of some options end in, where a sheet has only their first word.
const ENDINGS: [&str; 3] = ["Land", "Affinity", "Dragon"];

/// The features in which a player chooses.
const CHOOSING: [&str; 7] = [
    "Defensive Tactics",
    "Dragon Ancestor",
    "Elemental Affinity",
    "Hunter's Prey",
    "Multiattack",
    "Nature's Ward",
    "Superior Hunter's Defense",
];

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|own| own == word)
}

fn is_bookkeeping(name: &str) -> bool {
    let name = slug(name);
    is_among(BOOKKEEPING, &name) || (name.starts_with("core-") && name.ends_with("-traits"))
}

fn is_a_parameter(text: &str) -> bool {
    slug(text).split('-').all(|it| {
        is_among(PARAMETERS, it)
            || is_a_lineage(it)
            || it.starts_with(|c: char| c.is_ascii_digit())
            || word::<DamageType>(it).is_some()
            || word::<Size>(it).is_some()
            || word::<CreatureType>(it.trim_end_matches('s')).is_some()
    })
}

/// What a name on a sheet comes to.
#[derive(Debug, PartialEq)]
pub(super) enum Meaning {
    Known(String),
    Unknown(String),
    /// It says nothing that the sheet's numbers do not.
    Nothing,
}

/// The first of its spellings that is known, or else what the player sees.
pub(super) fn meaning(names: &[String], known: &Known) -> Meaning {
    let mut all = names.iter().map(|name| read(name, known));
    let first = all.next().unwrap_or(Meaning::Nothing);
    if matches!(first, Meaning::Unknown(_)) {
        all.find(|it| matches!(it, Meaning::Known(_))).unwrap_or(first)
    } else {
        first
    }
}

fn read(name: &str, known: &Known) -> Meaning {
    // D&D Beyond puts the level before a feature that comes again.
    let name =
        name.split_once(": ").filter(|(level, _)| level.parse::<u8>().is_ok()).map_or(name, |(_, name)| name);
    if is_bookkeeping(name) {
        return Meaning::Nothing;
    } else if known.has(name) {
        return Meaning::Known(name.replace([':', '(', ')'], " "));
    }
    let split = name
        .split_once([':', '(', ','])
        .or(name.split_once(" - "))
        .filter(|(head, _)| head.contains(char::is_alphanumeric));
    let Some((head, tail)) = split.map(|(head, tail)| (head.trim(), tail.trim().trim_end_matches(')')))
    else {
        return Meaning::Unknown(name.to_owned());
    };
    let first_word = tail.split(' ').next().unwrap_or_default();
    let endings = ENDINGS.iter().filter(|ending| **ending != "Affinity" || head.contains("Affinity"));
    let options = [tail.to_owned()].into_iter().chain(endings.map(|ending| format!("{first_word} {ending}")));
    let is_of_a_class = !head.contains("Ancestry") && !head.contains("Explorer");
    if let Some(option) = options.filter(|_| is_of_a_class).find(|option| known.has(option)) {
        return Meaning::Known(option);
    }
    match (is_bookkeeping(head), known.has(head)) {
        (true, _) => Meaning::Nothing,
        (_, true) if is_a_parameter(tail) => Meaning::Known(head.to_owned()),
        (_, true) if known.has(tail) => Meaning::Known(tail.to_owned()),
        // Its heading would make it pass for known.
        (_, true) => Meaning::Unknown(tail.replace([':', '(', ')'], "")),
        _ if is_a_parameter(tail) => Meaning::Unknown(head.to_owned()),
        _ => Meaning::Unknown(name.to_owned()),
    }
}

pub(super) fn add(sheet: &Sheet, known: &Known, character: &mut Character) {
    let (mut feats, mut features) = (Vec::new(), Vec::new());
    // Older versions of Foundry list a species, and its parts, as features.
    let species = slug(&sheet.species.join(" ")).replace('-', " ");
    let is_the_species = |name: &String| slug(name).split('-').all(|word| is_among(&species, word));
    for feature in sheet.features.iter().filter(|feature| !feature.names.iter().any(is_the_species)) {
        match (meaning(&feature.names, known), feature.origin) {
            (Meaning::Nothing, _) => {}
            (Meaning::Unknown(name), Origin::Background) => {
                character.traits.push(named(
                    &name,
                    "inert",
                    "A background's feature is for other times than a fight.",
                ));
            }
            // The feat Lucky is not the halfling's trait.
            (Meaning::Known(name) | Meaning::Unknown(name), Origin::Feat) => feats.push(name),
            (Meaning::Known(name) | Meaning::Unknown(name), _) => features.push(name),
        }
    }
    let is_of_a_choice =
        |hint: &&String| hint.split_once(':').is_some_and(|(head, _)| CHOOSING.contains(&head));
    for hint in sheet.hints.iter().filter(is_of_a_choice).take(CHOOSING.len() * 2) {
        if let Meaning::Known(name) = read(hint, known) {
            features.push(name);
        }
    }
    (character.feats, character.features) = (Some(names(feats)), names(features));

    let all = sheet.features.iter().flat_map(|feature| &feature.names).chain(&sheet.hints);
    let chosen = all.filter_map(|name| name.strip_prefix("Fiendish Resilience: ")?.split(' ').next());
    if let Some(kind) =
        chosen.filter_map(word::<DamageType>).next().filter(|_| known.has("Fiendish Resilience"))
    {
        character.with.insert("resilience".to_owned(), Parameter::Text(kind.to_string()));
    }
}
