//! One word, with its place in the text and the classes that it belongs to.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::LazyLock;

use highlander_statblock::{Ability, Condition, CreatureType, DamageType, Formula, Size};
use rustc_hash::FxHashMap;

/// Words that colour cannot hold, beside numbers, dice and conditions.
const RULE_WORDS: &str = "attack attacks action actions reaction reactions turn turns round speed check checks can \
    if until while when whenever after provided only each every immune resistance resistant vulnerable dies die \
    killed cast casts spell spells teleports moves obscured cover cursed ends swallowed swallows summons regains \
    pushed pulled terrain darkness transforms uses makes underwater grappling engulfed engulfs attached \
    concentration lasts twice automatically sidebar trait drops flees obeys loses described except instead \
    recharge recharges";

/// Words that not even `...` passes over, beside dice and conditions.
const WEIGHTY_WORDS: &str = "damage hp dc save saves must unless advantage disadvantage ac can't .";

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve";

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Class: u16 {
        const NUMBER = 1;
        /// Dice, or a figure.
        const DICE = 1 << 1;
        const DAMAGE_TYPE = 1 << 2;
        const ABILITY = 1 << 3;
        const CONDITION = 1 << 4;
        const SIZE = 1 << 5;
        const KIND = 1 << 6;
        const UNIT = 1 << 7;
        const RULE = 1 << 8;
        const WEIGHTY = 1 << 9;
    }
}

static CLASSES: LazyLock<FxHashMap<u64, Class>> = LazyLock::new(|| {
    let mut classes = FxHashMap::<u64, Class>::default();
    let mut add = |class: Class, words: &mut dyn Iterator<Item = &str>| {
        words.for_each(|word| *classes.entry(key(word)).or_default() |= class);
    };
    let weighty = Class::RULE | Class::WEIGHTY;
    let plurals: Vec<_> = CreatureType::ALL.iter().map(|kind| format!("{kind}s")).collect();
    add(Class::DAMAGE_TYPE, &mut DamageType::ALL.iter().map(|it| it.word()));
    add(Class::ABILITY, &mut Ability::ALL.iter().map(|it| it.word()));
    add(Class::CONDITION | weighty, &mut Condition::ALL.iter().map(|it| it.word()));
    add(Class::SIZE, &mut Size::ALL.iter().map(|it| it.word()));
    add(Class::KIND, &mut CreatureType::ALL.iter().map(|it| it.word()));
    add(Class::KIND, &mut plurals.iter().map(String::as_str));
    add(Class::UNIT, &mut "feet inch inches mile miles minute minutes hour hours".split(' '));
    add(Class::NUMBER, &mut NUMBERS.split(' '));
    add(Class::RULE, &mut RULE_WORDS.split_whitespace().chain(NUMBERS.split(' ').skip(1)));
    add(weighty, &mut WEIGHTY_WORDS.split(' '));
    classes
});

#[derive(Clone)]
pub(crate) struct Word {
    text: String,
    pub(super) key: u64,
    pub(super) class: Class,
    /// The bytes of the text that it stands for, with any article before it.
    pub(crate) place: Range<usize>,
    /// A comma, a bracket or the like comes before it.
    pub(crate) after_pause: bool,
}

impl Word {
    pub(super) fn new(text: String, place: Range<usize>, after_pause: bool) -> Self {
        let key = key(&text);
        let mut class = CLASSES.get(&key).copied().unwrap_or_default();
        if text.bytes().any(|byte| byte.is_ascii_digit()) {
            class |= Class::RULE | if number(&text).is_some() { Class::NUMBER } else { Class::WEIGHTY };
            class.set(Class::DICE, text.parse::<Formula>().is_ok());
        } else if text == ":" {
            class |= Class::RULE;
        }
        Self { text, key, class, place, after_pause }
    }

    /// Another word in its place.
    pub(crate) fn said_as(&self, text: &str) -> Self {
        Self::new(text.to_owned(), self.place.clone(), self.after_pause)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it could not be mere colour.
    pub(crate) fn carries_a_rule(&self) -> bool {
        self.class.contains(Class::RULE)
    }

    /// Whether it is one of `words`, which spaces part.
    pub(crate) fn is_among(&self, words: &str) -> bool {
        among(words, &self.text)
    }

    /// The dice that it is, if it rolls any.
    pub(crate) fn dice(&self) -> Option<Formula> {
        self.class.contains(Class::DICE | Class::WEIGHTY).then(|| self.text.parse().ok())?
    }
}

impl Deref for Word {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl PartialEq<str> for Word {
    fn eq(&self, other: &str) -> bool {
        self.text == other
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// FNV-1a, which is the same in every release.
pub(crate) const fn key(text: &str) -> u64 {
    key_after(0xcbf2_9ce4_8422_2325, text)
}

/// The key of a word that starts with the word of `key`, and goes on with `text`.
pub(super) const fn key_after(mut key: u64, text: &str) -> u64 {
    let mut rest = text.as_bytes();
    while let [byte, more @ ..] = rest {
        (key, rest) = ((key ^ *byte as u64).wrapping_mul(0x100_0000_01b3), more);
    }
    key
}

pub(crate) fn among(words: &str, word: &str) -> bool {
    // By bytes, since it is asked of nearly every word.
    let (all, word) = (words.as_bytes(), word.as_bytes());
    let (mut start, mut at) = (0, 0);
    while at <= all.len() {
        if at == all.len() || all[at] <= b' ' {
            if at - start == word.len() && at > start && all[start] == word[0] && all[start..at] == *word {
                return true;
            }
            start = at + 1;
        }
        at += 1;
    }
    false
}

/// As [`Word::carries_a_rule`].
pub(super) fn carries_a_rule(word: &str) -> bool {
    Word::new(word.to_owned(), 0..0, false).carries_a_rule()
}

/// `3`, `three` or `3rd`.
pub(crate) fn number(word: &str) -> Option<i32> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
    digits
        .parse()
        .ok()
        .or_else(|| (1..).zip(NUMBERS.split(' ')).find(|(_, name)| *name == word).map(|it| it.0))
}

/// `words` with a space between each two.
pub(crate) fn spelled(words: &[Word]) -> String {
    words.iter().map(Word::as_str).collect::<Vec<_>>().join(" ")
}

/// The bytes of the text that `words` stand for.
pub(crate) fn place_of(words: &[Word]) -> Option<Range<usize>> {
    Some(words.first()?.place.start..words.last()?.place.end)
}
