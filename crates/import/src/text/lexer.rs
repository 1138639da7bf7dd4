//! Letters, as the words, figures and dice that they spell.

use std::ops::Range;

use highlander_statblock::DamageType;

/// A word, and what its surroundings said about it.
#[derive(Clone, Debug)]
pub(super) struct Lexeme {
    pub(super) text: String,
    /// In bytes.
    pub(super) place: Range<usize>,
    pub(super) capital: bool,
    /// It comes straight after an opening bracket.
    pub(super) bracketed: bool,
    pub(super) after_pause: bool,
}

pub(super) fn lex(text: &str) -> Vec<Lexeme> {
    let mut letters = Vec::with_capacity(text.len());
    // Most text is ASCII, where a letter is a byte.
    if text.is_ascii() {
        letters.extend(text.as_bytes().iter().map(|byte| plain(*byte as char)));
    } else {
        letters.extend(text.chars().map(plain));
    }
    let offsets: Option<Vec<_>> = (!text.is_ascii()).then(|| text.char_indices().map(|(at, _)| at).collect());
    let letter = |at: usize| letters.get(at).copied().unwrap_or(' ');
    let offset = |at: usize| offsets.as_ref().map_or(at, |all| all.get(at).copied().unwrap_or(text.len()));
    let mut lexemes: Vec<Lexeme> = Vec::with_capacity(letters.len() / 5);
    let (mut at, mut bracketed, mut after_pause) = (0, false, false);
    while let Some(&first) = letters.get(at) {
        if first == ' ' {
            at += 1;
            continue;
        }
        let after_gap = at == 0 || !letter(at - 1).is_alphanumeric();
        let signed = matches!(first, '+' | '-') && after_gap && letter(at + 1).is_ascii_digit();
        let (text, length) = if let Some(dice) = dice_at(&letters[at..]) {
            dice
        } else if signed || first.is_alphanumeric() {
            let mut end = at + 1;
            while end < letters.len() && goes_on(letters[end - 1], letters[end]) {
                end += 1;
            }
            (lower_case(&letters[at + usize::from(first == '+')..end]), end - at)
        } else if let Some(words) = sign_in_words(first, after_gap, lexemes.last(), &letters[at + 1..]) {
            (words.to_owned(), 1)
        } else if first == ':' || (first == '.' && !abbreviates(lexemes.last(), &letters[at + 1..])) {
            (first.to_string(), 1)
        } else {
            bracketed = first == '(' || (bracketed && first.is_whitespace());
            after_pause |= matches!(first, ',' | ';' | '(' | ')' | '—');
            at += 1;
            continue;
        };
        let place = offset(at)..offset(at + length);
        lexemes.push(Lexeme { text, place, capital: first.is_uppercase(), bracketed, after_pause });
        (at, bracketed, after_pause) = (at + length, false, false);
    }
    lexemes
}

fn lower_case(letters: &[char]) -> String {
    let mut word = String::with_capacity(letters.len());
    for letter in letters {
        if letter.is_ascii() {
            word.push(letter.to_ascii_lowercase())
        } else {
            word.extend(letter.to_lowercase())
        }
    }
    word
}

/// The signs of shorthand: `30'`, `5+`, and `+` between two kinds of damage or of dice.
fn sign_in_words(sign: char, after_gap: bool, last: Option<&Lexeme>, rest: &[char]) -> Option<&'static str> {
    let last = last?.text.as_str();
    let after_figure = !after_gap && last.bytes().all(|byte| byte.is_ascii_digit());
    let next = rest.first().copied().unwrap_or(' ');
    match sign {
        '\'' if after_figure => Some("feet"),
        '%' => Some("percent"),
        '&' => Some("and"),
        '+' if after_figure && !next.is_alphanumeric() => Some("or more"),
        '+' if last == "feet" || last == "ft" => Some("or more"),
        '+' if last == "damage" || last.parse::<DamageType>().is_ok() => Some("plus"),
        _ => None,
    }
}

/// Whether `next` is in the same word. PDFs lose spaces: "DC15", "MeleeWeapon", "10ft".
fn goes_on(letter: char, next: char) -> bool {
    if letter.is_ascii_alphabetic() && next.is_ascii_lowercase() {
        return true;
    }
    let glued = (letter.is_lowercase() && next.is_uppercase())
        || (letter.is_alphabetic() && next.is_ascii_digit())
        || (letter.is_ascii_digit() && matches!(next, 'f' | 'm'));
    (next.is_alphanumeric() || (next == '\'' && letter.is_alphabetic())) && !glued
}

/// Whether the stop after `word` belongs to `ft.` alone. The next word tells, or else its letter case.
fn abbreviates(word: Option<&Lexeme>, rest: &[char]) -> bool {
    if word.is_none_or(|word| word.text != "ft") {
        return word.is_some_and(|word| word.text == "vs");
    }
    let next: String =
        rest.iter().take(24).skip_while(|c| c.is_whitespace()).take_while(|c| c.is_alphabetic()).collect();
    match next.to_lowercase().as_str() {
        "" => rest.iter().any(|c| !c.is_whitespace()),
        "of" | "or" | "and" | "to" | "long" | "wide" | "away" | "straight" | "toward" | "cone" | "line"
        | "radius" | "must" => true,
        "one" | "that" if !next[1..].contains(char::is_lowercase) => true,
        "the" | "each" | "if" | "hit" | "failure" => false,
        _ => !next.starts_with(char::is_uppercase),
    }
}

/// Dice at the head of `letters`, however they are spaced, and how many letters they take.
fn dice_at(letters: &[char]) -> Option<(String, usize)> {
    matches!(letters, ['0'..='9' | 'd' | 'D' | 'l' | 'I', ..]).then_some(())?;
    let skip = |from: usize, wanted: fn(&char) -> bool| {
        from + letters[from..].iter().take_while(|c| wanted(c)).count()
    };
    let digit = char::is_ascii_digit;
    let space = |letter: &char| letter.is_whitespace();
    // A scanner reads the 1 of `1d8` as a letter.
    let misread = matches!(letters, ['l' | 'I', 'd', '1'..='9', ..]);
    let count = if misread { 1 } else { skip(0, digit) };
    let d = if count == 0 { 0 } else { skip(count, space) };
    letters.get(d).filter(|letter| letter.eq_ignore_ascii_case(&'d'))?;
    let sides = if count == 0 { d + 1 } else { skip(d + 1, space) };
    let mut end = skip(sides, digit);
    if end == sides {
        return None;
    }
    let sign = skip(end, space);
    if matches!(letters.get(sign), Some('+' | '-' | '—')) {
        let start = skip(sign + 1, space);
        let modifier = skip(start, digit);
        if modifier > start && !letters.get(modifier).is_some_and(|c| c.is_alphabetic()) {
            end = modifier;
        }
    }
    let text = letters[..end].iter().filter(|c| !c.is_whitespace()).map(|letter| match letter {
        'l' | 'I' => '1',
        '—' => '-',
        _ => letter.to_ascii_lowercase(),
    });
    Some((text.collect(), end))
}

fn plain(letter: char) -> char {
    match letter {
        '’' | '‘' | 'ʼ' => '\'',
        '−' | '–' | '‑' | '‐' | '‒' => '-',
        '!' | '?' => '.',
        _ => letter,
    }
}
