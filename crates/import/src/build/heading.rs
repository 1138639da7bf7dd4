//! A feature's heading: its name, and the limits in brackets after it.

use highlander_statblock::{Feature, Name, Uses};

use crate::markup::{LONGEST_NAME, name_in, tidy_name};
use crate::prose::pattern::{Cursor, Glossary};
use crate::prose::words::words;

const USES: Glossary = &[
    ("(recharge|recharges) (after|on|following|:) [short [or] long|short|long] rest", "1/rest"),
    ("(recharge|recharges) [on] # [6]", "recharge $1-6"),
    ("# [per] (day|week) [each]", "$1/day"),
    ("# [per] (short or long rest|short rest|long rest|rest)", "$1/rest"),
    ("# [per] round", "$1/round"),
    ("1 [per] turn", "1/turn"),
];

const PROVISOS: Glossary =
    &[("[only] (while|when) bloodied", "self is bloodied"), ("gaze", "self sees target;target sees self")];

pub(crate) struct Heading {
    /// With its name, uses and cost, and no rules.
    pub(crate) feature: Feature,
    /// It has one more daily use in its lair.
    pub(crate) more_in_lair: bool,
    /// The forms that it is limited to, if any.
    pub(crate) forms: Vec<String>,
    /// It is a spell of this level, written out. The spell list says what it costs.
    pub(crate) spell: Option<u8>,
    /// Everything in the brackets was understood.
    pub(crate) whole: bool,
}

impl Heading {
    pub(crate) fn read(text: &str) -> Self {
        let (name, brackets) = text.split_once('(').unwrap_or((text, ""));
        // Commas and figures have meanings of their own in a multiattack.
        let name = tidy_name(&name.replace(',', " "));
        let mut feature = Feature::named(name_in(name.trim_end_matches(['.', ':'])).as_str());
        let cut = name.split(' ').count() > LONGEST_NAME;
        if feature.name == Name::default() {
            feature.name = Name::new("Unnamed");
        }
        let words = words(&brackets.replace(['–', '−', '—', '-'], " "));
        let (mut cursor, mut more_in_lair, mut forms) = (Cursor(&words), false, Vec::new());
        let mut spell = None;
        loop {
            if let Some(mut uses) =
                cursor.attempt(|cursor| cursor.translate::<Uses>(USES).filter(|_| feature.uses.is_none()))
            {
                feature.uses = uses.pop();
            } else if let Some(cost) = cursor.read("[costs|cost] # [legendary] (actions|action)") {
                feature.cost = Some(cost).filter(|cost| *cost > 1);
            } else if let Some(Uses::PerDay(count)) = feature.uses
                && cursor.eat(&format!("or {} day in lair", u16::from(count) + 1))
            {
                more_in_lair = true;
            } else if let Some(length) = cursor.0.iter().take(6).position(|word| word == "form") {
                forms = cursor.0[..length].iter().filter(|word| *word != "or").cloned().collect();
                cursor.0 = &cursor.0[length + 1..];
                cursor.eat("only");
            } else if let Some(requires) = cursor.translate(PROVISOS) {
                feature.requires.extend(requires);
            } else if let Some(level) = cursor.read("# level").or_else(|| cursor.eat("cantrip").then_some(0))
            {
                spell = Some(level);
                cursor.eat("[:] [v] [s] [m]");
                feature.concentration = cursor.eat("concentration");
            } else if !cursor.eat("(.|:)") {
                return Self { feature, more_in_lair, forms, spell, whole: cursor.is_done() && !cut };
            }
        }
    }
}
