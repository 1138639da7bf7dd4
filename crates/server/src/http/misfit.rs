//! Says in plain words why a value does not fit. Serde speaks of `i32` and of columns.

use std::fmt::Display;

use super::Problem;

/// `whole` is the query or the body, and `part` is what that is made of.
pub(super) fn misfit(whole: &str, part: &str, error: &serde_path_to_error::Error<impl Display>) -> Problem {
    let said = error.inner().to_string();
    Problem::malformed(match error.path().to_string().as_str() {
        "." | "?" => format!("{whole}: {said}"),
        path => format!("{part} `{path}`: {}", reworded(&said)),
    })
}

fn reworded(said: &str) -> String {
    let position = said.rsplit_once(" at line ").and_then(|(cause, position)| {
        let (line, column) = position.split_once(" column ")?;
        column.parse::<u32>().and(line.parse::<u32>()).ok().map(|line| (cause, line))
    });
    let (cause, line) = position.unwrap_or((said, 1));
    let cause = mismatch(cause).unwrap_or_else(|| unparsed(cause).to_owned());
    if line == 1 { cause } else { format!("{cause}, on line {line}") }
}

/// Rewords `invalid type: string "two", expected i32` and its like.
fn mismatch(cause: &str) -> Option<String> {
    let (kind, cause) = cause.split_once(": ")?;
    let (found, wanted) =
        cause.rsplit_once(", expected ").filter(|_| matches!(kind, "invalid type" | "invalid value"))?;
    let is_whole = wanted.strip_prefix(['i', 'u']).is_some_and(|it| it == "size" || it.parse::<u8>().is_ok());
    let number = found.strip_prefix("integer ").or(found.strip_prefix("floating point "));
    if let Some(number) = number.filter(|_| is_whole)
        && let Some(value) = number.trim_matches('`').parse::<f64>().ok().filter(|it| it.fract() == 0.0)
    {
        return Some(format!("{number} is too {}", if value < 0.0 { "small" } else { "large" }));
    }
    let found = match found.strip_prefix("string \"").and_then(|text| text.strip_suffix('"')) {
        // Or else it would seem to refuse a number for being no number.
        Some(text) if text.parse::<i128>().is_ok() => format!("the text `{text}`"),
        Some(text) => format!("`{text}`"),
        None => number.or(found.strip_prefix("boolean ")).unwrap_or(plain(found)).to_owned(),
    };
    Some(format!("expected {}, not {found}", if is_whole { "a whole number" } else { plain(wanted) }))
}

fn plain(kind: &str) -> &str {
    match kind {
        "f32" | "f64" => "a number",
        "a boolean" => "`true` or `false`",
        "a string" => "text",
        "sequence" | "a sequence" => "a list",
        "map" | "a map" => "an object",
        _ if kind.starts_with("struct ") => "an object",
        _ => kind,
    }
}

/// A query's values are read by the standard library, which has words of its own.
fn unparsed(cause: &str) -> &str {
    match cause {
        "invalid digit found in string" | "cannot parse integer from empty string" => {
            "expected a whole number, in digits"
        }
        "invalid float literal" | "cannot parse float from empty string" => "expected a number",
        "number too large to fit in target type" => "the number is too large",
        "number too small to fit in target type" => "the number is too small",
        "provided string was not `true` or `false`" => "expected `true` or `false`",
        _ => cause,
    }
}
