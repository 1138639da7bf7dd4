//! The check that every line under a header is in the stat block, or else in a report.
//!
//! It does not ask the reader what it kept: it compares the letters of the lines with those of the features.

use super::body::title;
use super::lines::{Gap, Line, join};
use crate::raw::Raw;
use crate::text::cursor::Cursor;
use crate::text::words::{has_a_rule, words};

/// How far ahead a line is looked for, in bytes, if it is not next.
const SLACK: usize = 400;

/// Reports each of `lines` that is not in `raw`.
pub(super) fn settle(mut lines: &[&Line], raw: &mut Raw) {
    let features: String =
        raw.entries.iter().flat_map(|it| [&it.heading, &it.text]).map(|text| letters(text)).collect();
    let asides: String = raw.asides.iter().map(|(_, text)| letters(text)).collect();
    let (mut kept, mut unread) = ([features.as_str(), asides.as_str()], Vec::new());
    while let Some((line, later)) = lines.split_first() {
        if let Some((_, length)) = title(lines) {
            // A line of a paragraph can look like a title, and a title's limits go to its section.
            let whole: String = lines[..length].iter().map(|line| letters(&line.text)).collect();
            let _ = strike(&whole, &mut kept, 0)
                || strike(&letters(line.text.split_once('(').unwrap_or_default().1), &mut kept, 0);
            lines = &lines[length..];
            continue;
        }
        let said = letters(&line.text);
        if !(strike(&said, &mut kept, 0) || said.len() > 12 && strike(&said, &mut kept, SLACK)) {
            unread.push(*line);
        }
        lines = later;
    }
    report(&unread, "after", raw);
}

/// Takes `line` off the head of one of `kept`, if no more than `slack` bytes come before it.
fn strike(line: &str, kept: &mut [&str; 2], slack: usize) -> bool {
    kept.iter_mut().any(|rest| {
        let at = rest[..rest.floor_char_boundary(line.len() + slack)].find(line);
        at.inspect(|at| *rest = &rest[at + line.len()..]).is_some()
    })
}

fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// Lines that are `side` the stat block: a paragraph with a roll in it is unmodelled, and the rest are a warning.
pub(super) fn report(lines: &[&Line], side: &str, raw: &mut Raw) {
    let (mut rules, mut description) = (String::new(), None);
    for paragraph in lines.chunk_by(|one, next| next.gap == Gap::None && !one.is_heading) {
        let mut text = String::new();
        paragraph.iter().for_each(|line| join(&mut text, &line.text));
        if Cursor(&words(&text)).has("(dc #|# to hit|{dice} {type} damage|regain* {dice} hp|attack roll :)") {
            join(&mut rules, &text);
        } else if has_a_rule(&text) || side == "after" && !paragraph.iter().all(|line| is_title(line)) {
            description = description.or(Some(paragraph[0]));
        }
    }
    raw.set_aside(&format!("Text {side} the stat block"), &rules);
    if let Some(Line { number, text, .. }) = description {
        let opening = &text[..text.floor_char_boundary(40)];
        raw.warnings.push(format!("the text from line {number}, `{opening}`, is taken for a description"));
    }
}

/// Whether it could be a title over the next monster.
fn is_title(line: &Line) -> bool {
    let is_bare = line.text.len() < 60 && !line.text.contains([':', ',', '.', '!', '?']);
    (line.is_heading || is_bare) && !words(&line.text).iter().any(|word| word.carries_a_rule())
}
