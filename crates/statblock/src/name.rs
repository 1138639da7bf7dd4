//! Names of features, effects and monsters, and how they are matched.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::phrase::{Phrase, written_as_text};

/// A name that matches in any letter case and punctuation, and compares in one instruction.
#[derive(Clone, Debug)]
pub struct Name {
    text: Box<str>,
    key: u64,
}

impl Name {
    /// The name written as `text`.
    pub fn new(text: &str) -> Self {
        // FNV-1a: unlike the standard hasher it is the same in every release.
        let key = slug(text).bytes().fold(0xcbf2_9ce4_8422_2325, |key: u64, byte| {
            (key ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        Self { text: text.into(), key }
    }

    /// The same name, in no more characters than a log or a label has room for.
    #[doc(hidden)]
    pub fn shortened(&self) -> Self {
        Self { text: self.text.chars().take(120).collect(), key: self.key }
    }

    /// As it was written.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl Default for Name {
    fn default() -> Self {
        Self::new("")
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Phrase for Name {
    const KIND: &'static str = "a name";

    fn from_words(words: &[&str]) -> Option<Self> {
        (!words.is_empty()).then(|| Self::new(&words.join(" ")))
    }
}

written_as_text!(Name);

/// `Will-o'-Wisp` as `will-o-wisp`.
pub fn slug(name: &str) -> String {
    let plain = name.to_lowercase().replace(['\'', '’'], "");
    plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// Up to three of `known` that `wanted` could be a slip for, the likeliest first.
#[doc(hidden)]
pub fn nearest<'k>(wanted: &str, known: impl IntoIterator<Item = &'k str>) -> Vec<&'k str> {
    let wanted: String = slug(wanted).chars().take(60).collect();
    let likeness = |name: &str| {
        let name = slug(name);
        let spelling = strsim::normalized_damerau_levenshtein(&wanted, &name);
        if wanted.len() > 2 && name.contains(&wanted) { 0.6 + spelling / 4.0 } else { spelling }
    };
    let mut ranked: Vec<_> = known.into_iter().map(|name| (likeness(name), name)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    ranked.dedup_by_key(|(_, name)| *name);
    let best = ranked.first().map_or(0.0, |(likeness, _)| *likeness);
    ranked.iter().take(3).filter(|(likeness, _)| *likeness >= best - 0.1).map(|(_, name)| *name).collect()
}
