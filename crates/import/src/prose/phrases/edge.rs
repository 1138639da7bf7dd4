//! Advantage or disadvantage that one attack roll uses up.

use highlander_statblock::{Ending, Modifier, Roll};

use super::rolls::next_change;
use crate::prose::plot::{Effect, Span};
use crate::text::cursor::{Cursor, Glossary};

pub(in crate::prose) const BEFORE: Glossary = &[
    ("before end of @'s next turn", "end of source's next turn"),
    ("before start of @'s [next] turn", "start of source's next turn"),
    ("before end of <its> next turn", "end of its next turn"),
    ("before start of <its> next turn", "start of its next turn"),
    ("(before end of (its|this|@'s) turn|this turn)", "end of this turn"),
];

/// "has disadvantage on its next attack roll", "the next attack against it has advantage".
pub(super) fn next_attack(cursor: &mut Cursor) -> Option<Effect> {
    cursor.attempt(made).or_else(|| cursor.attempt(suffered)).or_else(|| any_roll(cursor))
}

/// "has disadvantage on the next attack roll or saving throw it makes before its next turn ends".
fn any_roll(cursor: &mut Cursor) -> Option<Effect> {
    let rules = next_change(cursor).filter(|rules| !rules.is_empty())?;
    let is_of = |roll: &str| rules.iter().any(|(modifier, _)| modifier.to_string().contains(roll));
    let mut effect = Effect::default();
    effect.span.until = cursor.translate(BEFORE)?;
    effect.span.until.extend(is_of("attacks").then_some(Ending::Attacks));
    // No ending watches for a save, so only a short time keeps this near the truth.
    effect.rulings.extend(is_of("saves").then_some("A saving throw does not use it up."));
    effect.take_on(rules).map(|()| effect)
}

fn suffered(cursor: &mut Cursor) -> Option<Effect> {
    cursor.expect("next attack [roll] [made] against <victim>")?;
    let until = [vec![Ending::Attacked], cursor.translate(BEFORE).unwrap_or_default()].concat();
    let modifier = match cursor.eat("(has|is made with) advantage") {
        true => Modifier::Exposed,
        false => cursor.expect("(has|is made with) disadvantage").map(|()| Modifier::Elusive)?,
    };
    Some(Effect::of(modifier, Span { until, ..Span::default() }))
}

fn made(cursor: &mut Cursor) -> Option<Effect> {
    let is_the_monsters = cursor.eat("@");
    cursor.expect("<has>")?;
    let favours = cursor.eat("advantage") || cursor.expect("disadvantage").map(|()| false)?;
    cursor.expect("on [its]")?;
    // "Its first attack" with no end would be that of each turn.
    let is_next = cursor.eat("next") || cursor.expect("first").map(|()| false)?;
    let mut has_checks = cursor.eat("ability check or");
    let roll = if cursor.eat("melee [weapon]") { Roll::MeleeAttacks } else { Roll::Attacks };
    let needs_a_weapon = cursor.eat("weapon");
    cursor.expect("attack [roll]")?;
    has_checks |= cursor.eat("or ability check");
    cursor.eat("(it makes|made)");
    let edge = if favours { Modifier::Advantage } else { Modifier::Disadvantage };
    let mut effect = Effect { span: Span::until(Ending::Attacks), ..Effect::default() };
    if cursor.eat("against (<victim>|frightened creature) !that !within") {
        // The edge is the monster's, and its victim bears it.
        (favours && !has_checks && !needs_a_weapon && roll == Roll::Attacks).then_some(())?;
        effect.during.push((Modifier::Exposed, "target is source".parse().ok()?));
        effect.span = Span::until(Ending::SourceAttacks);
    } else if is_the_monsters {
        return None;
    } else if cursor.eat("against @") {
        (!has_checks && !needs_a_weapon).then_some(())?;
        effect.during.push((edge(roll), "target is source".parse().ok()?));
        effect.rulings.push("An attack at anyone uses it up.");
    } else if needs_a_weapon {
        (!has_checks).then_some(())?;
        effect.during.push((edge(roll), "it is a weapon".parse().ok()?));
        effect.rulings.push("An attack of any kind uses it up.");
    } else {
        effect.modifiers.push(edge(roll));
        effect.modifiers.extend(has_checks.then(|| edge(Roll::Checks)));
    }
    let is_open = is_next && cursor.sees("($|<as>)");
    effect.span.until.extend(cursor.translate(BEFORE).or(is_open.then(Vec::new))?);
    Some(effect)
}
