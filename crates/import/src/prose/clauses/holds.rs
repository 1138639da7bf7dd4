//! Clauses about a creature that the monster has grappled, swallowed, fastened on or thrown.

use std::collections::BTreeMap;

use highlander_statblock::*;

use crate::prose::lexicon::CAPACITY;
use crate::prose::phrases::picks::callable;
use crate::prose::plot::lowering::table;
use crate::prose::plot::{Node, Tie};
use crate::prose::script::Script;
use crate::text::cursor::{Cursor, Glossary};

/// How many creatures it can grapple, and what it can do to them.
pub(super) fn grapple(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    #[rustfmt::skip]
    const LIMBS: Glossary = &[
        ("[@|it] can (grapple|have) any number of <victims> [grappled] [<this-way>] [<at-once>]", ""),
        ("from (both|all [#]) [of @'s] [front] ~", "1"),
        ("from one of [its] # ~", "$1"),
        ("[@|it] has # ~~ (each of which|[and] each) can grapple [only] (one|single|1) [<victims>] [<at-once>]", "$1"),
        ("each of (its|@'s) # ~~ can grapple [only] one <victims>", "$1"),
    ];
    #[rustfmt::skip]
    const LIMITS: Glossary = &[
        ("[@|it] can [only] grapple [only|up to|no more than] # <victims> [<at-once>]", "$1"),
        ("[@|it] can [only] have [only|up to|no more than] # <victims> grappled [<this-way>] [<at-once>]", "$1"),
        ("[only] # <victims> can be grappled [by @] <at-once>", "$1"),
        ("[if] (@|it) doesn't [already] have # [other|others] [<victims>] grappled", "$1"),
        ("[if] (@|it) isn't already grappling # [other] <victims>", "$1"),
        ("[@|it] can [only] have [only|up to|no more than] # <victims> (impaled|constricted|held|ensnared|entangled) <at-once>", "$1"),
        ("[@|it] can grapple one or # <victims> [<at-once>]", "$1"),
        ("[@|it] can [only] grapple [only|up to|no more than] # <size> <victims> [<at-once>]", "$1"),
        ("[@|it] can [only] have [only|up to|no more than] # <size> <victims> grappled [<this-way>] [<at-once>]", "$1"),
    ];
    const ONE_EACH: &str = "([@|it] can't use (same|that) ~~ [attack] (on|against|to attack) <another>|while using ~ to grapple (@|it) can't use that ~ to attack|~ that is being used to grapple [creature] can be used only to attack that creature)";
    const SLOWED: &str = "(@ can't fly|@'s [walking] speed is (reduced to 0|halved|0))";
    const SHARES: &str = "when @ (is dealt|takes) damage while [it is] grappling it takes half damage [rounded down] and other half is dealt to grappled target";
    script.scope.tie.as_ref().is_none_or(|tie| *tie == Tie::GRAPPLE).then_some(())?;
    let about_monster = script.about_monster || cursor.sees("(@|@'s)");
    let is_uncounted = script.has_uncounted_limbs;
    let grapple = script.host(&Tie::GRAPPLE)?;
    if cursor.eat("ability checks ... escape [this] grapple have disadvantage") {
        let [Ending::Escape(dc)] = grapple.span.until[..] else { return None };
        grapple.span.until = vec![Ending::HardEscape(dc)];
    } else if cursor.eat(ONE_EACH) {
        script.has_uncounted_limbs = grapple.limit.is_none();
    } else if cursor.eat(SLOWED) {
        // Nobody in the pit has far to go.
    } else if cursor.eat(SHARES) {
        script.passive(Modifier::SharesDamage, Vec::new());
    } else if let Some(limbs) = cursor
        .attempt(|cursor| cursor.read("(@|it) has # ~ [~]").filter(|_| is_uncounted && cursor.sees("$")))
    {
        script.feature.limbs = Some(limbs);
    } else if let Some(limit) =
        cursor.attempt(|cursor| cursor.this_sentence().has("grappl*").then(|| by_size(cursor))?)
    {
        grapple.limit = Some(limit);
        grapple.rulings.push(BY_SIZE);
        script.has_uncounted_limbs = false;
    } else if let Some(mut limit) = cursor.translate(LIMITS) {
        grapple.limit = limit.pop();
        script.has_uncounted_limbs = false;
    } else if let Some(mut limbs) = cursor.translate(LIMBS) {
        script.feature.limbs = limbs.pop().or(script.feature.limbs);
    } else if cursor
        .attempt(|cursor| occupied(script, cursor))
        .or_else(|| cursor.attempt(|cursor| busy(script, cursor)))
        .is_none()
    {
        upper_hand(script, cursor, about_monster)?;
    }
    script.about_monster = about_monster;
    Some(())
}

const BY_SIZE: &str = "It holds as many creatures of any size as it could Medium ones.";

/// "It can hold one Large or two Medium creatures at a time": how many Medium ones that is.
fn by_size(cursor: &mut Cursor) -> Option<u8> {
    cursor.expect("(@|it) can [only] (have|hold|swallow|grapple|maintain grapple on)")?;
    let counts = cursor.list("or", |cursor| {
        let said = cursor.take("[only|up to|no more than] # {size} [or smaller] [<victims>]")?;
        Some((said.first()?.parse().ok()?, said.get(1)?.parse::<Size>().ok()?))
    })?;
    cursor.expect("[swallowed|grappled] <at-once>").filter(|()| counts.len() > 1)?;
    counts.into_iter().find(|(_, size)| *size == Size::Medium).map(|(count, _)| count)
}

/// "It can't bite another target": some attacks are kept for the creature that it holds.
fn busy(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const BUSY: [&str; 3] = [
        "[@|it|[this|that] ~] can't ... <another> [with (it|its ~ [~]|(this|that) (attack|~))] [while (doing so|it has creature grappled|grappling)]",
        "(@|it|this ~) can [only] ~ only (this|that|grappled) <victims>",
        "(this attack|[this] ~) (can|may) (only [be used to] attack|be used only (against|to attack)) (that|grappled) <victims>",
    ];
    let start = *cursor;
    BUSY.iter().find(|pattern| cursor.eat(pattern))?;
    let said = Cursor(&start.0[..start.0.len() - cursor.0.len()]);
    said.find("(and|other than|except)").is_none().then_some(())?;
    let named = (0..said.0.len()).filter_map(|at| callable(&mut Cursor(&said.0[at..]), script.context));
    let mut kept: Vec<_> = named.map(|named| &named.name).collect();
    if said.sees("[@|it] can't (attack|make attacks against) <another> $") {
        kept.extend(
            script.context.callable.iter().filter(|other| other.mode.is_some()).map(|other| &other.name),
        );
    } else if kept.is_empty() {
        kept.push(&script.feature.name);
    }
    (kept.len() > 1 || said.find("or").is_none()).then_some(())?;
    kept.dedup();
    let free: Requirement = "self is not holding anyone or target is grappled by self".parse().ok()?;
    let (own, others): (Vec<_>, Vec<_>) =
        kept.into_iter().cloned().partition(|name| *name == script.feature.name);
    script.restraints.extend(others.into_iter().map(|name| (name, free.clone())));
    script.feature.limbs = script.feature.limbs.or((!own.is_empty()).then_some(1));
    Some(())
}

/// "It can't use its Greataxe", "it can use only its Drain": what it gives up while it holds a creature.
fn occupied(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const ONLY: &str = "([@|it] (can (use|make) only|can only (use|make)|can't use any attack other than) [its]|only attack (@|it) can make is)";
    let is_only = cursor.eat(ONLY);
    (is_only || cursor.eat("[@|it] can't (use|make) [its]")).then_some(())?;
    let named = cursor.list("(and|or) [its]", |cursor| {
        let name = callable(cursor, script.context)?.name.clone();
        cursor.eat("[attack|attacks|action|bonus action]");
        Some(name)
    })?;
    let is_aimed = is_only && cursor.eat("[and only] against (grappled target|<victim>)");
    cursor.sees("($|and)").then_some(())?;
    let idle: Requirement = "self is not holding anyone".parse().ok()?;
    let aimed: Requirement = "self is not holding anyone or target is held by self".parse().ok()?;
    for other in &script.context.callable {
        if named.contains(&other.name) != is_only {
            script.restraints.push((other.name.clone(), idle.clone()));
        } else if is_aimed {
            script.restraints.push((other.name.clone(), aimed.clone()));
        }
    }
    Some(())
}

/// "It has advantage on attacks against the target", "it hits the target automatically with its tail".
fn upper_hand(script: &mut Script, cursor: &mut Cursor, about_monster: bool) -> Option<()> {
    let mut requires = vec!["target is grappled by self".parse().ok()?];
    let mut weapon = |cursor: &mut Cursor| {
        let own = cursor.eat("this attack").then_some(&script.feature.name);
        let name = own.or_else(|| Some(&callable(cursor, script.context)?.name));
        requires.extend(name.and_then(|name| format!("it is named {name}").parse::<Requirement>().ok()));
        name.is_some()
    };
    let is_of_the_attack = cursor.sees("(has advantage against that creature|~ [~] attacks against)");
    (about_monster || is_of_the_attack).then_some(())?;
    cursor.eat("(@|it)");
    let modifier = if cursor.eat("[can] automatically hit* (them|<victim>) with [its]") {
        weapon(cursor).then(|| cursor.eat("attack"))?;
        Modifier::AlwaysHits
    } else if cursor.eat("(has advantage (on attack rolls to do so|against that creature)|makes this attack with advantage !against)") {
        return script.while_using(Modifier::Advantage(Roll::Attacks), requires);
    } else if cursor.eat("(@'s|its)") {
        weapon(cursor).then(|| cursor.expect("[attack|attacks] (hit* <victim> automatically|automatically hit* <victim>)"))??;
        Modifier::AlwaysHits
    } else if is_of_the_attack {
        weapon(cursor).then(|| cursor.expect("[attacks] against <victim> have advantage"))??;
        Modifier::Advantage(Roll::Attacks)
    } else if cursor.eat("makes") {
        weapon(cursor);
        cursor.expect("[attacks] (with advantage against <victim>|against <victim> with advantage)")?;
        Modifier::Advantage(Roll::Attacks)
    } else {
        cursor.expect("has advantage on [its]")?;
        weapon(cursor);
        cursor.expect("(attacks|attack rolls) against (them|<victim>)")?;
        Modifier::Advantage(Roll::Attacks)
    };
    script.passive(modifier, requires);
    Some(())
}

/// How many it can swallow, and what makes it bring them up.
pub(super) fn swallow(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const RETCHES: &str = "if swallowed creature deals # or more damage to @ in single turn [or if @ dies] @ (vomits up|regurgitates|expels) <victim>";
    if cursor.eat("([which] ends grapple|grapple ends|grappled condition ends|[which|<victim>] [is] no longer grappled)") {
        let taken = script.scope.place.effects(&mut script.nodes, |effect| !effect.epithets.is_empty()).pop()?;
        // What lasts as long as the grapple would end with it.
        (!taken.effect(&mut script.nodes)?.span.while_held).then_some(())?;
        let list = taken.place.list(&mut script.nodes)?;
        if !list.iter().any(|node| matches!(node, Node::Deed(Deed::Release))) {
            list.insert(taken.index, Node::Deed(Deed::Release));
        }
        return Some(());
    }
    let swallow = script.host(&Tie::SWALLOW)?;
    if let Some(limit) =
        cursor.attempt(|cursor| cursor.this_sentence().has("swallow*").then(|| by_size(cursor))?)
    {
        swallow.limit = Some(limit);
        swallow.rulings.push(BY_SIZE);
        return Some(());
    }
    if let Some(limit) = cursor.read(CAPACITY) {
        swallow.limit = Some(limit);
        return Some(());
    }
    if cursor.eat("@ can have any number of <victims> swallowed <at-once>") {
        return Some(());
    }
    if let Some(damage) = cursor.read::<u16>(RETCHES) {
        let rules = include_str!("../lexicon/retching.toml").replace("{damage}", &damage.to_string());
        for mut part in toml::from_str::<BTreeMap<String, Vec<Feature>>>(&rules).ok()?.into_values().flatten()
        {
            part.name = script.feature.name.clone();
            script.companions.push((Section::Trait, part));
        }
        return Some(());
    }
    let any = cursor.eat("if (@|it) takes any damage from <victim> [@|it] <must-save>").then_some(1);
    let damage = any.or_else(|| {
        cursor.read::<u16>(
            "if (@|it) takes # [or more] damage [or more] (on|in|during) (single|one) turn from ... [@|it] (<must-save>|:)",
        )
    })?;
    let dc: u8 =
        cursor.read("dc # con save [at end of (that|its) turn] or (regurgitate|expel|release|vomit|spit)")?;
    cursor.before_stop("... [prone ...] $")?;
    let mut retch = Feature::named(script.feature.name.as_str());
    retch.like = Some(Name::new("Regurgitation"));
    retch.with.extend(
        [("damage", damage.into()), ("dc", dc.into())]
            .map(|(key, value)| (key.to_owned(), Parameter::Number(value))),
    );
    script.companions.push((Section::Trait, retch));
    Some(())
}

/// A bloodsucker does not attack while it feeds, and lets go when it has had enough.
pub(super) fn attachment(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const SATED: &str = "it does so after (it drains|draining) # hp of blood [from target] or (target dies|after target dies)";
    let name = script.feature.name.clone();
    // Where it clings matters only through what the text goes on to say.
    if script.knows(&Tie::Modifier(Modifier::Attached))
        && cursor.eat("((@|it) attaches (to|by engulfing) <its> (head|face) !(!and)|(@|it) moves with <victim> !when !if)")
    {
        return Some(());
    }
    let attached = script.host(&Tie::Modifier(Modifier::Attached))?;
    if cursor.eat("(@'s|its) speed [also] becomes 0 [it can't benefit from any bonus to its speed]") {
        return Some(());
    }
    if cursor.eat("[on its turn] [@|it] can detach itself [from <victim>] (by (spending|using)|via) 5 feet of [its] (move|movement) [on its turn]") {
        return Some(());
    }
    if cursor.eat("it does so after target is reduced to 0 hp") {
        attached.span.until.push(Ending::Dropped);
        return Some(());
    }
    if let Some(enough) = cursor.read::<u16>(SATED) {
        let to_source = |block: &mut Block| block.to = "source".parse().ok();
        let count = table(|block: &mut Block| {
            to_source(block);
            (block.effect, block.name, block.count) =
                (Some(Vec::new()), Some(Name::new("Gorged")), "the damage".parse().ok());
        });
        let full = format!("source has {enough} Gorged").parse().ok()?;
        let forget = table(|block: &mut Block| {
            to_source(block);
            block.steps = vec![Deed::End(Name::new("Gorged")).into()];
        });
        let leave = table(|block: &mut Block| {
            (block.requires, block.steps) = (vec![full], vec![forget.into(), Deed::End(name).into()])
        });
        attached.recurring.first_mut()?.steps.extend([count.into(), leave.into()]);
        return Some(());
    }
    if cursor.attempt(|cursor| occupied(script, cursor)).is_some() {
        return Some(());
    }
    if cursor.eat("[@|it] can (make this attack only against|attack only|only attack|attack no other creature except) <victim>") {
        script.feature.limbs = Some(1);
        let held = vec!["target is held by self".parse().ok()?];
        return match cursor.eat("(and|but) has advantage on [its] attack (roll|rolls)") {
            true => script.while_using(Modifier::Advantage(Roll::Attacks), held),
            false => Some(()),
        };
    }
    cursor.expect("[@|it] (doesn't|can't) attack [. instead]")?;
    let idle: Requirement = "self is not holding anyone".parse().ok()?;
    let attacks = script.context.callable.iter().filter(|callable| callable.mode.is_some());
    script.restraints.extend(attacks.map(|attack| (attack.name.clone(), idle.clone())));
    Some(())
}

/// A creature that is thrown hits a wall at the end of its flight, and is not aimed at anybody.
pub(super) fn impact(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const STRIKES: &str = "(if [thrown] <victim>|<victim> that) (strikes|hits|impacts|is flung against) [solid|unyielding] (surface|object) [such as wall or floor] [<victim>] (takes|:)";
    const AIMED: &str = "if ([[thrown] <victim> is] thrown (at|into)|<victim> collides with) another creature that creature (<must-save>|:) <save> or take same damage and [be] knocked prone";
    let (spot, Deed::Push(feet)) = script.last_deed(|deed| matches!(deed, Deed::Push(_)))? else {
        return None;
    };
    if cursor.eat(AIMED) {
        return Some(());
    }
    cursor.expect(STRIKES)?;
    let mut dice: Formula = cursor.read("[extra] {dice} bludgeoning damage")?;
    if cursor.eat("(for every|per) 10 feet [it [was]|they were] [thrown|flung|pushed|traveled|hurled]") {
        (dice.modifier == 0 && feet >= 10).then_some(())?;
        dice = format!("{}d{}", dice.count.checked_mul(feet / 10)?, dice.sides).parse().ok()?;
    }
    // Beside an attack's own damage, a critical hit would double it.
    (spot.place.depth() > 0 || !script.is_attack()).then_some(())?;
    spot.place.list(&mut script.nodes)?.push(Node::Deed(Deed::Damage(dice, DamageType::Bludgeoning)));
    Some(())
}
