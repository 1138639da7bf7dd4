//! The things that a lasting effect can do to its bearer.

use super::colouring::colouring;
use super::damage::damage_deeds;
use super::defence::defence;
use super::rolls::changes;
use super::save::save;
use super::span::EACH_TURN;
use crate::prose::lexicon::{BANS, COMPULSIONS, MODIFIERS, NARROW_MODIFIERS, ROLLS};
use crate::prose::plot::Effect;
use crate::prose::plot::lowering::{carried, table};
use crate::text::cursor::{Cursor, Glossary};
use crate::text::word::spelled;
use highlander_statblock::*;

/// One thing that an effect does: a phrase of the lexicon, or one made of parts if that takes more words.
pub(super) fn state(cursor: &mut Cursor, effect: &mut Effect) -> Option<()> {
    let mut ahead = *cursor;
    let banned = |ahead: &mut Cursor| Some(bans(ahead)?.into_iter().map(|it| (it, Vec::new())).collect());
    let composed = ahead.attempt(changes).or_else(|| ahead.attempt(banned));
    // What hinders an escape is part of the hold, and ends with it.
    let composed = composed.filter(|_| !ahead.since(*cursor).has("escape"));
    let Some(rules) = composed.filter(|rules| rules.iter().all(|(_, requires)| requires.len() < 2)) else {
        return known_state(cursor, effect);
    };
    let mut known = effect.clone();
    if cursor.attempt(|it| known_state(it, &mut known).filter(|()| it.0.len() <= ahead.0.len())).is_some() {
        *effect = known;
        return Some(());
    }
    *cursor = ahead;
    effect.is_idle |= rules.is_empty();
    effect.take_on(rules)
}

/// "can't move, speak or take reactions".
fn bans(cursor: &mut Cursor) -> Option<Vec<Modifier>> {
    cursor.expect("(can't|can no longer|[<is>] unable to|lose* [its] ability to)")?;
    let bans = cursor.list("[or|nor|and] [to]", |cursor| cursor.translate::<Modifier>(BANS))?.concat();
    // These would narrow the last.
    cursor.sees("!(with|by|from|in|of|that|against|to|as|on)").then_some(bans)
}

fn known_state(cursor: &mut Cursor, effect: &mut Effect) -> Option<()> {
    if let Some(carried) = cursor.attempt(recurring) {
        effect.recurring.push(carried);
        return Some(());
    }
    if let Some(narrow) = cursor.attempt(narrow_modifier) {
        effect.during.push(narrow);
        return Some(());
    }
    if let Some((_, modifier, ruling)) = COMPULSIONS.iter().find(|(pattern, ..)| cursor.eat(pattern)) {
        effect.modifiers.extend(modifier.parse::<Modifier>().ok());
        effect.rulings.push(ruling);
        effect.is_idle |= modifier.is_empty();
        return Some(());
    }
    // The library's Regeneration looks for this mark.
    if cursor.eat("can't regain hp except (by|through|from) (magical means|magic|magical healing)") {
        effect.name = Some(Name::new(FESTERING));
        effect.modifiers.push(Modifier::Noticeable);
        return Some(());
    }
    if cursor.attempt(|cursor| unexplained(cursor, effect)).is_some() {
        return Some(());
    }
    if cursor.eat("(<has>|[<is>] (afflicted|stricken|affected) (with|by)) [random] short term madness") {
        (effect.is_madness, effect.is_idle, effect.span.outlasts) = (true, true, true);
        effect.epithets.extend(["madness", "mad", "maddened"].map(str::to_owned));
        effect
            .rulings
            .push("Short-term madness is rolled on its table; an urge to eat or to obey does nothing.");
        return Some(());
    }
    if cursor
        .eat("[immediately] [runs out of breath and] (begin*|start*) (suffocating|to suffocate) !<moment>")
    {
        effect.recurring.push(toml::from_str(include_str!("../lexicon/suffocation.toml")).ok()?);
        effect.after.push(Deed::End(Name::new("Breathless")).into());
        effect.epithets.extend(["suffocating", "suffocation"].map(str::to_owned));
        effect.rulings.push(
            "Only undead and constructs need no breath, and nobody lasts more than five rounds without.",
        );
        return Some(());
    }
    if cursor.eat("<confused>") {
        effect.modifiers.push(Modifier::NoReactions);
        effect.epithets.push("confused".to_owned());
        effect.recurring.push(toml::from_str(include_str!("../lexicon/confusion.toml")).ok()?);
        return Some(());
    }
    let modifiers = cursor
        .translate(MODIFIERS)
        .or_else(|| cursor.attempt(roll_modifiers))
        .or_else(|| cursor.attempt(defences))
        .or_else(|| {
            // Prone ends by standing, and a grapple by escaping, so neither shares the others' ending.
            let lasting = |condition: &Condition| {
                !matches!(condition, Condition::Prone | Condition::Grappled | Condition::Exhaustion)
            };
            let (permanent, instead) = (cursor.sees("[<is>] permanently"), cursor.sees("[<is>] instead"));
            let said = "!<narrowed> [<is>|its] [permanently|instead] {condition} [condition|conditions]";
            let condition = cursor.attempt(|cursor| cursor.read(said).filter(lasting))?;
            effect.options.extend(cursor.attempt(options).unwrap_or_default());
            if !cursor.sees("<this-way>") {
                cursor.attempt(colouring);
            }
            effect.span.outlasts |= permanent;
            effect.replaces |= instead;
            Some(vec![Modifier::Suffers(condition)])
        })?;
    effect.is_idle |= modifiers.is_empty();
    effect.modifiers.extend(modifiers);
    Some(())
}

/// A subject that says that its rule is part of a grapple.
const HELD: &str = "([each|any] (<victims> grappled by (@|it) [<this-way>]|grappled <victims>))";

/// The mark of a wound that only magic heals.
pub(in crate::prose) const FESTERING: &str = "Festering";

/// "… or frightened (the monster's choice)", after a condition.
fn options(cursor: &mut Cursor) -> Option<Vec<Modifier>> {
    let others = cursor.list("", |cursor| cursor.read("[or] !prone !grappled !exhaustion {condition}"))?;
    cursor.expect("(@'s|its) choice").map(|()| others)
}

/// "has disadvantage on saving throws against the monster's Wail". The caller must see that it has one.
fn narrow_modifier(cursor: &mut Cursor) -> Option<(Modifier, Requirement)> {
    if let Some((_, modifier, when)) = NARROW_MODIFIERS.iter().find(|(pattern, ..)| cursor.eat(pattern)) {
        return Some((modifier.parse().ok()?, when.parse().ok()?));
    }
    cursor.expect("<has> disadvantage on [all] saves [it makes|made] against @'s")?;
    let start = *cursor;
    cursor.list("", |cursor| cursor.expect("!for !and !action !trait ~"))?;
    let name = spelled(cursor.since(start).0);
    cursor.eat("(action|trait)");
    Some((Modifier::Disadvantage(Roll::Saves), format!("it is named {name}").parse().ok()?))
}

/// "Slowed" and "confused" are conditions in some books, which then do not say what they mean.
fn unexplained(cursor: &mut Cursor, effect: &mut Effect) -> Option<()> {
    const EXPLAINS: &str = "((slowed|confused) ((creature|target) !([can|may] repeat*|can make)|creature's|target's)|while [<victim> is] (slowed|confused))";
    const SLOWED: &str = "half speed;-2 ac;-2 to dex saves;no reactions;action or bonus action;one attack";
    cursor.expect("<is>")?;
    let word = cursor.advance(1);
    (cursor.sees("(for|until|on|$)") && !cursor.has(EXPLAINS)).then_some(())?;
    if word.sees("slowed") {
        effect.modifiers.extend(SLOWED.split(';').filter_map(|modifier| modifier.parse::<Modifier>().ok()));
        effect.rulings.push("To be slowed is what the Slow spell makes it.");
    } else {
        word.sees("confused").then(|| effect.modifiers.push(Modifier::NoReactions))?;
        effect.recurring.push(toml::from_str(include_str!("../lexicon/bewilderment.toml")).ok()?);
        effect.rulings.push("A confused creature loses its turn, or one time in four attacks anyone.");
    }
    effect.epithets.push(spelled(word.0));
    Some(())
}

/// "has resistance to fire damage", "is immune to poison damage and to the poisoned condition".
pub(in crate::prose) fn defences(cursor: &mut Cursor) -> Option<Vec<Modifier>> {
    const KINDS: [(&str, &str, &str); 3] = [
        ("(<is> immune|<has> immunity) (to|against|:)", "immune to", "immune to"),
        // Some books say of conditions what the rules say of damage.
        ("(<is> resistant|<has> resistance) (to|against|:)", "resists", "advantage on saves against"),
        ("(<is> vulnerable|<has> vulnerability) (to|:)", "vulnerable to", "disadvantage on saves against"),
    ];
    if cursor.eat("can't (be|become)") {
        return cursor
            .list("(or|and)", |cursor| Some(Modifier::Proof(cursor.read("[knocked] {condition}")?)));
    }
    let (_, of_damage, of_condition) = KINDS.iter().find(|(pattern, ..)| cursor.eat(pattern))?;
    let items = cursor.list("[and|or|as well as] [to]", |cursor| match defence(cursor) {
        Some(defences) => {
            defences.iter().map(|defence| format!("{of_damage} {defence}").parse().ok()).collect()
        }
        None => {
            let condition: Condition = cursor.read("[being] [knocked] {condition} [condition|conditions]")?;
            Some(vec![format!("{of_condition} {condition}").parse().ok()?])
        }
    })?;
    Some(items.concat())
}

/// "has disadvantage on attack rolls and ability checks".
pub(in crate::prose) fn roll_modifiers(cursor: &mut Cursor) -> Option<Vec<Modifier>> {
    let rolls =
        |cursor: &mut Cursor| cursor.list("(and|as well as) [on]", |cursor| cursor.translate::<Roll>(ROLLS));
    let (rolls, favoured) = if cursor.eat("make*") {
        (rolls(cursor)?, cursor.eat("with advantage") || cursor.expect("with disadvantage").map(|()| false)?)
    } else {
        cursor.expect("(<has>|giving <victim>)")?;
        let favoured = cursor.eat("advantage on") || cursor.expect("disadvantage on").map(|()| false)?;
        (rolls(cursor)?, favoured)
    };
    let modifier = if favoured { Modifier::Advantage } else { Modifier::Disadvantage };
    Some(rolls.concat().into_iter().map(modifier).collect())
}

/// "takes 7 (2d6) acid damage at the start of each of its turns", with or without a save.
fn recurring(cursor: &mut Cursor) -> Option<Carried> {
    const EXHAUSTION: Glossary = &[("<has> [one|1] level of exhaustion", "exhaustion")];
    let mut when = cursor.translate::<Trigger>(EACH_TURN);
    cursor.eat(HELD);
    cursor.eat("<subject>");
    let terms = save(cursor, "<must-save> <save>");
    if terms.is_some() {
        when = Some(when.or_else(|| cursor.translate(EACH_TURN))?);
        cursor.expect("or")?;
    }
    let ongoing = "[<take>|deals] ({dice} ongoing|ongoing {dice}) {type} [damage]";
    let deeds = if let Some(deed) = cursor.read(ongoing) {
        when = when.or(Some(vec![Trigger::TurnEnd]));
        vec![deed]
    } else if let Some(dice) = cursor.read("lose* {dice} hp") {
        vec![Deed::Damage(dice, DamageType::Untyped)]
    } else if let Some(deeds) = cursor.translate(EXHAUSTION) {
        deeds
    } else {
        cursor.eat("(<take>|deals|:)");
        damage_deeds(cursor)?
    };
    cursor.eat("(from|due to|to) (bleeding|blood loss|[this] wound)");
    let when = when.or_else(|| cursor.translate(EACH_TURN))?.pop()?;
    let mut steps: Vec<_> = deeds.into_iter().map(Step::from).collect();
    if terms.is_some() {
        steps = vec![table(|block: &mut Block| (block.save, block.fail) = (terms, steps)).into()];
    }
    Some(carried(when, steps))
}
