//! Bytes as text, whichever program saved them.

use std::io::{self, Read};

use chardet::DetectOptions;
use highlander_statblock::Problem;

/// The largest file that is read, in bytes.
pub const MOST_BYTES: usize = 256 << 20;

/// What editors save besides UTF-8. Among all code pages, a few accents in English are too little to go by.
const ENCODINGS: [&str; 5] = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"];

#[rustfmt::skip]
const ODDITIES: [(&str, &str); 8] = [
    ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\u{c}", "\n"), ("\u{2028}", "\n"), ("\u{2029}", "\n"),
    ("\u{feff}", ""), ("\u{a0}", " "),
];

/// Reads UTF-8, UTF-16 or Windows-1252, and ends every line with `\n`.
/// What comes of copying from a web page is undone: no-break spaces, and a code fence around the whole.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    if bytes.len() > MOST_BYTES {
        return Err(Problem::new(format!("it is larger than {} MiB; split it", MOST_BYTES >> 20)));
    }
    let binary = [
        (&b"%PDF"[..], "a PDF"),
        (b"PK\x03\x04", "a ZIP archive or an office document"),
        (b"{\\rtf", "rich text"),
    ];
    if let Some((_, what)) = binary.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Problem::new(format!("it is {what}; copy the stat block into a plain text file")));
    }
    // The detector would say the same of sound UTF-8, but slowly.
    let sound = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text = sound.map(str::to_owned).or_else(|| detected(bytes).filter(|text| !text.contains('\0')));
    let mut text = text.ok_or_else(|| Problem::new("it is not text; save it as UTF-8"))?;
    for (odd, usual) in ODDITIES {
        // Looking for one letter is many times as fast as replacing nothing.
        if odd.chars().next().is_some_and(|letter| text.contains(letter)) {
            text = text.replace(odd, usual);
        }
    }
    Ok(unfenced(&text).unwrap_or(text))
}

/// Reads `source` to its end, as [`decode`] does.
#[doc(hidden)]
pub fn text_of(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    decode(&bytes).map_err(io::Error::other)
}

/// What is inside the one fence that `text` is, with its lines where they were.
fn unfenced(text: &str) -> Option<String> {
    let (before, rest) = text.split_at(text.len() - text.trim_start().len());
    let rest = rest.strip_prefix("```")?;
    let (language, inside) = rest.trim_end().strip_suffix("```")?.split_once('\n')?;
    (!language.trim().eq_ignore_ascii_case("statblock") && !inside.contains("```"))
        .then(|| format!("{before}\n{inside}"))
}

fn detected(bytes: &[u8]) -> Option<String> {
    let include_encodings = Some(ENCODINGS.map(str::to_owned).into());
    let options = DetectOptions { include_encodings, compat_names: false, ..DetectOptions::default() };
    let encoding = chardet::detect_with(bytes, &options).ok()?.encoding?;
    Some(String::from_utf8_lossy(&chardet::codecs::decode_to_utf8_lossy(bytes, &encoding)?).into_owned())
}
