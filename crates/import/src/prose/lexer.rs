//! Letters, as the words, figures and dice that they spell.

use highlander_statblock::DamageType;

/// A word, and what its surroundings said about it.
#[derive(Clone, Debug)]
pub(super) struct Lexeme {
    pub(super) text: String,
    pub(super) capital: bool,
    /// It comes straight after an opening bracket.
    pub(super) bracketed: bool,
}

pub(super) fn lex(text: &str) -> Vec<Lexeme> {
    let letters: Vec<char> = text.chars().map(plain).collect();
    let letter = |at: usize| letters.get(at).copied().unwrap_or(' ');
    let mut lexemes: Vec<Lexeme> = Vec::new();
    let (mut at, mut bracketed) = (0, false);
    while let Some(&first) = letters.get(at) {
        let after_gap = at == 0 || !letter(at - 1).is_alphanumeric();
        let signed = matches!(first, '+' | '-') && after_gap && letter(at + 1).is_ascii_digit();
        let (text, length) = if let Some(dice) = dice_at(&letters[at..]) {
            dice
        } else if signed || first.is_alphanumeric() {
            let rest = letters[at..].windows(2).take_while(|pair| goes_on(pair[0], pair[1])).count();
            let word = letters[at..=at + rest].iter().flat_map(|c| c.to_lowercase());
            (word.skip(usize::from(first == '+')).collect(), rest + 1)
        } else if let Some(words) = sign_in_words(first, after_gap, lexemes.last(), letter(at + 1)) {
            lexemes.extend(words.iter().map(|word| Lexeme {
                text: (*word).to_owned(),
                capital: false,
                bracketed,
            }));
            at += 1;
            continue;
        } else if first == ':' || (first == '.' && !abbreviates(lexemes.last(), &letters[at + 1..])) {
            (first.to_string(), 1)
        } else {
            bracketed = first == '(' || (bracketed && first.is_whitespace());
            at += 1;
            continue;
        };
        lexemes.push(Lexeme { text, capital: first.is_uppercase(), bracketed });
        (at, bracketed) = (at + length, false);
    }
    lexemes
}

/// The signs of shorthand: `30'`, `5+`, and `+` between two kinds of damage.
fn sign_in_words(
    sign: char,
    after_gap: bool,
    last: Option<&Lexeme>,
    next: char,
) -> Option<&'static [&'static str]> {
    let last = last?.text.as_str();
    let after_figure = !after_gap && last.bytes().all(|byte| byte.is_ascii_digit());
    match sign {
        '\'' if after_figure => Some(&["feet"]),
        '+' if after_figure && !next.is_alphanumeric() => Some(&["or", "more"]),
        '+' if last == "damage" || last.parse::<DamageType>().is_ok() => Some(&["plus"]),
        _ => None,
    }
}

/// Whether `next` is in the same word. PDFs lose spaces: "DC15", "MeleeWeapon", "10ft".
fn goes_on(letter: char, next: char) -> bool {
    let glued = (letter.is_lowercase() && next.is_uppercase())
        || (letter.is_alphabetic() && next.is_ascii_digit())
        || (letter.is_ascii_digit() && next == 'f');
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
    let skip = |from: usize, wanted: fn(&char) -> bool| {
        from + letters[from..].iter().take_while(|c| wanted(c)).count()
    };
    let digit = char::is_ascii_digit;
    let space = |letter: &char| letter.is_whitespace();
    let count = skip(0, digit);
    let d = if count == 0 { 0 } else { skip(count, space) };
    letters.get(d).filter(|letter| letter.eq_ignore_ascii_case(&'d'))?;
    let sides = if count == 0 { d + 1 } else { skip(d + 1, space) };
    let mut end = skip(sides, digit);
    if end == sides {
        return None;
    }
    let sign = skip(end, space);
    if matches!(letters.get(sign), Some('+' | '-')) {
        let start = skip(sign + 1, space);
        let modifier = skip(start, digit);
        if modifier > start && !letters.get(modifier).is_some_and(|c| c.is_alphabetic()) {
            end = modifier;
        }
    }
    let text = letters[..end].iter().filter(|c| !c.is_whitespace()).map(char::to_ascii_lowercase);
    Some((text.collect(), end))
}

fn plain(letter: char) -> char {
    match letter {
        '’' | '‘' | 'ʼ' => '\'',
        '−' | '–' | '‑' | '‐' | '‒' => '-',
        _ => letter,
    }
}
