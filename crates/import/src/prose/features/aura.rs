//! What the monster's friends gain from being near it, and what its enemies lose.

use highlander_statblock::{Block, Ending, Feature, Modifier, Shape, Target, Trigger};

use crate::prose::context::Context;
use crate::prose::phrases::creatures::{described, qualifiers};
use crate::prose::phrases::effect::effect;
use crate::prose::plot::lowering::table;
use crate::prose::plot::{Effect, Node};
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;

const AWAKE: &str = "(while|as long as|if|unless) (@|it) (is conscious|isn't incapacitated|is incapacitated)";

/// "Allies within 10 feet of it have advantage on saving throws against being frightened."
pub(super) fn read(cursor: &mut Cursor, feature: &Feature, _: &Context) -> Option<Reading> {
    const FRIENDS: &str = "[all|any|each] [of] [its|@'s] (allies|ally|(friendly|allied) <victims>|<victims> of (@'s|its) choice) <near>";
    let mut needs_wits = cursor.eat(AWAKE);
    let includes_itself = cursor.eat("@ and");
    let kinds = cursor.attempt(|cursor| {
        cursor.expect("[all|any|each] (friendly|allied) !<victims>")?;
        described(cursor).filter(|_| cursor.eat("<near>"))
    });
    let mut requires = kinds.or_else(|| cursor.expect(FRIENDS).map(|()| Vec::new()))?;
    requires.extend(qualifiers(cursor));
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

/// "A creature has disadvantage on attack rolls while within 5 feet of it."
pub(super) fn bane(cursor: &mut Cursor, feature: &Feature, _: &Context) -> Option<Reading> {
    cursor.eat("(all|any|each)");
    let mut requires = [described(cursor)?, qualifiers(cursor)].concat();
    let near = cursor.read("<near>");
    requires.extend(qualifiers(cursor));
    let (bane, None) = effect(cursor)? else { return None };
    let feet = near.or_else(|| cursor.read("while [it is|they are] <near>"))?;
    cursor.expect("$")?;
    let hinders = |modifier: &Modifier| matches!(modifier, Modifier::Disadvantage(_) | Modifier::NoHealing);
    let is_plain = bane == Effect { modifiers: bane.modifiers.clone(), ..Effect::default() };
    (is_plain && bane.modifiers.iter().all(hinders) && feature.uses.is_none()).then_some(())?;

    let mut aura = feature.clone();
    (aura.when, aura.target) = (Some(Trigger::EnemyTurnStart), Some(Target::Area(feet, Shape::Radius)));
    aura.requires.extend(requires);
    aura.ruling =
        Some("It holds from the start of a turn that a creature begins near it, until its next.".to_owned());
    let until = vec![Ending::TurnStart, Ending::SourceDrops];
    aura.steps
        .push(table(|block: &mut Block| (block.effect, block.until) = (Some(bane.modifiers), until)).into());
    Some(Reading::of(&aura))
}
