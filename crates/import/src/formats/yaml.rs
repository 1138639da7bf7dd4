//! YAML: bare, as a note's front matter, or in its `statblock` fences.

use serde_json::Value;

use super::json;
use super::open5e::Tables;
use super::record::problem;
use super::record::{Lines, Records};

pub(super) fn recognises(text: &str) -> bool {
    let is_key = |line: &str| {
        line.trim_start_matches([' ', '-', '"', '\t']).replace('"', "").to_lowercase().starts_with("stats:")
    };
    let has = |wanted: &str| text.lines().any(|line| line.trim_end() == wanted);
    text.lines().any(|line| opens_fence(line) || (line.len() < 200 && is_key(line)))
        || has("system:") && has("  abilities:")
}

fn opens_fence(line: &str) -> bool {
    let line = line.trim_start();
    matches!(line.as_bytes(), [b'`' | b'~', ..])
        && line.trim_end().trim_start_matches(['`', '~', ' ']).eq_ignore_ascii_case("statblock")
}

pub(super) fn read(text: &str) -> Records {
    let mut lines = Lines::new(text);
    let mut records = Vec::new();
    for part in parts(text) {
        let line = lines.of(part);
        match serde_saphyr::from_str::<Value>(part) {
            Ok(value) => {
                let listed = value.as_array().or(value["monsters"].as_array());
                for item in listed.map_or(std::slice::from_ref(&value), Vec::as_slice) {
                    let read = match item.get("stats").or(item.get("system")) {
                        Some(_) => json::monster(item, line, &Tables::default()).transpose(),
                        None if item.is_null() => None,
                        None => Some(
                            super::fantasy::read(item)
                                .map(|raw| crate::raw::Raw { line: Some(line), ..raw }.into()),
                        ),
                    };
                    records.extend(read.map(|read| read.map_err(|message| problem(Some(line), message))));
                }
            }
            Err(error) => {
                let within = error.location().map_or(0, |place| (place.line() as usize).saturating_sub(1));
                let cause = error.without_snippet().to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default();
                let advice = "put text that holds `: ` or starts with `*` in quotes";
                records
                    .push(Err(problem(Some(line + within), format!("this is not YAML: {cause}; {advice}"))));
            }
        }
    }
    records
}

/// The YAML of each monster, so that a slip in one does not sink the others.
fn parts(text: &str) -> Vec<&str> {
    let mut offset = 0;
    let lines = text.split_inclusive('\n').map(|line| {
        offset += line.len();
        (offset - line.len(), offset, line.trim_end())
    });
    let lines: Vec<_> = lines.collect();
    let front_matter =
        text.starts_with("---") && lines.iter().any(|(.., line)| line.starts_with("statblock:"));
    let fenced = lines.iter().any(|(.., line)| opens_fence(line));
    let is_list =
        lines.iter().find(|(.., line)| !line.is_empty() && !line.starts_with(['#', '%']) && *line != "---");
    let is_list = is_list.is_some_and(|(.., line)| line.starts_with("- "));

    let (mut parts, mut open) = (Vec::new(), (!fenced).then_some(0));
    for (start, end, line) in lines {
        let next = match fenced {
            true if opens_fence(line) => Some(end),
            true if line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~") => None,
            false if line == "---" => (start == 0 || !front_matter).then_some(end),
            false if is_list && line.starts_with("- ") => Some(start),
            _ => continue,
        };
        parts.extend(std::mem::replace(&mut open, next).map(|from| &text[from..start]));
        if front_matter && !fenced && open.is_none() {
            break;
        }
    }
    parts.extend(open.map(|from| &text[from..]));
    parts.retain(|part| part.lines().any(|line| !line.trim().is_empty() && !line.starts_with(['#', '%'])));
    parts
}
