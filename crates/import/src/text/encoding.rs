//! Bytes as text, whichever program saved them.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use highlander_statblock::Problem;

/// The largest file that is read, in bytes.
pub const MOST_BYTES: usize = 256 << 20;

/// Reads UTF-8, UTF-16 or Windows-1252, with or without a byte order mark, and ends every line with `\n`.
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
    let (text, ..) = guess(bytes).decode(bytes);
    if text.contains('\0') {
        return Err(Problem::new("it is not text; save it as UTF-8"));
    }
    let text = text
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{c}', '\u{2028}', '\u{2029}'], "\n")
        .replace('\u{feff}', "")
        .replace('\u{a0}', " ");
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
    let (before, rest) = text.split_once("```")?;
    let (language, inside) = rest.trim_end().strip_suffix("```")?.split_once('\n')?;
    let is_whole = before.trim().is_empty() && !inside.contains("```");
    (is_whole && !language.trim().eq_ignore_ascii_case("statblock")).then(|| format!("{before}\n{inside}"))
}

/// The encoding to use if no byte order mark names one.
fn guess(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ => {
            // A stray byte does not stop a file being UTF-8, if the rest of its accents are.
            let (mut sound, mut stray) = (0, 0);
            for chunk in bytes.utf8_chunks() {
                sound += chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
                stray += chunk.invalid().len();
            }
            if stray > sound { WINDOWS_1252 } else { UTF_8 }
        }
    }
}
