//! Which entries are spell lists, and how the lists and the other features bear on each other.

use highlander_statblock::*;

use super::draft::Draft;
use super::heading::Heading;
use crate::prose::context::Context;
pub(super) use crate::prose::features::spells::spells_of;
use crate::prose::features::spells::{self, List};
use crate::raw::Entry;
use crate::text::words::words;

/// The spell list that `entry` is, if it is one.
pub(super) fn list(entry: &Entry, heading: &Heading, context: &Context) -> Option<List> {
    let (name, uses) = (slug(heading.feature.name.as_str()), heading.feature.uses);
    let has_rows = entry.text.contains(':');
    let is_listed = if name.contains("spellcasting") {
        entry.section == Section::Trait || has_rows
    } else {
        has_rows && entry.text.contains("following spells")
    };
    let mut list = is_listed.then(|| spells::list(&entry.text, uses, context))??;
    let is_plain = (uses.is_none() || !has_rows) && matches!(entry.section, Section::Trait | Section::Action);
    if !is_plain || !heading.whole {
        list.left_out.insert(0, entry.heading.clone());
    }
    Some(list)
}

/// Gives a spell that is written out as an action the cost that its list gives it.
pub(super) fn charge_as_listed(heading: &mut Heading, lists: &[Spellcasting]) -> Option<()> {
    let feature = &mut heading.feature;
    let has = |row: &[Known]| row.contains(&Known::Plain(feature.name.clone()));
    let daily = lists.iter().flat_map(|list| &list.daily).find(|(_, row)| has(row));
    if let Some((count, _)) = daily {
        feature.uses = Some(Uses::PerDay(count.parse().ok()?));
    } else if !lists.iter().any(|list| has(&list.at_will)) {
        // A cantrip costs nothing, listed or not.
        (heading.spell == Some(0) || lists.iter().any(|list| has(&list.prepared))).then_some(())?;
        feature.slot = heading.spell.filter(|level| *level > 0);
    }
    feature.spell = heading.spell;
    Some(())
}

/// Whether a spell that is written out, and that `head` lists, has the level and the dice of the library's.
pub(super) fn is_the_librarys(draft: &Draft, level: u8, head: &StatBlock, library: &Library) -> bool {
    let is_listed = head.spellcasting.iter().flat_map(spells_of).any(|known| *known.name() == draft.name);
    let (mut caster, mut list) = (StatBlock::named("Caster"), Spellcasting::default());
    list.at_will.push(Known::Plain(draft.name.clone()));
    caster.challenge_rating = head.challenge_rating;
    caster.spellcasting.push(list);
    let rules = Checked::new(caster, library).ok().and_then(|caster| caster.written_out().to_toml().ok());
    let dice = |text: &str| -> Vec<_> {
        words(text).iter().filter_map(|word| word.dice()).map(|it| (it.count, it.sides)).collect()
    };
    let usual = dice(&rules.unwrap_or_default());
    let has_its_dice = dice(&draft.text).iter().all(|dice| usual.contains(dice));
    is_listed && library.spell_level(draft.name.as_str()) == Some(level) && has_its_dice
}

/// Takes a spell out of a list.
pub(super) fn strike(list: &mut Spellcasting, spell: &Name) {
    let rows = [&mut list.prepared, &mut list.at_will].into_iter().chain(list.daily.values_mut());
    rows.for_each(|row| row.retain(|known| known.name() != spell));
    list.daily.retain(|_, row| !row.is_empty());
}

/// Sets aside each spell that cannot be cast as its list says, with the reason.
pub(super) fn keep_sound_spells(head: &mut StatBlock, library: &Library) {
    let mut refused = Vec::new();
    let slots: Vec<_> = (1..=9).map(|level| head.slots(level)).collect();
    for list in &mut head.spellcasting {
        let rows = [(&mut list.prepared, true), (&mut list.at_will, false)];
        for (row, prepared) in rows.into_iter().chain(list.daily.values_mut().map(|row| (row, false))) {
            row.retain(|spell| {
                let mut alone = Spellcasting::default();
                alone.slots.clone_from(&slots);
                (if prepared { &mut alone.prepared } else { &mut alone.at_will }).push(spell.clone());
                let mut caster = StatBlock::named("Caster");
                caster.spellcasting.push(alone);
                let problem = Checked::new(caster, library).err();
                refused
                    .extend(problem.as_ref().map(|problem| (spell.name().clone(), problem.message.clone())));
                problem.is_none()
            });
        }
    }
    head.spellcasting.iter_mut().for_each(|list| list.daily.retain(|_, row| !row.is_empty()));
    for (name, reason) in refused {
        let mut feature = Feature::named(name.as_str());
        feature.unmodelled = Some(reason);
        head.actions.push(feature);
    }
}
