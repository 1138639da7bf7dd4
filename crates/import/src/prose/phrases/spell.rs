//! The name of a spell, and the manner in which it is cast.

use highlander_statblock::{Checked, Formula, Known, Library, Name, Spellcasting, StatBlock, Support, slug};

use crate::prose::context::Context;
use crate::text::cursor::Cursor;
use crate::text::markup::{name_in, title_case};
use crate::text::word::{Word, spelled};
use crate::text::words::words;

/// The spell whose name is next, with the level that it is cast at.
pub(in crate::prose) fn named(cursor: &mut Cursor, context: &Context) -> Option<Known> {
    let (length, name) = (1..=cursor.0.len().min(6)).rev().find_map(|length| {
        cursor.0[length - 1].ends_with(char::is_alphabetic).then_some(())?;
        let said = spelled(&cursor.0[..length]);
        let name = Name::new(&said);
        let listed = context.spells.iter().map(Known::name).find(|known| **known == name).cloned();
        let shared = || context.library.spell_level(&said).map(|_| spell_name(&said, context.library));
        Some((length, listed.or_else(shared)?))
    })?;
    cursor.advance(length);
    cursor.eat("spell");
    Some(manner(cursor, name))
}

pub(in crate::prose) fn manner(cursor: &mut Cursor, name: Name) -> Known {
    if let Some(level) = cursor.read("[cast] [at|as] (level #|# level) [version|spell]") {
        Known::AtLevel(name, level)
    } else if cursor.eat("(self (and|plus) ... only|self only|on itself [only]|only on itself|self)") {
        Known::OnSelf(name)
    } else {
        Known::Plain(name)
    }
}

/// How far the engine follows a spell of the library.
pub(in crate::prose) fn support(spell: &Name, library: &Library) -> Option<Support> {
    Some(caster(spell, library)?.coverage().first()?.support.clone())
}

/// Whether a spell of the library changes nothing in the pit, and matters on a map.
pub(in crate::prose) fn needs_a_map(spell: &Name, library: &Library) -> bool {
    caster(spell, library).is_some_and(|caster| caster.idle_in_the_pit().next().is_some())
}

/// The level at which a spell of the library rolls `dice`.
pub(in crate::prose) fn level_with(spell: &Name, dice: Formula, library: &Library) -> Option<u8> {
    let rolls = |level: &u8| {
        let caster = caster_of(Known::AtLevel(spell.clone(), *level), library);
        let rules = caster.and_then(|caster| caster.written_out().to_toml().ok()).unwrap_or_default();
        words(&rules).iter().filter_map(Word::dice).any(|it| (it.count, it.sides) == (dice.count, dice.sides))
    };
    (library.spell_level(spell.as_str()).filter(|level| *level > 0)?..=9).find(rolls)
}

fn caster(spell: &Name, library: &Library) -> Option<Checked> {
    caster_of(Known::Plain(spell.clone()), library)
}

fn caster_of(spell: Known, library: &Library) -> Option<Checked> {
    let (mut caster, mut list) = (StatBlock::named("Caster"), Spellcasting::default());
    list.at_will.push(spell);
    caster.spellcasting.push(list);
    Checked::new(caster, library).ok()
}

/// In title case, and without the wizard's name that some books put first.
pub(in crate::prose) fn spell_name(name: &str, library: &Library) -> Name {
    let is_spell = |name: &str| library.spell_level(name).is_some();
    let unowned = name
        .split_once("s ")
        .map(|(_, rest)| rest)
        .filter(|rest| name.contains("'s ") && !is_spell(name) && is_spell(rest));
    name_in(&title_case(unowned.unwrap_or(name)))
}

/// The library's spell that `name` is a slip of the pen for.
pub(in crate::prose) fn misspelt(name: &Name, library: &Library) -> Option<Name> {
    let wanted = slug(name.as_str());
    let slips = if wanted.len() > 13 { 2 } else { usize::from(wanted.len() > 6) };
    let is_near = |known: &&str| {
        known.len().abs_diff(wanted.len()) <= slips
            && strsim::damerau_levenshtein(&slug(known), &wanted) <= slips
    };
    library
        .names()
        .into_iter()
        .filter(is_near)
        .find(|known| library.spell_level(known).is_some())
        .map(Name::new)
}
