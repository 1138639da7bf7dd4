//! Markdown, as lines of plain text.

use super::layout::Line;

pub(super) fn lines(text: &str) -> Vec<Line> {
    let lines = text.lines().enumerate().map(|(index, line)| {
        let line = line.trim();
        let mut text = String::new();
        let mut in_tag = false;
        for letter in line.replace("&emsp;", "").chars() {
            match letter {
                '<' => in_tag = true,
                '>' => in_tag = false,
                '*' | '_' | '#' => {}
                _ if in_tag => {}
                _ => text.push(letter),
            }
        }
        let lead =
            line.strip_prefix("**_").and_then(|rest| rest.split_once("_**")).map(|(lead, _)| lead.to_owned());
        Line { number: index + 1, text: text.trim().to_owned(), is_heading: line.starts_with('#'), lead }
    });
    lines.filter(|line| !line.text.is_empty()).collect()
}
