//! Actions without an attack roll of their own: saving throws, areas, and calls on other features.

use highlander_statblock::*;

use super::amendments::CAPACITY;
use super::creatures::{Aim, aim, area, condition};
use super::lexicon::OWN_DEEDS;
use super::multiattack::names;
use super::outcome::save;
use super::pattern::{Cursor, Glossary};
use super::plot::{Effect, Node, Span, Throw};
use super::script::Script;
use super::{Context, Reading};

/// How many sentences can set the scene before the rule itself.
const LONGEST_OPENING: usize = 3;

/// A feature that befalls whoever it is aimed at, usually unless they save.
pub(super) fn aimed(cursor: &mut Cursor, feature: &Feature, _: &Context) -> Option<Reading> {
    let mut script = Script::of(feature);
    let start = *cursor;
    for _ in 0..=LONGEST_OPENING {
        if let Some(mut script) = cursor.attempt(|cursor| rule(cursor, script.clone())) {
            let read = Cursor(&start.0[..start.0.len() - cursor.0.len()]);
            if read.find("(magically|magical|this magic)").is_some() {
                script.feature.tags.push(Name::new("magical"));
            }
            return Reading::finish(script, cursor);
        }
        opening(cursor)?.apply(&mut script.feature)?;
    }
    None
}

/// The first sentence that does something to somebody.
fn rule(cursor: &mut Cursor, mut script: Script) -> Option<Script> {
    if let Some(terms) = save(cursor, "{ability} save : dc #") {
        aim(cursor)?.apply(&mut script.feature)?;
        let capacity = cursor.read(CAPACITY);
        cursor.expect("$")?;
        script.nodes.push(Node::Throw(Throw::new(terms)));
        if capacity.is_some() {
            script.sentence(cursor)?;
            script.last_effect().filter(|effect| effect.has(Modifier::Swallowed))?.limit = capacity;
        }
        return Some(script);
    }
    let requires = condition(cursor).unwrap_or_default();
    let mut aim = aim(cursor).or_else(|| cursor.expect("it").map(|()| Aim::default()))?;
    aim.requires.extend(requires);
    aim.apply(&mut script.feature)?;
    cursor.sees("(<must-save>|<take>|<is>|can't|(that|who) (fails|fail))").then_some(())?;
    script.sentence(cursor).filter(|()| !script.nodes.is_empty()).map(|()| script)
}

/// A sentence that sets the scene, and may say where or at whom: "It exhales fire in a 30-foot cone."
fn opening(cursor: &mut Cursor) -> Option<Aim> {
    const SOMEONE: &str = "(one|single|up to #|#|each|all|[{size} or smaller] [{condition}] (creature|target|{kind}) (<near>|<seen>|grappled|it is|that))";
    const POINT: &str = "(point|spot|space) [on ground] [<seen>] <near> [<seen>]";
    let mut found: Option<Aim> = None;
    cursor.eat("[as action] @ [can] [turns its]");
    while !cursor.eat("$") {
        let someone = |cursor: &mut Cursor| cursor.sees(SOMEONE).then(|| aim(cursor))?;
        let point = |cursor: &mut Cursor| Some(Aim { range: Some(cursor.read(POINT)?), ..Aim::default() });
        match (area(cursor).or_else(|| someone(cursor)).or_else(|| point(cursor)), &mut found) {
            (None, _) => cursor.expect("~")?,
            (Some(aim), None) => found = Some(aim),
            // A point, and then the area around it.
            (Some(aim), Some(point))
                if point.target.is_none() && point.requires.is_empty() && aim.range.is_none() =>
            {
                point.target = Some(aim.target?)
            }
            _ => return None,
        }
    }
    Some(found.unwrap_or_default())
}

/// "It moves up to half its speed, and it makes one Rend attack."
pub(super) fn calling(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let deeds = cursor.list("[.] [and] [then]", |cursor| {
        cursor.eat("(@|it)");
        cursor.translate::<Deed>(OWN_DEEDS).or_else(|| Some(vec![Deed::Use(call(cursor, context)?)]))
    })?;
    cursor.expect("$")?;
    let (deeds, mut script) = (deeds.concat(), Script::of(feature));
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
        ("makes [one] melee [weapon] attack", "a melee attack"),
    ];
    let options = cursor.list("or [it]", |cursor| {
        cursor.translate(CALLS).or_else(|| {
            cursor.expect("(makes [one] [attack with [its]]|uses [its]|attacks [once] with its)")?;
            let picks = names(cursor, context)?;
            cursor.eat("(attack|action)");
            Some(picks)
        })
    })?;
    Some(AnyOf(options.concat()))
}

/// "It turns invisible until it attacks or casts a spell."
pub(super) fn invisibility(cursor: &mut Cursor, feature: &Feature, _: &Context) -> Option<Reading> {
    const ENDS: Glossary =
        &[("[until] [it] attacks", "it attacks"), ("[until] [it] casts spell", "it casts")];
    let mut script = Script::of(feature);
    script.feature.tags.extend(cursor.sees("@ magically").then(|| Name::new("magical")));
    cursor.expect("@ [magically] (turns|becomes) invisible")?;
    let until = cursor.list("or", |cursor| cursor.translate(ENDS))?.concat();
    script.feature.concentration =
        cursor.eat("or until its concentration (ends|is broken) as if concentrating on spell");
    cursor.expect("$")?;
    script.feature.target = Some(Target::Oneself);
    script.nodes.push(Node::Effect(Effect::of(
        Modifier::Suffers(Condition::Invisible),
        Span { until, ..Span::default() },
    )));
    Reading::finish(script, cursor)
}
