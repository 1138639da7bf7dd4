//! Foundry's roll formulas: `1d8[radiant] + max(1, @abilities.cha.mod)`.

use highlander_statblock::DamageType;

use crate::json::MOST;
use crate::sheet::word;

/// Parsing recurses, so a formula's length is bounded.
const MOST_CHARACTERS: usize = 300;

/// A formula whose arithmetic is done.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Sum {
    pub(super) flat: i32,
    /// Each like `2d6`, with the damage type in its brackets or else nothing.
    pub(super) dice: Vec<(String, String)>,
    /// Some of them are rerolled or raised, as in `2d6min3`.
    pub(super) is_adjusted: bool,
}

/// `None` if it has a reference that `look_up` does not know, or dice inside arithmetic.
pub(super) fn evaluate(formula: &str, look_up: &dyn Fn(&str) -> Option<String>) -> Option<Sum> {
    let text = substituted(formula, look_up)?;
    let (mut parser, mut sum, mut flat) = (Parser(&text), Sum::default(), 0.0);
    while !parser.0.is_empty() {
        let sign = parser.sign();
        let number = if parser.0.starts_with('d') { 1.0 } else { parser.product()? };
        if parser.eat("d") {
            let faces = parser.number().filter(|_| sign > 0.0)?;
            sum.is_adjusted |= parser.adjustment();
            let flavor = parser.flavor();
            sum.dice.extend((number >= 1.0).then(|| (format!("{}d{faces}", number.floor()), flavor)));
        } else {
            parser.flavor();
            flat += sign * number;
        }
        if !(parser.0.is_empty() || parser.0.starts_with(['+', '-'])) {
            return None;
        }
    }
    sum.flat = (flat.floor() as i32).clamp(-MOST, MOST);
    flat.is_finite().then_some(sum)
}

fn substituted(formula: &str, look_up: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    let mut pieces = (formula.len() <= MOST_CHARACTERS).then_some(formula)?.split('@');
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let end = piece.find(|c: char| !c.is_alphanumeric() && !"._-".contains(c)).unwrap_or(piece.len());
        text += &look_up(&piece[..end])?;
        text += &piece[end..];
    }
    Some(text.to_lowercase().split_whitespace().collect())
}

/// What is left to read.
struct Parser<'t>(&'t str);

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.0.strip_prefix(token).map(|rest| self.0 = rest).is_some()
    }

    fn sign(&mut self) -> f64 {
        let rest = self.0.trim_start_matches(['+', '-']);
        let minuses = self.0[..self.0.len() - rest.len()].matches('-').count();
        self.0 = rest;
        if minuses.is_multiple_of(2) { 1.0 } else { -1.0 }
    }

    fn number(&mut self) -> Option<f64> {
        let end = self.0.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(self.0.len());
        let (digits, rest) = self.0.split_at(end);
        self.0 = rest;
        digits.parse().ok()
    }

    fn adjustment(&mut self) -> bool {
        let is_there = ["min", "ro", "rr", "r"].into_iter().any(|kind| self.eat(kind));
        if is_there {
            self.0 = self.0.trim_start_matches(|c: char| c.is_ascii_digit() || "<=".contains(c));
        }
        is_there
    }

    fn flavor(&mut self) -> String {
        let (flavor, rest) =
            self.0.strip_prefix('[').and_then(|it| it.split_once(']')).unwrap_or(("", self.0));
        self.0 = rest;
        flavor.to_owned()
    }

    fn sum(&mut self) -> Option<f64> {
        let mut total = self.product()?;
        while self.0.starts_with(['+', '-']) {
            total += self.product()?;
        }
        Some(total)
    }

    fn product(&mut self) -> Option<f64> {
        let mut total = self.factor()?;
        loop {
            if self.eat("*") {
                total *= self.factor()?;
            } else if self.eat("/") {
                total /= self.factor()?;
            } else {
                return Some(total);
            }
        }
    }

    fn factor(&mut self) -> Option<f64> {
        let sign = self.sign();
        let functions = ["(", "floor(", "ceil(", "round(", "max(", "min("];
        let Some(function) = functions.into_iter().find(|function| self.eat(function)) else {
            return Some(sign * self.number()?);
        };
        let mut value = self.sum()?;
        while function.starts_with('m') && self.eat(",") {
            let next = self.sum()?;
            value = if function == "max(" { value.max(next) } else { value.min(next) };
        }
        let value = match function {
            "floor(" => value.floor(),
            "ceil(" => value.ceil(),
            "round(" => value.round(),
            _ => value,
        };
        self.eat(")").then_some(sign * value)
    }
}

/// Dice and their flavor as a step: `1d8 radiant`, or `2d6 weapon`.
pub(super) fn damage((dice, flavor): &(String, String)) -> String {
    format!("{dice} {}", if word::<DamageType>(flavor).is_some() { flavor } else { "weapon" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(formula: &str) -> Option<Sum> {
        let known = [("prof", "3"), ("abilities.cha.mod", "-1"), ("scale.monk.die", "d8")];
        evaluate(formula, &|key| known.iter().find(|it| it.0 == key).map(|it| it.1.to_owned()))
    }

    #[test]
    fn arithmetic_follows_the_usual_precedence() {
        let cases = [
            ("", 0),
            ("+ 2", 2),
            ("1 + 2 * @prof", 7),
            ("10 - @abilities.cha.mod", 11),
            ("max(1, @abilities.cha.mod) + ceil(@prof / 2)", 3),
            ("floor((@prof + 2) / 2) * -2", -4),
        ];
        for (formula, flat) in cases {
            assert_eq!(of(formula), Some(Sum { flat, ..Sum::default() }), "{formula}");
        }
    }

    #[test]
    fn dice_are_kept_apart_with_their_types() {
        let dice = [("1d8", ""), ("2d6", "fire")].map(|(dice, flavor)| (dice.to_owned(), flavor.to_owned()));
        assert_eq!(
            of("@scale.monk.die + (@prof - 1)d6r<3[Fire] + 1"),
            Some(Sum { flat: 1, dice: dice.into(), is_adjusted: true })
        );
    }

    #[test]
    fn what_cannot_be_worked_out_is_not_guessed() {
        for formula in ["@unknown", "1/0", "2 * (1d6)", "-1d4", "2d6kh", "(1", "two", &"(".repeat(5000)] {
            assert_eq!(of(formula), None, "{formula}");
        }
    }
}
