//! What happens at once: damage, pushes, drains, and what the monster does for itself.

use highlander_statblock::{Amount, Deed};

use crate::prose::damage::damage;
use crate::prose::lexicon::{DEEDS, LATE_ENDINGS, OWN_DEEDS};
use crate::prose::pattern::Cursor;
use crate::prose::place::Place;
use crate::prose::plot::Node;
use crate::prose::script::Script;

/// "takes 7 (2d6) fire damage", "the attack deals an extra 3 (1d6) damage".
pub(super) fn harm(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let dealt = cursor.eat("([this] attack|@|it|they|~) (deal*|does)");
    if !dealt {
        script.victim(cursor)?;
        cursor.eat("<take>");
    }
    let is_extra = cursor.sees("(extra|additional)");
    // What an attack "deals", unless that is extra, is in place of its damage.
    (is_extra || !dealt || !script.is_attack()).then_some(())?;
    let parts = damage(cursor).or_else(|| {
        let kind = script.nodes.first()?.damage_type().filter(|_| is_extra)?;
        Some(vec![Node::Deed(Deed::Damage(cursor.read("~ {dice} damage")?, kind))])
    })?;
    cursor.eat("to <victim>");
    (!cursor.sees("<moment>")).then_some(())?;
    parts.into_iter().try_for_each(|part| script.add(part))
}

/// "is pushed 10 feet", "is knocked prone or pulled 5 feet (the monster's choice)".
pub(super) fn deed(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let deeds = one_deed(script, cursor).filter(|deeds| can_measure(script, deeds))?;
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
    if cursor.eat("<maximum> by (same|equal|that) amount") {
        return Some(vec![Deed::Drain(the_only_damage(script)?)]);
    }
    cursor.translate(DEEDS)
}

/// Whether "the damage", where `deeds` speak of it, is damage that this feature has dealt.
fn can_measure(script: &mut Script, deeds: &[Deed]) -> bool {
    let measures = |deed: &Deed| matches!(deed, Deed::Drain(amount) | Deed::Heal(amount) | Deed::Fortify(amount) if !matches!(amount, Amount::Rolled(_)));
    !deeds.iter().any(measures) || !Place::default().find(&mut script.nodes, &Node::is_damage).is_empty()
}

/// "That amount", where only one can be meant.
fn the_only_damage(script: &mut Script) -> Option<Amount> {
    let parts = Place::default().find(&mut script.nodes, &|node| node.damage_type().is_some());
    (parts.len() == 1).then(|| "the damage".parse().ok())?
}

/// "The monster regains hit points equal to the damage dealt."
pub(super) fn own_deed(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const AS_MUCH: &str =
        "(regains|heals) (<equal> (that|this|same) amount|(equal|same) (number|amount) of hp|that many hp)";
    (cursor.eat("@") || (script.about_monster && cursor.eat("[it]"))).then_some(())?;
    (script.scope.tie.is_none() && !script.scope.loose).then_some(())?;
    script.about_monster = true;
    let deeds = if cursor.eat(AS_MUCH) {
        if let Some((drain, Deed::Drain(amount))) = script.last_deed(|deed| matches!(deed, Deed::Drain(_))) {
            (!matches!(amount, Amount::Rolled(_)) && script.scope.place.contains(&drain.place))
                .then_some(())?;
            drain.place.list(&mut script.nodes)?.push(Node::Own(vec![Deed::Heal(amount)]));
            return Some(());
        }
        vec![Deed::Heal(the_only_damage(script)?)]
    } else if let Some(kind) = cursor.read("(regains|heals) <equal> half [of] {type} [damage] <dealt>") {
        let is_other = |node: &Node| node.damage_type().is_some_and(|other| other != kind);
        Place::default().find(&mut script.nodes, &is_other).is_empty().then_some(())?;
        vec!["heal half the damage".parse().ok()?]
    } else {
        cursor.translate(OWN_DEEDS)?
    };
    can_measure(script, &deeds).then_some(())?;
    match &deeds[..] {
        [] => Some(()),
        [Deed::Heal(amount) | Deed::Fortify(amount)] if !matches!(amount, Amount::Rolled(_)) => {
            script.push(Node::Own(deeds)).map(drop)
        }
        // In an area, it would happen once for each creature caught.
        _ if script.is_home() && script.feature.target.is_some() => None,
        _ => script.add(Node::Own(deeds)),
    }
}
