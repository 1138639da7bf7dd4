//! The terms that a stat block is imported on.

use highlander_statblock::{Edition, Feature, Formula, Library};

use crate::text::cursor::Cursor;
use crate::text::word::Word;
use crate::text::words::words;

/// What stands for the original text when that is not kept.
const NOT_WRITTEN: &str = "not yet written";

#[derive(Clone, Copy)]
pub(crate) struct Terms<'l> {
    pub(crate) edition: Edition,
    pub(crate) library: &'l Library,
    pub(crate) keeps_text: bool,
}

impl Terms<'_> {
    /// `feature`, with `text` named as what it leaves out.
    pub(super) fn unmodelled(self, mut feature: Feature, text: &str) -> Feature {
        feature.unmodelled =
            Some(if self.keeps_text && !text.is_empty() { text } else { NOT_WRITTEN }.to_owned());
        feature.unmodelled_damage = greatest_blow(text);
        feature
    }
}

/// The most damage that one sentence of `text` names, on average.
fn greatest_blow(text: &str) -> Option<u16> {
    let said = words(text);
    let blow = |sentence: &[Word]| {
        let places = (0..sentence.len()).map(|at| Cursor(&sentence[at..]));
        let parts = places.filter_map(|mut place| {
            place.take("{dice} [{dice}] [points of] ({type}|damage !or)")?.first()?.parse().ok()
        });
        parts.map(|dice: Formula| dice.average()).fold(0, i32::saturating_add)
    };
    let most = said.split(|word| word == "." || word == "or").map(blow).max()?;
    (most > 0).then(|| u16::try_from(most).unwrap_or(u16::MAX))
}
