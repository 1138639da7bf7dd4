//! Text without its Markdown, HTML and typography.

use highlander_statblock::Name;

/// In words.
pub(crate) const LONGEST_NAME: usize = 12;

#[rustfmt::skip]
const ENTITIES: &[(&str, &str)] = &[
    ("amp", "&"), ("lt", "<"), ("gt", ">"), ("quot", "\""), ("apos", "'"), ("nbsp", " "), ("emsp", " "), ("ensp", " "),
    ("lsquo", "'"), ("rsquo", "'"), ("ldquo", "\""), ("rdquo", "\""), ("ndash", "-"), ("minus", "-"), ("mdash", "—"),
    ("bull", "•"),
];

/// A tag, link or entity is looked for this many bytes ahead, so that a line of `<` takes linear time.
const LONGEST_MARK: usize = 400;

/// `text` without emphasis, tags and links, with plain quotes and single spaces. Line breaks stay.
pub(crate) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        if letter.is_ascii_alphanumeric() {
            let (word, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
            plain.push_str(word);
            rest = after;
        } else if matches!(letter, '<' | '&' | '[' | '!')
            && let Some((meaning, length)) = mark(&rest[..rest.floor_char_boundary(LONGEST_MARK)])
        {
            meaning.chars().for_each(|letter| push(&mut plain, letter));
            rest = &rest[length..];
        } else {
            push(&mut plain, letter);
            rest = &rest[letter.len_utf8()..];
        }
    }
    plain.trim().to_owned()
}

fn push(plain: &mut String, letter: char) {
    match letter {
        '*' | '_' | '`' | '\\' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
        '‘' | '’' | 'ʼ' | '´' => plain.push('\''),
        '“' | '”' => plain.push('"'),
        '−' | '–' | '‑' | '‐' | '‒' => plain.push('-'),
        'ﬀ'..='ﬄ' => plain.push_str(["ff", "fi", "fl", "ffi", "ffl"][letter as usize - 'ﬀ' as usize]),
        '\n' => {
            plain.truncate(plain.trim_end().len());
            plain.push('\n');
        }
        _ if letter.is_whitespace() || letter.is_control() => {
            if !matches!(plain.as_bytes(), [.., b' ' | b'\n']) {
                plain.push(' ');
            }
        }
        _ => plain.push(letter),
    }
}

/// What the mark at the head of `text` stands for, and its length.
fn mark(text: &str) -> Option<(String, usize)> {
    let until = |open: &str, close: &str| {
        let (inside, _) = text.strip_prefix(open)?.split_once(close)?;
        Some((inside, open.len() + inside.len() + close.len()))
    };
    match text.as_bytes().first()? {
        b'<' => {
            let (tag, length) = until("<", ">")?;
            tag.starts_with(|first: char| first.is_ascii_alphabetic() || "/!".contains(first))
                .then_some(())?;
            let name = tag.trim_matches('/').split(' ').next()?.to_ascii_lowercase();
            let meaning = match name.as_str() {
                "br" | "p" | "li" => "\n",
                "td" | "th" | "tr" | "div" => " ",
                _ => "",
            };
            Some((meaning.to_owned(), length))
        }
        b'&' => {
            let (name, length) = until("&", ";")?;
            let code = |digits: &str| match digits.strip_prefix(['x', 'X']) {
                Some(hexadecimal) => u32::from_str_radix(hexadecimal, 16).ok(),
                None => digits.parse().ok(),
            };
            let numbered = name.strip_prefix('#').and_then(code).and_then(char::from_u32).map(String::from);
            let named =
                || ENTITIES.iter().find(|(known, _)| *known == name).map(|(_, text)| (*text).to_owned());
            Some((numbered.or_else(named)?, length))
        }
        b'[' | b'!' => {
            if let Some((target, length)) = until("[[", "]]") {
                return Some((target.rsplit('|').next()?.to_owned(), length));
            }
            let (label, length) = until("[", "](").or_else(|| until("![", "]("))?;
            let length = length + text[length..].find(')')? + 1;
            (!label.contains(']'))
                .then(|| (if text.starts_with('!') { "" } else { label }.to_owned(), length))
        }
        _ => None,
    }
}

/// Obsidian's Dice Roller, `dice:2d6+3|avg|text(10)`, as what it shows.
pub(crate) fn without_dice_tags(text: &str) -> String {
    let mut pieces = text.split("dice:");
    let opening = pieces.next().unwrap_or_default().to_owned();
    let rest = pieces.map(|piece| {
        let (tag, after) = piece
            .trim_start()
            .split_at(piece.trim_start().find([' ', ',', '`']).unwrap_or(piece.trim_start().len()));
        let (dice, options) = tag.split_once('|').unwrap_or((tag, ""));
        match options.split_once("text(").and_then(|(_, shown)| shown.split_once(')')) {
            Some((shown, stop)) => {
                format!("{shown}{}{after}", stop.trim_start_matches(|c: char| c == '|' || c.is_alphabetic()))
            }
            None if dice.starts_with(char::is_numeric) && dice.contains('d') => format!("{dice}{after}"),
            None => format!("dice:{piece}"),
        }
    });
    opening + &rest.collect::<String>()
}

/// Words that a title leaves in lower case.
pub(crate) const SMALL_WORDS: &[&str] = &[
    "a", "an", "and", "at", "by", "for", "from", "in", "into", "of", "on", "or", "the", "to", "with",
    "without",
];

/// `fire BOLT` as `Fire Bolt`.
pub(crate) fn title_case(name: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let titled = name.split_inclusive([' ', '/', '-', '(']).enumerate().map(|(index, word)| {
        let mut letters = word.chars();
        match letters
            .next()
            .filter(|_| index == 0 || !SMALL_WORDS.contains(&word.trim_end_matches([' ', '-'])))
        {
            Some(first) => first.to_uppercase().chain(letters).collect(),
            None => word.to_owned(),
        }
    });
    titled.collect()
}

/// The first words of `text`, as many as a name in a monster file can safely have.
pub(crate) fn name_in(text: &str) -> Name {
    Name::new(&text.split_whitespace().take(LONGEST_NAME).collect::<Vec<_>>().join(" "))
}

/// A name as it was given, unless it is all in one letter case.
pub(crate) fn tidy_name(name: &str) -> String {
    let mixed = name.contains(char::is_lowercase) && name.contains(char::is_uppercase);
    if mixed { name.split_whitespace().collect::<Vec<_>>().join(" ") } else { title_case(name) }
}
