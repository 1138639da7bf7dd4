//! Plainer wordings of a feature that was not understood as it stands.
//!
//! The clauses know each rule in a few wordings. These steps bring other wordings to those, whatever clause they are in:
//!
//! | Step | Example |
//! |---|---|
//! | spelling | "piericing" is "piercing" |
//! | [`references`] | "is subjected to its Hot Skin trait" is what that trait does |
//! | [paraphrase](PARAPHRASES) | "…, knocking it prone" is "and the target is prone" |
//! | [`colour`] | "…, scattering sparks everywhere" is dropped |

mod colour;
mod references;

use std::ops::Range;

use super::context::Context;
use super::lexicon::PARAPHRASES;
use crate::text::rewriting::rewritten;
use crate::text::spelling::respelt;
use crate::text::word::Word;

/// How many pieces of colour are tried out one at a time. Each costs a whole reading.
const MOST_PIECES: usize = 2;

pub(super) struct Wording {
    pub(super) words: Vec<Word>,
    /// Words have been dropped from it for their looks alone, so it cannot show that a feature does nothing.
    pub(super) is_abridged: bool,
    /// A choice that had to be made.
    pub(super) ruling: Option<String>,
}

/// The other wordings of `words`, the nearest first. Colour is sought only where the text `is_lost`.
pub(super) fn wordings(
    words: &[Word],
    is_lost: impl Fn(&Range<usize>) -> bool,
    context: &Context,
) -> Vec<Wording> {
    let names: Vec<_> = context.callable.iter().flat_map(|it| &it.words).map(Word::as_str).collect();
    let (resolved, ruling) = references::resolved(&respelt(words, &names), context);
    // One paraphrase can make way for another.
    let once = rewritten(&resolved, PARAPHRASES);
    let plain = if once == resolved { once } else { rewritten(&once, PARAPHRASES) };

    let pieces = colour::pieces(&plain, is_lost);
    let singly = pieces.chunks(1).take(if pieces.len() > 1 { MOST_PIECES } else { 0 });
    let choices = (!pieces.is_empty()).then_some(&pieces[..]).into_iter().chain(singly);
    let abridged: Vec<_> = choices.map(|dropped| (without(&plain, dropped), true)).collect();
    let all = (plain != words).then_some((plain, false)).into_iter().chain(abridged);
    all.map(|(words, is_abridged)| Wording { words, is_abridged, ruling: ruling.clone() }).collect()
}

fn without(words: &[Word], dropped: &[Range<usize>]) -> Vec<Word> {
    let kept = words.iter().enumerate().filter(|(at, _)| !dropped.iter().any(|piece| piece.contains(at)));
    kept.map(|(_, word)| word.clone()).collect()
}
