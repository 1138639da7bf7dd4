//! A cursor over words, which [patterns](super::pattern) move.

use highlander_statblock::Phrase;

use super::pattern::{Pattern, Row, captured, rows};
use super::word::Word;

/// Patterns, each with the phrases of a monster file that it means: `;` parts them, and `$1` is a capture.
pub(crate) type Glossary = &'static [(&'static str, &'static str)];

/// The words that are still to be read. A copy is a bookmark.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'w>(pub(crate) &'w [Word]);

impl<'w> Cursor<'w> {
    /// Moves past `pattern`, and gives its captures.
    pub(crate) fn take(&mut self, pattern: &'static str) -> Option<Vec<String>> {
        let mut captures = Vec::new();
        self.0 = Pattern::of(pattern).fit(self.0, &mut captures)?;
        Some(captures.into_iter().map(captured).collect())
    }

    /// Moves past `pattern`, if it is next.
    pub(crate) fn eat(&mut self, pattern: &'static str) -> bool {
        self.expect(pattern).is_some()
    }

    /// As [`eat`](Self::eat), for use with `?`.
    pub(crate) fn expect(&mut self, pattern: &'static str) -> Option<()> {
        Pattern::of(pattern).fit(self.0, &mut Vec::new()).map(|rest| self.0 = rest)
    }

    /// Moves past `pattern`, which ends with `$`, and stops before the full stop.
    pub(crate) fn before_stop(&mut self, pattern: &'static str) -> Option<()> {
        let mut rest = *self;
        rest.expect(pattern)?;
        let read = rest.since(*self).0;
        self.0 = &self.0[read.len() - usize::from(read.last().is_some_and(|word| word == "."))..];
        Some(())
    }

    /// Whether `pattern` is next.
    pub(crate) fn sees(mut self, pattern: &'static str) -> bool {
        self.eat(pattern)
    }

    /// The words from the first place where `pattern` fits.
    pub(crate) fn seek(self, pattern: &'static str) -> Option<Self> {
        let pattern = Pattern::of(pattern);
        let mut places = (0..self.0.len()).map(|start| &self.0[start..]);
        places.find(|words| pattern.fit(words, &mut Vec::new()).is_some()).map(Self)
    }

    /// The captures of the first place where `pattern` fits.
    pub(crate) fn find(self, pattern: &'static str) -> Option<Vec<String>> {
        self.seek(pattern)?.take(pattern)
    }

    /// Whether `pattern` fits anywhere.
    pub(crate) fn has(self, pattern: &'static str) -> bool {
        self.seek(pattern).is_some()
    }

    /// Moves past `pattern`, and reads its captures as one phrase.
    pub(crate) fn read<T: Phrase>(&mut self, pattern: &'static str) -> Option<T> {
        self.attempt(|cursor| T::read(&cursor.take(pattern)?.join(" ")).ok())
    }

    /// Moves past the pattern of `glossary` that fits the most words, and gives what it means.
    pub(crate) fn translate<T: Phrase>(&mut self, glossary: Glossary) -> Option<Vec<T>> {
        let mut best: Option<(Self, Vec<T>)> = None;
        for (pattern, meaning) in self.candidates(glossary, |row| row.0) {
            let mut rest = *self;
            let Some(captures) = rest.take(pattern) else { continue };
            if best.as_ref().is_none_or(|(other, _)| rest.0.len() < other.0.len()) {
                let meaning = substitute(meaning, &captures);
                let phrases =
                    meaning.split(';').filter(|phrase| !phrase.is_empty()).map(|it| T::read(it).ok());
                best = phrases.collect::<Option<_>>().map(|phrases| (rest, phrases)).or(best);
            }
        }
        best.map(|(rest, phrases)| {
            *self = rest;
            phrases
        })
    }

    /// The rows of `table` whose `pattern` is next.
    pub(crate) fn candidates<T>(
        self,
        table: &'static [T],
        pattern: fn(&T) -> &'static str,
    ) -> impl Iterator<Item = &'static T> {
        let fits = move |row: &Row| row.0.admits(self.0) && row.1.fit(self.0, &mut Vec::new()).is_some();
        table.iter().zip(rows(table, pattern)).filter(move |(_, row)| fits(row)).map(|(row, _)| row)
    }

    /// Runs `read`, and moves only if it succeeds.
    pub(crate) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Reads one item or more, with an optional `joint` between them.
    pub(crate) fn list<T>(
        &mut self,
        joint: &'static str,
        mut item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = vec![self.attempt(&mut item)?];
        while let Some(next) = self.attempt(|cursor| {
            let left = cursor.0.len();
            cursor.eat(joint);
            item(cursor).filter(|_| cursor.0.len() < left)
        }) {
            items.push(next);
        }
        Some(items)
    }

    /// Moves past the rest of the sentence and its full stop, and gives those words.
    pub(crate) fn sentence(&mut self) -> Self {
        let end = self.0.iter().position(|word| word == ".").map_or(self.0.len(), |stop| stop + 1);
        self.advance(end)
    }

    /// The rest of the sentence, with its full stop.
    pub(crate) fn this_sentence(mut self) -> Self {
        self.sentence()
    }

    /// Each sentence that is left.
    pub(crate) fn sentences(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || (!self.is_done()).then(|| self.sentence()))
    }

    /// Moves past `count` words, or as many as there are, and gives them.
    pub(crate) fn advance(&mut self, count: usize) -> Self {
        let passed;
        (passed, self.0) = self.0.split_at(count.min(self.0.len()));
        Self(passed)
    }

    /// The words that have been read since the bookmark `start`.
    pub(crate) fn since(self, start: Self) -> Self {
        Self(&start.0[..start.0.len().saturating_sub(self.0.len())])
    }

    pub(crate) fn is_done(self) -> bool {
        self.0.is_empty()
    }
}

/// `template` with `$1`, `$2`… replaced.
pub(crate) fn substitute(template: &str, captures: &[String]) -> String {
    let numbered = captures.iter().enumerate().rev().filter(|_| template.contains('$'));
    numbered
        .fold(template.to_owned(), |text, (index, capture)| text.replace(&format!("${}", index + 1), capture))
}
