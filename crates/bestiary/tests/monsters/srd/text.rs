//! Finds the stat blocks in the SRD's text.

use std::collections::HashMap;
use std::path::Path;

use highlander_statblock::Edition;

/// A regular expression, compiled once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).unwrap());
        &*PATTERN
    }};
}

pub(super) use pattern;

/// One stat block as it is printed, without markup.
pub(super) struct Printed {
    /// From its size to its challenge rating, squeezed.
    pub(super) head: String,
    /// The lines of its features.
    pub(super) body: Vec<String>,
}

/// The PDF's spacing cannot be trusted, so text is compared in lower case and with none.
pub(super) fn squeeze(text: &str) -> String {
    text.to_lowercase().replace(char::is_whitespace, "")
}

pub(super) fn letters(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_ascii_alphabetic(), "")
}

pub(super) fn find<'p>(printed: &'p HashMap<String, Printed>, name: &str) -> Option<&'p Printed> {
    let heading = match name {
        "Drow" => "Elf, Drow",
        "Ancient Blue Dragon" if !printed.contains_key(&letters(name)) => "Blue Dragon Ancient Blue Dragon",
        _ if name.starts_with("Deep Gnome") => "Gnome, Deep (Svirfneblin)",
        _ => name,
    };
    printed.get(&letters(heading))
}

/// Every stat block of an edition, by the letters of its heading.
pub(super) fn stat_blocks(edition: Edition) -> HashMap<String, Printed> {
    let lines = lines(edition);
    let starts: Vec<_> =
        (2..lines.len()).filter(|at| pattern!(r"^(Armor ?Class ?|AC )\d+").is_match(&lines[*at])).collect();
    let ends = starts.iter().skip(1).map(|next| next - 2).chain([lines.len()]);
    let read = |(start, end): (&usize, usize)| {
        let own = lines[start - 1..end]
            .iter()
            .take_while(|line| !pattern!("^(Appendix|Variant|Half-Dragon Template)").is_match(line));
        let own: Vec<_> = own.cloned().collect();
        let rating = own.iter().position(|line| pattern!(r"(Challenge ?|^CR )\d").is_match(line))?;
        let printed = Printed { head: squeeze(&own[..=rating].join("|")), body: own[rating + 1..].to_vec() };
        Some((letters(&lines[start - 2]), printed))
    };
    starts.iter().zip(ends).filter_map(read).collect()
}

fn lines(edition: Edition) -> Vec<String> {
    let files: &[&str] = match edition {
        Edition::E2014 => &["5.1-text/SRD5.1-CCBY4.0License-TT.txt"],
        _ => &["5.2.1-markdown/monsters-A-Z.md", "5.2.1-markdown/animals.md"],
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/srd");
    let text: String =
        files.iter().map(|file| std::fs::read_to_string(folder.join(file)).expect(file)).collect();
    let plain = pattern!(r"<[^>\n]*>|&emsp;|[*_#]").replace_all(&text, "");
    let plain = plain.replace(['−', '–'], "-").replace("--", "-").replace('’', "'");
    let plain = pattern!(r"(?m)^(Magic|Saving|Hit) *\r?\n").replace_all(&plain, "$1 ");
    plain.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}
