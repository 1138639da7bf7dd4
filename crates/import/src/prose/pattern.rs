//! A cursor over [words](super::words), and the patterns that move it.
//!
//! | In a pattern | Matches |
//! |---|---|
//! | `(a\|b c)`, `[a\|b c]` | one of these; one of these or nothing |
//! | `#`, `{dice}`, `{type}`, `{ability}`, `{condition}`, `{size}`, `{kind}` | a word of that class, which is captured |
//! | `<name>` | the pattern of that name in [`SHORTHANDS`]; only `<near>` and `<save>` capture |
//! | `push*` | the word in any inflection: pushes, pushed, pushing |
//! | `~` | one word that carries no rule |
//! | `~~` | a few such words, or none; a distance or a time can be among them |
//! | `...` | a few words, or none, without dice, conditions, saves or damage |
//! | `!word`, `!#` | nothing, unless that is next |
//! | `$` | the end of a sentence |

use highlander_statblock::{Ability, Condition, CreatureType, DamageType, Formula, Phrase, Size};

use super::lexicon::{RULE_WORDS, SHORTHANDS, WEIGHTY_WORDS};

/// How many words `~~` and `...` pass over at most.
const LONGEST_GAP: usize = 24;

/// Patterns, each with the phrases of a monster file that it means: `;` parts them, and `$1` is a capture.
pub(crate) type Glossary = &'static [(&'static str, &'static str)];

/// The words that are still to be read. A copy is a bookmark.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'w>(pub(crate) &'w [String]);

impl Cursor<'_> {
    /// Moves past `pattern`, and gives its captures.
    pub(crate) fn take(&mut self, pattern: &str) -> Option<Vec<String>> {
        let mut captures = Vec::new();
        self.0 = fit(pattern, self.0, &mut captures)?;
        Some(captures)
    }

    /// Moves past `pattern`, if it is next.
    pub(crate) fn eat(&mut self, pattern: &str) -> bool {
        self.take(pattern).is_some()
    }

    /// As [`eat`](Self::eat), for use with `?`.
    pub(crate) fn expect(&mut self, pattern: &str) -> Option<()> {
        self.take(pattern).map(drop)
    }

    /// Moves past `pattern` if that ends the sentence, and stops before the full stop.
    pub(crate) fn before_stop(&mut self, pattern: &str) -> Option<Vec<String>> {
        let length = self.0.iter().take_while(|word| *word != ".").count();
        let captures = Cursor(&self.0[..length]).take(&format!("{pattern} $"))?;
        self.0 = &self.0[length..];
        Some(captures)
    }

    /// Whether `pattern` is next.
    pub(crate) fn sees(mut self, pattern: &str) -> bool {
        self.eat(pattern)
    }

    /// The captures of the first place where `pattern` fits.
    pub(crate) fn find(self, pattern: &str) -> Option<Vec<String>> {
        (0..self.0.len()).find_map(|start| Cursor(&self.0[start..]).take(pattern))
    }

    /// Moves past `pattern`, and reads its captures as one phrase.
    pub(crate) fn read<T: Phrase>(&mut self, pattern: &str) -> Option<T> {
        self.attempt(|cursor| T::read(&cursor.take(pattern)?.join(" ")).ok())
    }

    /// Moves past the first pattern of `glossary` that fits, and gives what it means.
    pub(crate) fn translate<T: Phrase>(&mut self, glossary: Glossary) -> Option<Vec<T>> {
        glossary.iter().find_map(|(pattern, meaning)| {
            self.attempt(|cursor| {
                let meaning = cursor.take(pattern).map(|captures| substitute(meaning, &captures))?;
                meaning
                    .split(';')
                    .filter(|phrase| !phrase.is_empty())
                    .map(|phrase| T::read(phrase).ok())
                    .collect()
            })
        })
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
        joint: &str,
        mut item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = vec![self.attempt(&mut item)?];
        while let Some(next) = self.attempt(|cursor| {
            cursor.eat(joint);
            item(cursor)
        }) {
            items.push(next);
        }
        Some(items)
    }

    pub(crate) fn is_done(self) -> bool {
        self.0.is_empty()
    }
}

/// `template` with `$1`, `$2`… replaced.
pub(crate) fn substitute(template: &str, captures: &[String]) -> String {
    let numbered = captures.iter().enumerate().rev();
    numbered
        .fold(template.to_owned(), |text, (index, capture)| text.replace(&format!("${}", index + 1), capture))
}

/// The words left after `pattern`.
fn fit<'w>(mut pattern: &str, mut words: &'w [String], captures: &mut Vec<String>) -> Option<&'w [String]> {
    loop {
        let Some(&first) = pattern.as_bytes().first() else { return Some(words) };
        match first {
            b' ' | b')' | b']' => pattern = &pattern[1..],
            b'|' => {
                while pattern.starts_with('|') {
                    pattern = after_choice(&pattern[1..]);
                }
            }
            b'(' | b'[' => {
                let kept = captures.len();
                loop {
                    if let Some(rest) = fit(&pattern[1..], words, captures) {
                        return Some(rest);
                    }
                    captures.truncate(kept);
                    pattern = after_choice(&pattern[1..]);
                    if !pattern.starts_with('|') {
                        break;
                    }
                }
                if first == b'(' {
                    return None;
                }
            }
            _ => {
                let length = token_length(pattern.as_bytes());
                let token;
                (token, pattern) = pattern.split_at(length);
                words = match (first, words) {
                    (b'a'..=b'z' | b'@', [word, rest @ ..]) if word == token => rest,
                    (b'a'..=b'z', [word, rest @ ..]) if inflects(token, word) => rest,
                    (b'a'..=b'z' | b'@', _) => return None,
                    (b'~' | b'.', _) if length > 1 => return fit_after_gap(token, pattern, words, captures),
                    _ => fit_word(token, words, captures)?,
                };
            }
        }
    }
}

/// Passes over as few words as lets `pattern` fit.
fn fit_after_gap<'w>(
    gap: &str,
    pattern: &str,
    mut words: &'w [String],
    captures: &mut Vec<String>,
) -> Option<&'w [String]> {
    const UNITS: [&str; 9] =
        ["feet", "inch", "inches", "mile", "miles", "minute", "minutes", "hour", "hours"];
    let kept = captures.len();
    for _ in 0..=LONGEST_GAP {
        if let Some(rest) = fit(pattern, words, captures) {
            return Some(rest);
        }
        captures.truncate(kept);
        let (word, rest) = words.split_first()?;
        let measures =
            number(word).is_some() && rest.first().is_some_and(|unit| UNITS.contains(&unit.as_str()));
        let passes = if gap == "~~" { measures || !carries_a_rule(word) } else { !is_weighty(word) };
        words = passes.then_some(rest)?;
    }
    None
}

/// Whether `word` is a form of `token`, which ends with a star.
fn inflects(token: &str, word: &str) -> bool {
    let Some(root) = token.strip_suffix('*').map(|root| root.strip_suffix('e').unwrap_or(root)) else {
        return false;
    };
    let Some(ending) = word.strip_prefix(root) else { return false };
    let undoubled = ending.strip_prefix(&root[root.len() - 1..]).filter(|ending| ending.len() > 1);
    ["", "e", "s", "es", "ed", "ing"].contains(&undoubled.unwrap_or(ending))
}

fn is_weighty(word: &str) -> bool {
    let is_dice = word.contains(|c: char| c.is_ascii_digit()) && number(word).is_none();
    word == "."
        || is_dice
        || WEIGHTY_WORDS.contains(&word)
        || Condition::ALL.iter().any(|condition| condition.word() == word)
}

fn token_length(pattern: &[u8]) -> usize {
    let mut length = 0;
    while length < pattern.len() && !matches!(pattern[length], b' ' | b'|' | b')' | b']') {
        length += 1;
    }
    length
}

/// The pattern from the bar or bracket that ends its first choice.
fn after_choice(pattern: &str) -> &str {
    let (bytes, mut at, mut depth) = (pattern.as_bytes(), 0, 0);
    while at < bytes.len() {
        match bytes[at] {
            b'|' | b')' | b']' if depth == 0 => break,
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    &pattern[at..]
}

fn fit_word<'w>(token: &str, words: &'w [String], captures: &mut Vec<String>) -> Option<&'w [String]> {
    if token.starts_with('<') {
        let shorthand = SHORTHANDS.iter().find(|(name, _)| *name == token);
        debug_assert!(shorthand.is_some(), "{token} is not a shorthand");
        let kept = captures.len();
        let rest = fit(shorthand?.1, words, captures);
        if !["<near>", "<save>"].contains(&token) {
            captures.truncate(kept);
        }
        return rest;
    }
    if let Some(unwanted) = token.strip_prefix('!') {
        return fit(unwanted, words, &mut Vec::new()).is_none().then_some(words);
    }
    let Some((word, rest)) = words.split_first() else { return (token == "$").then_some(words) };
    let singular = || word.strip_suffix('s').unwrap_or(word);
    let capture = match token {
        "$" => return (word == ".").then_some(rest),
        "~" => return (!carries_a_rule(word)).then_some(rest),
        "#" => number(word)?.to_string(),
        "{dice}" => {
            word.contains(|c: char| c.is_ascii_digit()).then(|| word.parse::<Formula>().ok())??.to_string()
        }
        "{type}" => class(DamageType::ALL, DamageType::word, word)?,
        "{ability}" => class(Ability::ALL, Ability::word, word)?,
        "{condition}" => class(Condition::ALL, Condition::word, word)?,
        "{size}" => class(Size::ALL, Size::word, word)?,
        "{kind}" => class(CreatureType::ALL, CreatureType::word, singular())?,
        _ => return (word == token).then_some(rest),
    };
    captures.push(capture);
    Some(rest)
}

fn class<T: Copy>(all: &[T], name: fn(T) -> &'static str, word: &str) -> Option<String> {
    all.iter().any(|member| name(*member) == word).then(|| word.to_owned())
}

/// `3`, `three` or `3rd`.
pub(crate) fn number(word: &str) -> Option<i32> {
    const NAMES: [&str; 12] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
    digits.parse().ok().or_else(|| (1..).zip(NAMES).find(|(_, name)| *name == word).map(|(number, _)| number))
}

/// Whether `word` could not be mere colour.
pub(crate) fn carries_a_rule(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_alphabetic() && c != '@')
        || number(word).is_some_and(|number| number > 1)
        || is_weighty(word)
        || RULE_WORDS.contains(&word)
}
