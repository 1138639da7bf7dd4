//! Spell lists.

use highlander_statblock::{Feature, Formula, Known, Library, Name, Spellcasting, Support, Uses};

use crate::prose::context::Context;
use crate::prose::lexicon::idle_spell;
use crate::prose::phrases::spell::{level_with, manner, misspelt, named, spell_name, support};
use crate::text::cursor::Cursor;
use crate::text::word::place_of;
use crate::text::words::{words, words_about};

/// A spell list as it was read.
#[derive(Default)]
pub(crate) struct List {
    pub(crate) spells: Spellcasting,
    /// The words that were not understood.
    pub(crate) left_out: Vec<String>,
    pub(crate) warnings: Vec<String>,
    /// The spells that the library lacks, and that change nothing.
    pub(crate) idle: Vec<Feature>,
}

/// The heading of one row of a list.
#[derive(Clone, Copy)]
enum Row {
    Cantrips,
    AtWill,
    Daily(u8),
    Slots { level: u8, count: u8 },
}

pub(crate) fn list(text: &str, uses: Option<Uses>, context: &Context) -> Option<List> {
    let text = &with_colons(text);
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

    let mut list = List::default();
    preamble(&pieces[0], uses, &mut list, context);
    // Some sources have a line break for every comma, and some have neither.
    let separator = if pieces[1..].iter().any(|row| row.contains(',')) { ',' } else { '\n' };
    for (row, text) in rows.into_iter().zip(&pieces[1..]) {
        // A sentence after the last spell is a footnote.
        let end = ["\nThe ", " The ", "\nIt ", ". "].iter().filter_map(|opening| text.find(opening)).min();
        let (text, footnote) = text.split_at(end.unwrap_or(text.len()));
        list.left_out.extend((!Cursor(&words(footnote)).sees("$")).then(|| footnote.trim().to_owned()));
        let is_one = context.library.contains(&text.split_whitespace().collect::<Vec<_>>().join(" "));
        for item in
            items(text, if is_one { ',' } else { separator }).flat_map(|item| unglued(item, context.library))
        {
            let spell =
                lesser_shapechange(item, context).unwrap_or_else(|| known(item, &mut list, context.library));
            // The library's form is of rating 17, which only a caster of that rating or level can take.
            if *spell.name() == Name::new("Shapechange")
                && context.challenge.value() < 17.0
                && !matches!(row, Row::Slots { .. })
            {
                if list.left_out.last().is_none_or(|last| last != item) {
                    list.left_out.push(item.to_owned());
                }
                continue;
            }
            // A stray bracket is no spell, and could not be saved as one.
            if spell.to_string().parse::<Known>().ok().as_ref() != Some(&spell) {
                list.left_out.push(item.to_owned());
                continue;
            }
            if let Some(idle) = idle_spell(spell.name(), context.edition)
                .filter(|_| !context.library.contains(spell.name().as_str()))
            {
                list.idle.push(idle);
                continue;
            }
            match row {
                Row::Cantrips | Row::Slots { .. } => list.spells.prepared.push(spell),
                Row::AtWill => list.spells.at_will.push(spell),
                Row::Daily(count) => list.spells.daily.entry(count.to_string()).or_default().push(spell),
            }
        }
        if let Row::Slots { level: level @ 1..=9, count } = row {
            let slots = &mut list.spells.slots;
            slots.resize(slots.len().max(level.into()), 0);
            slots[usize::from(level) - 1] = count;
        }
    }
    let any = spells_of(&list.spells).next().is_some() || !list.idle.is_empty();
    any.then_some(list)
}

/// `text` with the colon that some books drop after "(3 slots)".
fn with_colons(text: &str) -> String {
    let pieces: Vec<_> = text.split_inclusive(')').collect();
    let lacks_one = |at: usize| {
        (pieces[at].ends_with("slots)") || pieces[at].ends_with("slot)"))
            && pieces.get(at + 1).is_some_and(|next| next.trim_start().starts_with(char::is_alphabetic))
    };
    (0..pieces.len()).flat_map(|at| [pieces[at], if lacks_one(at) { ":" } else { "" }]).collect()
}

/// The spells of an item that has lost its commas. Words that name no spell stay together.
fn unglued<'t>(item: &'t str, library: &Library) -> Vec<&'t str> {
    let is_spell = |name: &str| library.spell_level(name).is_some();
    let name = item.split('(').next().unwrap_or_default();
    if is_spell(spell_name(name.trim(), library).as_str()) && !item.trim_end_matches(')').contains(')') {
        return vec![item];
    }
    let (mut spells, mut rest, mut unknown) = (Vec::new(), item, 0);
    while unknown < rest.len() {
        let ahead = &rest[unknown..];
        let ends: Vec<_> =
            ahead.match_indices([' ', '\n']).map(|(at, _)| at).chain([ahead.len()]).take(6).collect();
        let Some(end) =
            ends.iter().rev().find(|end| !ahead[..**end].contains(['(', ')']) && is_spell(&ahead[..**end]))
        else {
            let remark = ahead.starts_with('(').then(|| ahead.find(')')).flatten();
            unknown += remark.unwrap_or(ends[0]) + 1;
            continue;
        };
        let remark = ahead[*end..].trim_start().starts_with('(').then(|| ahead.find(')')).flatten();
        let end = remark.map_or(*end, |close| close + 1).max(*end);
        spells.extend([&rest[..unknown], &ahead[..end]]);
        (rest, unknown) = (ahead[end..].trim_start(), 0);
    }
    spells.push(rest);
    spells.retain(|spell| !["", "and"].contains(&spell.trim()));
    // "Greater Hold Person" is not Hold Person.
    let unknown =
        spells.iter().filter(|spell| !is_spell(spell.split('(').next().unwrap_or_default())).count();
    if unknown == 0 || spells.len() > 2 * unknown && spells.len() > 2 { spells } else { vec![item] }
}

pub(crate) fn spells_of(list: &Spellcasting) -> impl Iterator<Item = &Known> {
    list.prepared.iter().chain(&list.at_will).chain(list.daily.values().flatten())
}

/// The row heading that `text` ends with, and where it starts.
fn heading(text: &str) -> Option<(usize, Row)> {
    let starts = text.char_indices().rev().take(48).filter(|(at, letter)| {
        letter.is_alphanumeric()
            && !text[..*at].ends_with(|before: char| {
                before.is_alphanumeric() && before.is_numeric() == letter.is_numeric()
            })
    });
    let rows = starts.filter_map(|(at, _)| {
        let words = words(&text[at..]);
        let mut cursor = Cursor(&words);
        let row = if cursor.eat("(cantrips|cantrip) [0 level] [at will]") {
            Row::Cantrips
        } else if cursor.eat("(at will|constant)") {
            Row::AtWill
        } else if let Some(count) =
            cursor.read("# [per] (day|week|[short or] long rest|short rest|rest) [each]")
        {
            Row::Daily(count)
        } else {
            let numbers = cursor.take("([#] # level [spells]|level #|#) # [# level] [spell] (slot|slots)")?;
            let (level, count) =
                if numbers.len() == 4 || Cursor(&words).sees("# # level") { (1, 2) } else { (0, 1) };
            Row::Slots {
                level: numbers.get(level)?.parse::<i8>().ok()?.unsigned_abs(),
                count: numbers.get(count)?.parse().ok()?,
            }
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

/// Shapechange as the 2024 monsters have it. The library's least form is of rating 4.
fn lesser_shapechange(item: &str, context: &Context) -> Option<Known> {
    const ENTRY: &str = "Shapechange into a Beast or Humanoid";
    const LIMITS: &str = "shapechange beast or humanoid form only no temporary hp ... [spell and] no concentration [or temporary hp] ... [spell] $";
    (item.contains('(') && context.library.contains(ENTRY) && context.challenge.value() >= 4.0)
        .then_some(())?;
    Cursor(&words(item)).sees(LIMITS).then(|| Known::Plain(Name::new(ENTRY)))
}

/// A spell, with whatever the remark after it says.
fn known(item: &str, list: &mut List, library: &Library) -> Known {
    let (name, remark) = item.split_once('(').unwrap_or((item, ""));
    let mut name = spell_name(name.trim_matches(|c: char| !c.is_alphanumeric()), library);
    if library.spell_level(name.as_str()).is_none()
        && let Some(meant) = misspelt(&name, library)
    {
        list.warnings.push(format!("the spell `{name}` is taken for {meant}"));
        name = meant;
    }
    let remark = words(remark);
    let mut cursor = Cursor(&remark);
    if let Some(dice) = { cursor }.read::<Formula>("{dice} $").filter(|dice| dice.count > 0)
        && let Some(level) = level_with(&name, dice, library)
    {
        return Known::AtLevel(name, level);
    }
    let spell = manner(&mut cursor, name);
    if !cursor.is_done()
        && !cursor.sees("((included|reflected) in ac|can create wine|[to] ~~ plane [of ~] only $|can't travel ... plane $)")
        && matters(&spell, cursor, library)
    {
        list.left_out.push(item.to_owned());
    }
    spell
}

/// Whether a `remark` could change what a spell does in a fight.
fn matters(spell: &Known, remark: Cursor, library: &Library) -> bool {
    // These are inert only because they are slow to cast.
    const POTENT: &str = "(animate|create undead|geas|glyph|symbol|imprisonment|magic (circle|jar)|planar|raise|resurrection|reincarnate|prayer|conjure|tiny hut|forbiddance|regenerate|simulacrum|hallow|awaken|antipathy|find (steed|familiar))";
    match support(spell.name(), library) {
        Some(Support::Inert(_)) => {
            remark.has("action") && Cursor(&words(spell.name().as_str())).has(POTENT)
                || remark.has("(damage|dc|{condition})")
        }
        Some(Support::Unmodelled(_)) => false,
        _ => true,
    }
}

/// The sentences before the list. They come in any order, so they are read as a heap of fragments.
fn preamble(text: &str, uses: Option<Uses>, list: &mut List, context: &Context) {
    let words = words_about(text, &context.aliases);
    for sentence in Cursor(&words).sentences() {
        let (mut cursor, mut whole) = (sentence, true);
        while !cursor.is_done() {
            if let Some(level) = cursor.read("(is|are|as) (# level|level #) (spellcaster|~)") {
                list.spells.level = Some(level);
            } else if let Some(spells) = cursor.attempt(|cursor| {
                cursor.expect("can [innately] cast")?;
                cursor.list("and", |cursor| named(cursor, context))
            }) {
                let daily = cursor
                    .read::<u8>("# [times] [per] day [each]")
                    .or(cursor.eat("once per day [each]").then_some(1))
                    .map(Uses::PerDay);
                if daily.or(uses).is_none() && !sentence.has("at will") {
                    list.warnings.push("no limit is given, so it casts at will".to_owned());
                }
                match daily.or(uses).filter(|_| !cursor.eat("[spell|spells] at will")) {
                    Some(Uses::PerDay(count)) => {
                        list.spells.daily.entry(count.to_string()).or_default().extend(spells)
                    }
                    other => {
                        whole &= other.is_none();
                        list.spells.at_will.extend(spells);
                    }
                }
            } else if !terms(&mut cursor, &mut list.spells) && !cursor.eat(PADDING) {
                whole = false;
                cursor.advance(1);
            }
        }
        list.left_out.extend(place_of(sentence.0).filter(|_| !whole).map(|place| text[place].to_owned()));
    }
}

const PADDING: &str = "(.|:|[can|may] [innately] cast* following (spell|spells) [innately]|(has|have|know*) following [~] [and ~] spells [prepared|memorized|known]|[can] [innately|psionically] cast* [one of] following [~] spells [innately]|(is|are) innate spellcaster|(regains|regain) its expended [spell] slots when it finishes [short or] long rest|from ~ [and ~] [spell] list*|which it can cast|can innately cast spells|primary|@|@'s|it|its|they|and|that|at will|spell|psionic*|innate|~ (innate|spellcasting) !(ability|modifier) !#)";

/// One of the terms that spells are cast on.
pub(super) fn terms(cursor: &mut Cursor, list: &mut Spellcasting) -> bool {
    let ability = "([innate] (spellcasting|casting) (ability|modifier|attribute) [score|modifier] [is|:] {ability}|(using|uses) {ability} [as [its] [innate] spellcasting ability]|{ability} [is its spellcasting ability])";
    if let Some(ability) = cursor.read(ability) {
        list.ability = Some(ability);
    } else if let Some(dc) = cursor.read("[with] [spell|spellcasting] [save] dc [is|of] #") {
        list.dc = Some(dc);
    } else if let Some(attack) =
        cursor.read("(# [to hit] [with|to|on] spell (attacks|attack) [bonus|rolls]|spell attack [bonus|modifier] #|# to hit)")
    {
        list.attack = Some(attack);
    } else {
        let components = "[requiring|requires|require|needs|needing|without [requiring|expending|needing]|with|using] [no|only|any] [material|spell|verbal|vocalized|somatic] [and|or] [material|somatic|verbal] [and|or] [material|somatic] (component|components) [to cast (its|these) spells|required]";
        return cursor.eat(components) || cursor.eat("(using same spellcasting ability as spellcasting|as [its] spellcasting ability)");
    }
    true
}
