//! The words that stand for the monster itself.

use super::lexer::{Lexeme, lex};
use super::pattern::carries_a_rule;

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
        const VERBS: [&str; 7] = ["makes", "casts", "exhales", "has", "can", "uses", "regains"];
        let lexed =
            |text: &str| lex(&text[..text.floor_char_boundary(120)]).into_iter().map(|word| word.text);
        let mut all: Vec<_> =
            lexed(name).chain(lexed(kind).filter(|word| KINDS.contains(&word.as_str()))).collect();
        for text in texts {
            all.extend(nicknames(text));
            let opening: Vec<_> = lexed(text).take(6).collect();
            let verb = opening.iter().position(|word| VERBS.contains(&word.as_str()));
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
    pub(super) fn length_at(&self, words: &[Lexeme], after_article: bool) -> Option<(usize, bool)> {
        let (mut best, mut named) = (None, false);
        for (length, Lexeme { text, .. }) in (1..).zip(words.iter().take(8)) {
            // Some texts have lost their apostrophes.
            let is_plural =
                words.get(length).is_none_or(|next| among(". can must are have and or", &next.text));
            let unmarked = || {
                text.strip_suffix('s').filter(|_| !is_plural && (after_article || is_owned(&words[length..])))
            };
            let owner = text
                .strip_suffix("'s")
                .or(text.strip_suffix('\''))
                .or(text.strip_suffix("s'"))
                .or_else(unmarked)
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

fn among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// What `text` calls whoever does what only the monster does: "the horse moves at least 20 feet".
fn nicknames(text: &str) -> Vec<String> {
    const DEEDS: [[&str; 3]; 4] = [
        ["can", "see", "within"],
        ["moves", "at", "least"],
        ["regains", "hit", "points"],
        ["scores", "a", "critical"],
    ];
    let lexemes = lex(&text[..text.floor_char_boundary(2000)]);
    let subjects = lexemes.windows(5).filter(|words| {
        words[0].text == "the" && DEEDS.iter().any(|deed| words[2..].iter().map(|word| &word.text).eq(deed))
    });
    let is_another = |word: &String| {
        among("target creature victim attacker ally host rider wielder owner master caster humanoid", word)
    };
    subjects
        .map(|words| words[1].text.clone())
        .filter(|word| !carries_a_rule(word) && !is_another(word))
        .collect()
}

/// Whether a word of the monster's name stands for the monster, in shorthand that has no articles.
pub(super) fn is_bare_name(before: &str, after: &str, possessive: bool) -> bool {
    let is_subject = among(
        "can can't has doesn't isn't regains gains takes hits must dies moves scores makes uses",
        after,
    );
    let is_object = among("by from of to toward against outside inside see hear", before)
        && (among(". : and or must that escape until for can", after) || is_subject);
    !among("its @'s non this that same one each", before) && (possessive || is_subject || is_object)
}

/// Whether `words` begin with something that only a possessive comes before.
pub(super) fn is_owned(words: &[Lexeme]) -> bool {
    let word = |at: usize| words.get(at).map_or("", |lexeme| lexeme.text.as_str());
    matches!(
        (word(0), word(1)),
        ("next" | "turn" | "turns" | "speed" | "choice" | "space", _)
            | ("hit", "point")
            | ("saving", "throw")
    )
}
