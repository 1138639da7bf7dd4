//! Features that befall whoever they are aimed at, without an attack roll.

use highlander_statblock::{Feature, Name, Shape, Target};

use super::scene::{LINGERER, scene};
use crate::prose::context::Context;
use crate::prose::lexicon::CAPACITY;
use crate::prose::phrases::creatures::{Aim, aim, area, condition};
use crate::prose::phrases::save::save;
use crate::prose::plot::{Effect, Node, Span, Throw, Tie};
use crate::prose::reading::{Finish, Reading};
use crate::prose::script::Script;
use crate::prose::sentences::sentence;
use crate::text::cursor::Cursor;

/// How many sentences can set the scene before the rule itself.
const LONGEST_OPENING: usize = 4;

pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    aimed(cursor, Script::of(feature, context), Reading::finish)
}

pub(super) fn aimed(cursor: &mut Cursor, mut script: Script, finish: Finish) -> Option<Reading> {
    let (start, mut best) = (*cursor, None::<(Reading, Cursor)>);
    let mut ahead = start;
    for _ in 0..=LONGEST_OPENING {
        let (mut addressed, mut rest) = (script.clone(), ahead);
        if address(&mut rest, &mut addressed).is_some() {
            let imposes = start.has("((is|be|become*) magically !healed|magically (regain*|heal*))");
            let is_magical = imposes
                || ahead.since(start).has("(magically|magical)")
                || rest.this_sentence().has("(magically|magical|this magic)");
            addressed.feature.tags.extend(is_magical.then(|| Name::new("magical")));
            if let Some(reading) = finish(addressed, &mut rest)
                .filter(|it| best.as_ref().is_none_or(|(best, _)| it.loss() < best.loss()))
            {
                best = Some((reading, rest));
            }
        }
        if ahead.is_done()
            || best.as_ref().is_some_and(|(best, _)| best.is_whole())
            || opening(&mut ahead, &mut script).is_none()
        {
            break;
        }
    }
    best.map(|(reading, rest)| {
        *cursor = rest;
        reading
    })
}

/// "It engulfs a creature that it is grappling." What that means comes next, and lasts as long as the grapple.
pub(super) fn engulf(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let mut script = Script::of(feature, context);
    cursor.expect("@ [can] (engulf*|envelop*|enfold*|smother*)")?;
    script.aim_at(aim(cursor)?)?;
    cursor.expect("$").filter(|()| script.needs_a_hold())?;
    script.feature.unless.push(format!("target is under {}", feature.name).parse().ok()?);
    let epithets = ["engulfed", "enveloped", "enfolded", "smothered"].map(str::to_owned).to_vec();
    let span = Span { while_held: true, ..Span::default() };
    script.nodes.push(Effect { epithets, span, undefined: true, ..Effect::default() }.into());
    Reading::finish(script, cursor)
}

/// A sentence that comes before the rule.
fn opening(cursor: &mut Cursor, script: &mut Script) -> Option<()> {
    let mut more = script.clone();
    if cursor.attempt(|cursor| scene(cursor, &mut more)).is_none() {
        more = Script { about_monster: true, ..script.clone() };
        sentence(&mut more, cursor).filter(|()| more.nodes.iter().all(Node::is_teleport))?;
        more.about_monster = false;
    }
    *script = more;
    Some(())
}

/// Reads whom the rule is about, as far as what befalls them.
fn address(cursor: &mut Cursor, script: &mut Script) -> Option<()> {
    const DOES: &str = "(:|<must-save>|[also|then|immediately|magically] (<take>|<is>|can't|regain*|lose*|catch*|add*|(can|may) [immediately] (use its reaction|make))|(that|who) (fails|fail)|{condition}|dc #)";
    const TRAMPLED: &str =
        "(first time|when) (@|it) (enters|moves through) creature's space [during this (move|movement)]";
    if let Some(terms) = save(cursor, "{ability} save : dc #") {
        script.aim_at(aim(cursor)?)?;
        let capacity = cursor.read(CAPACITY);
        // A line can end here without its stop.
        cursor.expect("($|!(!(failure :)))")?;
        script.nodes.push(Node::Throw(Throw::new(terms)));
        if capacity.is_some() {
            sentence(script, cursor)?;
            script.host(&Tie::SWALLOW)?.limit = capacity;
        }
        return Some(());
    }
    cursor.eat("[in addition|which|then]");
    let is_run = matches!(script.feature.target, Some(Target::Area(_, Shape::Line)));
    if cursor.sees("([@] [can] forc* (<victim>|them) to|to make|dealing|restoring|restores|healing)")
        || is_run && cursor.eat(TRAMPLED)
    {
        return Some(());
    }
    let has_an_area = matches!(script.feature.target, Some(Target::Area(..)));
    if has_an_area && script.feature.when.is_none() && cursor.this_sentence().has(LINGERER)
        || has_an_area && cursor.sees("for [next] [#] minute (inspired|empowered|blessed|chosen) <victims>")
        || script.feature.range.is_some()
            && cursor.sees("@ (has|gains) advantage on [its] next attack [roll] [it makes] against")
    {
        return Some(());
    }
    let requires = condition(cursor).unwrap_or_default();
    let unsaid = (!requires.is_empty() || script.feature.when.is_some()) && cursor.sees(DOES);
    let mut aim = aim(cursor).or_else(|| (cursor.eat("(it|they)") || unsaid).then(Aim::default))?;
    aim.requires.extend(requires);
    script.aim_at(aim)?;
    cursor.sees(DOES).then_some(())
}

/// A saving throw whose opening words are not understood. It keeps its area, and leaves them out.
pub(super) fn salvage(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    // These would make it something other than a thing to do at will.
    const LIMITS: &str = "(if|when|while|until|after|unless|only|grappl*|swallow*|engulf*|{condition}|die*|start*|end*|enter*|following|attack*|explod*|rest|{dice} {type}|touches @)";
    let rule = cursor.seek("(<must-save>|:) <save>")?;
    let opening = rule.since(*cursor);
    (!opening.has(LIMITS)).then_some(())?;
    let mut script = Script::of(feature, context);
    let mut places = (0..opening.0.len()).map(|at| Cursor(&opening.0[at..]));
    if let Some(everyone) = opening.seek("(each|all|every|any|creatures|those)") {
        let radius =
            || Some(Target::Area(everyone.find("within # feet")?.pop()?.parse().ok()?, Shape::Radius));
        script.feature.target = Some(places.find_map(|mut words| area(&mut words)?.target).or_else(radius)?);
    }
    *cursor = rule;
    let mut reading = Reading::finish(script, cursor)?;
    reading.leave_out(opening.0);
    Some(reading)
}
