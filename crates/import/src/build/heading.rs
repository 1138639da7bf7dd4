//! A feature's heading: its name, and the limits in brackets after it.

use highlander_statblock::{Feature, Name, Uses};

use crate::text::cursor::{Cursor, Glossary};
use crate::text::markup::{LONGEST_NAME, name_in, tidy_name};
use crate::text::words::words;

const USES: Glossary = &[
    ("(recharge|recharges) (after|on|following|:) [short [or] long|long or short|short|long] rest", "1/rest"),
    ("(recharge|recharges) [on] # [6]", "recharge $1-6"),
    ("# [per] (day|week) [each]", "$1/day"),
    ("# [per] (short or long rest|long or short rest|short rest|long rest|rest)", "$1/rest"),
    ("# [per] round", "$1/round"),
    ("(1|once) [per|each] turn", "1/turn"),
    ("once [per|each] round", "1/round"),
    (
        "(once|1 [time]) [per|each] (battle|combat|encounter|fight|[short [or] long|short|long] rest)",
        "1/rest",
    ),
    ("twice [per|each] (battle|combat|encounter|fight|[short [or] long|short|long] rest)", "2/rest"),
    ("# [times|uses] [per|each] (battle|combat|encounter|fight)", "$1/rest"),
    ("once [per|each] (day|night|week)", "1/day"),
    ("twice [per|each] (day|night|week)", "2/day"),
    ("# (times|uses) [per|each] (day|night|week)", "$1/day"),
    ("(recharge|recharges) (at|each) (dawn|dusk|midnight)", "1/day"),
];

const PROVISOS: Glossary = &[
    ("[only] (while|when) bloodied", "self is bloodied"),
    ("# hp or (fewer|less)", "self has at most $1 hit points"),
    ("gaze", "self sees target;target sees self"),
    ("(psionics|mythic trait)", ""),
];

pub(crate) struct Heading {
    /// With its name, uses and cost, and no rules.
    pub(crate) feature: Feature,
    /// It has one more daily use in its lair.
    pub(crate) more_in_lair: bool,
    /// The forms that it is limited to, if any.
    pub(crate) forms: Vec<String>,
    /// It is only for a rider.
    pub(crate) is_mounted: bool,
    /// It is a spell of this level, written out. The spell list says what it costs.
    pub(crate) spell: Option<u8>,
    /// Everything in the brackets was understood.
    pub(crate) whole: bool,
}

impl Heading {
    pub(crate) fn read(text: &str) -> Self {
        let (name, brackets) = text.split_at(limits_at(text));
        // Commas and figures have meanings of their own in a multiattack.
        let name = tidy_name(&name.replace(',', " "));
        let mut feature = Feature::named(name_in(name.trim_end_matches(['.', ':'])).as_str());
        let cut = name.split(' ').count() > LONGEST_NAME;
        if feature.name == Name::default() {
            feature.name = Name::new("Unnamed");
        }
        let words = words(&brackets.replace(['–', '−', '—', '-'], " "));
        let (mut cursor, mut more_in_lair, mut forms) = (Cursor(&words), false, Vec::new());
        let (mut spell, mut is_mounted) = (None, false);
        loop {
            if let Some(mut uses) =
                cursor.attempt(|cursor| cursor.translate::<Uses>(USES).filter(|_| feature.uses.is_none()))
            {
                feature.uses = uses.pop();
            } else if let Some(cost) = cursor.read("[costs|cost] # ([legendary] (actions|action)|$)") {
                feature.cost = Some(cost).filter(|cost| *cost > 1);
            } else if let Some(Uses::PerDay(count)) = feature.uses
                && cursor
                    .attempt(|cursor| {
                        cursor.read::<u16>("or # day in lair").filter(|more| *more == u16::from(count) + 1)
                    })
                    .is_some()
            {
                more_in_lair = true;
            } else if let Some(length) = cursor.0.iter().take(6).position(|word| word == "form") {
                forms = cursor.0[..length]
                    .iter()
                    .filter(|word| !word.is_among("or and in only its while"))
                    .map(|word| word.to_string())
                    .collect();
                cursor.0 = &cursor.0[length + 1..];
                cursor.eat("only");
            } else if cursor.eat("[while] mounted [only]") {
                is_mounted = true;
            } else if let Some(requires) = cursor.translate(PROVISOS) {
                feature.requires.extend(requires);
            } else if let Some(level) = cursor.read("# level").or_else(|| cursor.eat("cantrip").then_some(0))
            {
                spell = Some(level);
                cursor.eat("[:] [v] [s] [m]");
                feature.concentration = cursor.eat("concentration");
            } else if !cursor.eat("(.|:)") {
                // A limit on its uses holds, whatever comes before it.
                let is_whole = cursor.is_done();
                while feature.uses.is_none() && !cursor.is_done() {
                    feature.uses = cursor.translate(USES).and_then(|mut uses| uses.pop());
                    cursor.advance(1);
                }
                return Self { feature, more_in_lair, forms, is_mounted, spell, whole: is_whole && !cut };
            }
        }
    }
}

/// The heading that `paragraph` opens with, and the text after it.
pub(super) fn titled(paragraph: &str) -> Option<(&str, &str)> {
    let (heading, text) = paragraph.split_once(". ")?;
    let name: Vec<_> = heading[..limits_at(heading)].split_whitespace().collect();
    let is_capital =
        |word: &&str| word.starts_with(char::is_uppercase) || ["of", "the", "and"].contains(word);
    ((1..=5).contains(&name.len()) && name.iter().all(is_capital)).then_some((heading, text))
}

/// Where the name ends and its limits start, with or without their bracket.
fn limits_at(text: &str) -> usize {
    let lower = text.to_ascii_lowercase();
    let figured = |opening: &&str| {
        lower
            .match_indices(*opening)
            .map(|(at, found)| (at, at + found.len()))
            .find(|(_, end)| lower[*end..].starts_with(char::is_numeric))
            .map(|(at, _)| at)
    };
    let daily = lower.find("/day").and_then(|at| lower[..at].rfind(' '));
    let bare = [" costs ", " cost ", " recharge "].iter().filter_map(figured).chain(daily);
    bare.chain(text.find(['(', '['])).min().unwrap_or(text.len())
}
