//! What befalls the things that a creature wears or carries.

use highlander_statblock::Name;

use crate::prose::plot::{Effect, Fork, Node, Span};
use crate::prose::script::Script;
use crate::text::cursor::Cursor;

/// "Its armor takes a permanent and cumulative -1 penalty to the AC that it offers."
pub(super) fn corrosion(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const CORRODES: &str = "(if <victim> is wearing [nonmagical] [metal] armor (its armor|armor|it)|[any] [nonmagical] [metal] armor (worn by <victim>|<victim> is wearing)) ~~ tak* permanent [and] [cumulative] # penalty to [its] ac [it offers|protection] [per hit]";
    let start = *cursor;
    let penalty: i8 = cursor.read(CORRODES).filter(|penalty| *penalty < 0 && script.is_attack())?;
    let worn = if cursor.since(start).has("metal") { "metal armor" } else { "armored" };
    let corroded = Effect {
        name: Some(Name::new("Corroded Armor")),
        stacks: true,
        rulings: vec!["Armor corrodes as far as AC 10, and never breaks."],
        ..Effect::of(format!("{penalty} ac").parse().ok()?, Span::outlasting())
    };
    let requires = vec![format!("target is tagged {worn}").parse().ok()?];
    let unless = vec!["target has ac at most 10".parse().ok()?];
    script.push(Node::If(Fork { requires, unless, then: vec![corroded.into()], ..Fork::default() })).map(drop)
}

/// "Instead of dealing damage, it can steal an item that isn't a weapon", which it has no cause to do.
pub(super) fn theft(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    (script.is_attack() && cursor.this_sentence().has("(isn't|non) weapon")).then_some(())?;
    cursor.before_stop("instead of dealing damage (@|it) can steal one ~ ... [weapon ...] $")
}

/// "… or lose one item that is not a weapon", with what more is said of the item.
pub(super) fn loss(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    script.victim(cursor)?;
    (cursor.sees("lose* one") && cursor.has("(isn't|non|can't be) weapon")).then_some(())?;
    cursor.expect("lose* one [non weapon] [non armor] [~] (item|object)")?;
    let start = *cursor;
    let mut end = start;
    end.sentence();
    while end.sees("[stolen] (item|object)") {
        end.sentence();
    }
    let said = end.since(start);
    (!said.has("(dc|damage|{condition}|hp)")).then_some(())?;
    cursor.advance(said.0.len() - usize::from(said.0.last().is_some_and(|word| word == ".")));
    script.add(Effect { is_idle: true, span: Span::outlasting(), ..Effect::default() }.into())
}
