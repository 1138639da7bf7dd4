//! Clauses that start a lasting effect, or add to one.

use highlander_statblock::{Carried, Condition, Deed, Ending, Modifier, Name, Requirement, Trigger};

use super::endings::KEEPS_ITS_VICTIM;
use crate::prose::lexicon::SLOW_DISEASES;
use crate::prose::phrases::effect::{effect, named};
use crate::prose::phrases::remote::{has_a_late_onset, is_slow};
use crate::prose::phrases::state::FESTERING;
use crate::prose::plot::place::Arm;
use crate::prose::plot::{Effect, Node, Span, Tie};
use crate::prose::script::Script;
use crate::text::cursor::Cursor;

/// "is blinded and can't take reactions until the end of its next turn".
pub(super) fn condition(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let defines = cursor.sees(
        "(that|which|taking|reducing|causing|giving|until|[<subject>] takes {dice} (ongoing|{type} [damage] <moment>))",
    );
    let is_about_monster = cursor.sees("@ has");
    // A sentence can open with its moment, and name its subject after that.
    let opening = cursor
        .sees("<moment>")
        .then(|| cursor.this_sentence().seek("<take>"))
        .flatten()
        .map(|it| it.since(*cursor));
    let is_of_the_held =
        opening.is_some_and(|it| it.has("(grappled by (@|it)|grappled (<victims>|creature's|target's))"));
    script.about_monster &= !opening.is_some_and(|it| it.has("(target|creature) $"));
    let (mut effect, tie) =
        cursor.attempt(|cursor| effect(cursor).filter(|_| !script.about_monster)).or_else(|| {
            if !cursor.sees("@ ([can] (grapple*|swallows|attaches|latches|impales)|(has|gains) advantage on)")
                && !cursor.eat("(that|which) !(creature|target)")
            {
                script.victim(cursor)?;
            }
            effect(cursor)
        })?;
    let is_known = |(_, fact): &(Modifier, Requirement)| {
        let fact = fact.to_string();
        let named = fact.strip_prefix("it is named ").map(Name::new);
        named.is_none_or(|name| script.context.callable.iter().any(|other| other.name == name))
    };
    effect.during.iter().all(is_known).then_some(())?;
    if effect.span.is_unsaid() && cursor.eat("until end of <its> turn") {
        let is_its_turn = matches!(
            script.feature.when,
            Some(Trigger::EnemyTurnStart | Trigger::BeingAttacked | Trigger::AfterBeingHit)
        );
        effect.span = Span::until(if is_its_turn { Ending::ThisTurn } else { Ending::TurnEnd });
    }
    if cursor.eat("or until @ (charms|dominates) another (creature|target)") {
        effect.limit = Some(1);
        effect.rulings.push(KEEPS_ITS_VICTIM);
    }
    // What the monster may do to a creature that it grapples is a rule of the grapple.
    (!is_about_monster || script.host(&Tie::GRAPPLE).is_none()).then_some(())?;
    script.about_monster = false;
    let tie = tie.or(is_of_the_held.then_some(Tie::GRAPPLE));
    // "Until the disease is cured", where the save was against one.
    let tie = match tie {
        Some(Tie::Epithet(word)) if word == "disease" && !script.knows(&Tie::Epithet(word.clone())) => {
            effect.span.outlasts = true;
            effect.epithets.push(word);
            None
        }
        other => other,
    };
    let tie = tie.filter(|tie| *tie == Tie::Last || !tie.holds(&effect)).or(script.scope.tie.clone());
    if script.scope.place.arm() == Some(Arm::BadFailure) && script.here()?.is_empty() {
        effect.replaces |= cursor.eat("instead");
        effect.worsens = tie.or((effect.span.is_unsaid()).then_some(Tie::Last));
        return script.push(effect.into()).map(drop);
    }
    if cursor.eat("instead of {condition} condition") {
        (script.scope.place.arm() == Some(Arm::Relapse)).then_some(())?;
        effect.span.add(crate::prose::phrases::span::span(cursor).unwrap_or_default());
    }
    (!effect.replaces).then_some(())?;
    let unnamed = script.effect(|_| true).is_some_and(|last| last.undefined && defines);
    let follows =
        matches!(script.here()?.last(), Some(Node::Effect(last)) if !last.undefined && !last.stacks);
    let is_part = effect.span.is_unsaid() && effect.epithets.is_empty() && !effect.is_hold();
    // "A swallowed creature is blinded. It takes…"
    let is_added = script.scope.adds && script.effect(|_| true).is_some_and(|last| last.span.is_unsaid());
    let carried_on = script.earlier.tie.clone().or(is_added.then_some(Tie::Last));
    let carried_on = carried_on.filter(|_| script.scope.fresh && is_part);
    if tie == Some(Tie::GRAPPLE) && script.needs_a_hold() && !script.knows(&Tie::GRAPPLE) {
        (effect.span.while_held, script.scope.tie) = (true, None);
        return start(script, effect);
    }
    match tie.or(carried_on).or((unnamed || follows && is_part).then_some(Tie::Last)) {
        Some(tie) => join(script, effect, &tie),
        None => start(script, effect),
    }
}

/// "is coated in slime for 1 minute": a later clause must say what that does.
pub(super) fn named_state(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    script.victim(cursor)?;
    start(script, named(cursor)?)
}

/// "contracts marsh fever", where a trait of that name does nothing for hours.
pub(super) fn dormant(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    script.victim(cursor)?;
    cursor.expect("(contract*|[<is>] (infected|afflicted|cursed|infested) (with|by)) [@'s]")?;
    if !cursor.eat(SLOW_DISEASES) {
        let name = script.context.dormant.iter().find(|name| cursor.0.starts_with(name))?;
        cursor.advance(name.len());
    }
    cursor.eat("[disease|curse] [[see] (~~ (trait|sidebar)|above|below)]");
    let epithets = ["infected", "diseased", "cursed"].map(str::to_owned).to_vec();
    script.add(Effect { epithets, is_idle: true, span: Span::outlasting(), ..Effect::default() }.into())
}

/// The rest of the text, where it tells of a disease or curse that has been named, and that takes hours.
pub(super) fn incubation(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let is_fresh = script.scope.fresh;
    let ailment = script.effect(|_| true).filter(|it| is_fresh && it.undefined && it.span.outlasts)?;
    (is_slow(*cursor) || has_a_late_onset(*cursor)).then(|| cursor.advance(usize::MAX))?;
    (ailment.undefined, ailment.is_idle) = (false, true);
    Some(())
}

fn start(script: &mut Script, mut effect: Effect) -> Option<()> {
    effect.adrift = script.is_home() && script.run().is_empty() && script.effect(|_| true).is_some();
    // An aura strikes after its victim's turn has started, too late for a rule of that moment.
    let is_at_start = |carried: &Carried| carried.when == Some(Trigger::TurnStart);
    let is_too_late = script.feature.when == Some(Trigger::EnemyTurnStart) && effect.span.is_brief();
    (!is_too_late || !effect.recurring.iter().any(is_at_start)).then_some(())?;
    // An attack's grapple comes of the hit, whatever saves came before it.
    script.scope.certain |=
        script.is_attack() && script.run().is_empty() && effect.imposes(Condition::Grappled);
    if effect.has(Modifier::Swallowed) {
        script.add(Node::Deed(Deed::Release))?;
    }
    script.add(effect.into())
}

/// Makes `part` last as long as the effect that `tie` means.
fn join(script: &mut Script, mut part: Effect, tie: &Tie) -> Option<()> {
    (!script.host(tie).is_some_and(|host| host.is_madness)).then_some(())?;
    (!part.is_hold() || part.has(Modifier::Swallowed) && part.epithets.is_empty()).then_some(())?;
    if script.host(tie).is_none() {
        return join_for_some(script, part, tie);
    }
    let host = script.host(tie)?;
    // A repeated save or a waking can be said of the whole; any other ending would be the part's alone.
    let is_timed = part.span.rolled.is_some() || !part.span.until.is_empty();
    (!is_timed || host.span.is_unsaid() || host.undefined && !host.is_hold() && host.span.until.is_empty())
        .then_some(())?;
    part.modifiers.retain(|modifier| !host.has(*modifier));
    let is_wound = host.modifiers.is_empty() && !host.recurring.is_empty();
    let independent = *tie == Tie::Last && !host.imposes(Condition::Grappled) && !is_wound;
    (if independent { &mut host.modifiers } else { &mut host.dependents }).extend(part.modifiers);
    host.recurring.extend(part.recurring);
    host.after.extend(part.after);
    host.during.extend(part.during);
    host.is_idle |= part.is_idle;
    host.rulings.extend(part.rulings);
    (part.options.is_empty() && !part.is_madness).then_some(())?;
    if let Some(mark) = part.name.filter(|name| name.as_str() == FESTERING) {
        host.name = Some(mark);
    }
    host.span.add(part.span);
    // To be engulfed means much that is rarely all said; total cover shows that it is being swallowed.
    let encloses =
        ["engulfed", "enveloped", "absorbed"].iter().any(|word| Tie::Epithet((*word).to_owned()).holds(host));
    host.undefined &= encloses && !host.has(Modifier::Swallowed) && !host.span.while_held;
    host.span.outlasts |= host.has(Modifier::Swallowed);
    Some(())
}

/// "A Large or smaller creature grappled in this way is restrained."
fn join_for_some(script: &mut Script, part: Effect, tie: &Tie) -> Option<()> {
    let spot = script.scope.place.owner()?;
    let is_plain = part.span.is_unsaid() && part.recurring.is_empty() && part.during.is_empty();
    let Node::If(fork) = spot.place.list(&mut script.nodes)?.pop()? else { return None };
    (is_plain && fork.then.is_empty() && fork.unless.is_empty()).then_some(())?;
    script.go_to(spot.place)?;
    script.host(tie)?.proviso.replace((fork.requires, part.modifiers)).is_none().then_some(())?;
    // Nothing more of this sentence could be told to be for some bearers only.
    script.scope.tie = Some(Tie::Epithet(String::new()));
    Some(())
}
