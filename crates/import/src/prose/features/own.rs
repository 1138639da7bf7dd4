//! Features in which the monster acts on itself, or calls on its other features.

use highlander_statblock::*;

use crate::prose::context::Context;
use crate::prose::lexicon::OWN_DEEDS;
use crate::prose::phrases::effect::from_within;
use crate::prose::phrases::excuse::MOVING;
use crate::prose::phrases::picks::callable;
use crate::prose::phrases::span::span;
use crate::prose::plot::{Effect, Span, Tie};
use crate::prose::reading::{Finish, Reading};
use crate::prose::script::Script;
use crate::text::cursor::{Cursor, Glossary};
use crate::text::words::words;

/// "It moves up to half its speed, and it makes one Rend attack."
pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    if cursor.attempt(only_moves).is_some() {
        return Some(moving(feature));
    }
    acts(cursor, Script::of(feature, context), Reading::finish)
}

/// A feature that only moves the monster. How far is read with the rest of what a map needs.
pub(super) fn moving(feature: &Feature) -> Reading {
    let mut idle = Feature::named(feature.name.as_str());
    idle.inert = Some(MOVING.to_owned());
    Reading::of(&idle)
}

/// Words that do nothing but move the monster.
pub(super) fn only_moves(cursor: &mut Cursor) -> Option<()> {
    cursor.eat("<self>");
    cursor.sees("!(take*|use*)").then_some(())?;
    cursor.translate::<Deed>(OWN_DEEDS).filter(Vec::is_empty)?;
    cursor.expect(
        "[using any movement mode ~~] $ [this (move|movement) doesn't provoke opportunity attacks $]",
    )?;
    cursor.is_done().then_some(())
}

/// What the monster does, after any words that only say how that looks.
pub(super) fn acts(cursor: &mut Cursor, mut script: Script, finish: Finish) -> Option<Reading> {
    const ACTS: &str = "[and] [then] <self> [can] [then|also|immediately] [magically] (regain*|recharges|gain*|heal*|teleport*|make*|use*|cast*|has|is|becom*|attack*|~ attacker|until|for|<move>|disappear*|vanish*|take*|if|before or after)";
    script.about_monster = true;
    let start = *cursor;
    let mut gesture = start;
    loop {
        let (mut script, mut rest) = (script.clone(), gesture);
        if rest.sees(ACTS) {
            let is_magical = gesture.since(start).has("magically") || rest.this_sentence().has("magically");
            script.feature.tags.extend(is_magical.then(|| Name::new("magical")));
            if let Some(reading) = finish(script, &mut rest).filter(starts_with_itself) {
                *cursor = rest;
                return Some(reading);
            }
        }
        gesture
            .expect("!<someone-else> !<bursts> !(its|@'s) (~|.)")
            .or_else(|| gesture.expect("(its|@'s) ~"))?;
    }
}

fn starts_with_itself(reading: &Reading) -> bool {
    let is_own = |step: &Step| match step {
        Step::Deed(deed) => matches!(deed, Deed::Use(_)),
        Step::Block(block) => {
            block.to == Some(Target::Oneself)
                || !reading.companions.is_empty()
                || matches!(block.steps[..], [Step::Deed(Deed::Use(_)), ..])
        }
    };
    let main = &reading.main;
    main.save.is_none() && (main.target == Some(Target::Oneself) || main.steps.first().is_some_and(is_own))
}

/// "It flies into a rage for 1 minute. While raging, it has…"
pub(super) fn stance(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    (cursor.sees("@") && !cursor.has("(<someone-else>|dc)")).then_some(())?;
    let within = from_within(cursor.0);
    let mut rest = Cursor(&within);
    let mut stance = Effect { undefined: true, ..Effect::default() };
    stance.epithets = words(feature.name.as_str()).iter().map(|word| word.to_string()).collect();
    rest.expect("it [can]")?;
    while !rest.eat("$") {
        match rest.attempt(|rest| rest.expect("[that lasts|which lasts|lasting]").and_then(|()| span(rest))) {
            Some(span) => stance.span.add(span),
            None => stance.epithets.push(
                rest.attempt(|rest| rest.sees("!<bursts> ~").then(|| rest.advance(1)))?.0[0].to_string(),
            ),
        }
    }
    let mut script = Script::of(feature, context);
    (script.feature.target, script.scope.tie) = (Some(Target::Oneself), Some(Tie::Last));
    script.nodes.push(stance.into());
    let reading = Reading::finish(script, &mut rest)?;
    cursor.advance(within.len());
    Some(reading)
}

/// "It turns invisible until it attacks or casts a spell."
pub(super) fn invisibility(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    const TURNS: &str = "<self> [can] [magically] [(and|along with) (~~ (wearing|carrying|carries|riding)|its ~)] [magically] (turn*|becom*|is|are) invisible [along with ~~ (carrying|carries)]";
    const ENDS: Glossary = &[
        ("(attacks|attack|makes [melee or ranged] attack [roll])", "it attacks"),
        ("(casts|cast) spell", "it casts"),
        ("(deals damage|forces creature to make save)", "it harms"),
        ("(falls unconscious|is incapacitated)", "source is incapacitated"),
        ("takes damage", "damaged"),
        ("becomes incapacitated", "source is incapacitated"),
        ("(uses|takes) [bonus] action to (become visible|end (it|effect|invisibility))", ""),
        ("dies", ""),
        (
            "((dismisses|ends) (it|effect|[this] invisibility) [as bonus action]|chooses to (end|dismiss) ~~|uses bonus action to end it)",
            "",
        ),
    ];
    const CONCENTRATES: &str = "([its|@'s] concentration (ends|is broken)|loses concentration) [as (if|though) [it were] concentrating on spell]";
    let mut script = Script::of(feature, context);
    script.feature.tags.extend(cursor.this_sentence().has("magically").then(|| Name::new("magical")));
    cursor.expect(TURNS)?;
    let mut lasts = span(cursor).unwrap_or_default();
    if cursor
        .eat("([or] until|. [this] (invisibility|spell|effect) ends [early|immediately] (if|when|after))")
    {
        let ends = cursor.list("(or|and)", |cursor| {
            cursor.eat("[until|if|when] <self>");
            if cursor.eat(CONCENTRATES) {
                script.feature.concentration = true;
                return Some(Vec::new());
            }
            cursor.translate(ENDS).or_else(|| {
                cursor.eat("uses [its]");
                if cursor.eat("spellcasting") {
                    return Some(vec![Ending::Casts]);
                }
                callable(cursor, context).map(|_| vec![Ending::Harms])
            })
        })?;
        lasts.add(Span { until: ends.concat(), ..Span::default() });
    }
    cursor.expect("$").filter(|()| !lasts.is_unsaid() || script.feature.concentration)?;
    lasts.outlasts = true;
    lasts.until.dedup();
    script.feature.target = Some(Target::Oneself);
    script.nodes.push(Effect::of(Modifier::Suffers(Condition::Invisible), lasts).into());
    Reading::finish(script, cursor)
}
