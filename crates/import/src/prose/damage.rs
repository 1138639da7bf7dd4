//! Amounts of damage.

use highlander_statblock::{Deed, Formula};

use super::pattern::Cursor;
use super::plot::Node;

/// "7 (2d6) fire damage plus 3 (1d6) cold damage".
pub(super) fn damage(cursor: &mut Cursor) -> Option<Vec<Node>> {
    cursor.list("(plus|and)", |cursor| damage_part(cursor).filter(|_| !cursor.sees("<moment>")))
}

/// The same, with no choice in it.
pub(super) fn damage_deeds(cursor: &mut Cursor) -> Option<Vec<Deed>> {
    let parts = cursor.list("(plus|and)", damage_part)?;
    parts.into_iter().map(|part| if let Node::Deed(deed) = part { Some(deed) } else { None }).collect()
}

pub(super) fn damage_part(cursor: &mut Cursor) -> Option<Node> {
    const CHOSEN: &str =
        "((@'s|its|~) choice|whichever @ ~|. @ chooses (damage type|type of damage) [when it attacks])";
    let dice = |cursor: &mut Cursor| {
        cursor.read::<Formula>("[extra|additional|another] {dice} [points of|extra|additional]")
    };
    let choice = cursor.attempt(|cursor| {
        let dice = dice(cursor)?;
        let types =
            cursor.list("or", |cursor| cursor.read("{type} [damage]")).filter(|types| types.len() > 1)?;
        cursor.expect(CHOSEN)?;
        Some(Node::Choice(types.into_iter().map(|kind| vec![Node::Deed(Deed::Damage(dice, kind))]).collect()))
    });
    choice.or_else(|| {
        cursor.attempt(|cursor| {
            let part = Deed::Damage(dice(cursor)?, cursor.read("{type}")?);
            // Shorthand leaves out "damage".
            (cursor.eat("damage") || !cursor.sees("[or] {type}")).then_some(Node::Deed(part))
        })
    })
}
