//! Traits and reactions, which can hold several rules of different kinds, one after another.

use highlander_statblock::{Feature, Section};

use super::{aura, extras, familiar, standing, triggered};
use crate::prose::context::Context;
use crate::prose::phrases::excuse::Excuse;
use crate::prose::phrases::harmless::{excuse, is_peaceful};
use crate::prose::phrases::picks::callable;
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;
use crate::text::word::place_of;

type Rule = fn(&mut Cursor, &Feature, &Context) -> Option<Reading>;

pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    rules(
        &[familiar::read, standing::read, enchanted, extras::read, aura::read, aura::bane, fired],
        Section::Trait,
        cursor,
        feature,
        context,
    )
}

pub(super) fn reaction(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    rules(&[familiar::read, fired], Section::Reaction, cursor, feature, context)
}

pub(super) fn bonus_action(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let reading = triggered::read(cursor, feature, context, Reading::finish)?;
    Some(Reading { section: Some(Section::BonusAction), ..reading }).filter(|_| feature.cost.is_none())
}

/// A trait on no topic that is known, and with no word of a fight in it.
pub(super) fn peaceful(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    (feature.uses.is_none() && cursor.0.len() > 5 && is_peaceful(*cursor, context))
        .then(|| cursor.advance(usize::MAX))?;
    let mut reading = Reading::of(&Feature::named(feature.name.as_str()));
    reading.main.inert = Some("Its text has no word of a fight in it.".to_owned());
    Some(reading)
}

/// A feature that cannot change a fight.
pub(super) fn inert(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let excuse = excuse(*cursor, context)?;
    let words = cursor.advance(usize::MAX);
    let mut reading = Reading::of(&Feature::named(feature.name.as_str()));
    match excuse {
        Excuse::Reason(reason) | Excuse::InThePit(reason) => reading.main.inert = Some(reason.to_owned()),
        Excuse::Like(entry) => {
            reading = Reading::like(&reading.main, entry);
            reading.on_any_ground.extend(place_of(words.0));
        }
    }
    Some(reading)
}

/// "Its Bite and Claw attacks are magical."
fn enchanted(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    cursor.expect("(@'s|its)")?;
    let attacks =
        cursor.list("[attacks] and", |cursor| callable(cursor, context).map(|attack| attack.name.clone()))?;
    cursor.expect("[attack|attacks] (is|are) magical $")?;
    let mut reading = Reading { magical: attacks, ..Reading::of(feature) };
    reading.main.inert = Some("Its attacks already include this.".to_owned());
    Some(reading)
}

fn fired(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    triggered::read(cursor, feature, context, Reading::finish_early)
}

fn rules(
    kinds: &[Rule],
    section: Section,
    cursor: &mut Cursor,
    feature: &Feature,
    context: &Context,
) -> Option<Reading> {
    let mut parts: Vec<(Cursor, Reading)> = Vec::new();
    cursor.eat("@ has following (flaws|weaknesses) :");
    while !cursor.is_done() {
        let start = *cursor;
        let readings = kinds.iter().filter_map(|read| {
            let mut rest = start;
            rest.eat("(in addition|additionally|also|finally|furthermore)");
            read(&mut rest, feature, context).map(|reading| (reading, rest))
        });
        if let Some((reading, rest)) = readings.min_by_key(|(_, rest)| rest.0.len()) {
            parts.push((start, reading));
            *cursor = rest;
        } else if !is_idle(cursor.sentence(), context) {
            *cursor = start;
            break;
        }
    }
    // A rule that stops short of the end may have more of itself to keep.
    let unfinished = parts.last().filter(|(_, last)| last.main.when.is_some()).map(|(start, _)| *start);
    let mut rest = unfinished.unwrap_or(*cursor);
    if !cursor.is_done()
        && let Some(reading) = triggered::read(&mut rest, feature, context, Reading::finish)
    {
        parts.truncate(parts.len() - usize::from(unfinished.is_some()));
        parts.push((rest, reading));
        *cursor = rest;
    }
    // Each would get uses of its own.
    (parts.len() < 2 || feature.uses.is_none()).then_some(())?;
    parts.into_iter().map(|(_, part)| part).reduce(|mut all, part| {
        all.absorb(part, section);
        all
    })
}

const EATS_THROUGH: &str =
    "(@|it) can (eat|burn|melt|dissolve|chew) through ... (wood|metal|stone) ... in # (round*|minute*) $";

/// Whether a sentence among rules is harmless, or only says how they look.
fn is_idle(sentence: Cursor, context: &Context) -> bool {
    let is_colour = sentence.sees("[when it does [so]] ~~ $")
        && !sentence
            .has("(<someone-else>|<bursts>|allies|it (is|has|gains|becomes)|@ (is|has|gains|becomes))");
    is_colour || sentence.sees(EATS_THROUGH) || excuse(sentence, context).is_some()
}
