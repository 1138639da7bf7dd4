//! Features that cast a spell.

use super::spells::terms;
use crate::prose::context::Context;
use crate::prose::phrases::spell::named;
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;
use highlander_statblock::{Feature, Known, Parameter, Section, Spellcasting, Uses};

/// "It can cast Misty Step at will", as a trait: the spell says what it costs.
pub(super) fn of_a_trait(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let is_offered = cursor.sees("@ can") && cursor.has("at will") || feature.uses.is_some();
    Some(Reading { section: Some(Section::Trait), ..read(cursor, feature, context).filter(|_| is_offered)? })
}

/// "It casts Bless or Sanctuary, using Wisdom as the spellcasting ability."
pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    cursor.expect("@ [can] [innately|magically] (cast*|uses spellcasting to cast)")?;
    let spells = cursor.list("or", |cursor| named(cursor, context))?;
    let mut list = Spellcasting::default();
    while terms(cursor, &mut list)
        || cursor.eat("(in response to [that] spell's trigger|at will|and [it can <move>])")
    {}
    cursor.expect("$")?;
    cursor.attempt(|cursor| {
        cursor.expect("(its|@'s|!(!{ability}))")?;
        while terms(cursor, &mut list) {}
        cursor.expect("$")
    });
    let mut reading = Reading::of(feature);
    if cursor.eat("@ can't take this action again until start of its next turn $") {
        reading.main.uses = Some(Uses::PerRound(1));
    }
    let shared = (spells.len() > 1 && reading.main.uses.is_some()).then(|| feature.name.clone());
    let template = reading.main.clone();
    let mut castings = spells.iter().map(|spell| {
        let mut casting = template.clone();
        (casting.like, casting.pool) = (Some(spell.name().clone()), shared.clone());
        if spells.len() > 1 {
            casting.name = spell.name().clone();
        }
        let mut set = |key: &str, value: Option<i64>| {
            casting.with.extend(value.map(|value| (key.to_owned(), Parameter::Number(value))))
        };
        set("dc", list.dc.map(i64::from));
        set(
            "attack",
            list.attack
                .map(i64::from)
                .or(list.dc.map(|dc| i64::from(dc) - 8))
                .filter(|_| list.attack.is_some() || !context.spells.is_empty()),
        );
        match spell {
            Known::AtLevel(_, level) => set("slot", Some(i64::from(*level))),
            Known::OnSelf(_) => casting.target = "self".parse().ok(),
            _ => {}
        }
        casting
    });
    reading.main = castings.next()?;
    reading.siblings = castings.collect();
    Some(reading)
}
