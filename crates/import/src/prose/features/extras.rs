//! Damage that a trait adds to the monster's hits, and that its attacks do not show.

use highlander_statblock::{Deed, Feature, Formula, Requirement, Trigger, Uses};

use crate::prose::context::{Callable, Context};
use crate::prose::lexicon::CIRCUMSTANCES;
use crate::prose::phrases::creatures::{described, qualifiers};
use crate::prose::phrases::means::means;
use crate::prose::reading::Reading;
use crate::text::cursor::{Cursor, Glossary};
use crate::text::word::Word;

/// "It deals an extra 7 (2d6) damage to a creature that is frightened."
pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let mut extra = feature.clone();
    extra.uses = extra.uses.or(cursor.eat("once per turn").then_some(Uses::OncePerTurn));
    extra.requires.extend(cursor.translate(CIRCUMSTANCES).unwrap_or_default());
    if !cursor.eat("(@|it)") {
        extra.requires.extend(attacks(cursor, context)?);
    }
    let dice: Formula = is_new(*cursor, context).then(|| cursor.read("[can] (deal*|do|does) ~ {dice}"))??;
    let kind = cursor.read("{type}");
    cursor.expect("damage")?;
    let general = extra.requires.len();
    if cursor.eat("(to|against) [any]") {
        extra.requires.extend([described(cursor)?, qualifiers(cursor)].concat());
    }
    if cursor.eat("with [its]") {
        extra.requires.extend(attacks_of_a_kind(cursor, context)?);
    }
    extra.requires.extend(cursor.translate(CIRCUMSTANCES).unwrap_or_default());
    cursor.expect("$").filter(|()| extra.requires.len() > general || general > 0)?;
    extra.when = Some(Trigger::Hitting);
    extra.steps.push(kind.map_or(Deed::WeaponDamage(dice), |kind| Deed::Damage(dice, kind)).into());
    Some(Reading::of(&extra))
}

/// "Its weapon attacks": what a hit must then be.
pub(super) fn attacks(cursor: &mut Cursor, context: &Context) -> Option<Vec<Requirement>> {
    cursor.expect("[each of|all of] (@'s|its)").and_then(|()| attacks_of_a_kind(cursor, context))
}

fn attacks_of_a_kind(cursor: &mut Cursor, context: &Context) -> Option<Vec<Requirement>> {
    const KINDS: Glossary = &[
        ("attacks", ""),
        ("weapon attacks", "it is a weapon"),
        ("melee attacks", "it is melee"),
        ("melee weapon attacks", "it is melee;it is a weapon"),
    ];
    cursor.translate(KINDS).or_else(|| means(cursor, Some(context)))
}

/// Whether extra damage is next, which the stat block has not already put into its attacks.
pub(super) fn is_new(mut words: Cursor, context: &Context) -> bool {
    let Some(extra) = words.take("[can] (deal*|do|does) (extra|additional) {dice} [{type}] damage") else {
        return false;
    };
    let shows = |attack: &Callable| {
        let is_extra =
            |said: &[Word]| said[0].is_among("plus and") && said[1..].iter().map(Word::as_str).eq(&extra);
        attack.text.windows(extra.len() + 1).any(is_extra)
    };
    !words.has("includ*") && !context.attacks().any(shows)
}
