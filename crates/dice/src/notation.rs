//! Reading dice notation. Dialects disagree; `docs/optimisers/dice.md` describes ours.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::expression::{Expression, Keep, Pool, Term};

const MOST_TERMS: usize = 100;
const MOST_DICE: u16 = 1000;
const MOST_SIDES: u16 = 10_000;
const LARGEST_CONSTANT: u32 = 1_000_000;
const LONGEST_QUOTE: usize = 60;

/// Text that is not an [`Expression`], with the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read the dice `{quote}` at character {column}: {cause}")]
pub struct NotationError {
    quote: String,
    column: usize,
    cause: String,
}

impl FromStr for Expression {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let mut reader = Reader { text: text.chars().map(plain).collect(), at: 0, token: 0 };
        let terms = reader.terms().map_err(|cause| {
            let mut quote: String = text.chars().take(LONGEST_QUOTE).collect();
            if quote.len() < text.len() {
                quote.push('…');
            }
            NotationError { quote, column: reader.token + 1, cause }
        })?;
        Ok(Self { terms, explosions: Self::EXPLOSIONS })
    }
}

/// The keyboard's form of what a book or a word processor may have put there.
fn plain(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '−' | '﹣' => '-',
        '\u{200b}' | '\u{feff}' => ' ',
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!').to_ascii_lowercase(),
        c => c.to_ascii_lowercase(),
    }
}

struct Reader {
    text: Vec<char>,
    at: usize,
    /// Where the token last looked at starts: the place that an error names.
    token: usize,
}

type Read<T> = Result<T, String>;

impl Reader {
    fn terms(&mut self) -> Read<Vec<Term>> {
        let mut terms = Vec::new();
        loop {
            let subtracted = self.eat("-");
            if !subtracted && !self.eat("+") && !terms.is_empty() {
                return match self.text.get(self.at) {
                    None => Ok(terms),
                    Some('r') => Err("write `ro` to reroll once, as in `2d6ro<=2`".into()),
                    Some('d') => {
                        Err("expected `+` or `-` before more dice, or `dl` or `dh` to drop some".into())
                    }
                    Some('*' | 'x' | '×' | '/' | '(') => {
                        Err("terms can only be added and subtracted".into())
                    }
                    Some(other) => Err(format!("expected `+`, `-` or the end, but found `{other}`")),
                };
            }
            if terms.len() == MOST_TERMS {
                return Err(format!("the limit is {MOST_TERMS} terms"));
            }
            terms.push(self.term(subtracted)?);
        }
    }

    fn term(&mut self, subtracted: bool) -> Read<Term> {
        let count = self.number();
        let start = self.token;
        let dice = self.eat("d");
        self.token = start;
        if !dice {
            return match count {
                Some(value @ ..=LARGEST_CONSTANT) => {
                    Ok(Term::Constant(value as i32 * if subtracted { -1 } else { 1 }))
                }
                Some(_) => Err(format!("the limit for a constant is {LARGEST_CONSTANT}")),
                None => Err("expected a number, or dice like `2d6`".into()),
            };
        }
        let count = within(count.or(Some(1)), 1..=MOST_DICE, "the number of dice")?;
        let sides = if self.eat("%") { Some(100) } else { self.number() };
        let sides = within(sides, 1..=MOST_SIDES, "the number of sides")?;
        let mut pool =
            Pool { subtracted, count, sides, reroll: None, minimum: None, explodes: false, keep: None };
        while self.modifier(&mut pool)? {}
        Ok(Term::Dice(pool))
    }

    /// Reads one of the modifiers that may follow dice, if there is one.
    fn modifier(&mut self, pool: &mut Pool) -> Read<bool> {
        let repeated = if self.eat("ro") {
            pool.reroll.replace(self.faces(pool.sides)?).map(|_| "one reroll, such as `ro<=2` for 1 and 2")
        } else if self.eat("min") || self.eat("mi") {
            pool.minimum.replace(within(self.number(), 1..=pool.sides, "the minimum")?).map(|_| "one minimum")
        } else if self.eat("!") {
            std::mem::replace(&mut pool.explodes, true)
                .then_some("one `!`, which adds to the die that exploded")
        } else if let Some(keep) = self.keep(pool.count)? {
            pool.keep.replace(keep).map(|_| "one keep or drop")
        } else {
            return Ok(false);
        };
        repeated.map_or(Ok(true), |allowed| Err(format!("dice take only {allowed}")))
    }

    fn keep(&mut self, count: u16) -> Read<Option<Keep>> {
        let Some(word) = ["kh", "kl", "k", "dh", "dl"].into_iter().find(|word| self.eat(word)) else {
            return Ok(None);
        };
        let number = self.number().or(Some(1));
        let kept = if word.starts_with('k') {
            within(number, 1..=count, "the number of dice to keep")?
        } else {
            count - within(number, 0..=count - 1, "the number of dice to drop")?
        };
        Ok(Some(if matches!(word, "kl" | "dh") { Keep::Lowest(kept) } else { Keep::Highest(kept) }))
    }

    fn faces(&mut self, sides: u16) -> Read<RangeInclusive<u16>> {
        let sign = ["<=", "≤", ">=", "≥", "<", ">", "="].into_iter().find(|sign| self.eat(sign));
        let face = within(self.number(), 1..=sides, "the face to reroll")?;
        let faces = match sign {
            Some("<=" | "≤") => 1..=face,
            Some(">=" | "≥") => face..=sides,
            Some("<") => 1..=face - 1,
            Some(">") => face + 1..=sides,
            _ => face..=face,
        };
        if faces.is_empty() {
            Err("no face would be rerolled: `<` and `>` are strict".into())
        } else {
            Ok(faces)
        }
    }

    fn number(&mut self) -> Option<u32> {
        self.skip_spaces();
        let mut number = None;
        while let Some(digit) = self.text.get(self.at).and_then(|c| c.to_digit(10)) {
            number = Some(number.unwrap_or(0_u32).saturating_mul(10).saturating_add(digit));
            self.at += 1;
        }
        number
    }

    fn eat(&mut self, word: &str) -> bool {
        self.skip_spaces();
        let length = word.chars().count();
        let found = self.text[self.at..].iter().copied().take(length).eq(word.chars());
        self.at += if found { length } else { 0 };
        found
    }

    fn skip_spaces(&mut self) {
        self.at += self.text[self.at..].iter().take_while(|c| c.is_whitespace()).count();
        self.token = self.at;
    }
}

fn within(number: Option<u32>, range: RangeInclusive<u16>, what: &str) -> Read<u16> {
    let number = number.and_then(|number| u16::try_from(number).ok()).filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected {what}, from {} to {}", range.start(), range.end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notation_prints_back_as_it_was_understood() {
        for (written, understood) in [
            (" 2D6 − 1 ", "2d6-1"),
            ("d% – d4\u{a0}+ 3", "1d100-1d4+3"),
            ("-1d4", "-1d4"),
            ("+ 5", "5"),
            ("２Ｄ６＋１", "2d6+1"),
            ("2d20 K", "2d20kh1"),
            ("4d6dl1", "4d6kh3"),
            ("4d6dh", "4d6kl3"),
            ("2d6ro<3", "2d6ro<=2"),
            ("2d6ro<2", "2d6ro1"),
            ("2d6ro>4", "2d6ro>=5"),
            ("4d6 kh3 ! mi2 ro=1", "4d6ro1min2!kh3"),
        ] {
            assert_eq!(written.parse::<Expression>().unwrap().to_string(), understood);
        }
    }

    #[test]
    fn an_error_names_the_place_and_the_cause() {
        for (written, column, cause) in [
            ("", 1, "expected a number"),
            ("2d6+", 5, "expected a number"),
            ("2d6 1", 5, "found `1`"),
            ("1 2d6", 3, "found `2`"),
            ("2d", 3, "sides"),
            ("2d0", 3, "sides"),
            ("1+1001d6", 3, "from 1 to 1000"),
            ("99999999999999999999", 1, "limit"),
            ("4d6kh5", 6, "to keep, from 1 to 4"),
            ("4d6dl4", 6, "to drop, from 0 to 3"),
            ("4d6d1", 4, "`dl` or `dh`"),
            ("2d6r1", 4, "`ro`"),
            ("2d6ro<1", 7, "strict"),
            ("2d6ro1ro2", 9, "one reroll"),
            ("2d6*2", 4, "added and subtracted"),
            ("1d6!5", 5, "found `5`"),
        ] {
            let error = written.parse::<Expression>().unwrap_err();
            assert!(error.column == column && error.cause.contains(cause), "{error}");
        }
    }
}
