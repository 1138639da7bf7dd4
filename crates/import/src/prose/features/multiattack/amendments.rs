//! What later words add to a list of attacks, or forbid in it.

use super::lists::alternatives;
use super::plan::{MOST_ROUTINES, Part, Plan};
use super::replacements::{HOLDING, exchange, is_for_the_held, replacement};
use crate::prose::context::Context;
use crate::prose::phrases::picks::names;
use crate::text::cursor::Cursor;
use highlander_statblock::Formula;

pub(super) fn amendment(cursor: &mut Cursor, plans: &[Plan], context: &Context) -> Option<Vec<Plan>> {
    let amended = cursor
        .attempt(|cursor| proviso(cursor, plans, context))
        .or_else(|| amend(cursor, plans.to_vec(), context))?;
    let amended = cursor.attempt(|cursor| proviso(cursor, &amended, context)).unwrap_or(amended);
    cursor.eat("provided it is in appropriate form");
    cursor.expect("$").filter(|()| amended.len() <= MOST_ROUTINES).map(|()| amended)
}

fn amend(cursor: &mut Cursor, mut plans: Vec<Plan>, context: &Context) -> Option<Vec<Plan>> {
    let replaced = cursor.attempt(|cursor| exchange(cursor, &plans, context));
    if let Some(replaced) = replaced.or_else(|| cursor.attempt(|cursor| replacement(cursor, &plans, context)))
    {
        return Some(replaced);
    }
    if cursor.eat("(or|alternatively)") {
        plans.extend(alternatives(cursor, context)?);
        return Some(plans);
    }
    let after_hit = cursor.eat("if (that|this) attack hits");
    let needs_a_hold = cursor.eat(HOLDING);
    let beside = cursor
        .sees("([@|it|they] (then|can then|can also|also|may also)|in addition|additionally|afterward*)")
        || cursor.sees("[@|it] [can] (use*|make*)")
            && !cursor.this_sentence().has("(instead|place|only|or)")
            && plans.iter().flatten().all(|part| !part.is_attack);
    cursor.eat("(in addition|additionally|afterward*)");
    (after_hit || beside).then_some(())?;
    let mut more = alternatives(cursor, context)?;
    let mut added = more.iter().flatten().flat_map(|part| &part.picks);
    (!needs_a_hold || added.all(|pick| is_for_the_held(pick, context))).then_some(())?;
    if after_hit {
        cursor.expect("against same target")?;
        let [part] = &mut more.first_mut()?[..] else { return None };
        part.after_hit = part.count == Formula::flat(1);
        part.after_hit.then_some(())?;
    }
    Some(plans.iter().flat_map(|first| more.iter().map(|then| [&first[..], &then[..]].concat())).collect())
}

const APART: &str = "((against|at|on) [two] different targets|[<self>] can't (make|use) both attacks against same target|(each|these) attack* must (target|be against) different <victims>)";

/// Two attacks, the second at another target.
fn apart(mut plans: Vec<Plan>) -> Option<Vec<Plan>> {
    let [plan] = &mut plans[..] else { return None };
    let [first, second] = &mut plan[..] else { return None };
    second.elsewhere = first.count == Formula::flat(1) && second.count == Formula::flat(1);
    second.elsewhere.then_some(plans)
}

/// "…, only one of which can be a bite", "…, each of which it can replace with Fling".
pub(super) fn proviso(cursor: &mut Cursor, plans: &[Plan], context: &Context) -> Option<Vec<Plan>> {
    if cursor.eat(APART) {
        return apart(plans.to_vec());
    }
    let [plan] = plans else { return None };
    let (last, before) = plan.split_last().filter(|(last, _)| last.is_attack && last.count.count == 0)?;
    if cursor.eat("(neither|none) of which can be [with its]") {
        let barred = names(cursor, context)?;
        cursor.eat("attack");
        let picks: Vec<_> = last.picks.iter().filter(|pick| !barred.contains(pick)).cloned().collect();
        return (!picks.is_empty()).then(|| vec![[before, &[Part { picks, ..last.clone() }]].concat()]);
    }
    if cursor.eat("[at least] one of which must be [made] [with its]") {
        let named = names(cursor, context).filter(|_| last.count.modifier > 1)?;
        cursor.eat("attack");
        let rest = Part { count: Formula::flat(last.count.modifier - 1), ..last.clone() };
        return Some(vec![[before, &[Part::attacks(1, named), rest]].concat()]);
    }
    if cursor.eat("each [one] with different weapon") {
        (last.count.modifier == 2).then_some(())?;
        let pair = |first: usize| {
            let parts = [last.picks[first..=first].to_vec(), last.picks[first + 1..].to_vec()];
            [before, &parts.map(|picks| Part::attacks(1, picks))].concat()
        };
        return Some((0..last.picks.len().saturating_sub(1)).map(pair).collect::<Vec<_>>())
            .filter(|all| !all.is_empty());
    }
    let once = cursor.attempt(|cursor| {
        let is_only = cursor.eat("but [it] can [only] (use|make) [its]");
        (is_only || cursor.eat("but [it] (can't make more than|can make only|can only make) one"))
            .then_some(())?;
        names(cursor, context)
            .filter(|named| named.len() == 1 && (!is_only || cursor.eat("[attack] [only] once")))
    });
    let capped = once.is_some() || cursor.eat("[but|:] (only|no more than) one [of (which|them|these attacks|those attacks)] (can|may) be [made] [with its]");
    (capped || cursor.eat("each of which it can replace with [one] [use of]")).then_some(())?;
    let named = once.or_else(|| names(cursor, context))?;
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
