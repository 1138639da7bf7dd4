//! Multiattack: lists, alternatives and replacements.

use highlander_statblock::{AnyOf, Fact, Feature, Formula, Pick, Quality, Routine, Slot, Trigger};

use super::clauses::COMBINATION;
use super::pattern::Cursor;
use super::picks::{attacks_of_a_kind, names};
use super::script::Script;
use super::{Context, Reading};

const MOST_ROUTINES: usize = 16;

/// Some uses of one of some features.
#[derive(Clone, Debug, PartialEq)]
struct Part {
    count: Formula,
    picks: Vec<Pick>,
    /// It is among the "three attacks", as opposed to something used beside them.
    is_attack: bool,
    after_hit: bool,
}

type Plan = Vec<Part>;

pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let mut plans = alternatives(cursor, context)?;
    plans = cursor.attempt(|cursor| proviso(cursor, &plans, context)).unwrap_or(plans);
    cursor.expect("$")?;
    while let Some(amended) = cursor.attempt(|cursor| {
        let amended = amend(cursor, plans.clone(), context).filter(|plans| plans.len() <= MOST_ROUTINES)?;
        cursor.expect("$").map(|()| amended)
    }) {
        plans = amended;
    }
    let mut reading = Reading::of(feature);
    reading.traits =
        cursor.attempt(|cursor| combination(cursor, &plans, feature, context)).unwrap_or_default();
    reading.main.multiattack =
        plans.into_iter().map(|plan| Routine(plan.into_iter().map(slot).collect())).collect();
    reading.whole = cursor.is_done();
    Some(reading)
}

/// "If it hits one creature with two Claw attacks, …", as a trait that counts its hits.
fn combination(
    cursor: &mut Cursor,
    plans: &[Plan],
    feature: &Feature,
    context: &Context,
) -> Option<Vec<Feature>> {
    let mut ahead = *cursor;
    ahead.expect(COMBINATION)?;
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
    let reading = Reading::finish(Script::of(&counter, context), cursor).filter(|reading| reading.whole)?;
    Some([vec![reading.main], reading.traits].concat())
}

fn slot(Part { count, picks, after_hit, .. }: Part) -> Slot {
    match count {
        _ if after_hit => Slot::AfterHit(AnyOf(picks)),
        Formula { count: 0, modifier: 1, .. } => Slot::Once(AnyOf(picks)),
        _ => Slot::Times(count, AnyOf(picks)),
    }
}

fn amend(cursor: &mut Cursor, mut plans: Vec<Plan>, context: &Context) -> Option<Vec<Plan>> {
    if let Some(replaced) = cursor.attempt(|cursor| replacement(cursor, &plans, context)) {
        return Some(replaced);
    }
    if cursor.eat("(or|alternatively)") {
        plans.extend(alternatives(cursor, context)?);
        return Some(plans);
    }
    let after_hit = cursor.eat("if (that|this) attack hits");
    let beside = cursor.sees("(@|it) (then|can then|can also|also)");
    (after_hit || beside).then_some(())?;
    let mut more = alternatives(cursor, context)?;
    if after_hit {
        cursor.expect("against same target")?;
        let [part] = &mut more.first_mut()?[..] else { return None };
        part.after_hit = part.count == Formula::flat(1);
        part.after_hit.then_some(())?;
    }
    Some(plans.iter().flat_map(|first| more.iter().map(|then| [&first[..], &then[..]].concat())).collect())
}

/// "…, only one of which can be a bite", "…, each of which it can replace with Fling".
fn proviso(cursor: &mut Cursor, plans: &[Plan], context: &Context) -> Option<Vec<Plan>> {
    let [plan] = plans else { return None };
    let (last, before) = plan.split_last().filter(|(last, _)| last.is_attack && last.count.count == 0)?;
    let capped = cursor.eat("[but] (only|no more than) one of (which|them) can be [with its]");
    (capped || cursor.eat("each of which it can replace with [one] [use of]")).then_some(())?;
    let named = names(cursor, context)?;
    cursor.eat("attack");
    let others: Vec<_> = last.picks.iter().filter(|pick| !named.contains(pick)).cloned().collect();
    let any = Part { picks: [&others[..], &named[..]].concat(), ..last.clone() };
    let parts = if capped {
        let rest = Part { count: Formula::flat(last.count.modifier - 1), picks: others, ..last.clone() };
        (rest.count.modifier > 0 && !rest.picks.is_empty())
            .then(|| vec![rest, Part { count: Formula::flat(1), ..any }])?
    } else {
        vec![any]
    };
    Some(vec![[before, &parts[..]].concat()])
}

fn alternatives(cursor: &mut Cursor, context: &Context) -> Option<Vec<Plan>> {
    let mut plans = sequence(cursor, context)?;
    while let Some(more) =
        cursor.attempt(|cursor| cursor.expect("or").and_then(|()| sequence(cursor, context)))
    {
        plans.extend(more);
    }
    // In "uses its Roar and makes two bites or two claws", the words do not say how far the "or" reaches.
    let opens_with_use = plans.first()?.first().is_some_and(|part| !part.is_attack);
    let unclear =
        opens_with_use && plans[0].len() > 1 && plans.iter().any(|plan| plan.first() != plans[0].first());
    (!unclear).then_some(plans)
}

fn sequence(cursor: &mut Cursor, context: &Context) -> Option<Vec<Plan>> {
    let items = cursor.list("[and] [then]", |cursor| {
        cursor.eat("[if it can] [@|it] [can] [then|also|either]");
        cursor
            .attempt(|cursor| itemised(cursor, context))
            .or_else(|| Some(vec![vec![part(cursor, context)?]]))
    })?;
    items.into_iter().try_fold(vec![Vec::new()], |plans: Vec<Plan>, options| {
        let joined =
            plans.iter().flat_map(|plan| options.iter().map(move |more| [&plan[..], &more[..]].concat()));
        Some(joined.collect::<Vec<_>>()).filter(|plans| plans.len() <= MOST_ROUTINES)
    })
}

/// "three attacks: one with its bite and two with its claws". The parts must add up.
fn itemised(cursor: &mut Cursor, context: &Context) -> Option<Vec<Plan>> {
    let total: u8 = cursor.read("[makes|make] [either] # [melee|ranged] [weapon] attacks [:]")?;
    let mut plans = Vec::new();
    loop {
        let (mut plan, mut sum) = (Vec::new(), 0);
        let mut ahead = *cursor;
        if !plans.is_empty() && !ahead.eat("or") {
            break;
        }
        while sum < i32::from(total) {
            ahead.eat("and");
            let Some(next) = ahead.attempt(|cursor| part(cursor, context)) else { break };
            sum += next.count.modifier;
            plan.push(next);
        }
        if sum != i32::from(total) {
            break;
        }
        *cursor = ahead;
        plans.push(plan);
    }
    (!plans.is_empty()).then_some(plans)
}

fn part(cursor: &mut Cursor, context: &Context) -> Option<Part> {
    let made = |count, picks, is_attack| Some(Part { count, picks, is_attack, after_hit: false });
    let times = |cursor: &mut Cursor| {
        let times =
            [("once", 1), ("twice", 2)].iter().find(|(word, _)| cursor.eat(word)).map(|(_, times)| *times);
        Formula::flat(times.or_else(|| cursor.read::<u8>("# times").map(i32::from)).unwrap_or(1))
    };
    if cursor.eat("(casts|cast) [one] spell") {
        return made(Formula::flat(1), vec![Pick::Spell], false);
    }
    if cursor.eat("(casts|cast) [one] cantrip") {
        return made(Formula::flat(1), vec![Pick::Cantrip], false);
    }
    if cursor.eat("(uses|use) [either] [its]") {
        let picks = names(cursor, context)?;
        let count = times(cursor);
        cursor.eat("(if [it is] (available|able)|if it can|if able)");
        return made(count, picks, false);
    }
    if cursor.eat("attacks") {
        let early = times(cursor);
        cursor.expect("with its")?;
        let picks = names(cursor, context)?;
        return made(if early.modifier > 1 { early } else { times(cursor) }, picks, true);
    }
    let makes = cursor.eat("(makes|make) [either]");
    let count = cursor.read("#").or_else(|| cursor.read("{dice}")).or(makes.then_some(Formula::flat(1)))?;
    if let Some(picks) = cursor.attempt(|cursor| names(cursor, context)) {
        cursor.eat("(attack|attacks) [in any combination]");
        return made(count, picks, true);
    }
    cursor.eat("other");
    let of_a_kind = cursor.attempt(|cursor| attacks_of_a_kind(cursor, context));
    if cursor.eat("[either] (with|using|to) [its]") {
        let mut picks = names(cursor, context)?;
        let mixed = |cursor: &mut Cursor| {
            cursor.expect("and")?;
            names(cursor, context).filter(|_| cursor.sees("in any combination"))
        };
        picks.extend(cursor.attempt(mixed).unwrap_or_default());
        cursor.eat("in any combination");
        return made(count, picks, true);
    }
    made(count, of_a_kind?, true)
}

/// "It can replace one attack with a use of X", and "It can use X in place of one attack".
fn replacement(cursor: &mut Cursor, plans: &[Plan], context: &Context) -> Option<Vec<Plan>> {
    cursor.eat("when its ~ [~] is available");
    cursor.expect("(@|it) can")?;
    let new = |cursor: &mut Cursor| {
        cursor.eat("[one] [use of|attack with] [its]");
        let picks = names(cursor, context)?;
        cursor.eat("[attack] [if available]");
        Some(picks)
    };
    let old = |cursor: &mut Cursor| {
        let count =
            if cursor.eat("(any|each)") { None } else { Some(cursor.read::<u8>("[its] #").unwrap_or(1)) };
        cursor.eat("[of] [its|those|these] [other] [melee]");
        let picks = cursor.attempt(|cursor| names(cursor, context));
        (cursor.eat("(attack|attacks)") || picks.is_some()).then_some((count, picks))
    };
    let ((count, old), new) = if cursor.eat("replace") {
        (old(cursor)?, cursor.expect("with").and_then(|()| new(cursor))?)
    } else {
        let new = cursor.expect("(use|make)").and_then(|()| new(cursor))?;
        (cursor.expect("(in place of|instead of)").and_then(|()| old(cursor))?, new)
    };
    let replaceable = |part: &Part| {
        part.is_attack && old.as_ref().is_none_or(|old| part.picks.iter().any(|pick| old.contains(pick)))
    };
    let mut amended = Vec::new();
    for plan in plans {
        let places: Vec<_> = (0..plan.len()).filter(|place| replaceable(&plan[*place])).collect();
        let Some(count) = count.map(i32::from).filter(|_| !places.is_empty()) else {
            let mut plan = plan.clone();
            places.iter().for_each(|place| plan[*place].picks.extend(new.clone()));
            amended.push(plan);
            continue;
        };
        if count > 1 {
            amended.push(plan.clone());
        }
        for place in places {
            let mut plan = plan.clone();
            let part = &mut plan[place];
            (part.count.count == 0 && part.count.modifier >= count).then_some(())?;
            part.count.modifier -= count;
            let kept = if count == 1 { &part.picks[..] } else { &[] };
            let swapped = Part { count: Formula::flat(1), picks: [kept, &new[..]].concat(), ..part.clone() };
            plan.insert(place + 1, swapped);
            plan.retain(|part| part.count != Formula::flat(0));
            amended.push(plan);
        }
    }
    (amended != plans).then_some(amended)
}
