//! The names by which one feature calls on another.

use highlander_statblock::Pick;

use super::pattern::Cursor;
use super::{Callable, Context};

/// "Bite, Claw, or Spellcasting to cast Fear".
pub(super) fn names(cursor: &mut Cursor, context: &Context) -> Option<Vec<Pick>> {
    cursor.list("or [b|c] [with] [its]", |cursor| {
        if cursor.eat("spellcasting to cast") {
            let spell = super::spells::named(cursor, context)?;
            return context.knows(&spell).then(|| Pick::Named(spell.name().clone()));
        }
        if cursor.eat("spellcasting") {
            return Some(Pick::Spell);
        }
        callable(cursor, context).map(|found| Pick::Named(found.name.clone()))
    })
}

/// The feature whose name is next, in the singular or the plural.
pub(super) fn callable<'c>(cursor: &mut Cursor, context: &'c Context) -> Option<&'c Callable> {
    let stem = |word: &str| word.trim_end_matches('s').trim_end_matches('e').replace("hoov", "hoof");
    let said = |words: &[String]| {
        words.len() <= cursor.0.len()
            && words
                .iter()
                .zip(cursor.0)
                .all(|(a, b)| a == b || (a.get(..1) == b.get(..1) && stem(a) == stem(b)))
    };
    let exact = context
        .callable
        .iter()
        .rev()
        .filter(|callable| said(&callable.words))
        .max_by_key(|callable| callable.words.len());
    let (found, length) = exact.map(|found| (found, found.words.len())).or_else(|| {
        // "Its stinger" for Tail Stinger, if no other name ends so.
        let attacks = context.callable.iter().filter(|callable| callable.mode.is_some());
        let mut near = attacks.filter(|callable| said(&callable.words[callable.words.len() - 1..]));
        near.next()
            .filter(|_| near.next().is_none() && !cursor.sees("(attack|attacks)"))
            .map(|found| (found, 1))
    })?;
    cursor.0 = &cursor.0[length..];
    Some(found)
}

/// "melee weapon attacks": each of its attacks that is of that kind.
pub(super) fn attacks_of_a_kind(cursor: &mut Cursor, context: &Context) -> Option<Vec<Pick>> {
    cursor.eat("(melee or ranged|ranged or melee)");
    let mut either = |yes, no| if cursor.eat(yes) { Some(true) } else { cursor.eat(no).then_some(false) };
    let (melee, spell) = (either("melee", "ranged"), either("spell", "weapon"));
    cursor.expect("(attack|attacks)")?;
    let fits = |callable: &&Callable| callable.mode.as_ref().is_some_and(|mode| mode.allows(melee, spell));
    let picks = context.callable.iter().filter(fits).map(|callable| Pick::Named(callable.name.clone()));
    Some(picks.collect::<Vec<_>>()).filter(|picks| !picks.is_empty())
}
