//! Clauses of a feature that fires by itself, about the moment that set it off.

use highlander_statblock::{
    AnyOf, Block, Deed, Ending, Fact, Feature, Modifier, Name, Section, Target, Trigger,
};

use crate::prose::phrases::defence::types;
use crate::prose::plot::lowering::table;
use crate::prose::plot::{Effect, Fork, Node, Span};
use crate::prose::script::Script;
use crate::text::cursor::Cursor;

/// "… or have disadvantage on the attack roll", "… or the spell fails".
pub(super) fn spoil(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const HINDERED: &str =
        "[<subject>] <has> disadvantage on [that|this|triggering] attack [roll] !(!$ !<as> !on)";
    const LOST: &str = "([<subject>] (fail*|lose*|waste*) [its] attack [roll]|[its] attack [automatically] (misses|fails)|causing attack to miss)";
    let when = script.feature.when?;
    if when == Trigger::BeingAttacked && cursor.eat(HINDERED) {
        let veil = Effect::of(Modifier::Elusive, Span::until(Ending::Attacked));
        return script.add(Node::If(Fork {
            to: Some(Target::Oneself),
            then: vec![veil.into()],
            ..Fork::default()
        }));
    }
    match when {
        Trigger::BeingAttacked => cursor.expect(LOST)?,
        Trigger::EnemyCasting => cursor.expect("[its] spell fails [and has no effect]")?,
        _ => return None,
    }
    script.add(Node::Deed(Deed::Cancel))
}

/// What a gaze needs of the monster, and how a creature looks away from it.
pub(super) fn gaze(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const AVERTS: &str = "(unless (surprised|it is surprised) creature|creature that isn't surprised) can avert its (eyes|gaze) [at start of its turn] to avoid [this|that] save [at start of its turn] . if (it|creature|averting creature) does [so] it can't see @ until start of its next turn [when it can avert its (eyes|gaze) again] . if (it|creature) looks at @ in meantime it must immediately (make|attempt) save";
    (script.feature.when == Some(Trigger::EnemyTurnStart)).then_some(())?;
    if cursor.eat("if @ isn't incapacitated and can see <victim>") {
        script.feature.unless.push("self is incapacitated".parse().ok()?);
        script.feature.requires.push("self sees target".parse().ok()?);
        return Some(());
    }
    cursor.expect(AVERTS)?;
    let [Node::Throw(throw)] = &script.nodes[..] else { return None };
    let requires = vec![format!("target averts its eyes from {}", throw.save).parse().ok()?];
    let averted = Effect {
        name: Some(Name::new("Averted Eyes")),
        rulings: vec![
            "A creature that is not surprised looks away if it would fail the save one time in four or more.",
        ],
        ..Effect::of(Modifier::Averted, Span::until(Ending::TurnStart))
    };
    let otherwise = std::mem::take(&mut script.nodes);
    script.nodes.push(Node::If(Fork { requires, then: vec![averted.into()], otherwise, ..Fork::default() }));
    script.retried = None;
    Some(())
}

/// "If it takes cold damage, this trait doesn't function at the start of its next turn."
pub(super) fn damper(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const STOPS: [(&str, Ending); 2] = [
        ("this trait doesn't (function|work) at start of (its|@'s) next turn", Ending::TurnStart),
        (
            "(this trait doesn't (function|work) until end of (its|@'s) next turn|since [end of] its last turn this trait doesn't (function|work))",
            Ending::TurnEnd,
        ),
    ];
    (script.feature.when.is_some() && script.scope.fresh).then_some(())?;
    cursor.expect("if (@|it) (takes|has taken|has been subjected to)")?;
    let kinds = types(cursor)?;
    let (_, ending) = STOPS.into_iter().find(|(pattern, _)| cursor.eat(pattern))?;
    let mark = Name::new(&format!("{} Quelled", script.feature.name));
    script.feature.unless.push(format!("self is under {mark}").parse().ok()?);
    let mut damper = Feature::named(script.feature.name.as_str());
    (damper.when, damper.target) = (Some(Trigger::Damaged), Some(Target::Oneself));
    damper.requires.push(AnyOf(vec![Fact::DamageIs(kinds.into_iter().collect())]));
    let quell = table(|block: &mut Block| {
        (block.effect, block.name, block.until) =
            (Some(vec![Modifier::Noticeable]), Some(mark), vec![ending]);
    });
    damper.steps.push(quell.into());
    script.companions.push((Section::Trait, damper));
    Some(())
}
