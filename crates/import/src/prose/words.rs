//! English as a list of plain words, so that one pattern fits every way of printing a rule.
//!
//! Letter case, articles, commas, brackets and hyphens go. `12 (2d6 + 5)` becomes the one word `2d6+5`,
//! and the monster's name becomes `@`.

use highlander_statblock::Formula;

use super::pattern::carries_a_rule;

/// Words that stand for others; an empty one is dropped.
#[rustfmt::skip]
const SYNONYMS: &[(&str, &str)] = &[
    ("the", ""), ("a", ""), ("an", ""),
    ("ft", "feet"), ("foot", "feet"),
    ("he", "it"), ("she", "it"), ("him", "it"), ("his", "its"), ("her", "its"), ("their", "its"),
    ("himself", "itself"), ("herself", "itself"), ("themselves", "itself"), ("themself", "itself"),
    ("cannot", "can't"), ("upon", "on"), ("till", "until"), ("towards", "toward"),
    ("strength", "str"), ("dexterity", "dex"), ("constitution", "con"),
    ("intelligence", "int"), ("wisdom", "wis"), ("charisma", "cha"), ("paralysed", "paralyzed"),
    ("exhausted", "exhaustion"), ("that's", "that is"), ("it's", "it is"), ("atwill", "at will"), ("min", "minute"),
    ("blind", "blinded"), ("deaf", "deafened"),
];

/// Pairs of words that stand for one.
#[rustfmt::skip]
const COMPOUNDS: &[(&str, &str, &str)] = &[
    ("saving", "throw", "save"), ("saving", "throws", "saves"), ("hit", "points", "hp"), ("hit", "point", "hp"),
    ("armor", "class", "ac"), ("can", "not", "can't"), ("is", "not", "isn't"), ("are", "not", "aren't"),
    ("does", "not", "doesn't"), ("non", "magical", "nonmagical"), ("spell", "casting", "spellcasting"),
];

/// Words that open a rule, even in the stat block of a monster that has them in its name.
const RULE_OPENERS: [&str; 6] = ["melee", "ranged", "one", "each", "hit", "it"];

/// A word, and what its surroundings said about it.
#[derive(Clone, Debug)]
struct Lexeme {
    text: String,
    capital: bool,
    /// It comes straight after an opening bracket.
    bracketed: bool,
}

/// The words that a stat block calls its monster by.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aliases(Vec<String>);

impl Aliases {
    /// Words that mean something else when they stand alone, whatever the monster is called.
    const OTHERS: &str = "target creature of the and in attack damage effect grapple save spell poison fire cold \
        acid lightning thunder web curse disease hit weapon area ground line cone first same next end start";

    /// The words of its name and its kind, and the subjects that its `texts` open with.
    pub(crate) fn new<'t>(name: &str, kind: &str, texts: impl Iterator<Item = &'t str>) -> Self {
        const KINDS: [&str; 9] =
            ["celestial", "construct", "demon", "devil", "dragon", "elemental", "fiend", "ooze", "swarm"];
        let lexed =
            |text: &str| lex(&text[..text.floor_char_boundary(120)]).into_iter().map(|word| word.text);
        let mut all: Vec<_> =
            lexed(name).chain(lexed(kind).filter(|word| KINDS.contains(&word.as_str()))).collect();
        for text in texts {
            let opening: Vec<_> = lexed(text).take(6).collect();
            let verb = opening.iter().position(|word| ["makes", "casts", "exhales"].contains(&word.as_str()));
            let subject = opening[..verb.unwrap_or(0)].strip_prefix(&["the".to_owned()]).unwrap_or_default();
            if subject.iter().all(|word| {
                !carries_a_rule(word) && !["target", "creature", "then", "and"].contains(&word.as_str())
            }) {
                all.extend_from_slice(subject);
            }
        }
        all.retain(|word| word.starts_with(char::is_alphabetic));
        all.sort();
        all.dedup();
        Self(all)
    }

    pub(crate) fn includes(&self, word: &str) -> bool {
        self.0.binary_search_by(|alias| alias.as_str().cmp(word)).is_ok()
    }

    /// How many of `words` name the monster, and whether they are possessive.
    fn length_at(&self, words: &[Lexeme]) -> Option<(usize, bool)> {
        let (mut best, mut named) = (None, false);
        for (length, Lexeme { text, .. }) in (1..).zip(words.iter().take(8)) {
            let owner = text
                .strip_suffix("'s")
                .or(text.strip_suffix('\''))
                .or(text.strip_suffix("s'"))
                .filter(|_| !self.includes(text));
            let word = owner.unwrap_or(text);
            if !self.includes(word) {
                break;
            }
            named |= !Self::OTHERS.split_whitespace().any(|other| other == word);
            if named && !["of", "the", "and", "in"].contains(&word) {
                best = Some((length, owner.is_some()));
            }
            if owner.is_some() {
                break;
            }
        }
        best
    }
}

/// The words of `text`.
pub(crate) fn words(text: &str) -> Vec<String> {
    words_about(text, &Aliases::default())
}

/// The words of `text`, with `@` for the monster.
pub(crate) fn words_about(text: &str, aliases: &Aliases) -> Vec<String> {
    let lexemes = lex(text);
    let mut words: Vec<String> = Vec::with_capacity(lexemes.len());
    let mut at = 0;
    while let Some(lexeme) = lexemes.get(at) {
        let next = lexemes.get(at + 1);
        let article = ["the", "this"].contains(&lexeme.text.as_str());
        let before = words.last().map_or(".", String::as_str);
        let proper = (before == "." && !RULE_OPENERS.contains(&lexeme.text.as_str()))
            || lexeme.capital && ["if", "of", "by", "from", "and", "when", "toward"].contains(&before);
        let named = (article || proper).then(|| aliases.length_at(&lexemes[at + usize::from(article)..]));
        if let Some((length, possessive)) = named.flatten() {
            words.push(if possessive { "@'s" } else { "@" }.to_owned());
            at += length + usize::from(article);
            continue;
        }
        at += 1;
        if printed_average(lexeme, next).is_some() {
            continue;
        }
        let pair =
            next.and_then(|next| COMPOUNDS.iter().find(|(a, b, _)| *a == lexeme.text && *b == next.text));
        let synonym = || SYNONYMS.iter().find(|(word, _)| *word == lexeme.text).map(|(_, meaning)| *meaning);
        let word = pair.map(|(.., word)| *word).or_else(synonym).unwrap_or(&lexeme.text);
        at += usize::from(pair.is_some());
        if !(word == "." && before == ".") {
            words.extend(word.split_whitespace().map(str::to_owned));
        }
    }
    words
}

/// A warning for each `7 (1d8 + 2)` in `text` whose average is not that of its dice.
pub(crate) fn wrong_averages(text: &str) -> Vec<String> {
    let lexemes = lex(text);
    let printed = lexemes.windows(2).filter_map(|pair| printed_average(&pair[0], pair.get(1)));
    printed
        .filter(|(average, dice)| *average != dice.average() && *average != dice.average().max(1))
        .map(|(average, dice)| {
            format!("{dice} averages {}, not {average}; the dice are used", dice.average())
        })
        .collect()
}

fn printed_average(number: &Lexeme, dice: Option<&Lexeme>) -> Option<(i32, Formula)> {
    let dice: Formula = dice.filter(|dice| dice.bracketed)?.text.parse().ok()?;
    Some((number.text.parse().ok()?, dice)).filter(|_| dice.count > 0)
}

fn lex(text: &str) -> Vec<Lexeme> {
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
        return false;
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
