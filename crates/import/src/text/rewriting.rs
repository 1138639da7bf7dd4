//! Words said another way.

use super::cursor::{Cursor, substitute};
use super::word::{Word, place_of};

/// What must come before, the words that are replaced, and what takes their place, where `$1` is a capture.
/// What comes before is a pattern, or `^` for the start of a sentence.
pub(crate) type Rewrites = &'static [(&'static str, &'static str, &'static str)];

/// How many words a row can look back.
const HINDSIGHT: usize = 8;

/// `words` with the longest row of `table` applied at each place.
pub(crate) fn rewritten(words: &[Word], table: Rewrites) -> Vec<Word> {
    let (mut done, mut rest) = (Vec::with_capacity(words.len()), Cursor(words));
    while !rest.is_done() {
        let rows = rest.candidates(table, |row| row.1).filter(|row| ends_with(&done, row.0));
        let fits = rows.filter_map(|(_, said, plain)| {
            let mut after = rest;
            let captures = after.take(said).filter(|_| after.0.len() < rest.0.len())?;
            Some((after, substitute(plain, &captures)))
        });
        match fits.min_by_key(|(after, _)| after.0.len()) {
            Some((after, plain)) => {
                done.extend(in_place_of(after.since(rest).0, &plain));
                rest = after;
            }
            None => done.extend_from_slice(rest.advance(1).0),
        }
    }
    done
}

/// The words of `plain`, each standing for the text that `said` stood for.
pub(crate) fn in_place_of(said: &[Word], plain: &str) -> Vec<Word> {
    let (Some(first), Some(place)) = (said.first(), place_of(said)) else { return Vec::new() };
    let word =
        |(at, text): (usize, &str)| Word::new(text.to_owned(), place.clone(), at == 0 && first.after_pause);
    plain.split_ascii_whitespace().enumerate().map(word).collect()
}

fn ends_with(words: &[Word], pattern: &'static str) -> bool {
    let fits = |length: usize| {
        let mut tail = Cursor(&words[words.len() - length..]);
        tail.eat(pattern) && tail.is_done()
    };
    match pattern {
        "" => true,
        "^" => words.last().is_none_or(|last| last == "."),
        _ => (1..=words.len().min(HINDSIGHT)).any(fits),
    }
}
