//! What the monster's friends gain from being near it.

use highlander_statblock::{Block, Ending, Feature, Target, Trigger};

use crate::prose::context::Context;
use crate::prose::phrases::creatures::qualifiers;
use crate::prose::phrases::effect::effect;
use crate::prose::plot::Node;
use crate::prose::plot::lowering::table;
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;

const AWAKE: &str = "(while|as long as|if|unless) (@|it) (is conscious|isn't incapacitated|is incapacitated)";

/// "Allies within 10 feet of it have advantage on saving throws against being frightened."
pub(super) fn read(cursor: &mut Cursor, feature: &Feature, _: &Context) -> Option<Reading> {
    const FRIENDS: &str = "[all|any|each] [of] [its|@'s] (allies|ally|(friendly|allied) <victims>|<victims> of (@'s|its) choice) <near>";
    let mut needs_wits = cursor.eat(AWAKE);
    let includes_itself = cursor.eat("@ and");
    cursor.expect(FRIENDS)?;
    let requires = qualifiers(cursor);
    let (boon, None) = effect(cursor)? else { return None };
    needs_wits |= cursor.eat(AWAKE);
    cursor.expect("$")?;
    let is_standing = boon.span.is_unsaid() && boon.during.is_empty() && feature.uses.is_none();
    (is_standing && Node::from(boon.clone()).is_boon()).then_some(())?;
    let mut aura = feature.clone();
    (aura.when, aura.target) = (Some(Trigger::FightStart), Some(Target::EveryAlly));
    aura.requires.extend(requires);
    aura.ruling = Some("It reaches every ally.".to_owned());
    aura.requires.extend("target is not self".parse().ok().filter(|_| !includes_itself));
    let until = vec![if needs_wits { Ending::SourceIncapacitated } else { Ending::SourceDrops }];
    aura.steps
        .push(table(|block: &mut Block| (block.effect, block.until) = (Some(boon.modifiers), until)).into());
    Some(Reading::of(&aura))
}
