//! Traits that describe a disease or a curse, which another feature gives.

use highlander_statblock::Feature;

use crate::prose::context::Context;
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;

/// Whether `words` tell of an ailment that does nothing to its victim for hours.
pub(crate) fn is_dormant(words: Cursor) -> bool {
    const ONSET: &str = "((manifest*|develop*|show*) ~~ symptoms ~~ {dice} (hours|day*)|symptoms ~~ (manifest|appear|develop) ~~ {dice} (hours|day*)|takes {dice} (hours|day*) ~~ to (manifest|appear|develop))";
    const HARM: &str = "(damage|hp|dc|save|must|can't|{condition}|disadvantage|advantage|speed|vulnerab*|vulnerable|penalty|reduc*|gain*|suffer*|dies)";
    let Some(onset) = words.seek(ONSET) else { return false };
    words.has("(disease|curse|infect*)") && !onset.since(words).has(HARM)
}

pub(super) fn read(cursor: &mut Cursor, feature: &Feature, _: &Context) -> Option<Reading> {
    is_dormant(*cursor).then(|| cursor.advance(usize::MAX))?;
    let mut reading = Reading::of(&Feature::named(feature.name.as_str()));
    reading.main.inert = Some("It takes hours to show.".to_owned());
    Some(reading)
}
