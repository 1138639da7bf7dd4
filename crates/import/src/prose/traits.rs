//! Traits that are read for what they say: passives, auras, bursts, and those that do nothing in the pit.

use highlander_statblock::*;

use super::creatures::aim;
use super::damage::damage;
use super::effect::roll_modifiers;
use super::pattern::{Cursor, Glossary};
use super::script::Script;
use super::{Context, Reading, action};

const HIDING: &str = "Nobody hides in the pit; a scenario sets surprise.";
const MOVING: &str = "The pit has no terrain to cross, and everyone in it is within reach.";
const LIVING: &str = "Nobody drowns, starves or sleeps in the pit.";
const TALKING: &str = "Nobody talks, lies or reads minds in the pit.";
const INCLUDED: &str = "Its attacks already include the extra damage.";

/// Sentences that cannot change a fight, each with the reason.
#[rustfmt::skip]
const INERT: &[(&str, &str)] = &[
    ("(@|it) (doesn't (require|need)|requires no) [to] (air|food|drink|sleep|eat|breathe) ~~", LIVING),
    ("(@|it) can (breathe [only]|hold its breath) ... ", LIVING),
    ("@ has advantage on (int|wis|cha|dex stealth|stealth|perception) ~~ checks ~~ [terrain] [while ...]", HIDING),
    ("(while|when|if) @ (remains|is) motionless ... indistinguishable from ~~", HIDING),
    ("@ (makes wis perception check|can pinpoint ~~|can't be tracked ...|leaves no (tracks|trace) ~~)", HIDING),
    ("[while in ~~ darkness] @ (takes|can take) [dash] [and|or] [disengage] [or] [hide] (action|actions) [as bonus action] [on each of its turns]", HIDING),
    ("@ can climb ... check", MOVING),
    ("@ [including its equipment] can (move|pass) through ~~ (narrow|space of any) ~~", MOVING),
    ("@ pulls [each|one] creature (grappled by (it|its)|it has grappled) up to # feet straight toward (it|its|itself)", MOVING),
    ("@ can burrow through ~~", MOVING),
    ("(@'s long jump is|@ can long jump|@ jumps) up to ~~", MOVING),
    ("@ doesn't provoke opportunity (attack|attacks) when it ~~ reach", MOVING),
    ("(@ ignores ~~ difficult terrain|difficult terrain ~~ doesn't cost (it|@) extra movement) ~~", MOVING),
    ("@ can (mimic|communicate with|magically communicate with|speak with) ~~", TALKING),
    ("creature that hears ~~ can tell ... successful dc # wis insight check", TALKING),
    ("@ deals double damage to objects and structures", "The pit has no buildings to break."),
    ("@ sheds (bright|dim) light ~~", "Everyone in the pit already has light to see by."),
    ("when @ hits with ~~ deals extra {dice} {type} damage [already] included in ... ", INCLUDED),
    ("melee weapon deals one extra die of its damage when @ hits with it included in attack", INCLUDED),
];

#[rustfmt::skip]
const PASSIVES: Glossary = &[
    ("@ has advantage on saves against spells (and|or) other magical effects $", "advantage on saves against magic"),
    ("@'s weapon attacks are magical $", "magical weapons"),
    ("@ can't regain hp or gain temporary hp $", "no healing;no temporary hit points"),
    ("@ can occupy another creature's space ... can move through ~~ $", ""),
    ("magical darkness doesn't impede @'s darkvision $", "sees in darkness"),
];

/// A feature whose every sentence is inert.
pub(super) fn inert(cursor: &mut Cursor, feature: &Feature, _: &Context) -> Option<Reading> {
    let reasons = cursor.list("", inert_sentence).filter(|_| cursor.is_done())?;
    Some(Reading::inert(feature, reasons.first()?))
}

fn inert_sentence(cursor: &mut Cursor) -> Option<&'static str> {
    let reason = INERT.iter().find(|(pattern, _)| cursor.before_stop(pattern).is_some())?.1;
    cursor.expect("$").map(|()| reason)
}

/// A trait whose every sentence is always true.
pub(super) fn passive(cursor: &mut Cursor, feature: &Feature, _: &Context) -> Option<Reading> {
    let mut reading = Reading::of(feature);
    if cursor.eat("while (in sunlight|in bright light)") {
        reading.main.requires.push("there is sunlight".parse().ok()?);
        cursor.expect("(@|it)")?;
        reading.main.passive = roll_modifiers(cursor)?;
        cursor.expect("$")?;
    } else {
        let sentence = |cursor: &mut Cursor| {
            let said = cursor
                .translate(PASSIVES)
                .or_else(|| cursor.attempt(|cursor| steadfast(cursor).filter(|_| cursor.eat("$"))));
            said.or_else(|| inert_sentence(cursor).map(|_| Vec::new()))
        };
        reading.main.passive = cursor.list("", sentence)?.concat();
    }
    (cursor.is_done() && !reading.main.passive.is_empty()).then_some(reading)
}

/// "It has advantage on saving throws against being charmed or frightened."
fn steadfast(cursor: &mut Cursor) -> Option<Vec<Modifier>> {
    const AGAINST: Glossary = &[
        ("poison", "saves against poison"),
        ("[being] [knocked] {condition}", "saves against $1"),
        ("spells", "saves against spells"),
    ];
    cursor.expect("@ has advantage on saves against")?;
    Some(
        cursor
            .list("(or|and)", |cursor| cursor.translate(AGAINST))?
            .concat()
            .into_iter()
            .map(Modifier::Advantage)
            .collect(),
    )
}

/// A trait that fires by itself: an aura, a burst at its death, or spines.
pub(super) fn triggered(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let mut script = Script::of(feature, context);
    if cursor
        .before_stop("(when @ (dies|is destroyed) ~~ explodes ~~|@ explodes when it (dies|is destroyed))")
        .is_some()
    {
        script.feature.when = Some(Trigger::Death);
        cursor.expect("$")?;
        return action::aimed(cursor, &script.feature, context)
            .filter(|reading| reading.main.target.is_some());
    }
    if cursor.eat("[any] (creature|enemy) (that|who) [touches @ or] hits (@|it) with melee attack [while within 5 feet of it] takes") {
        (script.feature.when, script.nodes) = (Some(Trigger::AfterBeingHit), damage(cursor)?);
        script.feature.requires.push("it is melee".parse().ok()?);
        cursor.expect("$")?;
        return Reading::finish(script, cursor);
    }
    let moment = [
        ("at start of each of (@'s|its) turns", Trigger::TurnStart),
        ("at end of each of (@'s|its) turns", Trigger::TurnEnd),
    ];
    if let Some((_, when)) = moment.into_iter().find(|(pattern, _)| cursor.eat(pattern)) {
        script.feature.when = Some(when);
        aim(cursor)?.apply(&mut script.feature)?;
        script.feature.target?;
    } else {
        let feet = cursor.read("[any|each] [hostile] creature that starts its turn <near>")?;
        (script.feature.when, script.feature.target) =
            (Some(Trigger::EnemyTurnStart), Some(Target::Area(feet, Shape::Radius)));
    }
    script.sentence(cursor)?;
    Reading::finish(script, cursor)
}

/// "It adds 2 to its AC against one melee attack that would hit it."
pub(super) fn parry(cursor: &mut Cursor, feature: &Feature, _: &Context) -> Option<Reading> {
    let bonus = cursor.read::<u8>("@ (adds # to its ac|raises its ac by #) against one melee attack ... hit it . to do so (@|it) must ... see attacker and [must] be wielding ~~ $").or_else(|| {
        cursor.read("trigger : @ is hit by melee attack roll ... . response : @ adds # to its ac against that attack ... miss $")
    })?;
    let mut reading = Reading::of(feature);
    reading.main.like = Some(Name::new("Parry"));
    reading.main.with.insert("ac".to_owned(), Parameter::Number(bonus.into()));
    cursor.is_done().then_some(reading)
}
