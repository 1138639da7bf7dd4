//! Amounts of damage.

use highlander_statblock::{DamageType, Deed, Formula};

use crate::prose::plot::Node;
use crate::text::cursor::Cursor;

/// "7 (2d6) fire damage plus 3 (1d6) cold damage".
pub(in crate::prose) fn damage(cursor: &mut Cursor) -> Option<Vec<Node>> {
    Some(
        cursor
            .list("(plus|and)", |cursor| damage_part(cursor).filter(|_| !cursor.sees("<moment>")))?
            .concat(),
    )
}

/// The same, with no choice in it.
pub(in crate::prose) fn damage_deeds(cursor: &mut Cursor) -> Option<Vec<Deed>> {
    let parts = cursor.list("(plus|and)", damage_part)?.concat();
    parts.into_iter().map(|part| if let Node::Deed(deed) = part { Some(deed) } else { None }).collect()
}

/// The damage of one type, or of one of several.
pub(in crate::prose) fn damage_part(cursor: &mut Cursor) -> Option<Vec<Node>> {
    const CHOSEN: &str = "([of] (@'s|its|~) choice|whichever @ ~|depending on [type of] (weapon|object|form) [thrown|used]|. @ chooses (damage type|type of damage) [when it attacks])";
    cursor.attempt(|cursor| {
        let dice = dice(cursor)?;
        let choice = cursor.attempt(|cursor| {
            let start = *cursor;
            let types =
                cursor.list("or", |cursor| cursor.read("{type} [damage]")).filter(|types| types.len() > 1)?;
            let is_offered = cursor.since(start).has("or") && cursor.sees("($|plus)");
            (cursor.eat(CHOSEN) || is_offered)
                .then(|| types.into_iter().map(|kind| of_type(&dice, kind)).collect())
        });
        let choice = choice.or_else(|| {
            cursor.attempt(|cursor| {
                let first = of_type(&dice, cursor.read("{type} damage or")?);
                let second = of_type(&self::dice(cursor)?, cursor.read("{type} damage")?);
                cursor.eat("(@'s|its) choice").then(|| vec![first, second])
            })
        });
        choice.map(|options| vec![Node::Choice(options)]).or_else(|| {
            let kind = cursor.read("{type}")?;
            // Shorthand leaves out "damage".
            (cursor.eat("damage") || !cursor.sees("[or] {type}")).then(|| of_type(&dice, kind))
        })
    })
}

/// "2d6 + 1d4 + 3".
pub(in crate::prose) fn dice(cursor: &mut Cursor) -> Option<Vec<Formula>> {
    let mut dice = vec![cursor.read::<Formula>("[extra|additional|another] {dice}")?];
    while dice[0].count > 0
        && dice.len() < 4
        && let Some(more) = cursor.0.first().filter(|word| !word.after_pause).and_then(|word| word.dice())
    {
        dice.push(more);
        cursor.advance(1);
    }
    cursor.eat("[points of|extra|additional]");
    Some(dice)
}

pub(in crate::prose) fn of_type(dice: &[Formula], kind: DamageType) -> Vec<Node> {
    dice.iter().map(|dice| Node::Deed(Deed::Damage(*dice, kind))).collect()
}
