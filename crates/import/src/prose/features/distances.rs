//! How far a feature goes and whom it spares, which the pit has no need to know.

use highlander_statblock::{
    Attack, Block, Deed, Feature, Modifier, Name, Roll, Shape, Step, Target, Trigger,
};

use crate::prose::plot::lowering::table;
use crate::text::cursor::Cursor;

/// Words that let an area spare its user's friends.
pub(super) const SELECTIVE: &str = "((each|all|every|any|if|when) [other] (enemy|enemies|foe|foes|hostile)|enemies (within|in)|(one or more|any number of) <victims>|(<victims>|{kind}|<near>|<seen>|area|cone|line|emanation|@) (of (@'s|its) (choice|choosing)|it picks|(@|it) chooses)|hostile to (@|it)|(isn't|aren't) (@'s|its) (ally|allies)|can choose not to (harm|affect)|to be unaffected|(@|it) can force)";

/// Gives `feature` the figures that `words` have for it, and that it lacks so far.
pub(super) fn measure(feature: &mut Feature, words: Cursor) {
    const IGNORES_COVER: &str = "(ignores (cover|half)|gain* no benefit from ... cover)";
    if feature.like.as_ref().is_some_and(|like| like.as_str() == "Fire Aura") && words.has(SELECTIVE) {
        spare_friends(feature);
    }
    if !feature.is_active() || !feature.multiattack.is_empty() {
        return;
    }
    feature.tags.extend(words.has(IGNORES_COVER).then(|| Name::new("ignores cover")));
    match (feature.attack, feature.target) {
        (Some(attack), _) => weapon(feature, attack, words),
        (_, Some(Target::Area(_, shape))) => area(feature, shape, words),
        (_, Some(Target::EveryAlly)) if feature.when == Some(Trigger::FightStart) => aura(feature, words),
        _ if feature.range.is_some() || feature.reach.is_some() => {}
        _ if feature.when.is_some() => {
            let cue = words.this_sentence();
            feature.range = distance(cue).or(cue.has("(enters creature's|in (its|@'s)) space").then_some(5));
        }
        (_, Some(Target::Oneself)) => {}
        // It can strike whoever it can get next to.
        _ if words.sees("@ [can] [magically] teleport*") && calls(feature) => {
            feature.range = feet(words, "# feet").map(|feet| feet.saturating_add(5));
        }
        _ => {
            let touches = "((touch*|kiss*) [one|another] [willing] (<someone-else>|{kind})|(in|within) [its|@'s] (reach|space)|adjacent)";
            feature.range = words.sentences().take(2).find_map(distance);
            feature.reach = (feature.range.is_none() && words.this_sentence().has(touches)).then_some(5);
        }
    }
}

/// A long weapon is clumsy only at close quarters, which is where every blow in the pit is struck.
pub(super) fn at_close_quarters(passive: &mut Feature, words: Cursor) {
    const CLUMSY: &str = "disadvantage [on (attacks with this weapon|this attack roll)] [against <victims>|if target is] within 5 feet";
    if passive.passive == [Modifier::Disadvantage(Roll::Attacks)] && words.has(CLUMSY) {
        passive.on_a_map.get_or_insert_default().requires.extend("target is within 5 ft".parse().ok());
    }
}

pub(super) fn spare_friends(feature: &mut Feature) {
    let tag = Name::new("selective");
    if !feature.tags.contains(&tag) {
        feature.tags.push(tag);
    }
}

/// What `feature` is on a map, with its rules written out there so that they can be changed.
pub(super) fn rules_on_a_map(feature: &mut Feature) -> &mut Feature {
    let here = feature.clone();
    let there = feature.on_a_map.get_or_insert_default();
    if !there.is_active() {
        (there.attack, there.hit, there.miss) = (here.attack, here.hit, here.miss);
        (there.save, there.fail, there.fail_by_5, there.success) =
            (here.save, here.fail, here.fail_by_5, here.success);
        (there.steps, there.requires, there.unless) = (here.steps, here.requires, here.unless);
        (there.limbs, there.times) = (here.limbs, here.times);
        there.ruling = there.ruling.take().or(here.ruling);
    }
    there
}

/// The first figure in `words` where `pattern` fits.
pub(super) fn feet(words: Cursor, pattern: &'static str) -> Option<u16> {
    words.find(pattern)?.first()?.parse().ok()
}

fn calls(feature: &Feature) -> bool {
    feature.steps.iter().any(|step| matches!(step, Step::Deed(Deed::Use(_))))
}

/// How near to the monster the other party of a sentence is.
fn distance(sentence: Cursor) -> Option<u16> {
    const NEAR: &str = "(within # feet (of (@|it|itself|its|them)|!of)|# feet (radius|emanation))";
    let before = sentence.seek(NEAR)?.since(sentence);
    feet(sentence, NEAR).filter(|_| !before.has("(teleport*|reappear*|unoccupied|<acts>)"))
}

fn area(feature: &mut Feature, shape: Shape, words: Cursor) {
    if words.has(SELECTIVE) {
        spare_friends(feature);
    }
    if shape == Shape::Line {
        feature.width = feet(words, "# feet wide").filter(|width| *width > 5);
    }
    feature.range = match shape {
        Shape::Line | Shape::Cone => None,
        _ => feature.range.or_else(|| point(words)),
    };
}

/// How far off the middle of an area can be.
pub(super) fn point(words: Cursor) -> Option<u16> {
    feet(words, "(point|spot|location) [on (ground|~ surface)] [<seen>] <near> !of")
}

/// What it gives its friends at the start of the fight holds only while they are near.
fn aura(feature: &mut Feature, words: Cursor) {
    let Some(radius) = distance(words.this_sentence()) else { return };
    let there = rules_on_a_map(feature);
    there.ruling = None;
    if let [Step::Block(boon)] = &mut there.steps[..]
        && boon.effect.iter().flatten().all(|modifier| modifier.is_situational())
    {
        boon.during.extend(format!("source is within {radius} ft").parse().ok());
    } else {
        there.range = Some(radius);
        there.ruling = Some("It guards those who start near it, wherever they go next.".to_owned());
    }
}

fn weapon(feature: &mut Feature, attack: Attack, words: Cursor) {
    if feature.reach == Some(0) {
        let there = feature.on_a_map.get_or_insert_default();
        there.reach = Some(5);
        there.ruling = Some("It strikes those beside it, and need not share their space.".to_owned());
    }
    if !attack.is_melee() || feature.range.is_none() {
        return;
    }
    // With a range and no reach, it would be a melee attack that is made from afar.
    if matches!(attack, Attack::MeleeSpell(_)) && words.this_sentence().has("(ranged|reach)") {
        feature.reach.get_or_insert(5);
    }
    let Some(held @ Step::Deed(Deed::Damage(dice, kind))) = feature.hit.first() else { return };
    let one_handed =
        || words.find("{dice} {type}").filter(|_| words.has("(hands|handed|in melee|melee attack $)"));
    let said = words.find("or {dice} [{type}] [damage] (at range|(if|when) thrown)").or_else(one_handed);
    let Some(thrown) = said.and_then(|said| said.first()?.parse().ok()).filter(|it| it != dice) else {
        return;
    };
    let either = table(|block: &mut Block| {
        block.requires.extend("it is ranged".parse().ok());
        (block.steps, block.otherwise) = (vec![Deed::Damage(thrown, *kind).into()], vec![held.clone()]);
    });
    rules_on_a_map(feature).hit[0] = either.into();
}
