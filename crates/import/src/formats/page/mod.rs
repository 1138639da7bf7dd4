//! Stat blocks as they are printed, in either edition's layout: pasted text and Markdown.

mod body;
mod header;
mod ledger;
mod lines;
mod name;

use super::record::Records;
use crate::raw::Raw;
use crate::text::cursor::Cursor;
use crate::text::words::words;
use header::Field;
use lines::{Gap, Line};

/// How many lines apart the parts of a header can be, however narrow its column.
const NEAR: usize = 14;

pub(super) fn read(text: &str) -> Records {
    let lines = lines::lines(text);
    let lines: Vec<_> = lines.iter().collect();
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
    let mut ends: Vec<_> = starts.iter().skip(1).map(|(name, _)| *name).chain([lines.len()]).collect();
    let mut records = Vec::new();
    // From the last to the first, since a name's first half is taken from the end of the block before it.
    for (index, &(name, kind)) in starts.iter().enumerate().rev() {
        let own = &lines[name..ends[index].max(kind)];
        let mut raw = monster(own, kind - name);
        let above = name.checked_sub(1).map(|above| lines[above]);
        match above.filter(|above| name < kind && name::could_begin(above, lines[name])) {
            Some(above) if name::begins(above, lines[name], own) => {
                (raw.name, raw.line) = (name::joined(&above.text, &raw.name), Some(above.number));
                ends[..index].last_mut().into_iter().for_each(|end| *end -= 1);
            }
            Some(above) => raw.warnings.push(format!(
                "`{}` above its name is taken as a title; if it is part of the name, join the two lines",
                above.text
            )),
            None => {}
        }
        if index == 0 {
            ledger::report(&lines[..name], "before", &mut raw);
        }
        records.push(Ok(raw.into()));
    }
    records.reverse();
    records
}

/// If line `at` gives a monster's armor class or hit points: the lines of its name and of its size.
fn start_before(lines: &[&Line], floor: usize, at: usize) -> Option<(usize, usize)> {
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
        (near(Field::ArmorClass) && near(Field::HitPoints) && near(Field::Speed)).then(|| {
            let is_typed =
                |line: &usize| *line > floor && Cursor(&words(&lines[*line].text)).sees("~ {kind}");
            at.checked_sub(1).filter(is_typed).unwrap_or(at)
        })
    })?;
    let name = (floor..kind).rev().take(3).find(|line| field(*line) != Some(Field::Challenge));
    Some((name.unwrap_or(kind), kind))
}

/// `lines` start with the name, and the header starts at `kind`.
fn monster(lines: &[&Line], kind: usize) -> Raw {
    let mut raw = Raw { line: lines.first().map(|line| line.number), ..Raw::default() };
    if let Some((name, between)) = lines[..kind].split_first() {
        let (name, rating) = header::without_rating(&name.text);
        (raw.name, raw.challenge) = (name.to_owned(), rating.to_owned());
        header::read(between, &mut raw);
    }
    let (head, rest) = lines[kind..].split_at(header::length(&lines[kind..]));
    header::read(head, &mut raw);
    let rest = without_fields(rest, &mut raw);
    // A column break closes a frame, and the next one goes on with the features.
    let resumes =
        |at: usize| body::title(&rest[at..]).is_some() || rest[at].is_framed && !rest[at].is_heading;
    let end = (0..rest.len()).find(|at| rest[*at].gap == Gap::Frame && !resumes(*at)).unwrap_or(rest.len());
    body::read(&rest[..end], &mut raw);
    ledger::settle(&rest, &mut raw);
    raw
}

/// Reads the lines of a header that stand among the features, and gives the others.
fn without_fields<'l>(lines: &[&'l Line], raw: &mut Raw) -> Vec<&'l Line> {
    let (mut others, mut after_field) = (Vec::<&Line>::new(), false);
    for (at, line) in lines.iter().enumerate() {
        let is_apart = || {
            others.last().is_none_or(|last| last.text.ends_with('.')) && !body::heads_a_feature(&lines[at..])
        };
        let is_short = line.text.len() < 120
            && !line.text.trim_end_matches("ft.").ends_with('.')
            && line.text.starts_with(char::is_uppercase);
        let next = lines.get(at + 1..).filter(|later| !later.is_empty());
        let is_closed = || {
            next.is_none_or(|next| {
                next[0].text.ends_with("XP")
                    || header::field_at(next).is_some()
                    || body::title(next).is_some()
                    || body::heads_a_feature(next)
            })
        };
        if after_field && line.text.ends_with("XP") {
            continue;
        }
        after_field = is_short && header::field_at(&lines[at..=at]).is_some() && is_apart() && is_closed();
        if after_field { header::read(&lines[at..=at], raw) } else { others.push(line) }
    }
    others
}
