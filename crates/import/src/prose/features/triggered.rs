//! A rule that fires by itself: a cue, and what follows from it.

use highlander_statblock::*;

use super::answers::answer;
use super::cues::{Cue, cue};
use super::{action, own};
use crate::prose::context::Context;
use crate::prose::phrases::effect::from_within;
use crate::prose::plot::lowering::table;
use crate::prose::reading::{Finish, Reading};
use crate::prose::script::Script;
use crate::text::cursor::Cursor;
use crate::text::word::Word;

/// A reader of what follows a cue.
type Body = fn(&mut Cursor, Script, Finish) -> Option<Reading>;

pub(super) fn read(
    cursor: &mut Cursor,
    feature: &Feature,
    context: &Context,
    finish: Finish,
) -> Option<Reading> {
    let cue = cursor.attempt(|cursor| cue(cursor, context)).or_else(|| bursts(cursor));
    if cue.is_none()
        && let Some((words, after)) = cue_first(*cursor, context)
    {
        let mut rest = Cursor(&words);
        let reading = read(&mut rest, feature, context, finish).filter(|_| rest.0.len() <= after)?;
        cursor.advance(words.len() - rest.0.len());
        return Some(reading).filter(Reading::is_whole);
    }
    let needs_steps = cue.as_ref().is_some_and(|cue| cue.is_a_meeting || cue.burns_the_held);
    if let Some((cue, steps)) = cursor.attempt(|cursor| answer(cursor, cue.as_ref()).filter(|_| !needs_steps))
    {
        let mut answering = cued(feature, &cue);
        answering.steps = steps;
        answering.target = (cue.when == Trigger::Dropping).then_some(Target::Oneself);
        // To go on standing at every blow would need a limit.
        (cue.when != Trigger::Dropping || answering.uses.is_some()).then_some(())?;
        let siblings = cue.covers_allies.then(|| {
            answering.pool = answering.uses.map(|_| answering.name.clone());
            let when = if cue.when == Trigger::BeingHit { Trigger::AllyHit } else { Trigger::AllyAttacked };
            let mut for_an_ally = answering.clone();
            for_an_ally.when = Some(when);
            for_an_ally
        });
        return Some(Reading { siblings: siblings.into_iter().collect(), ..Reading::of(&answering) });
    }
    let cue = cue.filter(|cue| !cue.covers_allies)?;
    if !needs_steps
        && !matches!(cue.when, Trigger::AllyAttacked | Trigger::AllyHit)
        && cursor.attempt(own::only_moves).is_some()
    {
        let (mut reading, mut there) = (own::moving(feature), cued(feature, &cue));
        // The move is aimed at the monster, so it could ask nothing about the other party.
        let asks = there.requires.iter().chain(&there.unless).any(|it| it.to_string().contains("target"));
        there.name = Name::default();
        reading.main.on_a_map = (!asks && cue.area.is_none()).then(|| Box::new(there));
        return Some(reading);
    }
    let mut words = cursor.0.to_vec();
    if cue.about_monster && cursor.sees("(it|its|they)") {
        words[0] = words[0].said_as(if cursor.sees("its") { "@'s" } else { "@" });
    }
    let script = Script::of(&cued(feature, &cue), context);
    let bodies: [Body; 4] = [acts, action::aimed, befalls, suffers];
    let readings = bodies.iter().filter_map(|read| {
        let mut rest = Cursor(&words);
        let reading = read(&mut rest, script.clone(), finish)?;
        Some((aim(reading, &cue)?, rest.0.len()))
    });
    let (reading, left) = readings.min_by_key(|(reading, left)| (*left, reading.loss()))?;
    cursor.advance(words.len() - left);
    Some(reading)
}

/// "It takes 5 damage when it starts its turn in sunlight", with the cue moved to the head. Also gives how many words
/// follow the cue.
fn cue_first(words: Cursor, context: &Context) -> Option<(Vec<Word>, usize)> {
    let sentence = words.this_sentence();
    let before = sentence.seek("(when|each time) (@|it)")?.since(sentence);
    let is_monster = before.0.last()? == "@" || before.sees("@") && !before.has("<someone-else>");
    let mut said = words.0[before.0.len()..].to_vec();
    let subject =
        said.iter_mut().take(3).find(|word| word.is_among("@ it") && (is_monster || *word == "@"))?;
    *subject = subject.said_as("@");
    let mut rest = Cursor(&said);
    cue(&mut rest, context).filter(|_| rest.sees("($|<must-save>|<take>)"))?;
    Some(([rest.since(Cursor(&said)).0, before.0, rest.0].concat(), rest.0.len()))
}

/// "It explodes when it dies."
fn bursts(cursor: &mut Cursor) -> Option<Cue> {
    cursor.this_sentence().has("(@|@'s)").then_some(())?;
    cursor.expect(
        "~~ <bursts> ~~ (when|if) (it|@|construct) (dies|is (destroyed|killed|slain)|(drops|is reduced) to 0 hp) ~~ $",
    )?;
    Some(Cue::of(Trigger::Death, Vec::new()))
}

fn cued(feature: &Feature, cue: &Cue) -> Feature {
    let mut feature = feature.clone();
    (feature.when, feature.target, feature.uses) = (Some(cue.when), cue.area, feature.uses.or(cue.uses));
    feature.requires.extend(cue.requires.clone());
    feature.unless.extend(cue.unless.clone());
    feature.ruling = cue.ruling.map(str::to_owned);
    feature
}

fn acts(cursor: &mut Cursor, script: Script, finish: Finish) -> Option<Reading> {
    cursor.sees("@").then(|| own::acts(cursor, script, finish))?
}

/// What befalls the other party, with no word of whom.
fn befalls(cursor: &mut Cursor, script: Script, finish: Finish) -> Option<Reading> {
    (!cursor.sees("(each|all|every|any|creatures)")).then(|| finish(script, cursor))?
}

/// What befalls the monster itself: "it must succeed on a saving throw or be stunned".
fn suffers(cursor: &mut Cursor, mut script: Script, finish: Finish) -> Option<Reading> {
    const BEFALLS: &str =
        "(@ (<must-save> <save>|takes {dice}|loses {dice}|falls|catches|can't|<is> {condition})|@'s speed)";
    let is_alone = !cursor.this_sentence().has("(<someone-else>|deal*)")
        && !cursor.has("(each|all|target|attacker) !of");
    (cursor.sees(BEFALLS) && is_alone && script.feature.target.is_none()).then_some(())?;
    script.feature.target = Some(Target::Oneself);
    let words = from_within(cursor.0);
    let mut rest = Cursor(&words);
    let reading = finish(script, &mut rest)?;
    cursor.advance(words.len() - rest.0.len());
    Some(reading)
}

/// Settles whom a triggered feature acts on, where its words have not.
fn aim(mut reading: Reading, cue: &Cue) -> Option<Reading> {
    let main = &mut reading.main;
    let mut deeds = Vec::new();
    main.visit_steps(&mut |step| {
        deeds.extend(if let Step::Deed(deed) = step { Some(deed.clone()) } else { None })
    });
    let calls = deeds.iter().any(|deed| matches!(deed, Deed::Use(_)));
    // "The target" would be the ally, where the rules mean the attacker.
    let only_calls =
        !main.steps.is_empty() && main.steps.iter().all(|step| matches!(step, Step::Deed(Deed::Use(_))));
    (only_calls && main.save.is_none() || !matches!(cue.when, Trigger::AllyAttacked | Trigger::AllyHit))
        .then_some(())?;
    if main.target.is_none() && !cue.has_other_party() {
        main.target = Some(calls.then_some(Target::Enemy)?);
    }
    // What it does for itself as it dies would have to bring it back.
    (cue.when != Trigger::Death || main.target != Some(Target::Oneself) && !calls).then_some(())?;
    if main.target == Some(Target::Oneself)
        && matches!(cue.when, Trigger::TurnStart | Trigger::TurnEnd | Trigger::Damaged)
    {
        main.unless.push("self is down".parse().ok()?);
    }
    // A resistance may be meant for the blow that brings it, whose damage is done by now.
    let resists = |step: &Step| matches!(step, Step::Block(block) if block.effect.iter().flatten().any(|it| it.to_string().starts_with("resists")));
    if cue.when == Trigger::AfterBeingHit && main.steps.iter().any(resists) {
        return None;
    }
    if cue.is_a_meeting {
        (main.target != Some(Target::Oneself) && !deeds.contains(&Deed::Cancel)).then_some(())?;
        let met = Name::new(&format!("Met {}", main.name));
        main.unless.push(format!("target is under {met} from self").parse().ok()?);
        main.steps
            .push(table(|mark: &mut Block| (mark.effect, mark.name) = (Some(Vec::new()), Some(met))).into());
    }
    // A hit that makes an attack could set itself off without end.
    let is_limited =
        main.uses.is_some() || main.requires.iter().any(|fact| fact.to_string().contains("named"));
    (cue.when != Trigger::Hitting || !calls || is_limited).then_some(())?;
    if cue.burns_the_held {
        let mut held = main.clone();
        held.when = Some(Trigger::EnemyTurnStart);
        held.requires.retain(|fact| !fact.to_string().starts_with("it is"));
        held.requires.push("target is grappled by self".parse().ok()?);
        reading.siblings.push(held);
    } else if cue.is_late {
        (!deeds.contains(&Deed::Inure)).then(|| delay(main))?;
    }
    Some(reading)
}

/// Puts off what an aura does until the end of its victim's turn.
fn delay(aura: &mut Feature) {
    use std::mem::take;
    let throw = aura.save.take().map(|save| {
        table(|block: &mut Block| {
            (block.save, block.fail, block.fail_by_5, block.success) =
                (Some(save), take(&mut aura.fail), take(&mut aura.fail_by_5), take(&mut aura.success));
        })
    });
    let then = throw.into_iter().map(Step::from).chain(take(&mut aura.steps)).collect();
    let name = Some(Name::new(&format!("Near {}", aura.name)));
    let wait = table(|block: &mut Block| {
        (block.effect, block.name, block.until, block.then) =
            (Some(Vec::new()), name, vec![Ending::ThisTurn], then)
    });
    aura.steps = vec![wait.into()];
}
