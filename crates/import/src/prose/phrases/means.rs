//! The kind of attack that a rule is about.

use highlander_statblock::{AnyOf, Fact, Pick, Quality, Requirement};

use super::defence::types;
use super::picks::names;
use crate::prose::context::Context;
use crate::text::cursor::{Cursor, Glossary};

/// "with a melee weapon attack", "with its gore".
pub(in crate::prose) fn means(cursor: &mut Cursor, context: Option<&Context>) -> Option<Vec<Requirement>> {
    const KINDS: Glossary = &[
        ("[any|one] (melee|ranged) weapon [attack]", "it is a weapon"),
        ("[any|one] (melee|ranged) spell attack", "it is a spell"),
        ("[any|one] [melee or ranged] weapon [attack]", "it is a weapon"),
        ("[any|one] spell attack", "it is a spell"),
        ("[any|one] [melee|ranged|melee or ranged] attack [roll]", ""),
    ];
    let named = context.and_then(|context| {
        cursor.attempt(|cursor| cursor.expect("[its|one]").and_then(|()| names(cursor, context)))
    });
    if let Some(picks) = named {
        cursor.eat("(attack|attacks)");
        let qualities = picks
            .into_iter()
            .map(|pick| if let Pick::Named(name) = pick { Some(Quality::Named(name)) } else { None });
        return Some(vec![AnyOf(vec![Fact::ItIs(AnyOf(qualities.collect::<Option<_>>()?))])]);
    }
    let first = cursor.attempt(types);
    let reach = { *cursor }
        .translate(&[("[any|one] melee !or", "it is melee"), ("[any|one] ranged", "it is ranged")]);
    let kind = cursor.translate(KINDS)?;
    let dealt =
        first.or_else(|| cursor.attempt(|cursor| cursor.expect("that deals").and_then(|()| types(cursor))));
    let dealt =
        dealt.map(|types| AnyOf(vec![Fact::ItIs(Quality::Dealing(types.into_iter().collect()).into())]));
    Some([reach.unwrap_or_default(), kind, dealt.into_iter().collect()].concat())
}
