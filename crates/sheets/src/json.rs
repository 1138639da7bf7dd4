//! Reading JSON in which any field can be missing, null, or a number in quotes.

use highlander_statblock::slug;
use serde_json::Value;

/// No number on a sheet is further from 0, which keeps every sum of them in range.
pub(crate) const MOST: i32 = 10_000;

/// How many items, features, spells or modifiers one list can have.
const MOST_ENTRIES: usize = 2000;

/// As long as a stat block's name can be.
const MOST_IN_A_NAME: usize = 120;

pub(crate) trait Loose {
    /// Empty unless it is a string.
    fn text(&self) -> &str;
    /// Its text, as something that a log can print.
    fn name(&self) -> String;
    fn number(&self) -> Option<i32>;
    fn is_set(&self) -> bool;
    /// The entries of an array, or of an object that is keyed by ids.
    fn each(&self) -> impl Iterator<Item = &Value>;
    /// The words of an array, or the keys of an object that are set.
    fn words(&self) -> Vec<String>;
    /// What is at `attributes.hp.max`.
    fn at(&self, path: &str) -> &Value;
}

impl Loose for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn name(&self) -> String {
        let plain = self.text().trim().chars().take(MOST_IN_A_NAME).map(|c| match c {
            '’' => '\'',
            _ if c.is_control() => ' ',
            _ => c,
        });
        plain.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn number(&self) -> Option<i32> {
        let number: f64 = self.as_f64().or_else(|| self.text().trim().parse().ok())?;
        number.is_finite().then(|| (number.floor() as i32).clamp(-MOST, MOST))
    }

    fn is_set(&self) -> bool {
        *self == true || *self == "true" || self.number().is_some_and(|number| number > 0)
    }

    fn each(&self) -> impl Iterator<Item = &Value> {
        let keyed = self.as_object().into_iter().flat_map(|entries| entries.values());
        self.as_array().into_iter().flatten().chain(keyed)
    }

    fn words(&self) -> Vec<String> {
        match self {
            Self::Object(keys) => {
                keys.iter().filter(|(_, on)| on.is_set()).map(|(key, _)| slug(key)).collect()
            }
            _ => self.each().map(|word| slug(word.text())).collect(),
        }
    }

    fn at(&self, path: &str) -> &Value {
        path.split('.').fold(self, |value, key| &value[key])
    }
}

/// Refuses a sheet with a list so long that looking things up in it would take long.
pub(crate) fn within_limit(count: usize, what: &str) -> Result<(), String> {
    match count {
        ..=MOST_ENTRIES => Ok(()),
        _ => Err(format!("it has {count} {what}, and the limit is {MOST_ENTRIES}")),
    }
}
