//! Actions that give the monster a trait for a while: "For 1 minute, a creature that hits it takes 5 fire damage."

use highlander_statblock::{Block, Carried, Deed, Feature, Name, Requirement, Section, Target};

use super::distances::SELECTIVE;
use super::traits;
use crate::prose::context::Context;
use crate::prose::phrases::edge::BEFORE;
use crate::prose::phrases::span::span;
use crate::prose::plot::Span;
use crate::prose::plot::lowering::table;
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;
use crate::text::word::Word;

/// Words that only point back to the time that was given.
const MEANWHILE: &str = "(for duration|during (this|that) time|until then|while [this] ~ is active|while (so|thus) ~|while (it is|@ is|) ~ <this-way>)";

const NEXT_TIME: &str = "next time";
const OF_AN_AURA: &str = "(@ can choose ... to be unaffected [by ~~|by spell] $|~ moves with @ [remaining centered on it] [for duration] $)";

pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let (lasts, words) = parted(*cursor)?;
    let is_once = cursor.has(NEXT_TIME);
    let (mut rest, bare) = (Cursor(&words), Feature::named(feature.name.as_str()));
    let rules = traits::read(&mut rest, &bare, context).filter(|it| it.is_whole() && rest.is_done())?;
    (rules.restraints.is_empty() && rules.magical.is_empty() && rules.siblings.is_empty()).then_some(())?;

    let name = Name::new(&format!("{} Active", feature.name));
    let active: Requirement = format!("self is under {name}").parse().ok()?;
    let mut reading = Reading::of(feature);
    let mut effect = table(|it: &mut Block| {
        (it.effect, it.name, it.until) = (Some(Vec::new()), Some(name.clone()), lasts.until)
    });
    for (section, mut rule) in [(Section::Trait, rules.main)].into_iter().chain(rules.companions) {
        (rule.like.is_none() && rule.inert.is_none()).then_some(())?;
        reading.main.ruling = reading.main.ruling.take().or(rule.ruling.take());
        if rule.when.is_some() {
            (section == Section::Trait).then_some(())?;
            // On a map, whoever is near is caught, unless the text lets it choose.
            reading.main.tags.extend(cursor.has(SELECTIVE).then(|| Name::new("selective")));
            let end = table(|it: &mut Block| {
                (it.to, it.steps) = (Some(Target::Oneself), vec![Deed::End(name.clone()).into()])
            });
            rule.steps.extend(is_once.then(|| end.into()));
            effect.on.push(carried(rule)?);
        } else if rule.requires.is_empty() && section == Section::Trait {
            effect.effect.as_mut()?.extend(rule.passive);
        } else {
            rule.requires.push(active.clone());
            reading.companions.push((section, rule));
        }
    }
    // Tactics would never choose a bare mark.
    (!effect.on.is_empty() || !effect.effect.as_ref()?.is_empty()).then_some(())?;
    // A blow more each turn is not among its modifiers.
    effect.worth =
        reading.companions.iter().any(|(section, _)| *section == Section::BonusAction).then_some(10);
    reading.main.tags.extend(cursor.this_sentence().has("magically").then(|| Name::new("magical")));
    (reading.main.target, reading.main.steps) = (Some(Target::Oneself), vec![effect.into()]);
    cursor.advance(usize::MAX);
    Some(reading)
}

/// The one length of time that `words` give, and the rules that hold for it.
fn parted(words: Cursor) -> Option<(Span, Vec<Word>)> {
    let (mut lengths, mut rules) = (Vec::new(), Vec::new());
    for (number, mut sentence) in words.sentences().enumerate() {
        if let Some(length) = { sentence }.attempt(|words| opening(words).filter(|_| number == 0)) {
            lengths.extend(length);
        } else if sentence.sees(OF_AN_AURA) {
            // The cue gives the same area.
        } else if sentence.eat("[this] !@ !<victim> ~ (lasts|remains)") {
            lengths.push(span(&mut sentence).filter(|_| sentence.sees("$"))?);
        } else {
            sentence.eat("(in addition|additionally|other creatures treat area as difficult terrain and)");
            let lead = sentence.sees("(for|until)").then(|| span(&mut sentence)).flatten();
            let start = rules.len();
            let next_time =
                sentence.0.first().filter(|_| sentence.sees(NEXT_TIME)).map(|word| word.said_as("when"));
            let points_back = sentence.eat(MEANWHILE) || sentence.eat(NEXT_TIME);
            rules.extend(next_time);
            // A sentence that says nothing of time could be a cost, or something that happens at once.
            (lead.is_some()
                || points_back
                || sentence.has("(while [this] ~ is active|(starts|ends) its turn within)"))
            .then_some(())?;
            lengths.extend(lead);
            while !sentence.is_done() {
                if let Some(until) = sentence.translate(BEFORE) {
                    lengths.push(Span { until, ..Span::default() });
                } else if !sentence.eat("while [this] ~ is active") {
                    rules.extend_from_slice(sentence.advance(1).0);
                }
            }
            if let Some(subject) = rules[start..].iter_mut().take(2).find(|word| *word == "it") {
                *subject = subject.said_as("@");
            }
        }
    }
    lengths.dedup();
    lengths.extend((lengths.is_empty() && words.has(NEXT_TIME)).then(Span::default));
    let [length]: [Span; 1] = lengths.try_into().ok()?;
    (length == Span { until: length.until.clone(), ..Span::default() } && !rules.is_empty())
        .then_some((length, rules))
}

/// A first sentence that only says how it looks, and perhaps for how long.
fn opening(words: &mut Cursor) -> Option<Option<Span>> {
    words.expect("(@ [can]|~~ (surround*|swirl* around|emanate* from) @)")?;
    let mut length = None;
    while !words.eat("$") {
        words.eat("[(in|within|to|with) [radius of]] # feet [radius] [of (it|@)]");
        words.eat("(lasting|that lasts)");
        if words.sees("$") {
            continue;
        }
        match words.sees("(for|until)").then(|| span(words)).flatten() {
            Some(said) => length.replace(said).is_none().then_some(())?,
            None => words.expect(
                "!<bursts> !<someone-else> !{size} !(transform*|polymorph*|grow*|shrink*|becom*) ~",
            )?,
        }
    }
    Some(length)
}

/// A trait that fires by itself, as an effect's bearer has it.
fn carried(rule: Feature) -> Option<Carried> {
    rule.uses.is_none().then_some(())?;
    let Feature { when, target, requires, unless, save, fail, fail_by_5, success, mut steps, .. } = rule;
    if save.is_some() {
        let throw = table(|it: &mut Block| {
            (it.save, it.fail, it.fail_by_5, it.success) = (save, fail, fail_by_5, success)
        });
        steps.insert(0, throw.into());
    }
    Some(table(|it: &mut Carried| {
        (it.when, it.target, it.requires, it.unless, it.steps) = (when, target, requires, unless, steps)
    }))
}
