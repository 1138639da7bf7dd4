//! The lines of a head that list immunities, resistances and vulnerabilities.

use highlander_statblock::{Condition, Defence, Feature, Modifier, Roll};

use crate::prose::phrases::defence::defence;
use crate::raw::Entry;
use crate::text::cursor::{Cursor, Glossary};
use crate::text::markup::plain;
use crate::text::spelling::respelt;
use crate::text::words::words;

#[derive(Default)]
pub(super) struct Defences {
    pub(super) defences: Vec<Defence>,
    /// Those that it is immune to.
    pub(super) conditions: Vec<Condition>,
    /// Some books let a creature resist a condition, or be vulnerable to one: an edge on its saves.
    pub(super) against_conditions: Option<Feature>,
    /// The clauses that are not understood.
    pub(super) left_out: Vec<String>,
}

/// What no rule of a fight inflicts.
const HARMLESS: &str =
    "(and|or|none|false|true|.|:|-|[all] (disease|diseases|diseased)|aging|lycanthropy|suffocation|fatigued)";

const AILMENTS: Glossary = &[
    ("paralysis", "paralyzed"),
    ("blindness", "blinded"),
    ("deafness", "deafened"),
    ("petrification", "petrified"),
];

/// `line` is `Immunities`, `Resistances` or `Vulnerabilities`.
///
/// An item that is the name of one of `traits` only points to it.
pub(super) fn read(text: &str, line: &str, traits: &[Entry]) -> Defences {
    let mut all = Defences::default();
    let is_trait = |item: &&str| {
        traits.iter().any(|entry| entry.heading.eq_ignore_ascii_case(item.trim_matches([',', ' '])))
    };
    for clause in plain(text).split([';', '|']) {
        let said = words(&clause.split_inclusive(',').filter(|item| !is_trait(item)).collect::<String>());
        let said = respelt(&said, &[]);
        let mut cursor = Cursor(&said);
        let (mut found, mut is_whole) = (Vec::new(), true);
        while !cursor.is_done() {
            if let Some(more) = defence(&mut cursor) {
                // What is not understood may be a limit on the types before it.
                let is_limited =
                    cursor.sees("(from|that|not|only|while|when|except|if|with|in|by|unless|dealt|made)");
                found.extend(
                    more.into_iter().filter(|defence| !is_limited || !matches!(defence, Defence::Always(_))),
                );
            } else if let Some(condition) = cursor
                .read("[being] [knocked] {condition} [condition|conditions] !(while|when|if|by|from|except)")
                .or_else(|| cursor.translate(AILMENTS)?.pop())
            {
                all.conditions.push(condition);
            } else if !cursor.eat(HARMLESS) {
                // One item that is not known takes no other with it, unless they are a part of it.
                is_whole = false;
                let takes_the_rest = cursor
                    .sees("(from|that|not|only|while|when|except|if|with|in|by|unless|dealt|made|all|see)");
                let item = 1 + cursor.0[1..].iter().take_while(|word| !word.after_pause).count();
                cursor.advance(if takes_the_rest { usize::MAX } else { item });
            }
        }
        all.left_out.extend((!is_whole).then(|| clause.trim().to_owned()));
        all.defences.extend(found);
    }
    if line != "Immunities" && !all.conditions.is_empty() {
        let edge = if line == "Resistances" { Modifier::Advantage } else { Modifier::Disadvantage };
        let mut feature = Feature::named(&format!("Condition {line}"));
        feature.passive =
            all.conditions.drain(..).map(|condition| edge(Roll::SavesAgainst(condition))).collect();
        all.against_conditions = Some(feature);
    }
    all
}
