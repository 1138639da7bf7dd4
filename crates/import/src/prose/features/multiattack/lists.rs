//! The attacks that a Multiattack lists, and the alternatives among them.

use super::plan::{MOST_ROUTINES, Part, Plan};
use crate::prose::context::Context;
use crate::prose::phrases::picks::{attacks_of_a_kind, callable, known_spell, names};
use crate::text::cursor::Cursor;
use highlander_statblock::{Formula, Pick};

pub(super) fn alternatives(cursor: &mut Cursor, context: &Context) -> Option<Vec<Plan>> {
    let mut plans = sequence(cursor, context)?;
    while let Some(more) =
        cursor.attempt(|cursor| cursor.expect("or").and_then(|()| sequence(cursor, context)))
    {
        plans.extend(more);
    }
    // "Two slams, two stomps, or one of each".
    if let [[first], [second]] = plans.iter().map(Vec::as_slice).collect::<Vec<_>>()[..]
        && [first, second].iter().all(|part| part.count == Formula::flat(2))
        && cursor.eat("or one of each")
    {
        return Some(vec![vec![Part::attacks(2, [&first.picks[..], &second.picks[..]].concat())]]);
    }
    // In "uses its Roar and makes two bites or two claws", the words do not say how far the "or" reaches.
    let opens_with_use = plans.first()?.first().is_some_and(|part| !part.is_attack);
    let unclear =
        opens_with_use && plans[0].len() > 1 && plans.iter().any(|plan| plan.first() != plans[0].first());
    (!unclear).then_some(plans)
}

fn sequence(cursor: &mut Cursor, context: &Context) -> Option<Vec<Plan>> {
    let items = cursor.list("[and|plus|as well as|followed by] [then]", |cursor| {
        cursor.eat("[if it can] [@|it|they] [can|may] [then|also|either] [throws]");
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
    let total: u8 = cursor.read(
        "[makes|make] [either] # [melee|ranged] [weapon] attacks [per (round|turn)] [:|. !(it|@)] [either]",
    )?;
    // In "two attacks with its claws and casts one spell", the spell is not one of the two.
    let is_one_kind = cursor.sees("with");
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
            (next.is_attack || !is_one_kind).then_some(())?;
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

/// "twice", "three times".
pub(super) fn times(cursor: &mut Cursor) -> Option<u8> {
    let said = [("once", 1), ("twice", 2), ("thrice", 3)].into_iter().find(|(word, _)| cursor.eat(word));
    said.map(|(_, times)| times).or_else(|| cursor.read("# times"))
}

/// "makes as many Bite attacks as it has heads".
fn one_for_each_head(cursor: &mut Cursor, context: &Context) -> Option<Vec<Pick>> {
    cursor.eat("[makes] [as many|one]");
    names(cursor, context).filter(|_| {
        cursor
            .eat("[attack|attacks] (as it has heads|[once] (with|for) each of its heads|(per|for each) head)")
    })
}

fn part(cursor: &mut Cursor, context: &Context) -> Option<Part> {
    let made = |count, picks, is_attack| Some(Part { count, is_attack, ..Part::attacks(1, picks) });
    let often = |cursor: &mut Cursor| Formula::flat(times(cursor).unwrap_or(1).into());
    if let Some(picks) =
        cursor.translate(&[("cast* [one] spell", "a spell"), ("cast* [one] cantrip", "a cantrip")])
    {
        return made(Formula::flat(1), picks, false);
    }
    if let Some(picks) = cursor.attempt(|cursor| one_for_each_head(cursor, context)) {
        return Some(Part { per_head: context.loses_heads, ..Part::attacks(context.heads?.into(), picks) });
    }
    if cursor.eat("cast*") {
        return made(Formula::flat(1), vec![known_spell(cursor, context)?], false);
    }
    if cursor.eat("((uses|use) [either] [its]|one use of [its])") {
        let picks = names(cursor, context)?;
        cursor.eat("(action|ability|attack)");
        let count = often(cursor);
        cursor.eat("((if|when) [it is] (available|able)|if it can|if possible)");
        return made(count, picks, false);
    }
    if cursor.sees("(attacks|attack|once|twice|thrice|# times|with its)") {
        cursor.eat("(attacks|attack)");
        let early = times(cursor);
        if !cursor.eat("with [either] [its]") {
            return Some(Part::attacks(
                early?.into(),
                context.attacks().map(|it| Pick::Named(it.name.clone())).collect(),
            ))
            .filter(|part| !part.picks.is_empty());
        }
        let picks = names(cursor, context)?;
        let late = cursor.attempt(|cursor| times(cursor).filter(|_| early.is_none() && !cursor.sees("with")));
        return Some(Part::attacks(early.or(late).unwrap_or(1).into(), picks));
    }
    let is_mixed = cursor.this_sentence().has("any combination of");
    let makes = cursor.eat("(makes|make) [either] [up to|any combination of|any]");
    let Some(count) =
        cursor.read("#").or_else(|| cursor.read("{dice}")).or(makes.then_some(Formula::flat(1)))
    else {
        // "… and its hooves", "… and a tail attack".
        cursor.eat("its");
        let named = callable(cursor, context)?;
        cursor.eat("attack");
        let count = often(cursor);
        cursor.eat("if it can");
        return made(count, vec![Pick::Named(named.name.clone())], named.mode.is_some());
    };
    if let Some(picks) =
        cursor.attempt(|cursor| cursor.expect("[melee|ranged]").and_then(|()| names(cursor, context)))
    {
        cursor.eat("[melee|ranged] [attack|attacks] [in any combination] [if it can]");
        return made(count, picks, true);
    }
    cursor.eat("(other|more|additional)");
    let of_a_kind = cursor.attempt(|cursor| attacks_of_a_kind(cursor, context));
    if cursor.eat("[either] (with|using|to) [either|any combination of] [its]") {
        let mut picks = names(cursor, context)?;
        let mixed = |cursor: &mut Cursor| {
            cursor.expect("and [its]")?;
            names(cursor, context).filter(|_| is_mixed || cursor.sees("in any combination"))
        };
        picks.extend(cursor.attempt(mixed).unwrap_or_default());
        cursor.eat("in any combination");
        return made(count, picks, true);
    }
    made(count, of_a_kind?, true)
}
