//! One reader for each kind of feature, and the choice among them: the one that leaves out least.

mod action;
pub(crate) mod ailments;
pub(crate) mod answers;
mod attack;
mod aura;
mod cues;
mod distances;
mod extras;
mod familiar;
pub(crate) mod fingerprints;
mod multiattack;
mod own;
mod places;
mod scene;
mod spans;
pub(crate) mod spells;
mod standing;
pub(crate) mod subject;
mod summons;
mod traits;
mod triggered;
mod zones;

use highlander_statblock::{Feature, Section, slug};

use super::context::Context;
use super::reading::Reading;
use crate::text::cursor::Cursor;
use crate::text::word::Word;

/// No real feature comes near this many words; the rest of a longer one is left out.
const MOST_WORDS: usize = 600;

type Reader = fn(&mut Cursor, &Feature, &Context) -> Option<Reading>;

/// Reads the `text` of `feature`, which so far has only what its heading says.
pub(crate) fn read(printed_in: Section, feature: &Feature, text: &str, context: &Context) -> Option<Reading> {
    // A variant is a choice that the stat block has not made.
    (!feature.name.as_str().starts_with("Variant")).then_some(())?;
    let words = subject::words_of(text, feature, printed_in, &context.aliases);
    let (kept, beyond) = words.split_at(words.len().min(MOST_WORDS));
    let mut reading = fingerprints::read(&words, feature, context)
        .or_else(|| for_the_pit(printed_in, feature, kept, context))?;
    reading.leave_out(beyond);
    places::read(&mut reading, printed_in, feature, kept, context);
    Some(reading)
}

fn for_the_pit(printed_in: Section, feature: &Feature, words: &[Word], context: &Context) -> Option<Reading> {
    let as_printed = best(readers(printed_in, feature), words, feature, context);
    // In 2014, a trait can be the home of a bonus action or a reaction.
    let costed = as_printed
        .as_ref()
        .is_none_or(|it| !it.is_whole())
        .then(|| subject::cost(words, printed_in))
        .flatten();
    let as_costed = costed.and_then(|(section, words)| {
        let reading = best(readers(section, feature), &words, feature, context)?;
        Some(Reading { section: reading.section.or(Some(section)), ..reading })
    });
    as_costed.into_iter().chain(as_printed).min_by_key(Reading::loss)
}

fn readers(section: Section, feature: &Feature) -> &'static [Reader] {
    match section {
        _ if slug(feature.name.as_str()).starts_with("multiattack") => {
            &[multiattack::read, multiattack::count]
        }
        Section::Trait => {
            &[traits::read, spells::casting_trait, traits::inert, traits::peaceful, ailments::read]
        }
        Section::Reaction => &[traits::reaction, spells::casting, traits::inert],
        _ => &[
            attack::read,
            attack::follow_up,
            spells::casting,
            familiar::read,
            own::invisibility,
            own::read,
            action::read,
            action::engulf,
            summons::read,
            zones::read,
            multiattack::read,
            traits::inert,
            own::stance,
            spans::read,
            traits::bonus_action,
            action::salvage,
        ],
    }
}

/// Whatever a reader has not moved past is left out, so no word can go missing.
fn best(readers: &[Reader], words: &[Word], feature: &Feature, context: &Context) -> Option<Reading> {
    let mut best: Option<Reading> = None;
    for read in readers {
        let mut cursor = Cursor(words);
        let Some(mut reading) = read(&mut cursor, feature, context) else { continue };
        reading.leave_out(cursor.0);
        if reading.is_whole() {
            return Some(reading);
        }
        // A feature that is partly inert has nothing to keep.
        let has_rules =
            reading.main.is_active() || !reading.main.passive.is_empty() || reading.main.like.is_some();
        let is_better = |best: &Reading| best.main.attack.is_none() && reading.loss() < best.loss();
        if has_rules && best.as_ref().is_none_or(is_better) {
            best = Some(reading);
        }
    }
    best
}
