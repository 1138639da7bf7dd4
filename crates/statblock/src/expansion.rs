//! Writes out the shared traits and spells that a stat block calls on by name.

use toml::Table;

use crate::vocabulary::*;
use crate::{Feature, Library, Parameter, Parameters, Problem, Section, Spellcasting, StatBlock, allowance};

/// Three times what the engine takes. It keeps a few words from being written out as many megabytes.
const MOST_CASTINGS: usize = 3000;

pub(crate) type Features = Vec<(Section, Feature)>;

pub(crate) fn expand(
    block: &StatBlock,
    section: Section,
    feature: &Feature,
    library: &Library,
    minions: &mut Vec<StatBlock>,
) -> Result<Features, String> {
    let Some(like) = &feature.like else { return Ok(vec![(section, feature.clone())]) };
    let entry = library.entry(like)?;
    let mut parameters = block.placeholders();
    if entry.spell_level().is_some() {
        parameters = casting(block, block.spellcasting.first().unwrap_or(&Spellcasting::default()));
    }
    let known = |key: &str| {
        entry.takes(key) || parameters.contains_key(key) || (key == "slot" && entry.spell_level().is_some())
    };
    if let Some(stray) = feature.with.keys().find(|key| !known(key)) {
        return Err(format!("`{like}` has no use for `{stray}` in `with`"));
    }
    parameters.extend(feature.with.clone());
    let overrides = Table::try_from(feature).map_err(|error| error.to_string())?;
    let mut features = entry.expand(&parameters, &overrides, minions)?;
    // A trait can be the home of a bonus action, as in the 2014 stat blocks.
    if let Some((home, _)) = features.first_mut().filter(|_| section != Section::Trait) {
        *home = section;
    }
    Ok(features)
}

/// The placeholders that every spell can use, beside `slot`.
fn casting(block: &StatBlock, list: &Spellcasting) -> Parameters {
    let modifier = block.casting_modifier(list.ability);
    let dc = list.dc.map_or(8 + block.proficiency() + modifier, i32::from);
    let level = list.level.or(block.level).map_or(block.challenge_rating.value() as i32, i32::from);
    let tier = 1 + [5, 11, 17].into_iter().map(|step| i32::from(level >= step)).sum::<i32>();
    [("mod", modifier), ("dc", dc), ("attack", list.attack.map_or(dc - 8, i32::from)), ("tier", tier)]
        .into_iter()
        .map(|(name, value)| (name.to_owned(), Parameter::Number(value.into())))
        .chain(block.placeholders())
        .collect()
}

pub(crate) fn spells(
    block: &StatBlock,
    list: &Spellcasting,
    library: &Library,
    minions: &mut Vec<StatBlock>,
) -> Result<Features, Problem> {
    let mut payments: Vec<_> = list.prepared.iter().map(|spell| (spell, Payment::Slot)).collect();
    payments.extend(list.at_will.iter().map(|spell| (spell, Payment::Free(None))));
    for (count, spells) in &list.daily {
        let count = count.parse().ok().filter(|count| *count > 0).ok_or_else(|| {
            Problem::at_key(
                "daily",
                format!("`{count}` is not a number of uses; write `daily = {{ 1 = [\"Fear\"] }}`"),
            )
        })?;
        payments.extend(spells.iter().map(|spell| (spell, Payment::Free(Some(Uses::PerDay(count))))));
    }
    let mut features = Vec::new();
    for (spell, payment) in payments {
        let written = write_spell(block, list, spell, payment, library, minions);
        features.extend(written.map_err(|message| Problem::in_feature(spell.name(), message))?);
        if features.len() > MOST_CASTINGS {
            let message = format!(
                "a spell list can hold {MOST_CASTINGS} spells at most, each counted once for each of its slots"
            );
            return Err(Problem::at_key("spellcasting", message));
        }
    }
    Ok(features)
}

#[derive(Clone, Copy, PartialEq)]
enum Payment {
    Slot,
    Free(Option<Uses>),
}

fn write_spell(
    block: &StatBlock,
    list: &Spellcasting,
    spell: &Known,
    payment: Payment,
    library: &Library,
    minions: &mut Vec<StatBlock>,
) -> Result<Features, String> {
    let known = library.spell(spell.name()).and_then(|entry| Some((entry, entry.spell_level()?)));
    let Some((entry, base)) = known else {
        let unmodelled = Some("a spell that is not in the library".to_owned());
        return Ok(vec![(
            Section::Action,
            Feature { name: spell.name().clone(), unmodelled, ..Feature::default() },
        )]);
    };
    let lowest = if let Known::AtLevel(_, level) = spell { *level } else { base };
    if !(base..=9).contains(&lowest) {
        return Err(format!("it can be cast at levels {base} to 9, not {lowest}"));
    }
    let mut cast_at = |level: u8| {
        let mut parameters = casting(block, list);
        parameters.insert("slot".to_owned(), Parameter::Number(level.into()));
        let own = matches!(spell, Known::OnSelf(_)).then(|| ("target".to_owned(), "self".into()));
        let unseen = list.no_components.then(|| ("tags".to_owned(), vec!["no components"].into()));
        entry.expand(&parameters, &own.into_iter().chain(unseen).collect(), minions)
    };
    let mut features = cast_at(lowest)?;
    let (section, weakest) = features.remove(0);
    let mut castings = Vec::new();
    if let Payment::Free(uses) = payment {
        castings.push(Feature { uses: uses.or(weakest.uses), ..weakest });
    } else if base == 0 || !(weakest.is_active() || is_for_a_map(block, &weakest, lowest)) {
        castings.push(weakest);
    } else {
        let mut slots: Vec<_> = (lowest..=9).filter(|level| block.slots(*level) > 0).collect();
        if slots.is_empty() {
            return Err(format!("it needs a slot of level {lowest} or higher, and `slots` has none"));
        }
        let scales = entry.scales();
        if scales && section == Section::Action {
            slots.reverse();
        }
        for level in slots {
            let casting = if scales { cast_at(level)?.remove(0).1 } else { weakest.clone() };
            castings.push(Feature { slot: Some(level), spell: Some(level), ..casting });
        }
    }
    allowance::spend(castings.len() + features.len())?;
    Ok(castings.into_iter().map(|casting| (section, casting)).chain(features).collect())
}

/// Whether a spell that does nothing in the pit does something on a map, and has a slot to be cast with.
fn is_for_a_map(block: &StatBlock, spell: &Feature, lowest: u8) -> bool {
    spell.on_a_map.as_deref().is_some_and(Feature::is_active)
        && (lowest..=9).any(|level| block.slots(level) > 0)
}
