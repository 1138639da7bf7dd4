//! Names and numbers as people read them.

/// `text` with nothing that a terminal or an XML parser would act on.
pub fn printable(text: &str) -> String {
    let safe = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(safe).collect()
}

/// A share from 0 to 1 as a percentage. Only the impossible is 0%, and only the certain 100%.
pub fn percent(share: f64, places: usize) -> String {
    let step = 10f64.powi(-(places as i32));
    let value = share * 100.0;
    if value > 0.0 && value < step / 2.0 {
        format!("<{step:.places$}%")
    } else if value < 100.0 - 1e-10 && value > 100.0 - step / 2.0 {
        format!(">{:.places$}%", 100.0 - step)
    } else {
        format!("{}%", decimal(value, places))
    }
}

/// Rounded to `places`, without the sign of a negative zero.
pub(crate) fn decimal(value: f64, places: usize) -> String {
    let shown = format!("{value:.places$}");
    match shown.strip_prefix('-') {
        Some(digits) if digits.chars().all(|c| matches!(c, '0' | '.')) => digits.to_owned(),
        _ => shown,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_chance_is_not_rounded_to_none_or_a_large_one_to_certainty() {
        let shown = [0.0, 1e-9, 0.125, 0.999_999, 1.0].map(|share| percent(share, 1));
        assert_eq!(shown, ["0.0%", "<0.1%", "12.5%", ">99.9%", "100.0%"]);
    }

    #[test]
    fn zero_has_no_sign() {
        assert_eq!([decimal(-0.001, 2), decimal(-0.01, 2)], ["0.00", "-0.01"]);
    }

    #[test]
    fn a_terminal_escape_is_defused() {
        assert_eq!(printable("a\x1b[2J\nb"), "a\u{fffd}[2J b");
    }
}
