//! Slips of the pen.

use super::word::Word;

/// Words of the rules that are one slip away from no other word of English.
const OFTEN_MISSPELT: &str = "bludgeoning piercing lightning necrotic nonmagical advantage disadvantage \
    incapacitated unconscious restrained paralyzed frightened grappling successful creature opportunity";

/// Shorter words are too like one another.
const SHORTEST: usize = 7;

/// `words`, with each that is one slip away from a word of the rules, or from one of `names`, put right.
pub(crate) fn respelt(words: &[Word], names: &[&str]) -> Vec<Word> {
    let right = |word: &Word| {
        (word.len() >= SHORTEST && !word.carries_a_rule() && !names.contains(&word.as_str())).then_some(())?;
        let is_meant = |known: &&str| {
            word != *known && known.len() >= SHORTEST
                && known.len().abs_diff(word.len()) <= 1
                && known.as_bytes().first() == word.as_bytes().first()
                // Another ending makes another word.
                && known.as_bytes().last() == word.as_bytes().last()
                && strsim::damerau_levenshtein(known, word) == 1
        };
        let mut known = OFTEN_MISSPELT.split_ascii_whitespace().chain(names.iter().copied());
        known.find(is_meant).map(|meant| word.said_as(meant))
    };
    words.iter().map(|word| right(word).unwrap_or_else(|| word.clone())).collect()
}
