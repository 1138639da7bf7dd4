//! Words that point elsewhere in the stat block, replaced by what they point to.

use crate::prose::context::Context;
use crate::prose::phrases::ailment::symptoms;
use crate::prose::phrases::picks::is_form_of;
use crate::text::cursor::Cursor;
use crate::text::rewriting::in_place_of;
use crate::text::word::{Word, spelled};
use crate::text::words::{words, words_about};

/// `said` with its references resolved, and the ruling that this took.
pub(super) fn resolved(said: &[Word], context: &Context) -> (Vec<Word>, Option<String>) {
    let (mut done, mut rest, mut ruling) = (Vec::with_capacity(said.len()), Cursor(said), None);
    while !rest.is_done() {
        let start = rest;
        let typed = rest.attempt(|rest| damage_type(rest, context)).map(|(kind, choice)| {
            ruling = Some(choice);
            format!("{kind} damage")
        });
        let meant = typed
            .or_else(|| rest.attempt(|rest| exposure(rest, context)))
            .or_else(|| rest.attempt(|rest| infection(rest, context)))
            .or_else(|| rest.attempt(|rest| itself(rest, done.last()?, context)));
        match meant {
            Some(meant) => done.extend(in_place_of(rest.since(start).0, &meant)),
            None => done.extend_from_slice(rest.advance(1).0),
        }
    }
    (done, ruling)
}

/// The monster's name with no article, where only the monster can be meant.
fn itself(cursor: &mut Cursor, before: &Word, context: &Context) -> Option<String> {
    before.is_among("touches hits attacks from of by toward see hear and if when").then_some(())?;
    let is_name = |word: &&Word| context.aliases.is_only_a_name(word.trim_end_matches("'s"));
    let length = cursor.0.iter().take_while(is_name).count();
    // With an "a" before it, it is another of its kind.
    let has_article = cursor.0.first().is_some_and(|word| word.place.len() > word.len());
    let last = cursor.advance(length).0.last().filter(|_| !has_article)?;
    let is_whole =
        last.ends_with("'s") || cursor.sees("($|or|and|must|takes|with|is|can|can't|has|that|for|until)");
    is_whole.then(|| if last.ends_with("'s") { "@'s" } else { "@" }.to_owned())
}

/// The name and the words of the trait whose name is next.
fn named<'c>(cursor: &mut Cursor, context: &'c Context) -> Option<(&'c str, Vec<Word>)> {
    cursor.eat("(its|@'s)");
    let (length, (name, text)) = context.traits.iter().find_map(|entry| {
        let name = entry.0.as_str();
        let is_next = |name: &Vec<Word>| {
            (1..=cursor.0.len()).contains(&name.len())
                && name.iter().zip(cursor.0).all(|(own, said)| is_form_of(own, said))
        };
        let ways = [words(name), words_about(&format!("the {name}"), &context.aliases)];
        Some((ways.into_iter().find(is_next)?.len(), entry))
    })?;
    cursor.advance(length);
    cursor.eat("trait");
    Some((name.as_str(), words_about(text, &context.aliases)))
}

/// "damage of the type that its Affinity trait gives": the first that is named there.
fn damage_type(cursor: &mut Cursor, context: &Context) -> Option<(String, String)> {
    cursor.expect(
        "damage of type (determined|noted|chosen|given|listed|described|set|selected) (by|in|with)",
    )?;
    let (name, text) = named(cursor, context)?;
    let kind = Cursor(&text).find("{type}")?.pop()?;
    let ruling = format!("It deals {kind} damage, the first type that {name} names.");
    Some((kind, ruling))
}

/// "is subjected to its Hot Skin trait": what befalls a creature that touches it.
fn exposure(cursor: &mut Cursor, context: &Context) -> Option<String> {
    cursor.expect("(is|be) [also] (subjected|subject|exposed) to")?;
    let (_, text) = named(cursor, context)?;
    let text = Cursor(&text);
    let harm = text.seek("(takes {dice} {type}|<must-save> <save>)")?;
    let cue = harm.since(text);
    let is_a_touch = cue.has("touch*") && !cue.has("(if|unless|while !within|wearing|dc|damage)");
    let (last, harm) = harm.0.split_last()?;
    // Further sentences would come between this one's two halves.
    let is_whole = last == "." && (cursor.sees("$") || !Cursor(harm).has("(.|dc)"));
    (is_a_touch && is_whole).then(|| spelled(harm))
}

/// "contracts the grey cough disease (see the Grey Cough trait)": what that does at once.
fn infection(cursor: &mut Cursor, context: &Context) -> Option<String> {
    cursor.expect("(contract*|succumb* to|[<is>] (infected|afflicted|cursed) (with|by))")?;
    let is_named = cursor.attempt(|it| named(it, context));
    let pointed = cursor.attempt(|it| it.expect("~~ see").and_then(|()| named(it, context)));
    if pointed.is_none() {
        cursor.eat("[disease|curse] [[see] (above|below)]");
    }
    let symptoms = symptoms(Cursor(&is_named.or(pointed)?.1))?;
    // A bare disease is one that does nothing yet.
    let symptoms =
        if symptoms.is_empty() { "gains no benefit from rest".to_owned() } else { spelled(&symptoms) };
    Some(format!("{symptoms} until disease is cured"))
}
