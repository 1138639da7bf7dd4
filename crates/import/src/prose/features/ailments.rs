//! Traits that describe a disease or a curse, which another feature gives.

use highlander_statblock::Feature;

use crate::prose::context::Context;
use crate::prose::phrases::remote::{has_a_late_onset, is_slow};
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;

/// Whether `words` tell of an ailment that does nothing to its victim for hours.
pub(crate) fn is_dormant(words: Cursor) -> bool {
    words.has("(disease|curse|infect*)") && (has_a_late_onset(words) || is_slow(words))
}

pub(super) fn read(cursor: &mut Cursor, feature: &Feature, _: &Context) -> Option<Reading> {
    is_dormant(*cursor).then(|| cursor.advance(usize::MAX))?;
    let mut reading = Reading::of(&Feature::named(feature.name.as_str()));
    reading.main.inert = Some("It takes hours to show.".to_owned());
    Some(reading)
}
