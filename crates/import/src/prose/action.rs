//! Actions without an attack roll of their own: saving throws, areas, and calls on other features.

use highlander_statblock::*;

use super::clauses::{CAPACITY, save};
use super::creatures::{Aim, aim, condition};
use super::lexicon::OWN_DEEDS;
use super::pattern::{Cursor, Glossary};
use super::picks::{attacks_of_a_kind, names};
use super::plot::{Effect, Node, Span, Throw, Tie};
use super::scene::scene;
use super::script::Script;
use super::{Context, Reading};

/// How many sentences can set the scene before the rule itself.
const LONGEST_OPENING: usize = 4;

/// A feature that befalls whoever it is aimed at, usually unless they save.
pub(super) fn aimed(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let mut script = Script::of(feature, context);
    let start = *cursor;
    for _ in 0..=LONGEST_OPENING {
        if let Some(mut script) = cursor.attempt(|cursor| rule(cursor, script.clone())) {
            let read = Cursor(&start.0[..start.0.len() - cursor.0.len()]);
            let imposes = start.find("(is|be|become*) magically !healed").is_some();
            if imposes || read.find("(magically|magical|this magic)").is_some() {
                script.feature.tags.push(Name::new("magical"));
            }
            return Reading::finish(script, cursor);
        }
        cursor.attempt(|cursor| scene(cursor, &mut script)).or_else(|| {
            let mut remark = script.clone();
            remark.sentence(cursor).filter(|()| remark.nodes.is_empty()).map(|()| script = remark)
        })?;
    }
    None
}

/// The first sentence that does something to somebody.
fn rule<'c>(cursor: &mut Cursor, mut script: Script<'c>) -> Option<Script<'c>> {
    const DOES: &str = "(:|<must-save>|<take>|<is>|can't|(that|who) (fails|fail)|{condition}|dc #)";
    const TRAMPLED: &str = "(first time|when|whenever) (@|it) (enters|moves through) creature's space [during this (move|movement)]";
    if let Some(terms) = save(cursor, "{ability} save : dc #") {
        aim(cursor)?.apply(&mut script.feature)?;
        let capacity = cursor.read(CAPACITY);
        cursor.expect("$")?;
        script.nodes.push(Node::Throw(Throw::new(terms)));
        if capacity.is_some() {
            script.sentence(cursor)?;
            script.host(&Tie::SWALLOW)?.limit = capacity;
        }
        return Some(script);
    }
    cursor.eat("(in addition|which)");
    let is_run = matches!(script.feature.target, Some(Target::Area(_, Shape::Line)));
    let is_aimed = cursor.sees("(forcing|to make)") || is_run && cursor.eat(TRAMPLED);
    if !is_aimed {
        let requires = condition(cursor).unwrap_or_default();
        let unsaid = !requires.is_empty() && cursor.sees(DOES);
        let mut aim = aim(cursor).or_else(|| (cursor.eat("(it|they)") || unsaid).then(Aim::default))?;
        aim.requires.extend(requires);
        aim.apply(&mut script.feature)?;
        cursor.sees(DOES).then_some(())?;
    }
    script.sentence(cursor).filter(|()| !script.nodes.is_empty()).map(|()| script)
}

/// "It moves up to half its speed, and it makes one Rend attack."
pub(super) fn calling(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let deeds = cursor.list("[.] [and] [then]", |cursor| {
        cursor.eat("(@|it)");
        cursor.translate::<Deed>(OWN_DEEDS).or_else(|| Some(vec![Deed::Use(call(cursor, context)?)]))
    })?;
    cursor.expect("$")?;
    let (deeds, mut script) = (deeds.concat(), Script::of(feature, context));
    if deeds.is_empty() {
        cursor.eat("this movement doesn't provoke opportunity attacks $");
        return cursor.is_done().then(|| Reading::inert(feature, "Moving changes nothing in the pit."));
    }
    let calls = |deed: &Deed| matches!(deed, Deed::Use(_));
    let alone = !deeds.iter().any(calls);
    script.feature.target = alone.then_some(Target::Oneself);
    script.nodes.extend(
        deeds
            .into_iter()
            .map(|deed| if alone || calls(&deed) { Node::Deed(deed) } else { Node::Own(vec![deed]) }),
    );
    // What follows may limit its use, and nothing else: it has no target to speak of.
    let count = script.nodes.len();
    Reading::finish(script, cursor).filter(|reading| reading.main.steps.len() == count)
}

fn call(cursor: &mut Cursor, context: &Context) -> Option<AnyOf<Pick>> {
    const CALLS: Glossary = &[
        ("casts [one] cantrip", "a cantrip"),
        (
            "casts [one] spell [from its list of prepared spells [using|expending] spell slot as normal]",
            "a spell",
        ),
        ("makes [one] melee attack", "a melee attack"),
    ];
    let options = cursor.list("or [it]", |cursor| {
        cursor.translate(CALLS).or_else(|| cursor.attempt(|cursor| any_attack(cursor, context))).or_else(
            || {
                cursor.expect("(makes [one] [attack with [its]]|uses [its]|attacks [once] with its)")?;
                let picks = names(cursor, context)?;
                cursor.eat("(attack|action)");
                Some(picks)
            },
        )
    })?;
    Some(AnyOf(options.concat()))
}

/// "makes a melee weapon attack", which is not any of its melee spell attacks.
fn any_attack(cursor: &mut Cursor, context: &Context) -> Option<Vec<Pick>> {
    cursor.expect("makes [one]")?;
    attacks_of_a_kind(cursor, context).filter(|_| !cursor.sees("with"))
}

/// "It turns invisible until it attacks or casts a spell."
pub(super) fn invisibility(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    const ENDS: Glossary =
        &[("[until] [it] attacks", "it attacks"), ("[until] [it] casts spell", "it casts")];
    let mut script = Script::of(feature, context);
    script.feature.tags.extend(cursor.sees("@ magically").then(|| Name::new("magical")));
    cursor.expect("@ [magically] (turns|becomes) invisible")?;
    let until = cursor.list("or", |cursor| cursor.translate(ENDS))?.concat();
    script.feature.concentration =
        cursor.eat("or until its concentration (ends|is broken) as if concentrating on spell");
    cursor.expect("$")?;
    script.feature.target = Some(Target::Oneself);
    let span = Span { until, ..Span::default() };
    script.nodes.push(Effect::of(Modifier::Suffers(Condition::Invisible), span).into());
    Reading::finish(script, cursor)
}
