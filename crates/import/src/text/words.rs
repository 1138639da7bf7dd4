//! English as a list of plain words, so that one pattern fits every way of printing a rule.
//!
//! Letter case, articles, commas, brackets and hyphens go. `12 (2d6 + 5)` becomes the one word `2d6+5`,
//! and the monster's name becomes `@`.

use std::sync::LazyLock;

use highlander_statblock::Formula;
use rustc_hash::FxHashMap;

use super::aliases::{Aliases, is_bare_name, is_owned};
use super::cursor::Cursor;
use super::lexer::{Lexeme, lex};
use super::word::{Word, among};

/// Words that stand for others; an empty one is dropped.
#[rustfmt::skip]
const SYNONYMS: &[(&str, &str)] = &[
    ("the", ""), ("a", ""), ("an", ""),
    ("ft", "feet"), ("foot", "feet"),
    ("he", "it"), ("she", "it"), ("him", "it"), ("his", "its"), ("her", "its"), ("their", "its"),
    ("himself", "itself"), ("herself", "itself"), ("themselves", "itself"), ("themself", "itself"),
    ("cannot", "can't"), ("upon", "on"), ("till", "until"), ("towards", "toward"), ("whenever", "when"),
    ("strength", "str"), ("dexterity", "dex"), ("constitution", "con"),
    ("intelligence", "int"), ("wisdom", "wis"), ("charisma", "cha"), ("paralysed", "paralyzed"),
    ("exhausted", "exhaustion"), ("fatigue", "exhaustion"), ("that's", "that is"), ("it's", "it is"),
    ("he's", "it is"), ("she's", "it is"), ("they're", "they are"), ("atwill", "at will"), ("min", "minute"),
    ("blind", "blinded"), ("deaf", "deafened"), ("monstrosities", "monstrosity"), ("hitpoints", "hp"),
    ("beginning", "start"), ("beginnings", "start"), ("armour", "armor"), ("nonmagic", "nonmagical"),
    // Shorthand, and text that has lost its apostrophes.
    ("vs", "against"), ("versus", "against"), ("med", "medium"), ("hr", "hour"), ("hrs", "hours"), ("max", "maximum"),
    ("temp", "temporary"), ("tgt", "target"), ("til", "until"), ("ea", "each"), ("percept", "perception"),
    ("cant", "can't"), ("doesnt", "doesn't"), ("isnt", "isn't"), ("arent", "aren't"), ("dont", "don't"),
    ("hasnt", "hasn't"), ("dmg", "damage"), ("lvl", "level"), ("w", "with"),
];

/// Pairs of words that stand for one.
#[rustfmt::skip]
const COMPOUNDS: &[(&str, &str, &str)] = &[
    ("saving", "throw", "save"), ("saving", "throws", "saves"), ("hit", "points", "hp"), ("hit", "point", "hp"),
    ("armor", "class", "ac"), ("can", "not", "can't"), ("is", "not", "isn't"), ("are", "not", "aren't"),
    ("does", "not", "doesn't"), ("do", "not", "don't"), ("has", "not", "hasn't"), ("non", "magical", "nonmagical"),
    ("spell", "casting", "spellcasting"), ("re", "save", "repeat save"), ("re", "roll", "reroll"), ("lighting", "damage", "lightning damage"), ("savings", "throws", "saves"),
    ("with", "o", "without"), ("w", "o", "without"), ("b", "p", "bludgeoning piercing"),
];

static MEANINGS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| SYNONYMS.iter().copied().collect());

/// The compounds, by their first word.
static PAIRS: LazyLock<FxHashMap<&str, Vec<(&str, &str)>>> = LazyLock::new(|| {
    let mut pairs = FxHashMap::<_, Vec<_>>::default();
    COMPOUNDS.iter().for_each(|&(first, second, word)| pairs.entry(first).or_default().push((second, word)));
    pairs
});

/// Words that open a rule, even in the stat block of a monster that has them in its name.
const RULE_OPENERS: &str = "melee ranged one each hit it";

/// The words of `text`.
pub(crate) fn words(text: &str) -> Vec<Word> {
    words_about(text, &Aliases::default())
}

/// The words of `text`, with `@` for the monster.
pub(crate) fn words_about(text: &str, aliases: &Aliases) -> Vec<Word> {
    let mut lexemes = lex(text);
    let mut words: Vec<Word> = Vec::with_capacity(lexemes.len());
    // A word that is dropped goes with the next that is not.
    let (mut at, mut first) = (0, 0);
    while at < lexemes.len() {
        let before = words.last().map_or(".", Word::as_str);
        let (meaning, length) = monster(&lexemes[at..], before, aliases)
            .map(|(name, length)| (Some(name), length))
            .unwrap_or_else(|| word(&lexemes[at..], before));
        let own = at;
        at += length;
        let mut add = |text: String, lexemes: &[Lexeme]| {
            let said = &lexemes[first.min(own)..at];
            let place = said[0].place.start..said[said.len() - 1].place.end;
            words.push(Word::new(text, place, first < at && said[0].after_pause));
            first = at;
        };
        match meaning {
            Some(meaning) => meaning.split_ascii_whitespace().for_each(|text| add(text.to_owned(), &lexemes)),
            None => add(std::mem::take(&mut lexemes[own].text), &lexemes),
        }
    }
    words
}

/// The monster, if `lexemes` start with a name for it, and how many of them that takes.
fn monster(lexemes: &[Lexeme], before: &str, aliases: &Aliases) -> Option<(&'static str, usize)> {
    let first = &lexemes[0];
    let is_indefinite = first.text == "a" || first.text == "an";
    let opens = before == "." && is_indefinite;
    // Older books say "a troll" for the troll.
    let is_generic = is_indefinite && among("of when if put grapples grappling hits touches", before);
    let article = opens || is_generic || first.text == "the" || first.text == "this";
    let (length, possessive) = aliases.length_at(&lexemes[usize::from(article)..], article)?;
    let length = length + usize::from(article);
    let after = lexemes.get(length).map_or(".", |lexeme| lexeme.text.as_str());
    let proper = (before == "." && !among(RULE_OPENERS, &first.text))
        || first.capital
            && among(
                "if of by from and when toward while against hits touches attacks misses near around see hear as",
                before,
            );
    let is_meant = match opens {
        _ if is_generic => length > 2 || possessive || before != "of" || among(". must takes and or", after),
        true => possessive || among("can can't has is makes doesn't takes deals regains", after),
        false => article || proper || is_bare_name(before, after, possessive),
    };
    is_meant.then_some((if possessive { "@'s" } else { "@" }, length))
}

/// What `lexemes` start with, if that is not the first as it stands, and how many of them that takes.
fn word(lexemes: &[Lexeme], before: &str) -> (Option<&'static str>, usize) {
    let (first, next) = (&lexemes[0], lexemes.get(1));
    let meaning = match first.text.as_str() {
        "targets" if is_owned(&lexemes[1..]) => "target's",
        "creatures" if is_owned(&lexemes[1..]) => "creature's",
        "s" if before == "piercing" => "slashing",
        "." if before == "." => "",
        "or more" => "or more",
        // "Her" is an object where nothing that is hers follows.
        "her" if next.is_none_or(|next| next.after_pause || among(NOT_OWNED, &next.text)) => "it",
        _ if printed_average(lexemes).is_some() => "",
        text => {
            let pair = next.and_then(|next| PAIRS.get(text)?.iter().find(|(second, _)| *second == next.text));
            return pair.map_or_else(|| (MEANINGS.get(text).copied(), 1), |(_, word)| (Some(*word), 2));
        }
    };
    (Some(meaning), 1)
}

const NOT_OWNED: &str = ". and or with must takes that to have in until for on is can the a while as";

/// A warning for each `7 (1d8 + 2)` in `text` whose average is not that of its dice.
pub(crate) fn wrong_averages(text: &str) -> Vec<String> {
    // Only the brackets and the figure before each are read.
    let bracketed = text.split_inclusive(')').filter_map(|piece| {
        let before = piece[..piece.find('(')?].trim_end();
        Some(&piece[before.trim_end_matches(|letter: char| !letter.is_whitespace()).len()..])
    });
    let lexemes = lex(&bracketed.collect::<Vec<_>>().join(" "));
    let printed = (0..lexemes.len()).filter_map(|at| printed_average(&lexemes[at..]));
    let checked = printed.filter_map(|(printed, dice)| {
        let average = dice
            .iter()
            .map(|dice| i64::from(dice.count) * (i64::from(dice.sides) + 1) + 2 * i64::from(dice.modifier))
            .sum::<i64>()
            .div_euclid(2);
        let dice = dice.iter().map(Formula::to_string).collect::<Vec<_>>().join("+");
        (printed != average && printed != average.max(1))
            .then(|| format!("{dice} averages {average}, not {printed}; the dice are used"))
    });
    checked.collect()
}

/// A figure, and the dice in brackets after it.
fn printed_average(lexemes: &[Lexeme]) -> Option<(i64, Vec<Formula>)> {
    let (figure, rest) =
        lexemes.split_first().filter(|(_, rest)| rest.first().is_some_and(|it| it.bracketed))?;
    let average = figure.text.parse().ok()?;
    let inside = rest.iter().enumerate().take_while(|(index, lexeme)| *index == 0 || !lexeme.after_pause);
    let dice: Vec<Formula> = inside.map_while(|(_, lexeme)| lexeme.text.parse().ok()).take(8).collect();
    (dice.first()?.count > 0 || rest[0].text == figure.text).then_some((average, dice))
}

/// Whether `text` has words that only a rule would have.
pub(crate) fn has_a_rule(text: &str) -> bool {
    const RULE: &str = "(dc #|to hit|damage|regain*|(advantage|disadvantage) on|(save|saves) (against|or)|(attack|attacks) !$|immune|resistance|bonus action|reaction|can (cast|take|use|make))";
    text.len() > 20 && Cursor(&words(text)).has(RULE)
}
