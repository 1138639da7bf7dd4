//! One reader for each kind of feature, and the choice among them: the one that leaves out least.

mod action;
pub(crate) mod ailments;
pub(crate) mod answers;
mod attack;
mod aura;
mod casting;
mod cues;
mod distances;
mod extras;
mod familiar;
pub(crate) mod fingerprints;
mod multiattack;
mod own;
mod places;
mod scene;
mod shapes;
mod spans;
pub(crate) mod spells;
mod standing;
pub(crate) mod subject;
mod summons;
mod traits;
mod triggered;
mod zones;

use std::ops::Range;

use highlander_statblock::{Feature, Section, slug};

use super::context::Context;
use super::reading::Reading;
use super::recasting::wordings;
use crate::text::cursor::Cursor;
use crate::text::word::{Word, place_of};

/// No real feature comes near this many words; the rest of a longer one is left out.
const MOST_WORDS: usize = 600;

/// Where more bytes than this are lost, another wording is hardly ever whole, and costs as much to try.
const MOST_TO_RECAST: usize = 600;

type Reader = fn(&mut Cursor, &Feature, &Context) -> Option<Reading>;

/// Reads the `text` of `feature`, which so far has only what its heading says.
pub(crate) fn read(printed_in: Section, feature: &Feature, text: &str, context: &Context) -> Option<Reading> {
    // A variant is a choice that the stat block has not made.
    (!feature.name.as_str().starts_with("Variant")).then_some(())?;
    let words = subject::words_of(text, feature, printed_in, &context.aliases);
    let (kept, beyond) = words.split_at(words.len().min(MOST_WORDS));
    let as_printed = fingerprints::read(&words, feature, context)
        .or_else(|| for_the_pit(printed_in, feature, kept, context));
    let (mut reading, plainer) = match recast(printed_in, feature, kept, as_printed.as_ref(), context) {
        Some((reading, plainer)) => (reading, Some(plainer)),
        None => (as_printed?, None),
    };
    // A map may need words that were dropped, but only the plainer ones say why a feature is idle.
    let kept = plainer.as_deref().filter(|_| reading.main.inert.is_some()).unwrap_or(kept);
    reading.leave_out(beyond);
    places::read(&mut reading, printed_in, feature, kept, context);
    Some(reading)
}

/// A plainer wording that is wholly understood, and its reading, if the words `as_printed` are not.
fn recast(
    printed_in: Section,
    feature: &Feature,
    words: &[Word],
    as_printed: Option<&Reading>,
    context: &Context,
) -> Option<(Reading, Vec<Word>)> {
    let lost = as_printed.map_or_else(|| place_of(words).map_or(0, |all| all.len()), Reading::loss);
    (1..=MOST_TO_RECAST).contains(&lost).then_some(())?;
    let is_lost = |place: &Range<usize>| {
        as_printed
            .is_none_or(|it| it.left_out.iter().any(|lost| lost.start < place.end && place.start < lost.end))
    };
    let complaints = context.rivalries.borrow().len();
    let found = wordings(words, is_lost, context).into_iter().find_map(|wording| {
        let mut reading =
            for_the_pit(printed_in, feature, &wording.words, context).filter(Reading::is_whole)?;
        let main = &mut reading.main;
        let does_nothing =
            main.inert.is_some() || main.like.as_ref().is_some_and(|it| it.as_str() == "Shapechanger");
        (!wording.is_abridged || !does_nothing).then_some(())?;
        let rulings: Vec<_> = main.ruling.take().into_iter().chain(wording.ruling).collect();
        main.ruling = (!rulings.is_empty()).then(|| rulings.join(" "));
        Some((reading, wording.words))
    });
    // Nobody wrote those wordings, so nobody is warned of them.
    context.rivalries.borrow_mut().truncate(complaints);
    found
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
        Section::Trait => &[
            traits::read,
            casting::of_a_trait,
            traits::inert,
            traits::peaceful,
            ailments::read,
            shapes::read,
        ],
        Section::Reaction => &[traits::reaction, casting::read, traits::inert],
        _ => &[
            attack::read,
            attack::follow_up,
            casting::read,
            familiar::read,
            own::invisibility,
            own::read,
            action::read,
            action::engulf,
            summons::read,
            zones::read,
            multiattack::read,
            traits::inert,
            shapes::read,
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
