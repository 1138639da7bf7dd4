//! What can take the place of some of the attacks.

use super::plan::{Part, Plan};
use crate::prose::context::Context;
use crate::prose::phrases::picks::{known_spell, names};
use crate::text::cursor::Cursor;
use highlander_statblock::{Formula, Pick};

pub(super) const HOLDING: &str =
    "(if|while) (@|it) (is grappling [creature|target]|has (creature|target) grappled)";

/// Whether the feature itself says that it needs a hold.
pub(super) fn is_for_the_held(pick: &Pick, context: &Context) -> bool {
    context.callable.iter().any(|it| *pick == Pick::Named(it.name.clone()) && Cursor(&it.text).has("grappl*"))
}

/// "It can replace one attack with a use of X", and "It can use X in place of one attack".
pub(super) fn replacement(cursor: &mut Cursor, plans: &[Plan], context: &Context) -> Option<Vec<Plan>> {
    let ready = cursor.attempt(|cursor| {
        cursor
            .expect("(when|if) [its]")
            .and_then(|()| names(cursor, context))
            .filter(|_| cursor.eat("is available"))
    });
    cursor.eat("(if available|while flying)");
    let needs_a_hold = cursor.eat(HOLDING);
    let new = |cursor: &mut Cursor| {
        cursor.eat("[either] [one] [use of|uses of|attack with|casting of] [its]");
        let picks = names(cursor, context)
            .or_else(|| Some(vec![known_spell(cursor, context)?]))
            .or_else(|| cursor.eat("spell").then(|| vec![Pick::Spell]))
            .or_else(|| ready.clone().filter(|_| cursor.eat("~")))?;
        cursor.eat("[attack|action|use] [if [it is] available|if it can|if able]");
        (!needs_a_hold || picks.iter().all(|pick| is_for_the_held(pick, context))).then_some(picks)
    };
    let old = |cursor: &mut Cursor| {
        let count = if cursor.eat("(any|each) !one") {
            None
        } else {
            Some(cursor.read::<u8>("[any|all] [its] #").unwrap_or(1 + u8::from(cursor.eat("both"))))
        };
        cursor.eat("[of] [its|those|these] [other] [melee|weapon]");
        let picks = cursor.attempt(|cursor| names(cursor, context));
        (cursor.eat("(attack|attacks|them)") || picks.is_some() || cursor.sees("with"))
            .then_some((count, picks))
    };
    let ((count, old), new) = if cursor.eat("(in place of|instead of)") {
        (old(cursor)?, cursor.expect("<self> (can|may) [use|make|cast]").and_then(|()| new(cursor))?)
    } else if cursor.eat("one of (these|those|its) [attacks] can be replaced (with|by)") {
        ((Some(1), None), new(cursor)?)
    } else if cursor.eat("<self> (can|may) [also] [choose to] (replace|forgo)") {
        (old(cursor)?, cursor.expect("(with|to use|to make)").and_then(|()| new(cursor))?)
    } else {
        let new =
            cursor.expect("<self> (can|may) [also] (use|make|cast|substitute)").and_then(|()| new(cursor))?;
        (cursor.expect("(in place of|instead of|for)").and_then(|()| old(cursor))?, new)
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
            // Two of a kind are the only ones that it gives up, so there must be such a pair.
            places.iter().any(|place| plan[*place].count.modifier >= count).then_some(())?;
        }
        for place in places {
            let mut plan = plan.clone();
            let part = &mut plan[place];
            (part.count.count == 0).then_some(())?;
            if part.count.modifier < count {
                continue;
            }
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

/// "It can replace up to two Claw attacks with Spike attacks", one for one.
pub(super) fn exchange(cursor: &mut Cursor, plans: &[Plan], context: &Context) -> Option<Vec<Plan>> {
    cursor.expect("<self> (can|may) replace")?;
    let is_any = cursor.eat("up to");
    let count = cursor.read::<u8>("#").or_else(|| cursor.eat("both").then_some(2)).map(i32::from)?;
    cursor.eat("of (its|these|those)");
    let old = cursor.attempt(|cursor| names(cursor, context));
    cursor.expect("attacks with")?;
    (cursor.read::<u8>("#").map(i32::from).map_or(is_any, |said| said == count) && count > 1).then_some(())?;
    let new = names(cursor, context).filter(|_| cursor.eat("attacks"))?;
    let is_old = |part: &Part| {
        let is_named = old.as_ref().is_none_or(|old| part.picks.iter().any(|pick| old.contains(pick)));
        is_named && part.is_attack && part.count.count == 0 && part.count.modifier >= count
    };
    let mut amended = Vec::new();
    for plan in plans {
        let (mut plan, at) = (plan.clone(), plan.iter().position(is_old));
        amended.extend((at.is_none() || !is_any).then(|| plan.clone()));
        let Some(at) = at else { continue };
        plan[at].count.modifier -= count;
        let kept = if is_any { &plan[at].picks[..] } else { &[] };
        plan.insert(at + 1, Part::attacks(count, [kept, &new[..]].concat()));
        plan.retain(|part| part.count != Formula::flat(0));
        amended.push(plan);
    }
    (amended != plans).then_some(amended)
}
