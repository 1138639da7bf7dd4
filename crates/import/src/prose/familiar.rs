//! Well-known traits, matched to the shared library by their words and never by their names.

use std::collections::HashMap;
use std::sync::LazyLock;

use highlander_statblock::{DamageType, Edition, Feature, Formula, Name, Parameter};

use super::pattern::{Cursor, number};
use super::picks::callable;
use super::{Context, Reading};

/// Library entries by the fingerprints of their usual wordings. An entry that the editions word differently
/// has its edition first.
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
pub(super) fn fingerprint(words: &[String]) -> u64 {
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    let skeleton = (0..words.len()).filter(|at| word(*at) != ".").map(|at| {
        let measured = ["feet", "damage", "minutes", "hours", "days"].contains(&word(at + 1))
            || word(at.wrapping_sub(1)) == "dc"
            || (word(at + 1) == "hp" && ["with", "regains"].contains(&word(at.wrapping_sub(1))));
        match word(at).parse::<Formula>() {
            Ok(dice) if word(at + 1) == "damage" || (dice.count > 0 && word(at + 2) == "damage") => "#",
            _ if measured && number(word(at)).is_some_and(|figure| figure > 1) => "#",
            _ if word(at) == "it" => "@",
            _ if word(at) == "its" => "@'s",
            _ => word(at),
        }
    });
    // FNV-1a, which is the same in every release.
    let bytes = skeleton.flat_map(|word| word.bytes().chain(*b" "));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

pub(super) fn read(words: &[String], feature: &Feature, context: &Context) -> Option<Reading> {
    let (entry, with) = by_fingerprint(words, context.edition).or_else(|| {
        let readers: [fn(&mut Cursor, &Context) -> Option<Likeness>; 3] =
            [charge, regeneration, pack_tactics];
        readers.iter().find_map(|read| {
            let mut cursor = Cursor(words);
            read(&mut cursor, context).filter(|_| cursor.eat("$") && cursor.is_done())
        })
    })?;
    context.library.contains(entry).then_some(())?;
    let mut reading = Reading::of(feature);
    reading.main.like = Some(Name::new(entry));
    for (key, value) in with {
        let value = value.parse().map_or(Parameter::Text(value), Parameter::Number);
        reading.main.with.insert(key.to_owned(), value);
    }
    Some(reading)
}

/// A library entry, and values for its placeholders.
type Likeness = (&'static str, Vec<(&'static str, String)>);

fn by_fingerprint(words: &[String], edition: Edition) -> Option<Likeness> {
    let entry = *WORDINGS.get(&fingerprint(words))?;
    let entry =
        if entry.starts_with("20") { entry.strip_prefix(edition.word())?.trim_start() } else { entry };
    let places = PLACEHOLDERS.iter().filter(|(name, _)| *name == entry).flat_map(|(_, places)| *places);
    let values = places.filter_map(|(key, pattern)| {
        let mut captures = Cursor(words).find(pattern)?;
        captures.truncate(if *key == "damage" { 2 } else { 1 });
        Some((*key, captures.join(" ")))
    });
    Some((entry, values.collect()))
}

fn charge(cursor: &mut Cursor, context: &Context) -> Option<Likeness> {
    let run_up = "if @ moves at least # feet straight toward <victims> and [then] hits [<victim>] with [its]";
    let knock_down = "[if <victim> is creature] <victim> must succeed on dc # str save or be knocked prone";
    let feet = cursor.take(run_up)?.pop()?;
    let attack = callable(cursor, context)?;
    let mut with = vec![("feet", feet), ("attack", attack.name.to_string())];
    cursor.expect("[attack] (on|in|during) same turn")?;
    if let Some(extra) = cursor.take("<victim> takes extra {dice} [{type}] damage .") {
        with.extend([("dice", extra.first()?.clone()), ("dc", cursor.take(knock_down)?.pop()?)]);
        let usual = Cursor(&attack.text).find("{type} damage")?;
        return extra.get(1).is_none_or(|kind| usual.contains(kind)).then_some(("Charge", with));
    }
    with.push(("dc", cursor.take(knock_down)?.pop()?));
    cursor.expect(". if <victim> is prone @ can make [one|another] [attack with its]")?;
    with.push(("follow_up", callable(cursor, context)?.name.to_string()));
    cursor.expect("[attack] against it as bonus action")?;
    Some(("Pounce", with))
}

fn pack_tactics(cursor: &mut Cursor, _: &Context) -> Option<Likeness> {
    cursor.expect(
        "@ has advantage on attack (roll|rolls) against <victims> (if|when) at least one of (@'s|its) allies",
    )?;
    cursor.expect("is within 5 feet of <victim> and [that] ally isn't incapacitated")?;
    Some(("Pack Tactics", Vec::new()))
}

fn regeneration(cursor: &mut Cursor, _: &Context) -> Option<Likeness> {
    let amount = cursor.take("@ regains # hp at start of <each-turn>")?.pop()?;
    if cursor.eat("if it has at least 1 hp") {
        return Some(("Regeneration", vec![("amount", amount)]));
    }
    cursor.expect(". if (@|it) takes")?;
    let types = cursor.list("[damage] or", |cursor| cursor.read::<DamageType>("{type}"))?;
    cursor.expect("damage this trait doesn't function (at start of|on) (@'s|its) next turn .")?;
    cursor
        .expect("(@|it) (dies|is destroyed) only if it starts its turn with 0 hp and doesn't regenerate")?;
    let types: Vec<_> = types.iter().map(ToString::to_string).collect();
    Some(("Troll Regeneration", vec![("amount", amount), ("types", types.join(", "))]))
}
