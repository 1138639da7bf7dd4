//! The words that stand for the monster itself.

use super::lexer::{Lexeme, lex};
use super::word::{among, carries_a_rule};

/// The words that a stat block calls its monster by.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aliases(Vec<String>);

impl Aliases {
    /// Words that mean something else when they stand alone, whatever the monster is called.
    const OTHERS: &str = "target creature of the and in attack damage effect grapple save spell poison fire cold \
        acid lightning thunder web curse disease hit weapon area ground line cone first same next end start";

    /// The words of its name and its kind, and the subjects that its `texts` open with.
    pub(crate) fn new<'t>(name: &str, kind: &str, texts: impl Iterator<Item = &'t str>) -> Self {
        const KINDS: &str = "celestial construct demon devil dragon elemental fiend ooze swarm";
        let lexed =
            |text: &str| lex(&text[..text.floor_char_boundary(120)]).into_iter().map(|word| word.text);
        let mut all: Vec<_> = lexed(name).chain(lexed(kind).filter(|word| among(KINDS, word))).collect();
        // "The orc", in a stat block whose type is "humanoid (orc)".
        let people = kind.split(['(', ')']).nth(1).filter(|people| !people.contains("any"));
        all.extend(people.into_iter().flat_map(lexed).filter(|word| is_name(word) && word != "shapechanger"));
        for text in texts {
            let lexemes = lex(&text[..text.floor_char_boundary(400)]);
            all.extend(
                nicknames(&lexemes)
                    .chain(species(&lexemes))
                    .chain(subject(after_opening(&lexemes)).unwrap_or_default()),
            );
        }
        all.retain(|word| word.starts_with(char::is_alphabetic));
        all.sort();
        all.dedup();
        Self(all)
    }

    /// Whether `word` is a name for the monster and for nothing in the rules.
    pub(crate) fn is_only_a_name(&self, word: &str) -> bool {
        self.includes(word) && !among(Self::OTHERS, word) && is_name(word)
    }

    pub(crate) fn includes(&self, word: &str) -> bool {
        self.0.binary_search_by(|alias| alias.as_str().cmp(word)).is_ok()
    }

    /// How many of `words` name the monster, and whether they are possessive.
    pub(super) fn length_at(&self, words: &[Lexeme], after_article: bool) -> Option<(usize, bool)> {
        let initial = words.first()?.text.as_bytes().first();
        self.0.iter().find(|alias| alias.as_bytes().first() == initial)?;
        let (mut best, mut named) = (None, false);
        for (length, Lexeme { text, bracketed, .. }) in (1..).zip(words.iter().take(8)) {
            if *bracketed && length > 1 {
                break;
            }
            // Some texts have lost their apostrophes.
            let is_plural =
                || words.get(length).is_none_or(|next| among(". can must are have and or", &next.text));
            let unmarked = || {
                text.strip_suffix('s')
                    .filter(|_| !is_plural() && (after_article || is_owned(&words[length..])))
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
            named |= !among(Self::OTHERS, word);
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

/// Whether `word` could be a name for the monster.
fn is_name(word: &str) -> bool {
    const OTHERS: &str = "target creature creatures targets victim attacker ally allies host rider wielder owner master \
        caster summoner creator humanoid then and or it its he she they his her their a an the any all this that one as at in on of \
        to with for you melee ranged weapon there mount";
    !carries_a_rule(word) && !among(OTHERS, word)
}

/// What follows "As a bonus action," or "While in sunlight,".
fn after_opening(lexemes: &[Lexeme]) -> &[Lexeme] {
    let opens = matches!(lexemes, [first, second, ..] if first.text == "as" || first.text == "while" && second.text == "in");
    let comma = lexemes.iter().take(8).position(|word| word.after_pause).filter(|_| opens);
    &lexemes[comma.unwrap_or(0)..]
}

/// The subject that a feature opens with. It is the monster, whatever the title calls that.
fn subject(lexemes: &[Lexeme]) -> Option<Vec<String>> {
    const VERBS: &str = "makes casts exhales has can uses regains fails doesn't doesnt cant can't adds teleports magically attacks";
    const OWNED: &str = "attacks weapon innate spellcasting";
    let is_led = among("if when whenever while", &lexemes.first()?.text);
    let lexemes = &lexemes[usize::from(is_led)..];
    let first = lexemes.first().filter(|first| first.text == "the" || first.capital)?;
    let words = lexemes.iter().skip(usize::from(first.text == "the")).take(5);
    let mut subject = Vec::<String>::new();
    for Lexeme { text, capital, .. } in words {
        if let Some(owner) = subject.last_mut().filter(|last| last.ends_with("'s")) {
            owner.truncate(owner.len() - 2);
            return among(OWNED, text).then_some(subject);
        }
        if among(VERBS, text) || is_led && among("takes dies", text) {
            return (text != "attacks" || first.text == "the" && subject.len() < 3).then_some(subject);
        }
        (is_name(text) && (first.text == "the" || *capital)).then(|| subject.push(text.clone()))?;
    }
    None
}

/// What a text calls whoever does what only the monster does: "the horse moves at least 20 feet".
fn nicknames(lexemes: &[Lexeme]) -> impl Iterator<Item = String> {
    const DEEDS: [[&str; 3]; 9] = [
        ["is", "immune", "to"],
        ["has", "half", "of"],
        ["drops", "to", "1"],
        ["dies", "only", "if"],
        ["can", "see", "within"],
        ["moves", "at", "least"],
        ["regains", "hit", "points"],
        ["scores", "a", "critical"],
        ["hits", "with", "it"],
    ];
    let subjects = lexemes.windows(5).filter(|words| {
        words[0].text == "the" && DEEDS.iter().any(|deed| words[2..].iter().map(|word| &word.text).eq(deed))
    });
    subjects.map(|words| words[1].text.clone()).filter(|word| is_name(word))
}

/// "The dinosaur", where the text has brought in no other of that kind.
fn species(lexemes: &[Lexeme]) -> impl Iterator<Item = String> {
    const SPECIES: [&str; 10] =
        ["dinosaur", "monster", "golem", "hag", "drake", "genie", "lycanthrope", "mephit", "angel", "sphinx"];
    let is_only_one =
        |word: &str| lexemes.windows(2).all(|pair| pair[1].text != word || pair[0].text == "the");
    let definite = lexemes.windows(2).filter(|pair| pair[0].text == "the").map(|pair| &pair[1].text);
    definite.filter(move |word| SPECIES.contains(&word.as_str()) && is_only_one(word)).cloned()
}

/// Whether a word of the monster's name stands for the monster, in shorthand that has no articles.
pub(super) fn is_bare_name(before: &str, after: &str, possessive: bool) -> bool {
    let is_subject = among(
        "can can't has doesn't isn't regains gains takes hits must dies moves scores makes uses fails is",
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
        ("next" | "turn" | "turns" | "speed" | "choice" | "space" | "hp" | "allies", _)
            | ("hit", "point")
            | ("saving", "throw")
    )
}
