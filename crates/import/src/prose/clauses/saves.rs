//! Saving throws: the call for one, what hangs on its result, and who makes it on other terms.

use highlander_statblock::{AnyOf, CreatureType, Deed, Fact, Name, Requirement, Save, State, Who};

use crate::prose::phrases::creatures::{condition, described, qualifiers};
use crate::prose::phrases::save::save;
use crate::prose::phrases::span::next_turn;
use crate::prose::plot::lowering::steps;
use crate::prose::plot::place::{Arm, Place};
use crate::prose::plot::{Effect, Node, Span, Throw};
use crate::prose::script::Script;
use crate::text::cursor::Cursor;

/// "must succeed on a DC 13 Constitution saving throw or", and its kin. Later clauses fill it in.
pub(super) fn demand(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    // A second save is plainly apart from the first where its sentence says anew who makes it.
    let is_anew = cursor.sees("each <victims> [in [that] (area|cone|line)] must also")
        && cursor.eat("each <victims> [in [that] (area|cone|line)]")
        || script.scope.place.arm() == Some(Arm::Then) && cursor.sees("[it] must also");
    let failed = save(cursor, "(if <victim>|[<victim>] (that|who)) fail* <save>");
    if failed.is_some() {
        // After an outcome, the same words are about that outcome.
        (script.scope.joined || script.run().is_empty()).then_some(())?;
    } else if !cursor.eat("([[@] [can] forc* (<victim>|them)] to !avoid)") {
        script.victim(cursor)?;
    }
    cursor.eat("(is subjected to following effect|must make following save) (.|:)");
    let terms = failed
        .clone()
        .or_else(|| save(cursor, "{ability} save : dc #"))
        .or_else(|| save(cursor, "(<must-save>|!successful) <save>"))
        .or_else(|| save(cursor, "<must-save> dc # {ability} !(!or) !(or {ability})"))
        .or_else(|| {
            let terms = save(
                cursor,
                "<must-save> [successful] dc # {ability} [athletics|acrobatics] check !(!or !and !$)",
            )?;
            script.rule("Its ability check is rolled as a saving throw.");
            Some(terms)
        })?;
    if let Some((_, moment)) = next_turn(cursor) {
        (!script.follows_a_save() && cursor.sees("or")).then(|| script.put_off(moment))??;
    }
    (script.scope.tie.is_none() && !cursor.sees("<moment>")).then_some(())?;
    (script.is_attack() || script.scope.certain || is_anew || !script.follows_a_save()).then_some(())?;
    let throw = script.push(Node::Throw(Throw::new(terms)))?;
    (script.retried, script.scope.certain, script.about_monster) = (None, false, false);
    if failed.is_some() || cursor.eat("(or [else]|to avoid)") {
        script.open(throw.inside(Arm::Failure))
    } else {
        script.go_to(throw.place)
    }
}

/// "… on a failure", which is about the outcomes before it.
pub(super) fn verdict(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    (!script.scope.joined && !script.run().is_empty()).then_some(())?;
    let arm = if cursor.eat("<failure> !by") {
        Arm::Failure
    } else {
        cursor.expect("<success>").map(|()| Arm::Success)?
    };
    cursor.eat("or !half");
    let throw = script.last_throw()?;
    let place = match &script.retried {
        Some(retried) => (arm == Arm::Failure).then(|| retried.inside(Arm::Relapse))?,
        None => throw.inside(arm),
    };
    if script.scope.place != place {
        (script.scope.loose || script.retried.is_some()).then_some(())?;
        let run = script.take_run();
        script.scope.loose = false;
        script.go_to(place)?;
        run.into_iter().try_for_each(|node| script.add(node))?;
    }
    script.go_to(throw.place)
}

/// "A creature that succeeds, or for which the effect ends, is immune to it for 24 hours."
pub(super) fn immunity(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const SAVED: &str = "(<success>|(if|when|once) (<victim>|{kind}) <succeeds>|if ~ save is successful|(<victim>|those|anyone) (that|who) <succeeds>|save)";
    const OVER: &str =
        "[or] [if|when|for which] [this] (effect|condition) [on it] ends [(for|on) (it|them|<victim>)]";
    const LONG: &str = "([for] [next] [#] (hour|hours|day|days)|for [next] # minutes|for 1 minute|again|until (it|they) finish* long rest)";
    cursor.this_sentence().has("(immune|can't be)").then_some(())?;
    let inured = inurement(script)?;
    if cursor.eat("<victim> <immune> ... for [next] # hours after (making successful save|succeeding on save) [against it]") {
        script.throw()?.success.push(inured);
        return Some(());
    }
    let said = cursor.eat("successful save (makes|renders)") || cursor.eat(SAVED);
    let also_after = said && cursor.eat(OVER);
    (said || script.scope.place.arm() == Some(Arm::Success)).then_some(())?;
    if cursor.before_stop("[<victim>] <is> permanently immune to ... $").is_none() {
        cursor.expect("[:] [<victim>] (<immune>|immune|can't be {condition} <this-way>)")?;
        let rest = cursor.this_sentence();
        let named = rest.seek(LONG)?.since(rest);
        named.sees("... $").then(|| cursor.advance(named.0.len()))?;
        cursor.expect(LONG)?;
        cursor.eat("for # hours");
    }
    if also_after {
        let mut spots = Place::default().effects(&mut script.nodes, |effect| effect.worsens.is_none());
        let last = spots.pop()?;
        spots.retain(|spot| spot.place != last.place);
        for spot in spots.into_iter().chain([last]) {
            let after = steps(std::slice::from_ref(&inured), &script.feature.name)?;
            spot.effect(&mut script.nodes)?.after.extend(after);
        }
    }
    script.throw()?.success.push(inured);
    Some(())
}

/// What makes a creature immune. Of an attack the words mean its venom, and "immune to this" would mean the blow too.
fn inurement(script: &mut Script) -> Option<Node> {
    if !script.is_attack() {
        return Some(Node::Deed(Deed::Inure));
    }
    let mark = Name::new(&format!("Inured to {}", script.feature.name));
    script.throw()?.unless.push(format!("target is under {mark} from self").parse().ok()?);
    Some(Effect { name: Some(mark), span: Span::outlasting(), ..Effect::default() }.into())
}

/// "Undead have disadvantage on this saving throw."
pub(super) fn exception(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let mut requires = condition(cursor).unwrap_or_default();
    if !cursor.eat("(it|they)") {
        requires.extend(described(cursor)?);
    }
    requires.extend(qualifiers(cursor));
    if cursor.eat("(automatically succeed* on <this-save>|succeed* on <this-save> automatically)") {
        requires.extend(condition(cursor).unwrap_or_default());
        let [fact] = requires.try_into().ok()?;
        // Where a success brings nothing, it is as if there were no save.
        return script.throw().filter(|throw| throw.success.is_empty()).map(|throw| throw.unless.push(fact));
    }
    let throw = script.throw().filter(|throw| throw.exception.is_none())?;
    let Save::Plain(abilities, dc) = throw.save.clone() else { return None };
    let terms = if cursor.eat("(<has> disadvantage on <this-save>|make* <this-save> with disadvantage)") {
        Some(Save::WithDisadvantage(abilities.clone(), dc))
    } else if cursor.eat("(<has> advantage on <this-save>|make* <this-save> with advantage)") {
        Some(Save::WithAdvantage(abilities.clone(), dc))
    } else {
        cursor.expect("(automatically fail* <this-save>|fail* <this-save> automatically)").map(|()| None)?
    };
    requires.extend(condition(cursor).unwrap_or_default());
    match (creature_types(&requires), terms) {
        _ if requires.is_empty() => return None,
        (Some(types), Some(Save::WithDisadvantage(..))) => throw.save = Save::HardFor(abilities, dc, types),
        (_, terms) => throw.exception = Some((requires, terms)),
    }
    Some(())
}

/// The types that `requires` asks for, if it asks nothing else.
fn creature_types(requires: &[Requirement]) -> Option<AnyOf<CreatureType>> {
    let [AnyOf(facts)] = requires else { return None };
    let [Fact::Is(Who::Target, AnyOf(states))] = &facts[..] else { return None };
    let types = states.iter().map(|state| if let State::Type(kind) = state { Some(*kind) } else { None });
    types.collect::<Option<_>>().map(AnyOf)
}
