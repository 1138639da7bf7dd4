//! Traits that describe a disease or a curse, which another feature gives.

use highlander_statblock::Feature;

use crate::prose::context::Context;
use crate::prose::phrases::ailment::symptoms;
use crate::prose::phrases::remote::{has_a_late_onset, is_slow};
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;
use crate::text::words::words_about;

/// Whether `words` tell of an ailment that does nothing to its victim for hours.
pub(crate) fn is_dormant(words: Cursor) -> bool {
    words.has("(disease|curse|infect*)") && (has_a_late_onset(words) || is_slow(words))
}

pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    // What it does at once is read, or named, with the feature that gives it.
    let is_given = || {
        let mut cited =
            context.traits.iter().filter(|(name, _)| *name == feature.name && context.cited.contains(name));
        cited.any(|(_, text)| symptoms(Cursor(&words_about(text, &context.aliases))).is_some())
    };
    let reason = match is_dormant(*cursor) {
        true => "It takes hours to show.",
        false => is_given().then_some("What it does in a fight is part of the feature that gives it.")?,
    };
    cursor.advance(usize::MAX);
    let mut reading = Reading::of(&Feature::named(feature.name.as_str()));
    reading.main.inert = Some(reason.to_owned());
    Some(reading)
}
