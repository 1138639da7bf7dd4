//! What happens to a target, clause by clause: damage, saving throws, deeds and effects.

use highlander_statblock::*;

use super::creatures::{condition, described};
use super::effect::{CURSE, Tie, effect, tie_of_subject};
use super::lexicon::{DEEDS, OWN_DEEDS};
use super::pattern::Cursor;
use super::plot::{Effect, Node, Throw, last_effect};

/// Clauses nest ("if …, it must save or …"), but never deeply in a real rule.
const DEEPEST: u8 = 4;

/// "7 (2d6) fire damage plus 3 (1d6) cold damage".
pub(super) fn damage(cursor: &mut Cursor) -> Option<Vec<Node>> {
    let mut parts = vec![damage_part(cursor)?];
    while let Some(part) =
        cursor.attempt(|cursor| cursor.expect("(plus|and)").and_then(|()| damage_part(cursor)))
    {
        parts.push(part);
    }
    Some(parts)
}

/// The same, with no choice in it.
pub(super) fn damage_deeds(cursor: &mut Cursor) -> Option<Vec<Deed>> {
    damage(cursor)?
        .into_iter()
        .map(|part| if let Node::Deed(deed) = part { Some(deed) } else { None })
        .collect()
}

pub(super) fn damage_part(cursor: &mut Cursor) -> Option<Node> {
    let dice = |cursor: &mut Cursor| {
        cursor.read::<Formula>("[extra|additional|another] {dice} [points of|extra|additional]")
    };
    let choice = cursor.attempt(|cursor| {
        let dice = dice(cursor)?;
        let types =
            cursor.list("or", |cursor| cursor.read("{type} [damage]")).filter(|types| types.len() > 1)?;
        cursor.expect("(@'s|its|~) choice")?;
        Some(Node::Choice(types.into_iter().map(|kind| Deed::Damage(dice, kind)).collect()))
    });
    choice.or_else(|| {
        cursor.attempt(|cursor| {
            let part = Deed::Damage(dice(cursor)?, cursor.read("{type}")?);
            (cursor.eat("damage") || cursor.sees("(plus|and|$)")).then_some(Node::Deed(part))
        })
    })
}

/// The save that `pattern` gives a DC and abilities for.
pub(super) fn save(cursor: &mut Cursor, pattern: &str) -> Option<Save> {
    cursor.attempt(|cursor| {
        let captures = cursor.take(pattern)?;
        let dc = captures.iter().find_map(|capture| capture.parse().ok())?;
        Some(Save::Plain(AnyOf(captures.iter().filter_map(|capture| capture.parse().ok()).collect()), dc))
    })
}

/// Reads outcomes as far as they go, and adds them to `nodes`.
pub(super) fn outcomes(cursor: &mut Cursor, nodes: &mut Vec<Node>, depth: u8) -> Option<()> {
    (depth < DEEPEST).then_some(())?;
    let joined = |cursor: &mut Cursor| {
        cursor.eat("[and] [then]");
        outcome(cursor, nodes, depth)
    };
    cursor.list("", joined).map(drop)
}

/// Reads one outcome. `nodes` changes only if it succeeds.
fn outcome(cursor: &mut Cursor, nodes: &mut Vec<Node>, depth: u8) -> Option<()> {
    if let Some(own) = cursor.attempt(|cursor| cursor.expect("@").and_then(|()| own_deeds(cursor, nodes))) {
        nodes.extend((!own.is_empty()).then_some(Node::Own(own)));
        return Some(());
    }
    if cursor.sees("(grapple ends|grappled condition ends|[which] [is] no longer grappled)") {
        last_effect(nodes, |effect| effect.has(Modifier::Swallowed))?;
        return cursor.expect("(grapple ends|grappled condition ends|[which] [is] no longer grappled)");
    }
    let sized = |cursor: &mut Cursor| cursor.sees("{size} or smaller").then(|| described(cursor))?;
    if let Some(requires) = condition(cursor).or_else(|| cursor.attempt(sized)) {
        let mut inner = Vec::new();
        outcomes(cursor, &mut inner, depth + 1)?;
        nodes.extend(Node::guarded(requires, inner));
        return Some(());
    }
    let (bare, subject) = (*cursor, tie_of_subject(*cursor));
    cursor.eat("<victim> [also|then]");
    let (with_subject, mut without) = (*cursor, bare);
    if let Some((effect, tie)) =
        cursor.attempt(effect).or_else(|| effect(&mut without).inspect(|_| *cursor = without))
    {
        let requires = trailing_condition(cursor);
        return add_effect(nodes, effect, tie.or(subject), requires);
    }
    // "A poisoned creature takes…" is about some targets and some time, which only an effect can say.
    subject.is_none().then_some(())?;
    *cursor = with_subject;
    if let Some(throw) = cursor.attempt(|cursor| saving_throw(cursor, depth)) {
        nodes.push(Node::Throw(throw));
    } else if let Some(parts) =
        cursor.attempt(|cursor| cursor.expect("[<take>]").and_then(|()| damage(cursor)))
    {
        let requires = trailing_condition(cursor);
        // Damage at the head is one blow, and is what "half damage" halves.
        let head = nodes.iter().take_while(|node| node.is_damage()).count();
        nodes.splice(head..head, Node::guarded(requires, parts));
    } else {
        let mut without = bare;
        let deeds = cursor
            .translate::<Deed>(DEEDS)
            .or_else(|| without.translate(DEEDS).inspect(|_| *cursor = without))?;
        nodes.extend(Node::guarded(trailing_condition(cursor), deeds.into_iter().map(Node::Deed).collect()));
    }
    Some(())
}

/// An "if" that closes its clause, and so is about what came before it.
fn trailing_condition(cursor: &mut Cursor) -> Vec<Requirement> {
    cursor.attempt(|cursor| condition(cursor).filter(|_| cursor.sees("($|and)"))).unwrap_or_default()
}

fn own_deeds(cursor: &mut Cursor, before: &[Node]) -> Option<Vec<Deed>> {
    if cursor.eat("regains (hp equal to (that|this) amount|equal number of hp|that many hp)") {
        let Node::Deed(Deed::Drain(amount)) = before.last()? else { return None };
        return (!matches!(amount, Amount::Rolled(_))).then(|| vec![Deed::Heal(amount.clone())]);
    }
    cursor.translate(OWN_DEEDS)
}

/// "must succeed on a DC 13 Constitution saving throw or …", and its kin. Later sentences may fill it in.
fn saving_throw(cursor: &mut Cursor, depth: u8) -> Option<Throw> {
    cursor.eat("(is subjected to following effect|must make following save) (.|:)");
    if let Some(terms) = save(cursor, "{ability} save : dc #") {
        return Some(Throw::new(terms));
    }
    if let Some(terms) = save(cursor, "(that|who) (fails|fail) <save>") {
        let mut throw = Throw::new(terms);
        return outcomes(cursor, &mut throw.fail, depth + 1).map(|()| throw);
    }
    let mut throw = Throw::new(save(cursor, "<must-save> <save>")?);
    if cursor.eat("or") {
        outcomes(cursor, &mut throw.fail, depth + 1)?;
    } else if cursor.sees("(taking|and take|falling|becoming|gaining|suffering)") {
        outcomes(cursor, &mut throw.fail, depth + 1)?;
        cursor.expect("<failure>")?;
    } else {
        return Some(throw);
    }
    let half = |cursor: &mut Cursor| {
        cursor.expect("[or|and] [taking|takes|take] [only] half [as much|that|of] [{type}] [damage]")?;
        spared(cursor);
        cursor.expect("<success>")
    };
    throw.success.extend(cursor.attempt(half).map(|()| Node::Deed(Deed::HalfDamage)));
    Some(throw)
}

/// "and isn't pushed or knocked prone": a success does not bring what a failure does, which goes without saying.
pub(super) fn spared(cursor: &mut Cursor) -> bool {
    const NOT: &str = "(and|but) [<victim>] (isn't|aren't|not|doesn't|don't|avoids|avoid|(suffers|suffer) no|no|negates|prevents|negate)";
    const ITEM: &str = "({condition}|pushed|pulled|cursed|swallowed|[its] speed|doesn't|isn't|one level|~)";
    let read = cursor.attempt(|cursor| {
        cursor.expect(NOT)?;
        cursor.list("", |cursor| {
            (!cursor.sees("(is|are|but|instead|takes|on|with successful)") && cursor.eat(ITEM)).then_some(())
        })
    });
    read.is_some()
}

/// An effect whose end is unsaid lasts as long as the one before it.
pub(super) fn add_effect(
    nodes: &mut Vec<Node>,
    mut effect: Effect,
    tie: Option<Tie>,
    requires: Vec<Requirement>,
) -> Option<()> {
    let is_part = effect.span.is_unsaid() && requires.is_empty() && effect.name.is_none();
    let follows = matches!(nodes.last(), Some(Node::Effect(_))) && is_part;
    let Some(tie) =
        tie.filter(|tie| matches!(tie, Tie::Last) || !tie.holds(&effect)).or(follows.then_some(Tie::Last))
    else {
        let swallows = effect.has(Modifier::Swallowed).then_some(Node::Deed(Deed::Release));
        nodes.extend(Node::guarded(requires, swallows.into_iter().chain([Node::Effect(effect)]).collect()));
        return Some(());
    };
    let host = last_effect(nodes, |host| tie.holds(host))?;
    // A repeated save or a waking can be said of the whole; any other ending would be the clause's alone.
    (requires.is_empty()
        && effect.span.rolled.is_none()
        && (effect.span.until.is_empty() || host.span.is_unsaid()))
    .then_some(())?;
    let independent = matches!(tie, Tie::Last) && !host.imposes(Condition::Grappled);
    effect.modifiers.retain(|modifier| !host.has(*modifier));
    (if independent { &mut host.modifiers } else { &mut host.dependents }).extend(effect.modifiers);
    host.recurring.extend(effect.recurring);
    host.span.add(effect.span);
    host.span.outlasts |= matches!(tie, Tie::Named(CURSE));
    Some(())
}
