//! Names as players write them: `Crossbow, Light` is the `light crossbow`, and `Elf (Wood)` a `wood elf`.

use std::collections::BTreeSet;

use highlander_statblock::{Problem, nearest, slug};

/// These tell no two things apart: `Sword of Wounding` and `greatsword of wounding` share the rest.
const FILLERS: [&str; 7] = ["of", "the", "a", "armor", "armour", "sword", "weapon"];

/// The words of a name, in any order and number.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Words(BTreeSet<String>);

impl Words {
    pub(crate) fn of(name: &str) -> Self {
        let plain = name.to_lowercase().replace(['\'', '’'], "").replace('+', " +");
        let words = plain.split(|c: char| !c.is_alphanumeric() && c != '+');
        let singular = words.map(|word| word.strip_suffix('s').unwrap_or(word));
        Self(singular.filter(|word| !word.is_empty() && !FILLERS.contains(word)).map(str::to_owned).collect())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn includes(&self, other: &Self) -> bool {
        !other.is_empty() && self.0.is_superset(&other.0)
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        Self(&self.0 - &other.0)
    }

    /// Takes out a `+1`.
    pub(crate) fn take_bonus(&mut self) -> Option<i8> {
        let (word, bonus) =
            self.0.iter().find_map(|word| Some((word.clone(), word.strip_prefix('+')?.parse().ok()?)))?;
        self.0.remove(&word);
        Some(bonus)
    }
}

pub(crate) fn same(a: &str, b: &str) -> bool {
    slug(a) == slug(b)
}

/// A name whole, and then its parts: `Divine Order: Protector` is `Protector`, and `Rage (3/day)` is `Rage`.
pub(crate) fn readings(name: &str) -> impl Iterator<Item = &str> {
    let bracketed = name.split_once('(').map(|(head, tail)| [tail.trim_end_matches(')'), head]);
    let headed = name.split_once(':').map(|(_, tail)| tail);
    [name].into_iter().chain(headed).chain(bracketed.into_iter().flatten()).map(str::trim)
}

/// `2 Potion of Healing` or `Potion of Healing x2`, as a count and a name.
pub(crate) fn counted(text: &str) -> (u32, &str) {
    let number = |word: &str| word.bytes().all(|it| it.is_ascii_digit()).then(|| word.parse().ok()).flatten();
    let text = text.trim();
    let before =
        text.split_once(' ').and_then(|(count, name)| Some((number(count.trim_end_matches('x'))?, name)));
    let after = || text.rsplit_once(" x").and_then(|(name, count)| Some((number(count)?, name)));
    before.or_else(after).unwrap_or((1, text))
}

/// `light crossbow` as `Light Crossbow`.
pub(crate) fn title(name: &str) -> String {
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let words = name.split_whitespace().enumerate();
    let words =
        words.map(
            |(at, word)| {
                if at > 0 && ["of", "the"].contains(&word) { word.to_owned() } else { capital(word) }
            },
        );
    words.collect::<Vec<_>>().join(" ")
}

/// The error for a name that has to be one of `known`.
pub(crate) fn unknown<'k>(kind: &str, name: &str, known: impl IntoIterator<Item = &'k str>) -> Problem {
    let near = nearest(name, known).join("` or `");
    Problem::new(format!("there is no {kind} `{name}`; did you mean `{near}`?"))
}

/// Refuses a name that is a letter or two away from a known one. Any other is taken to be from another book.
pub(crate) fn refuse_a_slip<'k>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Result<(), Problem> {
    let wanted = slug(name);
    let slips = if wanted.len() > 5 { 2 } else { 1 };
    let distances =
        known.into_iter().map(|known| (strsim::damerau_levenshtein(&wanted, &slug(known)), known));
    match distances.min().filter(|(distance, _)| *distance <= slips) {
        Some((_, meant)) => Err(Problem::new(format!(
            "there is no {kind} `{name}`; did you mean `{meant}`? If not, put it in `features`"
        ))),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_brackets_and_plurals_do_not_count() {
        let same = |a, b| Words::of(a) == Words::of(b);
        assert!(same("Potion of Healing (Greater)", "potions of greater healing"));
        assert!(same("Greatsword+1", "+1 greatsword"));
        assert!(!same("+1 greatsword", "+2 greatsword"));
    }

    #[test]
    fn a_bonus_is_not_a_count() {
        let read = ["2 dagger", "dagger x2", "+2 dagger"].map(counted);
        assert_eq!(read, [(2, "dagger"), (2, "dagger"), (1, "+2 dagger")]);
    }
}
