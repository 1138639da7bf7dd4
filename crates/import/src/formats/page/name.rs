//! A name that is wrapped over two lines, as opposed to a name under a title.

use super::lines::{Gap, Line};

const LINKS: [&str; 6] = ["of", "the", "and", "in", "on", "from"];
/// Words that start many names, and no title.
const RANKS: [&str; 9] =
    ["ancient", "adult", "young", "elder", "greater", "lesser", "swarm", "giant", "dire"];

/// Whether `above` looks as if it could be the first half of `name`.
pub(super) fn could_begin(above: &Line, name: &Line) -> bool {
    let is_word = |word: &str| {
        word.chars().all(|letter| letter.is_alphabetic() || "-',".contains(letter))
            && (word.starts_with(char::is_uppercase) || LINKS.contains(&word))
    };
    let is_plain = |line: &Line| !line.is_heading && line.lead.is_none();
    name.gap == Gap::None
        && is_plain(above)
        && is_plain(name)
        && above.text.split(' ').count() <= 5
        && above.text.split(' ').all(is_word)
}

/// Whether the words, or the stat block's `text`, show that it is.
pub(super) fn begins(above: &Line, name: &Line, text: &[&Line]) -> bool {
    let [above, name] = [above, name].map(|line| line.text.to_lowercase());
    let (first, last) =
        (above.split(' ').next().unwrap_or_default(), above.rsplit(' ').next().unwrap_or_default());
    if LINKS.contains(&last) || above.ends_with(['-', ',']) || name.starts_with("of ") {
        return true;
    }
    let text = text.iter().map(|line| line.text.to_lowercase()).collect::<Vec<_>>().join(" ");
    let is_called = |line: &str| {
        let verbs = ["'s", " makes", " has", " can"];
        line.split(' ').any(|word| verbs.iter().any(|verb| text.contains(&format!("the {word}{verb}"))))
    };
    let is_title = last.ends_with('s') || name.starts_with(first);
    text.contains(&format!("{last} {name}"))
        || is_called(&above) && !is_called(&name)
        || RANKS.contains(&first) && !is_title
}

/// Both halves as one name.
pub(super) fn joined(above: &str, name: &str) -> String {
    match above.strip_suffix('-') {
        Some(stem) if name.starts_with(char::is_lowercase) => format!("{stem}{name}"),
        Some(_) => format!("{above}{name}"),
        None => format!("{above} {name}"),
    }
}
