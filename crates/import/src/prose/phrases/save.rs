//! The terms of a saving throw.

use highlander_statblock::{AnyOf, Save};

use crate::text::cursor::Cursor;

/// The save that `pattern` gives a DC and abilities for.
pub(in crate::prose) fn save(cursor: &mut Cursor, pattern: &'static str) -> Option<Save> {
    cursor.attempt(|cursor| {
        let captures = cursor.take(pattern)?;
        let dc = captures.iter().find_map(|capture| capture.parse().ok())?;
        Some(Save::Plain(AnyOf(captures.iter().filter_map(|capture| capture.parse().ok()).collect()), dc))
    })
}
