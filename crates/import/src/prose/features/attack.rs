//! Attack rolls, in both editions' wording.

use highlander_statblock::*;

use crate::prose::context::{Callable, Context};
use crate::prose::mode::{Mode, Way};
use crate::prose::phrases::creatures::{aim, condition, described, qualifiers};
use crate::prose::phrases::damage::{damage, damage_part, dice, of_type};
use crate::prose::phrases::picks::callable;
use crate::prose::plot::lowering::table;
use crate::prose::plot::{Fork, Node};
use crate::prose::reading::Reading;
use crate::prose::script::Script;
use crate::text::cursor::Cursor;

pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let line = Mode::sought_in(*cursor)?;
    let before = line.since(*cursor);
    *cursor = line;
    let (script, skipped) = opening(cursor, feature, context)?;
    let rest = *cursor;
    let mut reading = Reading::finish(script.clone(), cursor).or_else(|| {
        *cursor = rest;
        buried_damage(script, cursor)
    })?;
    if !before.sees("~~ $") || before.has("<someone-else>") || before.sentences().count() > 1 {
        reading.leave_out(before.0);
    }
    reading.leave_out(skipped.0);
    reading.main.hit.iter_mut().for_each(|step| value_a_grapple(step, context));
    Some(reading)
}

/// A grapple in place of damage is worth that damage, if another attack needs a held target. Else it is never chosen.
fn value_a_grapple(step: &mut Step, context: &Context) {
    let Step::Block(choice) = step else { return };
    let [blow, other] = &mut choice.choose[..] else { return };
    let ([Step::Deed(Deed::Damage(dice, _))], [Step::Deed(Deed::Grapple(dc))]) = (&blow[..], &other[..])
    else {
        return;
    };
    let needs_a_hold = |attack: &Callable| Cursor(&attack.text).this_sentence().has("grappled by @");
    if context.attacks().any(needs_a_hold) {
        let hold = table(|hold: &mut Block| {
            hold.effect = Some(vec![Modifier::Suffers(Condition::Grappled)]);
            (hold.until, hold.worth) = (vec![Ending::Escape(*dc)], dice.average().try_into().ok());
        });
        *other = vec![hold.into()];
    }
}

/// The first damage of a hit whose opening words are not understood.
fn buried_damage(mut script: Script, cursor: &mut Cursor) -> Option<Reading> {
    let mut rest = cursor.seek("{dice} {type}")?;
    let before = rest.since(*cursor);
    script.nodes = damage(&mut rest).filter(|_| !before.has("(dc|<moment>|if|while|when)"))?;
    *cursor = rest;
    let mut reading = Reading::finish(script, &mut Cursor(&[]))?;
    reading.leave_out(before.0);
    Some(reading)
}

/// An attack as far as its damage, and the words of that which were not understood.
fn opening<'c, 'w>(
    cursor: &mut Cursor<'w>,
    feature: &Feature,
    context: &'c Context,
) -> Option<(Script<'c>, Cursor<'w>)> {
    let mut script = Script::of(feature, context);
    let Way { melee, spell } = Mode::read(cursor)?.in_the_pit();
    cursor.eat("[damage] [:|.] [:]");
    let bonus: i8 = cursor.read("# [to hit]")?;
    let (reach, means) = (if melee { "melee" } else { "ranged" }, if spell { "spell" } else { "weapon" });
    script.feature.attack = format!("{reach} {means} {bonus:+}").parse().ok();

    if cursor.eat("with advantage") {
        let first_round =
            cursor.eat("during first round of each combat").then(|| "it is the first round".parse().ok());
        let fact = first_round.map_or_else(|| condition(cursor), |fact| Some(vec![fact?]))?;
        script.while_using(Modifier::Advantage(Roll::Attacks), fact)?;
    }
    // Shorthand leaves out "reach" and "range".
    if let Some(feet) = cursor.attempt(|cursor| {
        cursor
            .take("{dice} ({dice} feet|feet [{dice} feet]|[{dice}])")
            .filter(|_| cursor.sees("(one|1 !{type}|or|{dice} {type})"))
    }) {
        let mut feet = feet.iter().map(|feet| feet.parse().ok());
        let (near, far) = (feet.next().flatten(), feet.next().flatten());
        match melee && far.is_none() {
            true => script.feature.reach = near.filter(|reach| *reach != 5),
            false => (script.feature.range, script.feature.long_range) = (near, far),
        }
    }
    distances(cursor, &mut script.feature);
    if melee && cursor.eat("disadvantage within 5 feet") {
        script.while_using(Modifier::Disadvantage(Roll::Attacks), Vec::new())?;
    }
    aim(cursor).map_or(Some(()), |aim| aim.apply(&mut script.feature))?;
    // Whatever else the line says is not understood, but the damage after it still is.
    let start = *cursor;
    cursor.eat(". this attack ignores half (or|and) three quarters cover");
    let is_whole = cursor.eat("[.] (hit|damage) [:|.]")
        || cursor.sees("({dice} {type}|target (is|must)|target :)")
        || cursor
            .attempt(|cursor| cursor.expect(".").filter(|()| !cursor.is_done() && !cursor.has("hit :")))
            .is_some();
    let mut skipped = Cursor(&[]);
    if !is_whole {
        *cursor = cursor.seek("hit :").or_else(|| cursor.seek("{dice} {type}"))?;
        skipped = cursor.since(start);
        cursor.eat("hit :");
    }
    script.nodes = cursor.attempt(|cursor| hit_damage(cursor, melee, context)).unwrap_or_default();
    if !spell
        && let Some(weakened) =
            cursor.attempt(|cursor| cursor.expect("or half damage").and_then(|()| condition(cursor)))
    {
        script.while_using(Modifier::Enfeebled, weakened)?;
    }
    script.scope.start = script.nodes.len();
    cursor.eat("$");
    Some((script, skipped))
}

/// "It makes one bite attack against a creature that it is grappling. If the attack hits, …"
pub(super) fn follow_up(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    cursor.expect("[@] [<move> and [then]] [can] make* [one]")?;
    let attack = callable(cursor, context)?;
    let mut riders = Cursor(&attack.text);
    let (mut script, skipped) = opening(&mut riders, feature, context)?;
    cursor.eat("attack");
    if cursor.eat("against") {
        aim(cursor).filter(|aim| aim.target.is_none())?.apply(&mut script.feature)?;
    }
    cursor.expect(". (if (attack|it) hits|on hit) [<victim> takes (~ damage|damage as normal) [and]]")?;
    if cursor.eat("and @ hasn't swallowed (another creature|anyone else)") {
        script.feature.requires.push("self is not swallowing anyone".parse().ok()?);
    }
    // What else the attack itself does would be lost, which a swallow makes no matter.
    (riders.is_done() || cursor.sees("[<victim>] <is> (swallowed|engulfed|enveloped|absorbed)"))
        .then_some(())?;
    skipped.is_done().then(|| Reading::finish(script, cursor))?
}

fn distances(cursor: &mut Cursor, feature: &mut Feature) {
    loop {
        if let Some(reach) = cursor.read("[or|and] (reach # [[.] feet]|# feet reach)") {
            feature.reach = Some(reach).filter(|reach| *reach != 5);
        } else if let Some(feet) =
            cursor.take("[or|and] ((range|ranged) # [feet] [{dice} [feet]]|# # [feet] range)")
        {
            let mut feet = feet.iter().map(|feet| feet.parse().ok());
            (feature.range, feature.long_range) = (feet.next().flatten(), feet.next().flatten());
        } else if !cursor.eat(". !(!one)") {
            return;
        }
    }
}

/// The damage at the head of a hit, with its alternatives.
fn hit_damage(cursor: &mut Cursor, is_melee: bool, context: &Context) -> Option<Vec<Node>> {
    let first = |cursor: &mut Cursor| {
        cursor.eat("<victim> takes");
        // The build warns of damage with no type.
        let untyped = |cursor: &mut Cursor| {
            Some(of_type(&dice(cursor)?, DamageType::Untyped))
                .filter(|_| cursor.eat("damage") || cursor.sees("($|plus)"))
        };
        damage_part(cursor).or_else(|| untyped(cursor)).filter(|_| !cursor.sees("<moment>"))
    };
    let mut nodes = cursor.attempt(first)?;
    loop {
        if cursor.eat("(if|when) used with (two|both) hands to make melee attack") {
            cursor.attempt(at_range);
        } else if let Some(two_handed) = cursor.attempt(|cursor| two_handed(cursor, &nodes)) {
            if !context.has_shield {
                nodes = two_handed;
            }
        } else if let Some(in_melee) = cursor.attempt(|cursor| {
            alternative(cursor, &nodes).filter(|_| cursor.eat("(if used to make melee attack|in melee)"))
        }) {
            if is_melee {
                nodes = in_melee;
            }
        } else if cursor.attempt(at_range).is_some() {
            // In the pit, what can be used in melee is.
        } else if let Some((then, requires)) = cursor.attempt(|cursor| {
            Some((
                alternative(cursor, &nodes)?,
                enlarged(cursor, context).or_else(|| closing_condition(cursor))?,
            ))
        }) {
            nodes = vec![Node::If(Fork { requires, then, otherwise: nodes, ..Fork::default() })];
        } else if let Some(extra) = cursor.attempt(|cursor| extra(cursor, &nodes)) {
            nodes.extend(extra);
        } else {
            return Some(nodes);
        }
    }
}

/// "or 9 (1d10 + 4) slashing damage", in place of `usual`. It may leave out the type, and parts that stay.
fn alternative(cursor: &mut Cursor, usual: &[Node]) -> Option<Vec<Node>> {
    cursor.expect("or")?;
    let mut parts = damage(cursor).or_else(|| {
        let [Node::Deed(Deed::Damage(_, kind))] = usual else { return None };
        Some(vec![Node::Deed(Deed::Damage(cursor.read("{dice} [damage]")?, *kind))])
    })?;
    if let ([only], [_, _, ..]) = (&parts[..], usual) {
        let replaced = usual.iter().position(|part| part.damage_type() == only.damage_type())?;
        parts = [&usual[..replaced], &parts[..], &usual[replaced + 1..]].concat();
    }
    Some(parts)
}

fn two_handed(cursor: &mut Cursor, usual: &[Node]) -> Option<Vec<Node>> {
    cursor.eat("(if|when) (used|wielded) (one handed|(with|in) one hand)");
    let parts = alternative(cursor, usual)?;
    cursor.expect(
        "(if|when) (used|wielded) ((with|in) (two|2|both) hands|two handed) [to make melee attack|in melee]",
    )?;
    Some(parts)
}

fn at_range(cursor: &mut Cursor) -> Option<()> {
    cursor.expect("[in melee] or")?;
    damage(cursor).map(drop).or_else(|| cursor.expect("{dice}"))?;
    cursor.expect("(at range|(if|when) thrown)")
}

fn extra(cursor: &mut Cursor, before: &[Node]) -> Option<Vec<Node>> {
    // A bare "+" is not among the words, so a part of a new type stands for one.
    if !cursor.eat("(plus|and)") {
        let mut ahead = *cursor;
        let kind: DamageType = ahead.take("{dice} {type} [damage] ($|and|{dice})")?.get(1)?.parse().ok()?;
        before
            .iter()
            .all(|part| matches!(part, Node::Deed(Deed::Damage(_, other)) if *other != kind))
            .then_some(())?;
    }
    let part = damage_part(cursor).filter(|_| !cursor.sees("<moment>"))?;
    Some(Node::guarded(cursor.attempt(closing_condition).unwrap_or_default(), part))
}

fn closing_condition(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    let against = |cursor: &mut Cursor| {
        cursor.expect("(against|to)")?;
        Some([described(cursor)?, qualifiers(cursor)].concat()).filter(|requires| !requires.is_empty())
    };
    condition(cursor).or_else(|| against(cursor)).filter(|_| cursor.sees("($|plus|and)"))
}

/// "While enlarged", if it has the well-known action that makes it so.
fn enlarged(cursor: &mut Cursor, context: &Context) -> Option<Vec<Requirement>> {
    let grows =
        |action: &Callable| Cursor(&action.text).has("while enlarged @ is {size} doubles its damage dice");
    (cursor.sees("(while|if) enlarged") && context.callable.iter().any(grows)).then(|| cursor.advance(2))?;
    Some(vec!["self is under Enlarged".parse().ok()?])
}
