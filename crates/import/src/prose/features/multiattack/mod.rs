//! Multiattack: lists, alternatives and replacements.

mod amendments;
mod forms;
mod lists;
mod plan;
mod replacements;

use highlander_statblock::{AnyOf, Deed, Fact, Feature, Pick, Quality, Routine, Section, Trigger};

use self::amendments::{amendment, proviso};
use self::forms::in_its_form;
use self::lists::{alternatives, times};
use self::plan::{Part, Plan, slot};
use crate::prose::context::Context;
use crate::prose::lexicon::CIRCUMSTANCES;
use crate::prose::phrases::creatures::{condition, pair};
use crate::prose::phrases::picks::{callable, names};
use crate::prose::reading::Reading;
use crate::prose::script::Script;
use crate::text::cursor::Cursor;

pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    if let Some(words) = in_its_form(*cursor, context) {
        let mut rest = Cursor(&words);
        let reading = read(&mut rest, feature, context).filter(Reading::is_whole)?;
        cursor.advance(usize::MAX);
        return Some(reading);
    }
    let mut plans = alternatives(cursor, context)?;
    plans = cursor.attempt(|cursor| proviso(cursor, &plans, context)).unwrap_or(plans);
    // "It uses its Gaze" is no multiattack, and "…, one with its fang" is more than a count.
    (cursor.sees("($|and|but|if|then)") || cursor.0[0].after_pause && !cursor.sees("(#|:|or)"))
        .then_some(())?;
    let mut reading = Reading::of(feature);
    cursor.eat("and its mount makes ~~ attack");
    if !cursor.eat("$") {
        let amended = cursor
            .attempt(|cursor| cursor.expect("[and|but]").and_then(|()| amendment(cursor, &plans, context)));
        plans = amended.unwrap_or_else(|| {
            reading.leave_out(cursor.sentence().0);
            plans
        });
    }
    while !cursor.is_done() {
        if let Some(amended) = cursor.attempt(|cursor| amendment(cursor, &plans, context)) {
            plans = amended;
        } else if cursor.eat("reroll number of attacks at start of (<each-turn>|each of @'s turns) $") {
            // A rolled count is rolled each time.
        } else if let Some(extra) =
            cursor.attempt(|it| sometimes(it, feature, context).filter(|_| reading.companions.is_empty()))
        {
            let part = Part { is_attack: false, ..Part::attacks(1, vec![Pick::Named(extra.name.clone())]) };
            plans.iter_mut().for_each(|plan| plan.push(part.clone()));
            reading.companions.push((Section::Part, extra));
        } else if cursor.sees("(if|while) [<self> is] (mounted|riding)") {
            // Nobody rides.
            cursor.sentence();
        } else if let Some(counter) = cursor.attempt(|cursor| combination(cursor, &plans, feature, context)) {
            reading.absorb(counter, Section::Trait);
        } else {
            reading.leave_out(cursor.sentence().0);
        }
    }
    reading.main.multiattack =
        plans.into_iter().map(|plan| Routine(plan.into_iter().map(slot).collect())).collect();
    Some(reading)
}

/// The number of attacks alone, from words that are not understood. Any attack that they name will do.
pub(super) fn count(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let first = cursor.sentences().find(|sentence| sentence.has("(attack*|make*)")).unwrap_or(*cursor);
    let places = (0..first.0.len()).map(|at| Cursor(&first.0[at..]));
    let way = first.seek("or (#|makes|it|@|uses|casts)").map_or(first, |other| other.since(first));
    let mut counts = (0..way.0.len()).filter_map(|at| {
        times(&mut Cursor(&way.0[at..]))
            .or_else(|| Cursor(&way.0[at..]).read("# !(feet|of|<victims>|different|level)"))
    });
    let is_total = way.has("# [melee|ranged] [weapon] attacks [:] (#|with)");
    let count = if is_total { counts.next()? } else { counts.fold(0, u8::saturating_add) };
    let mut picks = Vec::new();
    for named in places.filter_map(|mut words| callable(&mut words, context)).filter(|it| it.mode.is_some()) {
        let pick = Pick::Named(named.name.clone());
        picks.extend((!picks.contains(&pick)).then_some(pick));
    }
    // Where it names several, the weakest is not to be passed over: each is made once, and the last the rest.
    let count = usize::from(count).max(if way.has("or") { 0 } else { picks.len() });
    let any = context.attacks().map(|attack| Pick::Named(attack.name.clone())).collect::<Vec<_>>();
    ((count > 1 || !picks.is_empty()) && count > 0 && !any.is_empty()).then_some(())?;
    let mut plan: Plan = Vec::new();
    if picks.len() > 1 && !first.has("or") {
        plan.extend(picks.drain(..picks.len() - 1).map(|pick| Part::attacks(1, vec![pick])));
    }
    plan.push(Part::attacks(
        i32::try_from(count - plan.len()).ok()?,
        if picks.is_empty() { any } else { picks },
    ));
    let mut reading = Reading::of(feature);
    reading.main.multiattack = vec![Routine(plan.into_iter().map(slot).collect())];
    Some(reading)
}

/// "If it hits one creature with two Claw attacks, …", as a trait that counts its hits.
fn combination(cursor: &mut Cursor, plans: &[Plan], feature: &Feature, context: &Context) -> Option<Reading> {
    let mut ahead = *cursor;
    pair(&mut ahead)?;
    let attacks = plans.iter().flatten().filter(|part| part.is_attack).flat_map(|part| part.picks.clone());
    let mut named = Vec::new();
    for pick in names(&mut ahead, context).unwrap_or_else(|| attacks.collect()) {
        let Pick::Named(name) = pick else { return None };
        let quality = Quality::Named(name);
        named.extend((!named.contains(&quality)).then_some(quality));
    }
    let mut counter = Feature::named(feature.name.as_str());
    counter.when = Some(Trigger::Hitting);
    counter.requires.push(AnyOf(vec![Fact::ItIs(AnyOf(named))]));
    Reading::finish(Script::of(&counter, context), cursor).filter(|reading| reading.main.steps.len() > 1)
}

/// "While it is bloodied, it makes one more Claw attack", as a part that the Multiattack calls on.
fn sometimes(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Feature> {
    let mut extra = Feature::named(&format!("{} Extra", feature.name));
    let circumstance = |cursor: &mut Cursor| cursor.translate(CIRCUMSTANCES).or_else(|| condition(cursor));
    let leading = circumstance(cursor);
    let is_one_more = cursor.eat("<self> ([can] also make* [one]|[can] make* [one] (additional|extra|more))");
    (is_one_more || cursor.eat("<self> can use [its]")).then_some(())?;
    extra.steps.push(Deed::Use(AnyOf(names(cursor, context)?)).into());
    cursor.eat("attack");
    (is_one_more || cursor.eat("one (additional|extra|more) time")).then_some(())?;
    extra.requires = leading.or_else(|| circumstance(cursor))?;
    (extra.requires.iter().all(|fact| fact.to_string().starts_with("self")) && !extra.requires.is_empty())
        .then_some(())?;
    if cursor.eat("against (grappled (creature|target)|that creature|it)") {
        extra.requires.push("target is held by self".parse().ok()?);
    }
    cursor.expect("$").map(|()| extra)
}
