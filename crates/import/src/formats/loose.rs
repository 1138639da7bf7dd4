//! Lenient access to JSON, whose fields differ in type from one export to the next.

use highlander_statblock::{ChallengeRating, Section, Size};
use serde_json::Value;

use crate::raw::Raw;
use crate::text::word::among;

/// The keys of the sections, as most formats have them.
pub(super) const SECTIONS: [(&str, Section); 5] = [
    ("special_abilities", Section::Trait),
    ("actions", Section::Action),
    ("bonus_actions", Section::BonusAction),
    ("reactions", Section::Reaction),
    ("legendary_actions", Section::LegendaryAction),
];

pub(super) const ABILITIES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

/// A size, given in full or by its initial.
pub(super) fn size(given: &str) -> String {
    let sizes = Size::ALL.iter().map(|size| size.word());
    sizes.into_iter().find(|size| size[..1].eq_ignore_ascii_case(given)).unwrap_or(given).to_owned()
}

/// The keys that hold rules in most formats.
pub(super) const KEYS: &str = "special_abilities actions bonus_actions reactions legendary_actions legendary_desc \
    damage_vulnerabilities damage_resistances damage_immunities condition_immunities proficiencies";

/// An ability score's modifier.
pub(super) fn modifier(score: Option<i64>) -> i64 {
    score.unwrap_or(10).clamp(1, 30) / 2 - 5
}

/// The modifier of the ability that a skill uses.
pub(super) fn skill_modifier(skill: &str, scores: [Option<i64>; 6]) -> i64 {
    const SKILLS: [&str; 6] = [
        "athletics",
        "acrobatics sleight stealth",
        "",
        "arcana history investigation nature religion",
        "animal insight medicine perception survival",
        "deception intimidation performance persuasion",
    ];
    let skill = skill.split(' ').next().unwrap_or_default().to_lowercase();
    modifier(SKILLS.iter().zip(scores).find(|(skills, _)| among(skills, &skill)).and_then(|(_, score)| score))
}

/// The proficiency bonus of a challenge rating.
pub(super) fn proficiency(challenge: &str) -> i64 {
    challenge.parse::<ChallengeRating>().unwrap_or_default().proficiency().into()
}

/// `8d8+16`, for a format that keeps the number of hit dice alone. Without `sides`, the size decides them.
pub(super) fn hit_dice(count: &Value, sides: Option<i64>, size: &str, constitution: Option<i64>) -> String {
    let usual = Size::ALL
        .iter()
        .zip([4, 6, 8, 10, 12, 20])
        .find(|(known, _)| size.eq_ignore_ascii_case(known.word()));
    match (count.small(), sides.or(usual.map(|(_, sides)| sides))) {
        (Some(count), Some(sides)) => format!("{count}d{sides}{:+}", count * modifier(constitution)),
        _ => String::new(),
    }
}

pub(super) trait Loose {
    /// The first of these fields that it has.
    fn any(&self, keys: &[&str]) -> &Value;
    /// "Large dragon (chromatic), chaotic evil", from the usual fields.
    fn kind(&self) -> String;
    /// A raw stat block with only the usual fields of defences filled in.
    fn defences(&self) -> Raw;
    /// A string, a number, an object's name, or a list of these parted by `;`.
    fn text(&self) -> String;
    /// The items of a list; none for anything else.
    fn items(&self) -> &[Value];
    /// A whole number, in quotes or not.
    fn whole(&self) -> Option<i64>;
    /// The same, if it is small enough to do sums with.
    fn small(&self) -> Option<i64>;
    /// The items of a list, each as `say` has it, parted by commas.
    fn listed(&self, say: impl Fn(&Value) -> String) -> String;
    /// A list of features, a line each, by the keys of their names and their texts.
    fn paragraphs(&self, name: &str, text: &str) -> String;
    /// An object as "key value, key value".
    fn pairs(&self) -> String;
}

impl Loose for Value {
    fn any(&self, keys: &[&str]) -> &Value {
        keys.iter().find_map(|key| self.get(key)).unwrap_or(&Self::Null)
    }

    fn kind(&self) -> String {
        let [given, kind, subtype, alignment] =
            ["size", "type", "subtype", "alignment"].map(|key| self[key].text());
        format!("{} {kind} ({subtype}), {alignment}", size(&given))
    }

    fn defences(&self) -> Raw {
        Raw {
            vulnerabilities: self["damage_vulnerabilities"].text(),
            resistances: self["damage_resistances"].text(),
            immunities: format!(
                "{}; {}",
                self["damage_immunities"].text(),
                self["condition_immunities"].text()
            ),
            ..Raw::default()
        }
    }

    fn text(&self) -> String {
        match self {
            Self::String(text) => text.trim().to_owned(),
            // A spreadsheet writes 15 as 15.0.
            Self::Number(number) => number.as_f64().map(|number| number.to_string()).unwrap_or_default(),
            Self::Array(items) => items.iter().map(Self::text).collect::<Vec<_>>().join("; "),
            Self::Object(_) => self["name"].text(),
            Self::Null | Self::Bool(_) => String::new(),
        }
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn whole(&self) -> Option<i64> {
        self.text().parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64)
    }

    fn small(&self) -> Option<i64> {
        self.whole().filter(|number| i16::try_from(*number).is_ok())
    }

    fn listed(&self, say: impl Fn(&Value) -> String) -> String {
        self.items().iter().map(say).collect::<Vec<_>>().join(", ")
    }

    fn paragraphs(&self, name: &str, text: &str) -> String {
        self.items().iter().map(|item| format!("{}. {}\n", item[name].text(), item[text].text())).collect()
    }

    fn pairs(&self) -> String {
        let Some(object) = self.as_object() else { return self.text() };
        let given = object.iter().filter(|(_, value)| !matches!(value, Self::Null | Self::Bool(false)));
        given.map(|(key, value)| format!("{key} {}", value.text())).collect::<Vec<_>>().join(", ")
    }
}
