//! A stat block as any format has it: the lines of its head, and its features, all still in English.

use highlander_statblock::Section;

use crate::text::markup::{name_in, plain, without_dice_tags};

/// A field is empty where the source has nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Raw {
    pub(crate) name: String,
    /// Where it starts, from 1.
    pub(crate) line: Option<usize>,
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
    /// Its languages, its habitat and the like, which no fight depends on.
    pub(crate) unused: String,
    /// The paragraph that says how many legendary actions it has.
    pub(crate) legendary: String,
    pub(crate) entries: Vec<Entry>,
    /// Rules that have no section of ours, such as lair actions: a title and the text.
    pub(crate) asides: Vec<(String, String)>,
    /// What the reader of the format noticed.
    pub(crate) warnings: Vec<String>,
}

impl Raw {
    pub(crate) fn set_aside(&mut self, title: &str, text: &str) {
        self.asides
            .extend((!text.trim().is_empty()).then(|| (name_in(&plain(title)).to_string(), plain(text))));
    }
}

/// What a format's fields say of a feature. The prose wins, and a disagreement is reported.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    pub(crate) attack_bonus: Option<i64>,
    pub(crate) dice: Vec<String>,
    pub(crate) dc: Option<i64>,
    pub(crate) half_on_success: Option<bool>,
}

/// A trait or an action.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) section: Section,
    /// With what follows it in brackets: "Fire Breath (Recharge 5-6)".
    pub(crate) heading: String,
    pub(crate) text: String,
    pub(crate) claims: Claims,
}

impl Entry {
    pub(crate) fn new(section: Section, heading: &str, text: &str) -> Self {
        Self {
            section,
            heading: plain(heading),
            text: plain(&without_dice_tags(text)),
            claims: Claims::default(),
        }
    }

    /// For a format that keeps `limits` such as "Recharge 5" apart from the name.
    pub(crate) fn limited(section: Section, name: &str, limits: &str, text: &str) -> Self {
        Self::new(
            section,
            &if limits.is_empty() { name.to_owned() } else { format!("{name} ({limits})") },
            text,
        )
    }
}

/// Adds `more` to a field that lists things.
pub(crate) fn append(field: &mut String, separator: &str, more: &str) {
    if !field.is_empty() && !more.is_empty() {
        field.push_str(separator);
    }
    field.push_str(more);
}
