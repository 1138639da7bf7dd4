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
