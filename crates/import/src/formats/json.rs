//! Lenient access to JSON, whose fields differ in type from one export to the next.

use serde_json::Value;

pub(super) const ABILITIES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

pub(super) trait Loose {
    /// A string, a number, an object's name, or a list of these parted by `;`.
    fn text(&self) -> String;
    /// The items of a list; none for anything else.
    fn items(&self) -> &[Value];
    /// A whole number, in quotes or not.
    fn whole(&self) -> Option<i64>;
    /// An object as "key value, key value".
    fn pairs(&self) -> String;
}

impl Loose for Value {
    fn text(&self) -> String {
        match self {
            Self::String(text) => text.trim().to_owned(),
            Self::Number(number) => number.to_string(),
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

    fn pairs(&self) -> String {
        let Some(object) = self.as_object() else { return self.text() };
        let given = object.iter().filter(|(_, value)| !matches!(value, Self::Null | Self::Bool(false)));
        given.map(|(key, value)| format!("{key} {}", value.text())).collect::<Vec<_>>().join(", ")
    }
}
