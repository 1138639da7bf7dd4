//! Spell lists, and features that cast a spell.

use highlander_statblock::{Feature, Known, Library, Name, Parameter, Spellcasting, Uses, slug};

use super::pattern::Cursor;
use super::words::{words, words_about};
use super::{Context, Reading};
use crate::markup::{name_in, title_case};

/// The heading of one row of a list.
#[derive(Clone, Copy)]
enum Row {
    Cantrips,
    AtWill,
    Daily(u8),
    Slots { level: u8, count: u8 },
}

/// A spell list, and whether every word of it was understood.
pub(crate) fn list(text: &str, uses: Option<Uses>, context: &Context) -> Option<(Spellcasting, bool)> {
    let mut pieces = Vec::new();
    let mut rows = Vec::new();
    let mut pending = String::new();
    for piece in text.split_inclusive(':') {
        pending.push_str(piece);
        if let Some((start, row)) = pending.strip_suffix(':').and_then(heading) {
            pieces.push(pending[..start].to_owned());
            rows.push(row);
            pending.clear();
        }
    }
    pieces.push(pending);

    let mut list = Spellcasting::default();
    let mut whole = preamble(&pieces[0], uses, &mut list, context);
    // Some sources have a line break for every comma.
    let separator = if pieces[1..].iter().any(|row| row.contains(',')) { ',' } else { '\n' };
    for (row, text) in rows.into_iter().zip(&pieces[1..]) {
        // A sentence after the last spell is a footnote.
        let end = ["\nThe ", "\nIt ", ". "].iter().filter_map(|opening| text.find(opening)).min();
        let (text, footnote) = text.split_at(end.unwrap_or(text.len()));
        whole &= words(footnote).is_empty();
        let is_one = context.library.contains(&text.split_whitespace().collect::<Vec<_>>().join(" "));
        for item in items(text, if is_one { ',' } else { separator }) {
            let (spell, plain) = known(item, context.library);
            whole &= plain;
            match row {
                Row::Cantrips | Row::Slots { .. } => list.prepared.push(spell),
                Row::AtWill => list.at_will.push(spell),
                Row::Daily(count) => list.daily.entry(count.to_string()).or_default().push(spell),
            }
        }
        if let Row::Slots { level: level @ 1..=9, count } = row {
            list.slots.resize(list.slots.len().max(level.into()), 0);
            list.slots[usize::from(level) - 1] = count;
        }
    }
    let any = spells_of(&list).next().is_some();
    any.then_some((list, whole))
}

pub(crate) fn spells_of(list: &Spellcasting) -> impl Iterator<Item = &Known> {
    list.prepared.iter().chain(&list.at_will).chain(list.daily.values().flatten())
}

/// Takes a spell out of a list.
pub(crate) fn strike(list: &mut Spellcasting, spell: &Name) {
    let rows = [&mut list.prepared, &mut list.at_will].into_iter().chain(list.daily.values_mut());
    rows.for_each(|row| row.retain(|known| known.name() != spell));
    list.daily.retain(|_, row| !row.is_empty());
}

/// The row heading that `text` ends with, and where it starts.
fn heading(text: &str) -> Option<(usize, Row)> {
    let starts = text.char_indices().rev().take(48).filter(|(at, letter)| {
        letter.is_alphanumeric() && !text[..*at].ends_with(|before: char| before.is_alphanumeric())
    });
    let rows = starts.filter_map(|(at, _)| {
        let words = words(&text[at..]);
        let mut cursor = Cursor(&words);
        let row = if cursor.eat("(cantrips|cantrip) [at will]") {
            Row::Cantrips
        } else if cursor.eat("(at will|constant)") {
            Row::AtWill
        } else if let Some(count) = cursor.read("# [per] day [each]") {
            Row::Daily(count)
        } else {
            let numbers = cursor.take("# [#] level # [# level] (slot|slots)")?;
            let (level, count) = if numbers.len() == 4 { (1, 2) } else { (0, 1) };
            Row::Slots { level: numbers[level].parse().ok()?, count: numbers[count].parse().ok()? }
        };
        cursor.is_done().then_some((at, row))
    });
    rows.last()
}

/// The spells of a row: what `separator` parts, outside brackets.
fn items(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let parts = text.split(move |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == separator && depth <= 0
    });
    parts
        .map(|item| item.trim_matches(|c: char| !c.is_alphanumeric() && c != ')'))
        .filter(|item| !item.is_empty())
}

/// A spell, and whether any remark after it was understood.
fn known(item: &str, library: &Library) -> (Known, bool) {
    let (name, remark) = item.split_once('(').unwrap_or((item, ""));
    let name = spell_name(name.trim_matches(|c: char| !c.is_alphanumeric()), library);
    let remark = words(remark);
    let mut cursor = Cursor(&remark);
    let spell = manner(&mut cursor, name);
    let plain = cursor.is_done() || cursor.sees("(included in ac|can create wine)");
    (spell, plain)
}

fn manner(cursor: &mut Cursor, name: Name) -> Known {
    if let Some(level) = cursor.read("[cast] [at|as] (level #|# level) [version|spell]") {
        Known::AtLevel(name, level)
    } else if cursor.eat("(self only|on itself)") {
        Known::OnSelf(name)
    } else {
        Known::Plain(name)
    }
}

/// In title case, and without the wizard's name that some books put first.
fn spell_name(name: &str, library: &Library) -> Name {
    let unowned =
        name.split_once("'s ").filter(|(_, rest)| !library.contains(name) && library.contains(rest));
    name_in(&title_case(unowned.map_or(name, |(_, rest)| rest)))
}

/// The sentences before the list. They come in any order, so they are read as a heap of fragments.
fn preamble(text: &str, uses: Option<Uses>, list: &mut Spellcasting, context: &Context) -> bool {
    let words = words_about(text, &context.aliases);
    let mut cursor = Cursor(&words);
    let mut whole = true;
    while !cursor.is_done() {
        if let Some(level) = cursor.read("is # level (spellcaster|~)") {
            list.level = Some(level);
        } else if let Some(spells) = cursor.attempt(|cursor| {
            cursor.expect("can [innately] cast")?;
            cursor.list("and", |cursor| named(cursor, context))
        }) {
            match uses.filter(|_| !cursor.eat("[spell|spells] at will")) {
                Some(Uses::PerDay(count)) => list.daily.entry(count.to_string()).or_default().extend(spells),
                other => {
                    whole &= other.is_none();
                    list.at_will.extend(spells);
                }
            }
        } else if !terms(&mut cursor, list) && !cursor.eat(PADDING) {
            whole = false;
            cursor.0 = &cursor.0[1..];
        }
    }
    whole
}

const PADDING: &str = "(.|:|@|@'s|it|its|they|and|that|at will|spell|(has|have|knows) following [~] spells [prepared|memorized]|can [innately] cast following [~] spells [innately]|casts one of following spells|has following ~ spells prepared)";

/// One of the terms that spells are cast on.
fn terms(cursor: &mut Cursor, list: &mut Spellcasting) -> bool {
    let ability = "([innate] (spellcasting|casting) ability [score] is {ability}|(using|uses) {ability} as [its] spellcasting ability)";
    if let Some(ability) = cursor.read(ability) {
        list.ability = Some(ability);
    } else if let Some(dc) = cursor.read("[spell] save dc #") {
        list.dc = Some(dc);
    } else if let Some(attack) =
        cursor.read("(# to hit with spell (attacks|attack)|spell attack bonus #|# spell attack bonus)")
    {
        list.attack = Some(attack);
    } else {
        let components = "(requiring|requires|needs|without|with) [no|only] [material|spell|verbal|somatic] [or (material|somatic)] components [to cast its spells]";
        return cursor.eat(components) || cursor.eat("using same spellcasting ability as spellcasting");
    }
    true
}

/// The spell whose name is next, with the level that it is cast at.
pub(super) fn named(cursor: &mut Cursor, context: &Context) -> Option<Known> {
    let (length, name) = (1..=cursor.0.len().min(6)).rev().find_map(|length| {
        let said = cursor.0[..length].join(" ");
        let listed =
            context.spells.iter().map(Known::name).find(|name| slug(name.as_str()) == slug(&said)).cloned();
        let shared = || context.library.spell_level(&said).map(|_| spell_name(&said, context.library));
        let clean = cursor.0[length - 1].ends_with(char::is_alphabetic);
        Some((length, listed.or_else(shared).filter(|_| clean)?))
    })?;
    cursor.0 = &cursor.0[length..];
    cursor.eat("spell");
    Some(manner(cursor, name))
}

/// "It casts Bless or Sanctuary, using Wisdom as the spellcasting ability."
pub(super) fn casting(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    cursor.expect("@ (casts|uses spellcasting to cast|innately casts|can [innately] cast)")?;
    let spells = cursor.list("or", |cursor| named(cursor, context))?;
    let mut list = Spellcasting::default();
    while terms(cursor, &mut list)
        || cursor.eat("(in response to [that] spell's trigger|and [it can <move>])")
    {}
    cursor.expect("$")?;
    let mut reading = Reading::of(feature);
    if cursor.eat("@ can't take this action again until start of its next turn $") {
        reading.main.uses = Some(Uses::PerRound(1));
    }
    reading.whole = cursor.is_done();
    let shared = (spells.len() > 1 && reading.main.uses.is_some()).then(|| feature.name.clone());
    let template = reading.main.clone();
    let mut castings = spells.iter().map(|spell| {
        let mut casting = template.clone();
        (casting.like, casting.pool) = (Some(spell.name().clone()), shared.clone());
        if spells.len() > 1 {
            casting.name = spell.name().clone();
        }
        let mut set = |key: &str, value: Option<i64>| {
            casting.with.extend(value.map(|value| (key.to_owned(), Parameter::Number(value))))
        };
        set("dc", list.dc.map(i64::from));
        set(
            "attack",
            list.attack
                .map(i64::from)
                .or(list.dc.map(|dc| i64::from(dc) - 8))
                .filter(|_| list.attack.is_some() || !context.spells.is_empty()),
        );
        match spell {
            Known::AtLevel(_, level) => set("slot", Some(i64::from(*level))),
            Known::OnSelf(_) => casting.target = "self".parse().ok(),
            _ => {}
        }
        casting
    });
    reading.main = castings.next()?;
    reading.siblings = castings.collect();
    Some(reading)
}
