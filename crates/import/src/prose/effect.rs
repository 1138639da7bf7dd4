//! Lasting effects: what they change, and how they end.

use highlander_statblock::*;

use super::lexicon::{ENDINGS, LATE_ENDINGS, MODIFIERS, ROLLS, WAKINGS};
use super::lowering::table;
use super::outcome::damage_deeds;
use super::pattern::{Cursor, Glossary};
use super::plot::{Effect, Span};

pub(super) const CURSE: &str = "Curse";
pub(super) const BURNING: &str = "Burning";

/// The earlier effect that a clause lasts as long as.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tie {
    Modifier(Modifier),
    Named(&'static str),
    /// Whichever came last.
    Last,
}

impl Tie {
    pub(super) fn holds(self, effect: &Effect) -> bool {
        match self {
            Self::Modifier(modifier) => effect.has(modifier),
            Self::Named(name) => effect.name == Some(Name::new(name)),
            Self::Last => true,
        }
    }
}

/// "until this grapple ends", "while poisoned in this way".
pub(super) fn tie(cursor: &mut Cursor) -> Option<Tie> {
    #[rustfmt::skip]
    const TIES: &[(&str, Tie)] = &[
        ("(until [this|that] grapple ends|while (grappling <victim>|@ is grappling <victim>))", Tie::Modifier(Modifier::Suffers(Condition::Grappled))),
        ("until [this] poison ends", Tie::Modifier(Modifier::Suffers(Condition::Poisoned))),
        ("while [<victim> is] swallowed", Tie::Modifier(Modifier::Swallowed)),
        ("(until [this] curse ends|while [<victim> is] cursed [<this-way>])", Tie::Named(CURSE)),
        ("(for [same] duration|during this time|while affected|until [this] effect ends|for as long as it is affected)", Tie::Last),
    ];
    let said = TIES.iter().find(|(pattern, _)| cursor.eat(pattern)).map(|(_, tie)| *tie);
    said.or_else(|| {
        cursor.read("while [<victim> (is|remains)] {condition} [<this-way>|by @]").map(Tie::Modifier)
    })
}

/// The tie in a subject such as "a poisoned creature". The subject is left to be read.
pub(super) fn tie_of_subject(mut cursor: Cursor) -> Option<Tie> {
    cursor.eat("(that|this|each|any)");
    if let Some(modifier) = cursor.read("{condition} <victims>") {
        return Some(Tie::Modifier(modifier));
    }
    let subjects = [
        ("swallowed", Tie::Modifier(Modifier::Swallowed)),
        ("cursed", Tie::Named(CURSE)),
        ("(affected|diseased|wounded|bleeding|slowed|engulfed|burning|sleeping)", Tie::Last),
    ];
    subjects
        .into_iter()
        .find(|(adjective, _)| cursor.sees(&format!("{adjective} <victims>")))
        .map(|(_, tie)| tie)
}

/// "is blinded and can't take reactions until the end of its next turn".
pub(super) fn effect(cursor: &mut Cursor) -> Option<(Effect, Option<Tie>)> {
    if let Some(effect) = cursor.attempt(set_effect) {
        return Some((effect, None));
    }
    let mut effect = Effect { span: span(cursor).unwrap_or_default(), ..Effect::default() };
    cursor.list("[and] [also]", |cursor| {
        let bare = *cursor;
        cursor.eat("<victim> [also]");
        state(cursor, &mut effect).or_else(|| {
            *cursor = bare;
            state(cursor, &mut effect)
        })
    })?;
    let tie = tie(cursor);
    effect.span.add(span(cursor).unwrap_or_default());
    Some((effect, tie))
}

/// Effects that come with an ending of their own.
fn set_effect(cursor: &mut Cursor) -> Option<Effect> {
    let escape = "[<is>] grappled [condition] [by @] [and restrained] escape dc #";
    let restrains = cursor.sees("[<is>] grappled and restrained");
    if let Some(dc) = cursor.read(escape) {
        let mut grapple = Effect::of(Modifier::Suffers(Condition::Grappled), Span::until(Ending::Escape(dc)));
        grapple.dependents.extend(restrains.then_some(Modifier::Suffers(Condition::Restrained)));
        return Some(grapple);
    }
    if cursor.eat("([<is>] swallowed [whole] [by @]|@ swallows target)") {
        let span = Span { outlasts: true, ..Span::default() };
        return Some(Effect {
            after: vec![Deed::Impose(Condition::Prone)],
            ..Effect::of(Modifier::Swallowed, span)
        });
    }
    let named = |name, span| Effect { name: Some(Name::new(name)), span, ..Effect::default() };
    if cursor.eat("[<is>] cursed with ~ lycanthropy") {
        return Some(named(CURSE, Span { outlasts: true, ..Span::default() }));
    }
    if cursor.eat("<is> cursed") {
        cursor.eat("with ~ [~]");
        return Some(named(CURSE, span(cursor).unwrap_or_default()));
    }
    if cursor.eat("starts burning") {
        let burn = vec![Deed::Damage("1d4".parse().ok()?, DamageType::Fire).into()];
        let recurring = vec![table(|carried: &mut Carried| {
            (carried.when, carried.steps) = (Some(Trigger::TurnStart), burn)
        })];
        return Some(Effect { recurring, ..named(BURNING, Span::until("an action".parse().ok()?)) });
    }
    if cursor.eat("(ignites|ignite|catches fire|catch fire|catch on fire|<is> set on fire|<is> set ablaze)") {
        return Some(named(BURNING, Span::default()));
    }
    cursor.expect(
        "(has|have) disadvantage on [its] next attack [roll] [it makes] before end of its next turn",
    )?;
    let until = vec!["it attacks".parse().ok()?, "end of its next turn".parse().ok()?];
    Some(Effect::of(Modifier::Disadvantage(Roll::Attacks), Span { until, ..Span::default() }))
}

/// One ending or more.
pub(super) fn span(cursor: &mut Cursor) -> Option<Span> {
    const AGAIN: &str =
        "[and] [<victim>] ((can|may|must) (repeat|attempt)|repeats|repeat|repeating) [this] save [again]";
    const ENDS: &str = "[and] [(ending|ends|to end) [this] [{condition}] (effect|condition|effects|conditions|~) [early] [(on|for) itself] [early] [<success>]|(effect|condition) ends [early] <success>]";
    let spans = cursor.list("or", |cursor| {
        let mut span = Span::default();
        if let Some(until) = cursor.translate(ENDINGS) {
            span.until = until;
        } else if let Some(waking) = cursor.translate(WAKINGS) {
            span.waking = waking;
        } else if let Some(dice) = cursor.read("for {dice} (round|rounds)") {
            span.rolled = Some((dice, 1));
        } else if let Some(dice) = cursor.read("for {dice} (minute|minutes)") {
            span.rolled = Some((dice, 10));
        } else if cursor.eat(LATE_ENDINGS) {
            span.outlasts = true;
        } else {
            let early = cursor.eat("at end of <each-turn>");
            let hurt = cursor.eat("(whenever|each time) <victim> takes damage");
            cursor.expect(AGAIN)?;
            span.save_each_turn = early || cursor.eat("at end of <each-turn>");
            span.save_when_damaged = hurt || cursor.eat("[and|or] (whenever|each time) it takes damage");
            (span.save_each_turn || span.save_when_damaged).then_some(())?;
            cursor.eat(ENDS);
        }
        Some(span)
    })?;
    spans.into_iter().reduce(|mut all, span| {
        all.add(span);
        all
    })
}

fn state(cursor: &mut Cursor, effect: &mut Effect) -> Option<()> {
    if let Some(carried) = cursor.attempt(recurring) {
        effect.recurring.push(carried);
        return Some(());
    }
    let modifiers = cursor.translate(MODIFIERS).or_else(|| cursor.attempt(roll_modifiers)).or_else(|| {
        // Prone ends by standing, and a grapple by escaping, so neither shares the others' ending.
        let lasting = |condition: &Condition| !matches!(condition, Condition::Prone | Condition::Grappled | Condition::Exhaustion);
        let permanent = cursor.sees("[<is>] permanently");
        let said = "[<is>] [permanently] {condition} [by (@|[~] (webbing|webs|vines|ice|honey)|pain|fear)|with (pain|fear)] [condition|conditions]";
        let condition = cursor.attempt(|cursor| cursor.read(said).filter(lasting))?;
        effect.span.outlasts |= permanent;
        Some(vec![Modifier::Suffers(condition)])
    })?;
    effect.modifiers.extend(modifiers);
    Some(())
}

/// "has disadvantage on attack rolls and ability checks".
pub(super) fn roll_modifiers(cursor: &mut Cursor) -> Option<Vec<Modifier>> {
    cursor.expect("<has>")?;
    let modifier = if cursor.eat("advantage on") {
        Modifier::Advantage
    } else {
        cursor.expect("disadvantage on")?;
        Modifier::Disadvantage
    };
    let rolls = cursor.list("(and|as well as) [on]", |cursor| cursor.translate::<Roll>(ROLLS))?;
    Some(rolls.concat().into_iter().map(modifier).collect())
}

/// "takes 7 (2d6) acid damage at the start of each of its turns".
fn recurring(cursor: &mut Cursor) -> Option<Carried> {
    const MOMENTS: Glossary = &[
        ("at (start|beginning) of (each of @'s turns|@'s turn)", "source's turn start"),
        ("at end of (each of @'s turns|@'s turn)", "source's turn end"),
        ("at (start|beginning) of <each-turn>", "turn start"),
        ("at end of <each-turn>", "turn end"),
    ];
    let early = cursor.translate::<Trigger>(MOMENTS);
    cursor.eat("<victim>");
    let deeds = match cursor.read("(loses|lose) {dice} hp") {
        Some(dice) => vec![Deed::Damage(dice, DamageType::Untyped)],
        None => cursor.expect("<take>").and_then(|()| damage_deeds(cursor))?,
    };
    cursor.eat("(from|due to) (bleeding|blood loss)");
    let when = early.or_else(|| cursor.translate(MOMENTS))?.pop();
    cursor.before_stop("(due to|from|as) ~~");
    Some(table(|carried: &mut Carried| {
        (carried.when, carried.steps) = (when, deeds.into_iter().map(Step::from).collect())
    }))
}
