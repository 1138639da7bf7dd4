//! A stat block as any format has it: the lines of its head, and its features, all still in English.

use highlander_statblock::{Edition, Section};

/// A field is empty where the source has nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Raw {
    pub(crate) name: String,
    /// Where it starts, from 1.
    pub(crate) line: Option<usize>,
    pub(crate) edition: Option<Edition>,
    pub(crate) source: String,
    /// "Large dragon (chromatic), chaotic evil".
    pub(crate) kind: String,
    pub(crate) armor_class: String,
    pub(crate) initiative: String,
    pub(crate) hit_points: String,
    pub(crate) speed: String,
    pub(crate) scores: [Option<i64>; 6],
    pub(crate) saves: String,
    pub(crate) skills: String,
    pub(crate) vulnerabilities: String,
    pub(crate) resistances: String,
    /// To damage and to conditions, parted by `;`.
    pub(crate) immunities: String,
    pub(crate) senses: String,
    pub(crate) gear: String,
    pub(crate) challenge: String,
    /// The paragraph that says how many legendary actions it has.
    pub(crate) legendary: String,
    pub(crate) entries: Vec<Entry>,
    /// What the reader of the format noticed.
    pub(crate) warnings: Vec<String>,
}

/// A trait or an action.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) section: Section,
    /// With what follows it in brackets: "Fire Breath (Recharge 5-6)".
    pub(crate) heading: String,
    pub(crate) text: String,
}

impl Entry {
    pub(crate) fn new(section: Section, heading: &str, text: &str) -> Self {
        Self { section, heading: heading.trim().to_owned(), text: text.trim().to_owned() }
    }
}

/// Adds `more` to a field that lists things.
pub(crate) fn append(field: &mut String, separator: &str, more: &str) {
    if !field.is_empty() && !more.is_empty() {
        field.push_str(separator);
    }
    field.push_str(more);
}
