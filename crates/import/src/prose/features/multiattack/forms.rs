//! A shapechanger's Multiattack, as it is in the form that it fights in.

use crate::prose::context::Context;
use crate::text::cursor::Cursor;
use crate::text::word::Word;

const FORM: &str = "[while] in [its] ~ [~] [or ~] form";

/// "In hybrid form, it can attack like a bear or a humanoid": what it does in those forms, as alternatives.
fn like_its_other_forms(words: Cursor, form: &str) -> Option<Vec<Word>> {
    let (others, mut own): (Vec<_>, Vec<_>) = words.sentences().partition(|it| !it.has("can attack like"));
    let mut own = own.pop().filter(|it| own.is_empty() && it.0.iter().take(4).any(|word| word == form))?;
    own.expect(FORM).and_then(|()| own.expect("<self> can attack like"))?;
    let or = own.0.first()?.said_as("or");
    let ways = own.list("or", |own| {
        let named = own.advance(1).0.first()?;
        let mut way = others.iter().copied().find(|it| it.0.get(1) == Some(named))?;
        way.expect(FORM)?;
        Some(way.0.strip_suffix(&[or.said_as(".")])?.to_vec())
    })?;
    Some([ways.join(&or), own.0.to_vec()].concat())
}

/// The words without the sentences that are for its other forms, if it has any such.
pub(super) fn in_its_form(words: Cursor, context: &Context) -> Option<Vec<Word>> {
    let form = context.form.as_deref().filter(|_| words.sentences().any(|it| it.sees(FORM)))?;
    if let Some(borrowed) = like_its_other_forms(words, form) {
        return Some(borrowed);
    }
    let own = words.sentences().filter_map(|mut sentence| {
        let start = sentence;
        let is_meant = !sentence.eat(FORM) || sentence.since(start).0.iter().any(|word| word == form);
        is_meant.then_some(sentence.0)
    });
    Some(own.flatten().cloned().collect())
}
