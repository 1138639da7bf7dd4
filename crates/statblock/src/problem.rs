//! What is wrong with a file, and on which line.

use std::fmt;

use crate::Name;

/// What is wrong with a stat block, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Problem {
    /// The line at fault, from 1, when it is known.
    pub line: Option<usize>,
    /// The cause, and the way out.
    pub message: String,
    /// Text that [`Problem::located_in`] can look for.
    landmark: Option<String>,
}

impl Problem {
    /// A problem with no place.
    pub fn new(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into(), landmark: None }
    }

    /// A problem in the feature of this name.
    pub fn in_feature(name: &Name, message: impl fmt::Display) -> Self {
        Self { landmark: Some(format!("\"{name}")), ..Self::new(format!("in `{name}`: {message}")) }
    }

    pub(crate) fn at_key(key: &str, message: String) -> Self {
        Self { landmark: Some(key.to_owned()), ..Self::new(message) }
    }

    /// The error of reading `text` as TOML, with its line.
    pub fn of_toml(error: &toml::de::Error, text: &str) -> Self {
        let line =
            error.span().map(|span| text.bytes().take(span.start).filter(|byte| *byte == b'\n').count() + 1);
        Self { line, ..Self::new(error.message().trim()) }
    }

    /// Finds the line in the text that the stat block was read from.
    pub fn located_in(mut self, text: &str) -> Self {
        if let (None, Some(landmark)) = (self.line, &self.landmark) {
            let heading = format!("= {landmark}\"");
            let find = |wanted: &str| text.lines().position(|line| line.contains(wanted));
            self.line = find(&heading).or_else(|| find(landmark)).map(|index| index + 1);
        }
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}
