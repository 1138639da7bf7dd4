//! What happens at once: damage, pushes, drains.

use highlander_statblock::{Amount, AnyOf, Condition, Deed, Trigger};

use crate::prose::lexicon::{DEEDS, LATE_ENDINGS};
use crate::prose::phrases::creatures::condition;
use crate::prose::phrases::damage::damage;
use crate::prose::plot::place::Arm;
use crate::prose::plot::{Fork, Node};
use crate::prose::script::Script;
use crate::text::cursor::{Cursor, Glossary};

/// "takes 7 (2d6) fire damage", "the attack deals an extra 3 (1d6) damage".
pub(super) fn harm(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    if cursor.eat("((this attack|attack|@|it) instead deals|<subject> instead takes)") {
        damage(cursor)?.into_iter().try_for_each(|part| script.add(part))?;
        return script.supplant();
    }
    let dealt = cursor.eat("([this|~] attack|@|it|they|~|) [can choose to] (deal*|does)");
    if !dealt {
        script.victim(cursor)?;
        cursor.eat("<take>");
    }
    let is_extra = cursor.sees("(extra|additional)");
    // What an attack "deals", unless that is extra, is in place of its damage.
    (is_extra || !dealt || !script.is_attack() || cursor.sees("{dice} {type} damage instead $"))
        .then_some(())?;
    let parts = damage(cursor).or_else(|| {
        if is_extra && script.feature.when == Some(Trigger::Hitting) && script.nodes.is_empty() {
            return Some(vec![Node::Deed(Deed::WeaponDamage(cursor.read("~ {dice} damage")?))]);
        }
        let kind = script.nodes.first()?.damage_type().filter(|_| is_extra)?;
        Some(vec![Node::Deed(Deed::Damage(cursor.read("~ {dice} damage")?, kind))])
    })?;
    let other = cursor.attempt(|cursor| {
        let then = cursor.expect("or").and_then(|()| damage(cursor))?;
        Some(Fork { requires: condition(cursor)?, then, otherwise: parts.clone(), ..Fork::default() })
    });
    let parts = other.map_or(parts, |fork| vec![Node::If(fork)]);
    cursor.eat("[to <victim>] [from (attack|hit)]");
    (!cursor.sees("<moment>")).then_some(())?;
    parts.into_iter().try_for_each(|part| script.add(part))
}

/// "is pushed 10 feet", "is knocked prone or pulled 5 feet (the monster's choice)".
pub(super) fn deed(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let deeds = one_deed(script, cursor).filter(|deeds| script.can_measure(deeds))?;
    let other = cursor.attempt(|cursor| {
        cursor.expect("or")?;
        one_deed(script, cursor).filter(|_| cursor.eat("@'s choice"))
    });
    let nodes = |deeds: Vec<Deed>| deeds.into_iter().map(Node::Deed).collect::<Vec<_>>();
    if let Some(other) = other {
        return script.add(Node::Choice(vec![nodes(deeds), nodes(other)]));
    }
    if let [Deed::Drain(amount)] = &deeds[..] {
        let _ = cursor.eat(LATE_ENDINGS) || cursor.eat("for # (hour|hours)");
        // It follows the damage, whatever the save made of that.
        if !matches!(amount, Amount::Rolled(_)) && script.scope.tie.is_none() && !script.is_attack() {
            return script.push(Node::Deed(deeds[0].clone())).map(drop);
        }
    }
    nodes(deeds).into_iter().try_for_each(|node| script.add(node))
}

fn one_deed(script: &mut Script, cursor: &mut Cursor) -> Option<Vec<Deed>> {
    if cursor.sees("@") {
        return cursor.translate(DEEDS);
    }
    script.victim(cursor)?;
    // "On a success it is pushed, but isn't knocked prone": as far as on a failure.
    if script.scope.place.arm() == Some(Arm::Success)
        && cursor.eat("<is> [still] pushed [away|back] !(!$ !but !and)")
    {
        return Some(vec![script.last_deed(|deed| matches!(deed, Deed::Push(_)))?.1]);
    }
    if cursor.eat("<maximum> by (same|equal|that) amount") {
        return Some(vec![Deed::Drain(script.the_only_damage()?)]);
    }
    cursor.attempt(cure).or_else(|| cursor.translate(DEEDS))
}

/// "is freed from any disease, poison or blindness".
fn cure(cursor: &mut Cursor) -> Option<Vec<Deed>> {
    const AILMENTS: Glossary = &[
        ("(curse*|disease*)", ""),
        ("poison*", "poisoned"),
        ("blindness", "blinded"),
        ("deafness", "deafened"),
        ("paralysis", "paralyzed"),
        ("{condition} [condition*]", "$1"),
    ];
    cursor.expect("([<is>] (cured|freed) (of|from)|ending|touch (removes|cures|ends)) [any|all]")?;
    let cured = cursor
        .list("[and|or] [of|neutralizes] [any|all]", |cursor| cursor.translate::<Condition>(AILMENTS))?
        .concat();
    cursor.eat("(afflicting|affecting|on) <victim>");
    Some(if cured.is_empty() { Vec::new() } else { vec![Deed::Cure(AnyOf(cured))] })
}

/// "If the target is prone, it takes 3d8 damage instead."
pub(super) fn instead(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    cursor.expect("instead !(!$)").filter(|()| !script.scope.joined)?;
    // Whatever else a failure brought is nothing to a creature that is down.
    let is_final = matches!(script.run(), [Node::Deed(Deed::Die | Deed::Drop)]);
    if is_final && script.scope.place.arm() == Some(Arm::BadFailure) { Some(()) } else { script.supplant() }
}
