//! What is resisted: types of damage, and the attacks that the defence is limited to.

use highlander_statblock::{DamageType, DamageTypes, Defence};

use crate::text::cursor::Cursor;

const WEAPONS: [DamageType; 3] = [DamageType::Bludgeoning, DamageType::Piercing, DamageType::Slashing];

/// A run of damage types, and what limits the weapon types at its end.
pub(crate) fn defence(cursor: &mut Cursor) -> Option<Vec<Defence>> {
    cursor.attempt(|cursor| {
        if cursor.eat("(damage from spells|spell damage)") {
            return Some(vec![Defence::Spells(DamageTypes::ALL)]);
        }
        if cursor.eat("all [other] damage [types] !from") {
            let spared =
                if cursor.eat("(except|but|other than) [for]") { types(cursor)? } else { Vec::new() };
            let rest = DamageType::ALL.iter().filter(|kind| !spared.contains(kind));
            return Some(vec![Defence::Always(rest.copied().collect())]);
        }
        let nonmagical = cursor.eat("(nonmagical|mundane)");
        let Some(types) = types(cursor) else {
            // "Damage from nonmagical weapons" names no type.
            cursor.expect("[weapon] damage")?;
            return Some(vec![limit(cursor, nonmagical)?(WEAPONS.into_iter().collect())]);
        };
        let weapons: DamageTypes =
            types.iter().rev().take_while(|kind| WEAPONS.contains(kind)).copied().collect();
        let limited = limit(cursor, nonmagical).or(nonmagical.then_some(Defence::Nonmagical));
        let covered =
            if weapons.is_empty() || nonmagical { types.iter().copied().collect() } else { weapons };
        let plain = types.iter().filter(|kind| limited.is_none() || !covered.contains(**kind));
        let plain = plain.map(|kind| Defence::Always((*kind).into()));
        Some(plain.chain(limited.map(|limited| limited(covered))).collect())
    })
}

pub(in crate::prose) fn types(cursor: &mut Cursor) -> Option<Vec<DamageType>> {
    cursor.list("(and|or)", |cursor| cursor.read("{type} [damage]"))
}

fn limit(cursor: &mut Cursor, said_nonmagical: bool) -> Option<fn(DamageTypes) -> Defence> {
    const NONMAGICAL: &str = "(from|by|with|dealt by) ((nonmagical|mundane|normal) [weapon] [attacks|weapons|attack|sources] !(and non|non)|(attacks|weapons) that (aren't magical|are nonmagical)|(nonmagical|mundane))";
    const SILVER: &str = "(<not-made-of> (silvered|silver)|[and] (nonsilver|nonsilvered|non silver|non silvered)) [weapons|attacks]";
    const ADAMANTINE: &str =
        "(<not-made-of> adamantine|[and] (nonadamantine|non adamantine)) [weapons|attacks]";
    if cursor.eat("from (magic|magical) weapons wielded by good creatures") {
        return Some(Defence::GoodMagic);
    }
    (cursor.eat(NONMAGICAL) || said_nonmagical && cursor.eat("([from] (attacks|weapons))")).then_some(())?;
    Some(if cursor.eat(SILVER) {
        cursor.eat("or cold iron [weapons]");
        Defence::Unsilvered
    } else if cursor.eat(ADAMANTINE) {
        Defence::NotAdamantine
    } else {
        // Nothing in the bestiary is made of these, so every plain attack is resisted.
        cursor.eat("(<not-made-of>|non) cold iron [weapons|attacks]");
        Defence::NonmagicalAttacks
    })
}
