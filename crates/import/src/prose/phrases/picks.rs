//! The names by which one feature calls on another.

use highlander_statblock::Pick;

use super::spell;
use crate::prose::context::{Callable, Context};
use crate::text::cursor::{Cursor, Glossary};
use crate::text::word::Word;

/// How many times one feature can call on another.
const MOST_CALLS: usize = 6;

/// "Bite, Claw, or Spellcasting to cast Fear".
pub(in crate::prose) fn names(cursor: &mut Cursor, context: &Context) -> Option<Vec<Pick>> {
    cursor.list("[attack|attacks] or [b|c] [with] [its]", |cursor| {
        if cursor.eat("[innate] spellcasting to cast") {
            return known_spell(cursor, context);
        }
        if cursor.eat("[innate] spellcasting") {
            return Some(Pick::Spell);
        }
        callable(cursor, context).map(|found| Pick::Named(found.name.clone()))
    })
}

pub(in crate::prose) fn known_spell(cursor: &mut Cursor, context: &Context) -> Option<Pick> {
    let spell =
        cursor.attempt(|cursor| spell::named(cursor, context).filter(|spell| context.knows(spell)))?;
    Some(Pick::Named(spell.name().clone()))
}

/// The feature whose name is next, in the singular or the plural.
pub(in crate::prose) fn callable<'c>(cursor: &mut Cursor, context: &'c Context) -> Option<&'c Callable> {
    let words = cursor.0;
    let is_said = |name: &[Word], words: &[Word]| {
        name.len() <= words.len() && name.iter().zip(words).all(|(own, said)| is_form_of(own, said))
    };
    let whole = context.callable.iter().rev().filter(|callable| is_said(&callable.words, words));
    let whole = whole.max_by_key(|callable| {
        (callable.words.len(), callable.words.last() == words.get(callable.words.len() - 1))
    });
    // "Its stinger" for Tail Stinger, if no other attack's name starts or ends so.
    let by_a_part = |skipped: usize| {
        let said = words
            .get(skipped..)
            .filter(|said| !Cursor(said).sees("(attack|attacks|melee|ranged|weapon|spell)"))?;
        let part = |name: &[Word]| {
            (1..=name.len())
                .rev()
                .find(|length| is_said(&name[name.len() - length..], said) || is_said(&name[..*length], said))
        };
        let mut near =
            context.attacks().filter_map(|callable| Some((callable, skipped + part(&callable.words)?)));
        near.next().filter(|_| near.next().is_none())
    };
    let is_adjective = cursor
        .sees("!(its|it|with|using|no|not|without|or|and|of|to|one|other|another|extra|additional|melee|ranged|@|<victims>) ~");
    let (found, length) = whole
        .map(|found| (found, found.words.len()))
        .or_else(|| {
            let has_an_alias = |it: &&Callable| it.words_about.len() > 1 && is_said(&it.words_about, words);
            context.callable.iter().find(has_an_alias).map(|found| (found, found.words_about.len()))
        })
        .or_else(|| by_a_part(0))
        .or_else(|| is_adjective.then(|| by_a_part(1))?)?;
    cursor.advance(length);
    Some(found)
}

pub(in crate::prose) fn is_form_of(name: &Word, said: &Word) -> bool {
    fn stem(word: &str) -> &str {
        let root = ["ing", "ion", "ves", "s"]
            .iter()
            .find_map(|ending| word.strip_suffix(ending).filter(|root| root.len() > 2));
        root.unwrap_or(word).trim_end_matches(['e', 'f', '\''])
    }
    // A word of a name can be one of the monster's own: "Pridelord's Roar".
    name == said
        || said == "@'s" && name.ends_with("'s")
        || (name.as_bytes()[0] == said.as_bytes()[0] && stem(name) == stem(said))
}

/// "melee weapon attacks": each of its attacks that is of that kind.
pub(in crate::prose) fn attacks_of_a_kind(cursor: &mut Cursor, context: &Context) -> Option<Vec<Pick>> {
    cursor.eat("(melee or ranged|ranged or melee)");
    let mut either = |yes, no| if cursor.eat(yes) { Some(true) } else { cursor.eat(no).then_some(false) };
    let (melee, spell) = (either("melee", "ranged"), either("spell", "weapon"));
    cursor.expect("(attack|attacks)")?;
    let fits = |callable: &&Callable| callable.mode.as_ref().is_some_and(|mode| mode.allows(melee, spell));
    let picks = context.callable.iter().filter(fits).map(|callable| Pick::Named(callable.name.clone()));
    Some(picks.collect::<Vec<_>>()).filter(|picks| !picks.is_empty())
}

/// "makes two Claw attacks", "uses its Gaze or casts a spell": how many times, and the choice.
pub(in crate::prose) fn call(cursor: &mut Cursor, context: &Context) -> Option<(usize, Vec<Pick>)> {
    let options = cursor.list("or [it|@]", |cursor| option(cursor, context))?;
    let count = options[0].0;
    let is_even = options.iter().all(|(other, _)| *other == count);
    (is_even && (1..=MOST_CALLS).contains(&count))
        .then(|| (count, options.into_iter().flat_map(|it| it.1).collect()))
}

fn option(cursor: &mut Cursor, context: &Context) -> Option<(usize, Vec<Pick>)> {
    const ANY: Glossary = &[
        ("cast* [one] cantrip", "a cantrip"),
        (
            "cast* [one] spell [from its list of (prepared|innate) spells|it has prepared|it knows] [(using|expending|consuming) (spell slot|use of spell) as normal]",
            "a spell",
        ),
        ("make* [one|single] melee attack !with", "a melee attack"),
    ];
    if let Some(picks) = cursor.translate(ANY) {
        return Some((1, picks));
    }
    if cursor.eat("cast*") {
        return Some((1, cursor.list("or", |cursor| known_spell(cursor, context))?));
    }
    let mut count = 1;
    if cursor.eat("(make|makes)") {
        count = cursor.read::<u8>("#").unwrap_or(1).into();
        cursor.eat("[single] [additional|extra|another|free|second]");
        let of_a_kind = cursor.attempt(|cursor| attacks_of_a_kind(cursor, context));
        if let Some(picks) = of_a_kind.filter(|_| !cursor.eat("(with|using) [its]")) {
            return Some((count, picks));
        }
        cursor.eat("melee !weapon");
    } else if cursor.eat("(attack|attacks)") {
        count = if cursor.eat("twice") { 2 } else { 1 };
        cursor.expect("[once] [it|attacker] with [either] [its]")?;
    } else if let Some(verb) = cursor.attempt(|cursor| {
        callable(cursor, context).filter(|it| it.mode.is_some() && cursor.eat("(attacker|it) !#"))
    }) {
        // "It bites the attacker."
        return Some((1, vec![Pick::Named(verb.name.clone())]));
    } else {
        cursor.expect("(use|uses) [its]")?;
    }
    let picks = names(cursor, context)?;
    cursor.eat("[attack|attacks|action|ability] [if [it is] available]");
    Some((count, picks))
}
