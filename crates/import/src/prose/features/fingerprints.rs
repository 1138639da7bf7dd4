//! The SRD's shared traits, known by a hash of their words, since the words themselves are not ours to ship.

use std::collections::HashMap;
use std::sync::LazyLock;

use highlander_statblock::{Feature, Formula};

use super::familiar::likeness;
use crate::prose::context::Context;
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;
use crate::text::word::{Word, key, number, place_of};

/// Library entries by the fingerprints of their usual wordings. An entry that the editions word differently
/// has its edition first.
///
/// `UPDATE_DOCS=1 cargo test -p highlander-import --lib fingerprints -- --ignored` makes the file from the SRD.
static WORDINGS: LazyLock<HashMap<u64, &str>> = LazyLock::new(|| {
    let rows = include_str!("fingerprints.txt").lines().filter_map(|row| row.split_once(' '));
    rows.filter_map(|(print, entry)| Some((u64::from_str_radix(print, 16).ok()?, entry))).collect()
});

const DC: (&str, &str) = ("dc", "dc #");
const DICE: (&str, &str) = ("dice", "{dice} [{type}] damage");
const FEET: (&str, &str) = ("feet", "# feet");

/// Where the placeholders of library entries stand in their wordings.
#[rustfmt::skip]
const PLACEHOLDERS: &[(&str, &[(&str, &str)])] = &[
    ("Berserk", &[("hit_points", "with # hp")]),
    ("Death Burst", &[DC, FEET, ("damage", "{dice} {type}"), ("ability", "{ability} save")]),
    ("Fear Aura", &[DC, FEET]),
    ("Fire Aura", &[DICE, FEET]),
    ("Heated Body", &[DICE]),
    ("Martial Advantage", &[DICE]),
    ("Petrifying Gaze", &[DC]),
    ("Regeneration", &[("amount", "regains # hp")]),
    ("Relentless", &[("n", "takes # damage")]),
    ("Sneak Attack", &[DICE]),
    ("Stench", &[DC, FEET]),
    ("Surprise Attack", &[DICE]),
    ("Vampire Regeneration", &[("amount", "regains # hp")]),
];

/// A hash of `words` without the figures that differ from monster to monster.
pub(crate) fn fingerprint(words: &[Word]) -> u64 {
    let word = |at: usize| words.get(at).map_or("", Word::as_str);
    let skeleton = (0..words.len()).filter(|at| word(*at) != ".").map(|at: usize| {
        let measured = ["feet", "damage", "minutes", "hours", "days"].contains(&word(at + 1))
            || word(at.wrapping_sub(1)) == "dc"
            || (word(at + 1) == "hp" && ["with", "regains"].contains(&word(at.wrapping_sub(1))));
        match word(at)
            .starts_with(|c: char| c.is_ascii_digit())
            .then(|| word(at).parse::<Formula>().ok())
            .flatten()
        {
            Some(dice) if word(at + 1) == "damage" || (dice.count > 0 && word(at + 2) == "damage") => "#",
            _ if measured && number(word(at)).is_some_and(|figure| figure > 1) => "#",
            _ if word(at) == "it" => "@",
            _ if word(at) == "its" => "@'s",
            _ => word(at),
        }
    });
    key(&skeleton.flat_map(|word| [word, " "]).collect::<String>())
}

pub(super) fn read(words: &[Word], feature: &Feature, context: &Context) -> Option<Reading> {
    let entry = *WORDINGS.get(&fingerprint(words))?;
    let entry = if entry.starts_with("20") {
        entry.strip_prefix(context.edition.word())?.trim_start()
    } else {
        entry
    };
    let mut reading = likeness(feature, entry, placeholders(entry, words), context)?;
    reading.on_any_ground.extend(place_of(words));
    Some(reading)
}

/// The values that `words` give the placeholders of `entry`.
pub(crate) fn placeholders(entry: &str, words: &[Word]) -> Vec<(&'static str, String)> {
    let places = PLACEHOLDERS.iter().filter(|(name, _)| *name == entry).flat_map(|(_, places)| *places);
    let values = places.filter_map(|(key, pattern)| {
        let mut captures = Cursor(words).find(pattern)?;
        captures.truncate(if *key == "damage" { 2 } else { 1 });
        Some((*key, captures.join(" ")))
    });
    values.collect()
}
