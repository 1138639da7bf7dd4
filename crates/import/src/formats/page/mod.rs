//! Stat blocks as they are printed, in either edition's layout: pasted text and Markdown.

mod body;
mod header;
mod lines;

use super::Records;
use crate::prose::pattern::Cursor;
use crate::prose::words::words;
use crate::raw::Raw;
use header::Field;
use lines::{Gap, Line};

/// How many lines apart the parts of a header can be, however narrow its column.
const NEAR: usize = 14;

pub(super) fn read(text: &str) -> Records {
    let lines = lines::lines(text);
    let mut starts: Vec<(usize, usize)> = Vec::new();
    let mut floor = 0;
    for at in 0..lines.len() {
        if at >= floor
            && let Some(start) = start_before(&lines, floor, at)
        {
            starts.push(start);
            floor = at + 1 + header::length(&lines[at..]).saturating_sub(1);
        }
    }
    let ends = starts.iter().skip(1).map(|(name, _)| *name).chain([lines.len()]);
    starts
        .iter()
        .zip(ends)
        .map(|((name, kind), end)| Ok(monster(&lines[*name..end.max(*kind)], kind - name).into()))
        .collect()
}

/// If line `at` gives a monster's armor class or hit points: the lines of its name and of its size.
fn start_before(lines: &[Line], floor: usize, at: usize) -> Option<(usize, usize)> {
    let field = |at: usize| header::field_at(&lines[at..]);
    matches!(field(at)?, Field::ArmorClass | Field::HitPoints).then_some(())?;
    let is_kind = |kind: &usize| {
        let said =
            words(&lines[*kind..at].iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" "));
        let mut cursor = Cursor(&said);
        cursor.eat("[legendary|elite] {size} [or {size}]")
            && !cursor.0.iter().any(|word| word == ".")
            && !cursor.sees("or")
    };
    let mut before = (at.saturating_sub(NEAR).max(floor)..at).rev();
    let kind = before.find(is_kind).map(|kind| {
        // "Large swarm of" and "Medium or" go on with a size of their own.
        let goes_on =
            |line: usize| [" of", " or"].iter().any(|end| lines[line].text.to_lowercase().ends_with(end));
        (kind.saturating_sub(3).max(floor)..kind)
            .rev()
            .find(|line| goes_on(kind - 1) && is_kind(line))
            .unwrap_or(kind)
    });
    let near = |wanted| (at..lines.len().min(at + NEAR)).any(|line| field(line) == Some(wanted));
    // Without a size it is still a stat block if it has the rest, and is then refused with the reason.
    let kind = kind.or_else(|| {
        (near(Field::ArmorClass) && near(Field::HitPoints) && near(Field::Speed)).then_some(at)
    })?;
    let name = (floor..kind).rev().take(3).find(|line| field(*line) != Some(Field::Challenge));
    Some((name.unwrap_or(kind), kind))
}

/// `lines` start with the name, and the header starts at `kind`.
fn monster(lines: &[Line], kind: usize) -> Raw {
    let mut raw = Raw { line: lines.first().map(|line| line.number), ..Raw::default() };
    if let Some((name, between)) = lines[..kind].split_first() {
        let (name, rating) = header::without_rating(&name.text);
        (raw.name, raw.challenge) = (name.to_owned(), rating.to_owned());
        header::read(between, &mut raw);
    }
    let (head, rest) = lines[kind..].split_at(header::length(&lines[kind..]));
    header::read(head, &mut raw);
    let end = rest.iter().position(|line| line.gap == Gap::Frame).unwrap_or(rest.len());
    body::read(&rest[..end], &mut raw);
    raw
}
