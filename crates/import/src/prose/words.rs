//! English as a list of plain words, so that one pattern fits every way of printing a rule.
//!
//! Letter case, articles, commas, brackets and hyphens go. `12 (2d6 + 5)` becomes the one word `2d6+5`,
//! and the monster's name becomes `@`.

use highlander_statblock::Formula;

use super::aliases::{Aliases, is_bare_name, is_owned};
use super::lexer::{Lexeme, lex};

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
    // Shorthand, and text that has lost its apostrophes.
    ("vs", "against"), ("med", "medium"), ("hr", "hour"), ("hrs", "hours"), ("max", "maximum"), ("temp", "temporary"),
    ("tgt", "target"), ("til", "until"), ("cant", "can't"), ("doesnt", "doesn't"), ("isnt", "isn't"), ("arent", "aren't"),
];

/// Pairs of words that stand for one.
#[rustfmt::skip]
const COMPOUNDS: &[(&str, &str, &str)] = &[
    ("saving", "throw", "save"), ("saving", "throws", "saves"), ("hit", "points", "hp"), ("hit", "point", "hp"),
    ("armor", "class", "ac"), ("can", "not", "can't"), ("is", "not", "isn't"), ("are", "not", "aren't"),
    ("does", "not", "doesn't"), ("non", "magical", "nonmagical"), ("spell", "casting", "spellcasting"),
    ("re", "save", "repeat save"),
];

/// Words that open a rule, even in the stat block of a monster that has them in its name.
const RULE_OPENERS: [&str; 6] = ["melee", "ranged", "one", "each", "hit", "it"];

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
        let named = aliases.length_at(&lexemes[at + usize::from(article)..], article).filter(
            |(length, possessive)| {
                let after = lexemes.get(at + length).map_or(".", |lexeme| lexeme.text.as_str());
                article || proper || is_bare_name(before, after, *possessive)
            },
        );
        if let Some((length, possessive)) = named {
            words.push(if possessive { "@'s" } else { "@" }.to_owned());
            at += length + usize::from(article);
            continue;
        }
        at += 1;
        if ["targets", "creatures"].contains(&lexeme.text.as_str()) && is_owned(&lexemes[at..]) {
            words.push(format!("{}'s", lexeme.text.trim_end_matches('s')));
            continue;
        }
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
