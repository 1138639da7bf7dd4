//! Plain text and Markdown, Homebrewery's too, as lines of plain text.

use crate::text::markup::{plain, without_dice_tags};

/// A line that has something on it.
#[derive(Debug)]
pub(super) struct Line {
    /// From 1.
    pub(super) number: usize,
    pub(super) text: String,
    pub(super) is_heading: bool,
    /// The words in bold at its head.
    pub(super) lead: Option<String>,
    /// It is in a quotation or a frame.
    pub(super) is_framed: bool,
    /// What parts it from the line before.
    pub(super) gap: Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Blank,
    /// A quotation or a frame has closed, and any stat block with it.
    Frame,
}

pub(super) fn lines(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let (mut gap, mut was_quoted, mut in_frame) = (Gap::None, false, false);
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.trim();
        let quoted = line.starts_with('>');
        if line == "}}" || (was_quoted && !quoted && !line.is_empty() && gap == Gap::Blank) {
            gap = Gap::Frame;
        }
        in_frame = line.starts_with("{{monster") || in_frame && line != "}}";
        was_quoted = quoted || (was_quoted && gap != Gap::Frame);
        let line = line.trim_start_matches(['>', ' ', '\t']);
        let line = ["- ", "* ", "+ ", "• "]
            .iter()
            .find_map(|bullet| {
                // In text that is wrapped, "+ 3)" goes on with the dice of the line before.
                line.strip_prefix(bullet).filter(|rest| !is_modifier(rest))
            })
            .unwrap_or(line);
        let text = plain(
            &without_frames(&without_dice_tags(line.trim_matches('#'))).replace('|', " ").replace("::", " "),
        );
        let is_layout = ["page", "column", "pagebreak", "columnbreak"].contains(&text.as_str())
            && line.starts_with('\\')
            || text.to_lowercase().strip_prefix("page ").is_some_and(|number| number.parse::<u16>().is_ok());
        let has_text = text.contains(|c: char| c.is_alphanumeric() || "().,".contains(c));
        let is_rule = !has_text && (text.len() != 1 || text == ":");
        if is_layout || is_rule {
            gap = gap.max(Gap::Blank);
            continue;
        }
        let mut lead = lead(line);
        for text in text.lines().filter(|text| !text.is_empty()) {
            let gap = std::mem::replace(&mut gap, Gap::None);
            lines.push(Line {
                number,
                text: text.to_owned(),
                is_heading: line.starts_with('#'),
                is_framed: quoted || in_frame,
                lead: lead.take(),
                gap,
            });
        }
    }
    lines
}

/// Whether `text` starts with a bare number that closes a bracket or the line.
fn is_modifier(text: &str) -> bool {
    let rest = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < text.trim_start().len()
        && (rest.is_empty() || rest.starts_with([')', ',']) || rest.starts_with(" to hit"))
}

/// Homebrewery's `{{monster,frame` and `{{bonus text}}`, without their braces and classes.
fn without_frames(line: &str) -> String {
    let mut pieces = line.split("{{");
    let before = pieces.next().unwrap_or_default();
    let framed = pieces.map(|piece| piece.split_once(' ').map_or("", |(_, text)| text));
    std::iter::once(before).chain(framed).collect::<Vec<_>>().join(" ").replace("}}", "")
}

fn lead(line: &str) -> Option<String> {
    let inside = line.trim_start_matches(['*', '_']);
    let bold = (line.len() - inside.len() >= 2).then(|| inside.split(['*', '_']).next())??;
    Some(plain(bold)).filter(|lead| !lead.is_empty())
}

/// Adds a line to a paragraph, mending a word or a number that the break has cut.
pub(super) fn join(paragraph: &mut String, line: &str) {
    const PREFIXES: [&str; 6] = ["foot", "non", "half", "strength", "shape", "th"];
    let tail = &paragraph[paragraph.ceil_char_boundary(paragraph.len().saturating_sub(24))..];
    let cut_word = tail
        .strip_suffix('-')
        .filter(|word| word.ends_with(char::is_alphabetic) && line.starts_with(char::is_lowercase));
    let in_brackets = tail
        .rfind('(')
        .is_some_and(|open| tail[open + 1..].chars().all(|c| c.is_ascii_digit() || "d+- \n".contains(c)));
    let goes_on = line.trim_start_matches('d').chars().next().is_none_or(|next| next.is_ascii_digit());
    if let Some(word) = cut_word {
        let word = word.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase();
        if !PREFIXES.contains(&word.as_str()) && !line.starts_with("level") {
            paragraph.pop();
        }
    } else if !(paragraph.is_empty() || (in_brackets && goes_on) || tail.ends_with(['+', '-'])) {
        paragraph.push('\n');
    }
    paragraph.push_str(line);
}
