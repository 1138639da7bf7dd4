//! English as a list of plain words, so that one pattern fits every way of printing a rule.
//!
//! Letter case, articles, commas, brackets and hyphens go. `12 (2d6 + 5)` becomes the one word `2d6+5`,
//! and the monster's name becomes `@`.

use highlander_statblock::Formula;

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
    ("exhausted", "exhaustion"),
];

/// Pairs of words that stand for one.
#[rustfmt::skip]
const COMPOUNDS: &[(&str, &str, &str)] = &[
    ("saving", "throw", "save"), ("saving", "throws", "saves"), ("hit", "points", "hp"), ("hit", "point", "hp"),
    ("armor", "class", "ac"), ("can", "not", "can't"), ("is", "not", "isn't"), ("are", "not", "aren't"),
    ("does", "not", "doesn't"), ("non", "magical", "nonmagical"), ("spell", "casting", "spellcasting"),
];

/// A word, and what its surroundings said about it.
#[derive(Clone, Debug)]
struct Lexeme {
    text: String,
    capital: bool,
    /// It comes straight after an opening bracket.
    bracketed: bool,
}

/// What a stat block calls its monster.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aliases(Vec<Vec<String>>);

impl Aliases {
    /// The runs of words in `name` that the prose could mean it by, and the subjects of its `sentences`.
    pub(crate) fn new<'t>(name: &str, sentences: impl Iterator<Item = &'t str>) -> Self {
        const OTHERS: &str = "target creature of the and in attack damage effect grapple save spell poison fire \
            cold acid lightning thunder web curse disease hit weapon area ground line cone first same next end start";
        const VERBS: [&str; 6] = ["makes", "has", "can", "casts", "exhales", "doesn't"];
        let name: Vec<_> = lex(name).into_iter().map(|word| word.text).take(8).collect();
        let mut all = Vec::new();
        for start in 0..name.len() {
            all.extend((start + 1..=name.len()).map(|end| name[start..end].to_vec()));
        }
        for sentence in sentences {
            let opening: Vec<_> = sentence.split_whitespace().take(3).map(str::to_lowercase).collect();
            if let [the, subject, verb] = &opening[..]
                && the == "the"
                && VERBS.contains(&verb.as_str())
            {
                all.push(lex(subject).into_iter().map(|word| word.text).collect());
            }
        }
        all.retain(|alias| match &alias[..] {
            [word] => !OTHERS.split_whitespace().any(|other| other == word),
            _ => !alias.is_empty(),
        });
        all.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        all.dedup();
        all.truncate(48);
        Self(all)
    }

    pub(crate) fn includes(&self, word: &str) -> bool {
        self.0.iter().any(|alias| alias == &[word])
    }

    /// How many of `words` name the monster, and whether they are possessive.
    fn length_at(&self, words: &[Lexeme]) -> Option<(usize, bool)> {
        self.0.iter().find_map(|alias| {
            let (last, head) = alias.split_last()?;
            let ending = words.get(head.len())?.text.strip_prefix(last.as_str())?;
            let fits = head.iter().zip(words).all(|(a, b)| *a == b.text) && ["", "'s", "'"].contains(&ending);
            fits.then_some((alias.len(), !ending.is_empty()))
        })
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
        let proper =
            lexeme.capital && [".", "if", "of", "by", "from", "and", "when", "toward"].contains(&before);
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
        if !word.is_empty() && !(word == "." && before == ".") {
            words.push(word.to_owned());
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
            let rest = letters[at + 1..].iter().take_while(|c| c.is_alphanumeric() || **c == '\'').count();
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

/// The stop in `ft.` ends a sentence only before a capital.
fn abbreviates(word: Option<&Lexeme>, rest: &[char]) -> bool {
    let next = rest.iter().find(|c| !c.is_whitespace());
    word.is_some_and(|word| word.text == "ft") && next.is_some_and(|next| !next.is_uppercase())
}

/// Dice at the head of `letters`, however they are spaced, and how many letters they take.
fn dice_at(letters: &[char]) -> Option<(String, usize)> {
    let skip = |from: usize, wanted: fn(&char) -> bool| {
        from + letters[from..].iter().take_while(|c| wanted(c)).count()
    };
    let (digit, space): (fn(&char) -> bool, fn(&char) -> bool) =
        (char::is_ascii_digit, |c| c.is_whitespace());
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
