//! Areas that stay. As with the library's spells, one catches those who are there at first, who then walk out.

use highlander_statblock::{Ending, Shape, Target, Trigger};

use crate::prose::phrases::creatures::{described, qualifiers};
use crate::prose::plot::place::Arm;
use crate::prose::plot::{Fork, Node, Tie};
use crate::prose::script::Script;
use crate::text::cursor::Cursor;

const WALKS_OUT: &str = "It catches those who are there at first, who then walk out.";

/// "A creature that enters the cloud or starts its turn there …"
pub(super) fn lingering(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const ENTERS: &str =
        "[and] [that|who] (enters|moves into) [that|this] ~ [!or !for ~] [for first time on [its] turn]";
    const INSIDE: &str = "its turn (there|(in|within|inside) [that|this|affected] !@ !@'s !its ~ [of ~])";
    (script.scope.fresh && script.is_home() && stays(script, *cursor)).then_some(())?;
    // A cloud that only hangs about the monster is not left by those who fight it.
    (!script.nodes.is_empty() || script.feature.range.is_some()).then_some(())?;
    cursor.eat("(each|any|every|when|if)");
    let requires = [described(cursor)?, qualifiers(cursor)].concat();
    let enters = cursor.eat(ENTERS) && cursor.expect("or").map(|()| true)?;
    cursor.eat("[and] (that|who)");
    let is_early = cursor.eat("(starts|begins)");
    (is_early || cursor.eat("ends")).then(|| cursor.expect(INSIDE))??;
    cursor.attempt(|cursor| cursor.expect("or").and_then(|()| cursor.expect(ENTERS)).filter(|()| !enters));
    let fork = Fork {
        requires,
        later: is_early.then_some(Ending::TurnStart),
        is_moot: !is_early,
        ..Fork::default()
    };
    let fork = script.push(Node::If(fork))?;
    script.rule(WALKS_OUT);
    (script.scope.certain, script.about_monster) = (true, false);
    script.open(fork.inside(Arm::Then))
}

/// "The fog is heavily obscured, and lasts for 1 minute."
pub(super) fn remains(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const IT: &str = "[this|that|its|affected] (area|cloud|fog|mist|smoke|gas|ash|dust|spores|sphere|pool|puddle|slime|oil|vapor*|fumes|steam|spittle)";
    const IS: &str = "([spreads around corners and] [its area] (is|becomes) heavily obscured [by ~~ !(!$ !for !until !and)]|(lasts|remains|persists|lingers) [on ground|in place]|(dissipates|disperses) (after # (round*|minute*)|at (start|end) of @'s next turn))";
    const LONG: &str = "(for # (round*|minute*|hour*)|until (start|end) of @'s next turn|[or] until ~~ wind ... disperses it|[or] until [it is] dispersed by ~~ wind)";
    (script.is_home() && stays(script, *cursor) && (script.scope.fresh || script.scope.joined))
        .then_some(())?;
    let is_known = script.feature.ruling.as_ref().is_some_and(|ruling| ruling.contains(WALKS_OUT));
    // An effect that is named for the same stuff has an end of its own.
    let word = cursor.0.first()?.to_string();
    (!script.knows(&Tie::Epithet(word))).then_some(())?;
    (cursor.eat(IT)
        || (is_known || script.nodes.is_empty())
            && script.effect(|it| it.span.is_unsaid()).is_none()
            && cursor.eat("[it]"))
    .then_some(())?;
    cursor.expect(IS)?;
    while cursor.eat(LONG) {}
    script.rule(WALKS_OUT);
    Some(())
}

/// Whether the feature has an area, that does not follow the monster, and that one move leaves.
fn stays(script: &Script, rest: Cursor) -> bool {
    let is_small = |feet, shape| shape != Shape::Radius || feet <= 30;
    matches!(script.feature.target, Some(Target::Area(feet, shape)) if is_small(feet, shape))
        && script.feature.when != Some(Trigger::EnemyTurnStart)
        && !rest.has("(moves with|remain* centered|stays centered)")
}
