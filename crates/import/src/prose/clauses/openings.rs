//! Clauses that say when, and to whom, the next ones apply.

use highlander_statblock::{Condition, Deed, Ending, Name, Pick, Requirement, Shape, Target};

use crate::prose::phrases::creatures::{condition, described, pair, qualifiers, the_same};
use crate::prose::phrases::effect::tie;
use crate::prose::phrases::span::next_turn;
use crate::prose::plot::place::{Arm, Place, Spot};
use crate::prose::plot::{Effect, Fork, Node, Span, Tie};
use crate::prose::script::{Scope, Script};
use crate::text::cursor::Cursor;

/// "On a failure", "Success:".
pub(super) fn label(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const REGARDLESS: &str = "(failure or success|whether (<victim>|<its> save|save) (succeed* or fail*|fail* or succeed*) [on] [save])";
    const LABELS: &[(&str, Arm)] = &[
        ("second failure", Arm::Relapse),
        ("(failure|<failure>) by 5 or more", Arm::BadFailure),
        ("([first] failure|fail|<failure>)", Arm::Failure),
        ("(success|<success>)", Arm::Success),
    ];
    let throw = script.last_throw()?;
    // The 2024 layout's labels hold until the next one.
    let heads = cursor.sees("([first|second] failure|fail|success)");
    let arm = if cursor.eat(REGARDLESS) {
        None
    } else {
        Some(LABELS.iter().find(|(label, _)| cursor.eat(label))?.1)
    };
    (cursor.eat(":") || !heads || arm != Some(Arm::Success)).then_some(())?;
    let place = match (arm, script.retried.take()) {
        (None, _) => throw.place,
        (Some(Arm::Relapse), retried) => retried?.inside(Arm::Relapse),
        (Some(Arm::Failure), Some(retried)) if !heads => {
            script.retried = Some(retried.clone());
            retried.inside(Arm::Relapse)
        }
        (Some(Arm::Success), Some(_)) if !heads && !cursor.sees("[<victim>] [<take>] [only] half") => {
            return None;
        }
        (Some(arm), _) => throw.inside(arm),
    };
    (script.scope.certain, script.scope.tie, script.about_monster) = (arm.is_none(), None, false);
    if heads {
        script.home = Scope { place: place.clone(), certain: arm.is_none(), ..Scope::default() };
    }
    script.open(place)
}

/// A subject that narrows the rule: "an undead creature that fails the save", "a poisoned target".
pub(super) fn subject(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const RESULTS: &[(&str, Arm)] = &[
        ("(that|who|which) <fails> by 5 or more", Arm::BadFailure),
        ("((that|who|which) <fails>|failing [this] save)", Arm::Failure),
        ("((that|who|which) <succeeds>|succeeding on [this] save)", Arm::Success),
    ];
    cursor.eat("[while|whereas] [each|any|all|that|this]");
    let mut meant = epithet(script, cursor);
    if meant.is_some() && cursor.sees("(target's|creature's)") {
        (script.scope.tie, script.scope.open) = (meant, true);
        return Some(());
    }
    let anyone = cursor.eat("(those|anyone|one !creature !target)");
    let mut requires = if anyone { Vec::new() } else { described(cursor)? };
    meant = meant.or_else(|| epithet(script, cursor)).or_else(|| {
        cursor.attempt(|cursor| {
            cursor.expect("(that is|with|on|suffering [~])").and_then(|()| epithet(script, cursor))
        })
    });
    if meant.is_some() {
        cursor.eat("[~] wound");
    }
    requires.extend(qualifiers(cursor));
    cursor.eat("([that is] (hit|struck) [by (this attack|this|~)]|(that|who) takes damage from this attack)");
    cursor.eat("[that is] in [that] area");
    if let Some((_, arm)) = RESULTS.iter().find(|(result, _)| cursor.eat(result)) {
        let throw = script.last_throw()?;
        (script.retried, script.scope.tie) = (None, None);
        script.open(throw.inside(*arm))?;
    } else if cursor.eat("[that is] (reduced|dropped) to 0 hp by (<blow>|@)") {
        requires.push("target is down".parse().ok()?);
        script.scope.certain = true;
    } else {
        (meant.is_some() || !requires.is_empty()).then_some(())?;
    }
    script.about_monster = false;
    script.guard(requires)?;
    script.scope.tie = meant.or(script.scope.tie.take());
    Some(())
}

/// A word that points to an earlier effect: "poisoned", "coated in slime".
fn epithet(script: &mut Script, cursor: &mut Cursor) -> Option<Tie> {
    cursor.attempt(|cursor| {
        let tie = crate::prose::phrases::effect::epithet(cursor).filter(|tie| script.knows(tie))?;
        // "A stunned or blinded creature" is the bearer of whichever there is.
        let other = cursor.attempt(|cursor| {
            cursor.expect("(or|and)")?;
            crate::prose::phrases::effect::epithet(cursor).filter(|tie| script.knows(tie))
        });
        Some(if other.is_some() { Tie::Last } else { tie })
    })
}

/// "If the target is a Large or smaller creature, …"
pub(super) fn supposition(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    (script.scope.joined || script.run().is_empty()).then_some(())?;
    if cursor.eat("(on [successful] hit|(if|when) [this] attack hits|when hit)") {
        return script.is_attack().then(|| script.guard(Vec::new()))?;
    }
    let said = *cursor;
    if let Some(had) = cursor.attempt(|cursor| {
        cursor.read::<Condition>(
            "if <victim> (<fails> (and is|while) already {condition}|is already {condition} and <fails>)",
        )
    }) {
        let failure = script.last_throw()?.inside(Arm::Failure);
        let list = failure.list(&mut script.nodes)?;
        let index = list.iter().position(|node| node.imposes(had)).unwrap_or(list.len());
        return ask_first(
            script,
            Spot { place: failure, index },
            vec![format!("target is {had}").parse().ok()?],
        );
    }
    let critical = cursor.eat("on critical hit").then(|| "it is critical".parse().ok());
    let requires = critical.map_or_else(|| condition(cursor), |fact| Some(vec![fact?]))?;
    let said = Cursor(&said.0[..said.0.len() - cursor.0.len()]);
    script.about_monster = said.sees("if @") && said.find("<victims>").is_none();
    if let Some(earlier) = already(script, said) {
        // Damage comes before whatever else a blow brings, and hangs on no save.
        if script.is_attack() && cursor.sees("<victim> takes (extra|additional) {dice} [{type}] damage $") {
            script.scope.certain = true;
            return script.guard(requires);
        }
        (earlier.place == script.scope.place).then_some(())?;
        return ask_first(script, earlier, requires);
    }
    // What hangs on the blow itself does not hang on a save.
    let is_of_blow = |fact: &Requirement| {
        let fact = fact.to_string();
        fact == "target is down" || script.is_attack() && !fact.starts_with("target")
    };
    script.scope.certain |= requires.iter().any(is_of_blow);
    // "If the target is prone" asks after the result, so it needs no word of the save.
    let topples = |node: &Node| *node == Node::Deed(Deed::Impose(Condition::Prone));
    script.scope.certain |=
        said.sees("if <subject> is [knocked] prone") && script.nodes.iter().any(|node| node.has(&topples));
    script.guard(requires)
}

/// Opens a fork in front of the outcome at `spot`, which would change its answer.
fn ask_first(script: &mut Script, spot: Spot, requires: Vec<Requirement>) -> Option<()> {
    spot.place.list(&mut script.nodes)?.insert(spot.index, Node::If(Fork { requires, ..Fork::default() }));
    (script.retried, script.about_monster, script.scope.certain) = (None, false, true);
    script.open(spot.inside(Arm::Then))
}

/// "… if it is Medium or smaller", which is about the outcome before it.
pub(super) fn proviso(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    (!script.scope.joined && !script.run().is_empty() && script.retried.is_none()).then_some(())?;
    let said = *cursor;
    let requires = condition(cursor)?;
    let last = script.here()?.pop().filter(|node| !matches!(node, Node::Throw(_)))?;
    // Damage comes before whatever else the blow brings.
    (last.is_damage() || already(script, cursor.since(said)).is_none()).then_some(())?;
    script.here()?.extend(Node::guarded(requires, vec![last]));
    Some(())
}

pub(super) fn otherwise(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    cursor.expect("[it] otherwise")?;
    let ended = if script.is_home() { &script.earlier } else { &script.scope };
    let fork = ended.place.owner().filter(|_| ended.place.arm() == Some(Arm::Then))?;
    script.open(fork.inside(Arm::Otherwise))
}

/// "While poisoned in this way, …"
pub(super) fn meanwhile(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let tie = tie(cursor).filter(|tie| script.knows(tie) || *tie == Tie::GRAPPLE && script.needs_a_hold())?;
    (script.scope.tie, script.scope.open, script.about_monster) = (Some(tie), true, false);
    Some(())
}

/// "If both attacks hit the same target, …": each hit leaves a mark, and the second sets this off.
pub(super) fn combination(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let is_counted = script.is_attack() || script.feature.when == "hitting".parse().ok();
    (is_counted && script.is_home()).then_some(())?;
    let twice = cursor.attempt(|cursor| {
        let requires = if cursor.eat("if (@|it) hits") {
            the_same(cursor).filter(|_| cursor.eat("[with this attack] twice [with this attack]"))
        } else {
            cursor
                .expect("if")
                .and_then(|()| the_same(cursor))
                .filter(|_| cursor.eat("is hit by this attack twice"))
        };
        requires.filter(|_| script.is_attack())
    });
    let struck = if twice.is_some() { twice } else { pair(cursor)? };
    let named = crate::prose::phrases::picks::names(cursor, script.context).unwrap_or_default();
    let is_own = |pick: &Pick| *pick == Pick::Named(script.feature.name.clone());
    (!script.is_attack() || named.iter().all(is_own)).then_some(())?;
    cursor.eat("attacks");
    let mut requires = struck.or_else(|| cursor.expect("(hit|strike)").and_then(|()| the_same(cursor)))?;
    cursor.eat("(in|on|during) (same|single|one|its) (turn|round)");
    let mark = Name::new(&format!("{} Hits", script.feature.name));
    let count = |hits: u8| format!("target has {hits} {mark}").parse().ok();
    requires.push(count(2)?);
    let fork = Fork { requires, unless: vec![count(3)?], ..Fork::default() };
    let span = Span::until(Ending::ThisTurn);
    script.push(Effect { name: Some(mark), stacks: true, span, ..Effect::default() }.into())?;
    let fork = script.push(Node::If(fork))?;
    (script.scope.certain, script.about_monster) =
        (true, cursor.sees("it (can [also] (use|make) !its|can use its !action !reaction)"));
    script.open(fork.inside(Arm::Then))
}

/// "The target and each creature within 10 feet of it …", after a hit.
pub(super) fn splash(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const AROUND: &str = "(target and (each|all|every) [other] <victims> within # feet of (it|target)|(each|all|every) <victims> within # feet of target including target)";
    const OTHERS: &str = "(each|all|every) [other] <victims> [other than (target|@)] within # feet of target [other than (target|@)] !including";
    let others = cursor.read(OTHERS);
    let to = Some(Target::Area(others.or_else(|| cursor.read(AROUND))?, Shape::Radius));
    // With no save in the way, a critical hit would double the damage.
    let is_of_a_hit = script.is_attack() || script.feature.when == "hitting".parse().ok();
    (is_of_a_hit && cursor.sees("(:|<must-save>)")).then_some(())?;
    let mut fork = Fork { to, ..Fork::default() };
    let mark = others.map(|_| Name::new(&format!("{} Center", script.feature.name)));
    if let Some(mark) = &mark {
        fork.unless.push(format!("target is under {mark}").parse().ok()?);
        let span = Span::until(Ending::ThisTurn);
        script.push(Effect { name: Some(mark.clone()), span, ..Effect::default() }.into())?;
    }
    let fork = script.push(Node::If(fork))?;
    script.here()?.extend(mark.map(|mark| Node::Deed(Deed::End(mark))));
    script.about_monster = false;
    script.open(fork.inside(Arm::Then))
}

/// "Instead of dealing damage, it can …"
pub(super) fn in_place_of_damage(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let forgone = cursor.take("instead of dealing [{type}] damage")?.pop();
    let is_plain = script.nodes.iter().all(|node| node.damage_type().is_some());
    (script.is_attack() && is_plain && cursor.sees("((@|it) can|target <is>)")).then_some(())?;
    let all = std::mem::take(&mut script.nodes);
    let is_kept = |node: &&Node| forgone.as_ref().is_some_and(|kind| node.damage_type() != kind.parse().ok());
    let kept = all.iter().filter(is_kept).cloned().collect();
    let choice = script.push(Node::Choice(vec![all, kept]))?;
    script.open(choice.inside(Arm::LastOption))
}

/// "At the end of its next turn, the target must …"
pub(super) fn later(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let (_, moment) = next_turn(cursor).filter(|_| script.scope.tie.is_none() && !script.about_monster)?;
    // After a save, the words may be for those who failed it.
    (cursor.sees("<subject> (<must-save> <save>|takes {dice})") && !script.follows_a_save()).then_some(())?;
    script.put_off(moment)
}

/// The condition that `words` say the target has "already", if an earlier outcome gives it.
fn already(script: &mut Script, words: Cursor) -> Option<Spot> {
    let condition: Condition = words.seek("already {condition}")?.read("already {condition}")?;
    Place::default().find(&mut script.nodes, &|node| node.imposes(condition)).into_iter().next()
}

/// "If it is Large or smaller, it is also grappled", after a sentence about those who fail.
pub(super) fn further(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    (script.scope.fresh && script.is_home() && !script.is_attack() && script.retried.is_none())
        .then_some(())?;
    let throw = script.last_throw()?;
    let failure = throw.inside(Arm::Failure);
    (failure.contains(&script.earlier.place) && throw.throw(&mut script.nodes)?.success.is_empty())
        .then_some(())?;
    let start = *cursor;
    let requires = condition(cursor).unwrap_or_default();
    cursor
        .expect("<subject> !(!(is also|also (<take>|<is>)))")
        .filter(|()| !cursor.since(start).has("already"))?;
    script.about_monster = false;
    script.go_to(failure)?;
    script.guard(requires)
}

/// "Each friendly creature in the area …", after what befalls its enemies.
pub(super) fn friends(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const FRIENDS: &str = "(each|all) (friendly <victims>|[of its] (ally|allies)) (<near>|in [that] area)";
    (script.scope.fresh && script.is_home() && script.catches_several() && !script.nodes.is_empty())
        .then_some(())?;
    cursor.expect(FRIENDS).filter(|()| cursor.sees("(regain*|gain*|has|have)") && !script.is_friendly)?;
    // Steps run for each enemy that is caught, and this happens once.
    let done = Name::new(&format!("{} Shared", script.feature.name));
    let unless = vec![format!("self is under {done}").parse().ok()?];
    let mark = Effect { name: Some(done), span: Span::until(Ending::ThisTurn), ..Effect::default() };
    let mark = Node::If(Fork { to: Some(Target::Oneself), then: vec![mark.into()], ..Fork::default() });
    let once = script.push(Node::If(Fork { unless, then: vec![mark], ..Fork::default() }))?;
    script.go_to(once.inside(Arm::Then))?;
    let unless = vec!["target is self".parse().ok()?];
    let fork = script.push(Node::If(Fork { to: Some(Target::EveryAlly), unless, ..Fork::default() }))?;
    script.rule("It reaches every ally, if it catches an enemy.");
    (script.scope.certain, script.about_monster) = (true, false);
    script.open(fork.inside(Arm::Then))
}
