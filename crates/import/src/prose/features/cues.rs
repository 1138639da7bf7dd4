//! The words that say when a trait or a reaction fires: "when a creature hits it with a melee attack".

use highlander_statblock::*;

use super::extras;
use crate::prose::context::Context;
use crate::prose::lexicon::CIRCUMSTANCES;
use crate::prose::phrases::creatures::{condition, described, qualifiers};
use crate::prose::phrases::defence::types;
use crate::prose::phrases::means::means;
use crate::text::cursor::{Cursor, Glossary};

#[derive(Clone, Debug)]
pub(super) struct Cue {
    pub(super) when: Trigger,
    pub(super) requires: Vec<Requirement>,
    pub(super) unless: Vec<Requirement>,
    pub(super) ruling: Option<&'static str>,
    /// The reach of an aura.
    pub(super) area: Option<Target>,
    /// It can come only so often.
    pub(super) uses: Option<Uses>,
    /// "It" is the monster, and not the other party.
    pub(super) about_monster: bool,
    /// An aura that waits for the end of the turn.
    pub(super) is_late: bool,
    /// It comes once for each enemy.
    pub(super) is_a_meeting: bool,
    /// An attack on an ally sets it off as well.
    pub(super) covers_allies: bool,
    /// So does the start of the turn of a creature that it grapples.
    pub(super) burns_the_held: bool,
}

impl Cue {
    pub(super) fn of(when: Trigger, requires: Vec<Requirement>) -> Self {
        Self {
            when,
            requires,
            unless: Vec::new(),
            ruling: None,
            area: None,
            uses: None,
            about_monster: true,
            is_late: false,
            is_a_meeting: false,
            covers_allies: false,
            burns_the_held: false,
        }
    }

    fn about_another(self) -> Self {
        Self { about_monster: false, ..self }
    }

    /// Whether the moment brings somebody for the rule to be about.
    pub(super) fn has_other_party(&self) -> bool {
        use Trigger::*;
        !matches!(self.when, FightStart | TurnStart | TurnEnd | Death | FailingSave | Felling)
    }
}

/// Cues with no parts: a pattern, its trigger, and what it requires.
#[rustfmt::skip]
const PLAIN: &[(&str, Trigger, &str)] = &[
    ("(reduced to 0 hp|@ (dies|is (destroyed|slain|killed)|((is|would be) reduced|drops|falls|would drop) to 0 hp) [or (dies|is (destroyed|slain|killed)|is reduced to 0 hp)]|on (death|dying))", Trigger::Death, ""),
    ("at start of (each of (@'s|its) turns|(@'s|its) (turn|turns))", Trigger::TurnStart, ""),
    ("at end of (each of (@'s|its) turns|(@'s|its) (turn|turns))", Trigger::TurnEnd, ""),
    ("@ starts its turn in [direct] sunlight", Trigger::TurnStart, "there is sunlight"),
    ("@ starts its turn [while] bloodied", Trigger::TurnStart, "self is bloodied"),
    ("(@ rolls initiative|at start of combat)", Trigger::FightStart, ""),
    ("@ (fails|fail|would fail) save", Trigger::FailingSave, ""),
    ("@ (reduces|drops|brings) (<victims>|enemy) to 0 hp with melee [weapon] attack (on|during) its turn", Trigger::Felling, "it is melee;self is taking its turn"),
    ("@ (reduces|drops|brings) (<victims>|enemy) to 0 hp with melee [weapon] attack", Trigger::Felling, "it is melee"),
    ("@ ((reduces|drops|brings) (<victims>|enemy) to 0 hp|(kills|slays) (<victims>|enemy))", Trigger::Felling, ""),
    ("(@ scores|scoring) critical hit on its turn", Trigger::Hitting, "it is critical;self is taking its turn"),
    ("(@ scores|scoring) critical hit", Trigger::Hitting, "it is critical"),
    ("@ misses [<victims>] with attack", Trigger::Missing, ""),
    ("(creature scores critical hit (against|on) (@|it)|@ (takes|suffers|receives|is hit (by|with)) critical hit)", Trigger::AfterBeingHit, "it is critical"),
    ("@ ends its turn in [direct] sunlight", Trigger::TurnEnd, "there is sunlight"),
    ("@ starts its turn with (less|fewer) than half [of] its [maximum|total] hp [maximum]", Trigger::TurnStart, "self is bloodied"),
    ("@ misses [<victims>] with melee [weapon] attack", Trigger::Missing, "it is melee"),
    ("@ misses [<victims>] with ranged [weapon] attack", Trigger::Missing, "it is ranged"),
    ("@ (reduces|drops|brings) (<victims>|enemy) to 0 hp (on|during) its turn", Trigger::Felling, "self is taking its turn"),
];

/// A cue, with any circumstance that comes before it: "while it is bloodied, a creature that hits it".
pub(super) fn cue(cursor: &mut Cursor, context: &Context) -> Option<Cue> {
    let limited = cursor.attempt(|cursor| {
        let requires =
            cursor.sees("(while|as long as|unless)").then(|| cursor.translate(CIRCUMSTANCES))??;
        let mut cue = bare_cue(cursor, context)?;
        cue.requires.splice(..0, requires);
        Some(cue)
    });
    limited.or_else(|| cursor.attempt(|cursor| bare_cue(cursor, context))).or_else(|| {
        // "It reeks of the grave, and each creature that starts its turn near it …"
        cursor.expect("@ !<bursts> !is !has !becomes !gains ~~ and !(!each !any !creature)")?;
        bare_cue(cursor, context).filter(|cue| cue.when == Trigger::EnemyTurnStart)
    })
}

fn bare_cue(cursor: &mut Cursor, context: &Context) -> Option<Cue> {
    if cursor.eat("first time (@|it) enters creature's space on turn") {
        let ruling = Some("It steps into one enemy's space on each of its turns.");
        let unless = facts("self is incapacitated")?;
        let cue = Cue { ruling, unless, area: Some(Target::Enemy), ..Cue::of(Trigger::TurnEnd, Vec::new()) };
        return Some(cue.about_another());
    }
    let once = cursor
        .eat("(once (per|each|on each) turn|first time [each turn|on each turn] !@ ~)")
        .then_some(Uses::OncePerTurn);
    let is_led = cursor.eat("([immediately] (when|if|after)|(each|every|any) time|trigger :|in response to)");
    let readers: [fn(&mut Cursor, &Context) -> Option<Cue>; 10] = [
        plain,
        bloodied,
        hitting,
        extra_damage,
        suffering,
        missed,
        of_an_ally,
        of_another,
        approaching,
        casting,
    ];
    let candidates = readers.iter().filter_map(|read| {
        let mut rest = *cursor;
        read(&mut rest, context).map(|cue| (cue, rest))
    });
    let (mut cue, rest) = candidates.min_by_key(|(_, rest)| rest.0.len())?;
    (is_led || !cursor.sees("@")).then_some(())?;
    *cursor = rest;
    let is_first = matches!(cue.when, Trigger::Hitting | Trigger::AfterBeingHit)
        && cursor.eat("for first time (on|in|during) [each|its] turn");
    let once = once.or(is_first.then_some(Uses::OncePerTurn));
    cue.requires.extend(condition(cursor).filter(|_| cursor.sees("!$")).unwrap_or_default());
    cue.requires.extend(
        cursor.attempt(|it| it.translate(CIRCUMSTANCES).filter(|_| it.sees("!$"))).unwrap_or_default(),
    );
    // A cue that stops short of its comma has words left that narrow it.
    let rest = cursor.this_sentence().0;
    let comma = rest.iter().position(|word| word.after_pause);
    let stops_short =
        comma.is_some_and(|at| at > 0 && rest[at].is_among("it @")) && !cursor.sees("(<must-save>|<take>|.)");
    (!is_led || !stops_short).then_some(())?;
    cursor.eat(". response :");
    cue.uses = cue.uses.or(once);
    Some(cue)
}

fn facts(phrases: &str) -> Option<Vec<Requirement>> {
    phrases.split(';').filter(|phrase| !phrase.is_empty()).map(|phrase| phrase.parse().ok()).collect()
}

fn plain(cursor: &mut Cursor, _: &Context) -> Option<Cue> {
    let about_monster = !cursor.sees("<victims>");
    let (_, when, requires) = PLAIN.iter().find(|(pattern, ..)| cursor.eat(pattern))?;
    Some(Cue { about_monster, ..Cue::of(*when, facts(requires)?) })
}

/// "It is reduced to half its hit points": the first wound that leaves it so.
fn bloodied(cursor: &mut Cursor, _: &Context) -> Option<Cue> {
    const HALF: &str = "[@] [first] ([is|becomes] [first] bloodied|([is] [first] reduced|drops|falls) (to|below|to less than|to below) half [of] its [maximum|total] hp [maximum] [or (fewer|less|below|lower)]) [for first time]";
    cursor.expect(HALF)?;
    Some(Cue { uses: Some(Uses::PerDay(1)), ..Cue::of(Trigger::Damaged, facts("self is bloodied")?) })
}

/// "It [moves 20 feet straight toward a creature and then] hits it with a Gore attack."
fn hitting(cursor: &mut Cursor, context: &Context) -> Option<Cue> {
    const RUN: &str = "[is flying and] (moves|flies|swims|charges|dives|runs|rolls|jumps|leaps) [at least|more than] # [or more] feet [or more] [straight|directly|in straight line] [(toward|at|to) (<victims>|enemy|opponent)] [in straight line] and [then]";
    if cursor.eat("<victims> (hit|struck) by [one of] @'s") {
        let requires = if cursor.eat("attacks") { Vec::new() } else { means(cursor, Some(context))? };
        return Some(Cue::of(Trigger::Hitting, requires).about_another());
    }
    cursor.expect("@")?;
    if let Some(requires) = cursor.attempt(|cursor| {
        cursor.expect("makes [melee|ranged] [weapon] attack with")?;
        means(cursor, Some(context)).filter(|_| cursor.eat("and hits"))
    }) {
        return Some(Cue::of(Trigger::Hitting, requires).about_another());
    }
    let run = cursor.take(RUN).and_then(|feet| facts(&format!("self charges {} ft", feet.first()?)));
    cursor.expect("hits")?;
    let victim = cursor
        .attempt(foe)
        .map(|(requires, _)| requires)
        .or_else(|| cursor.eat("(it|them|that (target|creature))").then(Vec::new));
    let means = if cursor.eat("with") { means(cursor, Some(context))? } else { Vec::new() };
    let run = run.or_else(|| {
        let feet = cursor
            .take("after (moving|flying|swimming) at least # feet [straight] [toward (it|<victim>)]")?;
        facts(&format!("self charges {} ft", feet.first()?))
    });
    cursor.eat("(on|in|during) (same|that|its) turn");
    let about_monster =
        victim.is_none() || cursor.sees("it (can|may|regains|gains|makes|uses|teleports|moves)");
    // A charge is spent by asking after it, so it comes last.
    let requires = [means, victim.unwrap_or_default(), run.unwrap_or_default()].concat();
    Some(Cue { about_monster, ..Cue::of(Trigger::Hitting, requires) })
}

/// "It takes fire damage", "it is hit by a melee attack".
fn suffering(cursor: &mut Cursor, _: &Context) -> Option<Cue> {
    let mut cue = if cursor.eat("(@ (takes|take|is subjected to|is dealt|suffers)|taking) [any]") {
        let least = cursor.read::<u16>("(# or more|at least #)");
        let most_spared = least.map(|least| least.saturating_sub(1)).or_else(|| cursor.read("more than #"));
        let kinds = types(cursor).map(|kinds| AnyOf(vec![Fact::DamageIs(kinds.into_iter().collect())]));
        (kinds.is_some() || cursor.eat("damage")).then_some(())?;
        let mut cue = Cue::of(Trigger::Damaged, kinds.into_iter().collect());
        cue.unless.extend(most_spared.and_then(|most| format!("the damage is at most {most}").parse().ok()));
        if cursor.eat("(that isn't|other than)") {
            cue.unless.push(AnyOf(vec![Fact::DamageIs(types(cursor)?.into_iter().collect())]));
        }
        if cursor.eat("from source <seen>") {
            cue.requires.extend(facts("self sees target")?);
        }
        if cursor.eat("from [single] attack or spell !that") {
            cue.requires.extend(facts("it is an attack or a spell")?);
        } else if let Some(means) =
            cursor.attempt(|cursor| cursor.expect("from [single]").and_then(|()| means(cursor, None)))
        {
            cue.requires.extend([facts("it is an attack")?, means].concat());
        }
        cue
    } else {
        let when = if cursor.sees("[@ (is|are)] (targeted|attacked|target of)") {
            Trigger::BeingAttacked
        } else {
            Trigger::AfterBeingHit
        };
        cursor.expect("([@ (is|are|would be)] (hit|struck|targeted|attacked|target)|being hit)")?;
        let means = cursor.attempt(|cursor| cursor.expect("(by|with|of)").and_then(|()| means(cursor, None)));
        Cue::of(when, means.or_else(|| cursor.sees("by").then(Vec::new))?)
    };
    if let Some((requires, feet)) =
        cursor.attempt(|cursor| cursor.expect("(from|by|made by)").and_then(|()| foe(cursor)))
    {
        cue.requires.extend(requires);
        cue.requires.extend(adjacent(feet, &cue.requires));
    }
    cursor.sees("!by").then_some(())?;
    cursor.eat("[<near>] [while (holding|wielding) [melee] weapon]");
    Some(cue)
}

/// In the pit, only a melee attack comes from within 5 feet.
fn adjacent(feet: Option<u16>, known: &[Requirement]) -> Option<Requirement> {
    "it is melee".parse().ok().filter(|melee| feet == Some(5) && !known.contains(melee))
}

/// "a creature that it can see within 30 feet", and that distance.
fn foe(cursor: &mut Cursor) -> Option<(Vec<Requirement>, Option<u16>)> {
    cursor.eat("(any|each|every|one|another|all) [other]");
    let mut requires = described(cursor)?;
    requires.extend(qualifiers(cursor));
    let feet = cursor.read("[that is] <near>");
    requires.extend(qualifiers(cursor));
    Some((requires, feet))
}

/// "A creature that starts its turn within 10 feet", "a creature hits it with a melee attack".
fn of_another(cursor: &mut Cursor, _: &Context) -> Option<Cue> {
    const ENTERS: &str = "(enters|moves (into|within|to within)) ~~ [for first time on [its] turn] or";
    let (mut requires, feet) = foe(cursor)?;
    cursor.eat("[and] (that|who|which)");
    let burns_the_held = cursor.eat("starts its turn grappled by @ !(!touch*)");
    if cursor.sees("[(enters|moves) ... or] (starts|ends|start|end|begins) its (turn|turns)") {
        cursor.eat(ENTERS);
        let is_late = cursor.advance(3).sees("end*");
        const HELD: Glossary = &[
            (
                "(grappling or grappled by|grappled by or grappling) (@|it)",
                "target is grappled by self or self is grappled by target",
            ),
            ("grappled by (@|it)", "target is grappled by self"),
            ("grappling (@|it)", "self is grappled by target"),
        ];
        let held = cursor.translate(HELD);
        let area = match cursor.read("<near>").or(feet) {
            _ if held.is_some() => None,
            Some(feet) => Some(Target::Area(feet, Shape::Radius)),
            None => Some(cursor.expect("in (@'s|its) space").map(|()| Target::Area(5, Shape::Cube))?),
        };
        cursor.eat("or enters (it|[that] area) for first time on [its] turn");
        requires.extend(held.unwrap_or_default());
        requires.extend(qualifiers(cursor));
        return Some(Cue { area, is_late, ..Cue::of(Trigger::EnemyTurnStart, requires) }.about_another());
    }
    cursor.eat("touch* [@|it|them] or");
    let when = if cursor.sees("(hit*|strik*|make* successful)") {
        Trigger::AfterBeingHit
    } else if cursor.sees("(damag*|deal*)") {
        Trigger::Damaged
    } else {
        Trigger::BeingAttacked
    };
    if let Some(kind) = cursor.attempt(|cursor| {
        cursor
            .expect("make* [successful]")
            .and_then(|()| means(cursor, None))
            .filter(|_| cursor.eat("against (@|it)"))
    }) {
        requires.extend(kind);
    } else if let Some(kinds) =
        cursor.attempt(|it| it.expect("deal*").and_then(|()| types(it)).filter(|_| it.eat("to (@|it)")))
    {
        requires.push(AnyOf(vec![Fact::DamageIs(kinds.into_iter().collect())]));
    } else {
        cursor.expect("(hit*|strik*|damag*|deal* damage to|attack*|target*) (@|it|them)")?;
        if cursor.eat("with") {
            requires.extend(
                cursor
                    .translate(&[("metal [melee] weapon", "it is melee;it is tagged metal")])
                    .or_else(|| means(cursor, None))?,
            );
        }
    }
    let feet = cursor.read("[while [it is]|from] <near>").or(feet);
    requires.extend(adjacent(feet, &requires));
    Some(Cue { burns_the_held, ..Cue::of(when, requires) }.about_another())
}

/// "A creature that it can see casts a spell."
fn casting(cursor: &mut Cursor, _: &Context) -> Option<Cue> {
    let (requires, _) = foe(cursor)?;
    cursor.expect("casts spell [<near>] !(that|of|targeting|on|with|while|from)")?;
    Some(Cue::of(Trigger::EnemyCasting, requires).about_another())
}

/// "Its weapon attacks …", where they go on to deal damage that its attacks do not show.
fn extra_damage(cursor: &mut Cursor, context: &Context) -> Option<Cue> {
    let requires = extras::attacks(cursor, context)?;
    extras::is_new(*cursor, context).then(|| Cue::of(Trigger::Hitting, requires).about_another())
}

/// "A creature moves within 5 feet of it." Nobody moves in the pit, so that is taken to come before a first blow.
fn approaching(cursor: &mut Cursor, _: &Context) -> Option<Cue> {
    let (mut requires, _) = foe(cursor)?;
    cursor
        .expect("(moves [(to|into) [space]] within # feet of (@|it)|(enters|moves into) (@'s|its) reach)")?;
    requires.extend(facts("it is melee")?);
    let ruling = Some("An enemy is taken to come near once, just before a melee attack on it.");
    Some(Cue { ruling, is_a_meeting: true, ..Cue::of(Trigger::BeingAttacked, requires) }.about_another())
}

/// "A creature misses it with a melee attack", "it is missed by an attack".
fn missed(cursor: &mut Cursor, _: &Context) -> Option<Cue> {
    let attack = |cursor: &mut Cursor| cursor.expect("(by|with)").and_then(|()| means(cursor, None));
    let (mut requires, feet, about_monster) = if cursor.eat("[@ (is|are)] missed") {
        let mut requires = attack(cursor)?;
        let attacker = cursor.attempt(|cursor| cursor.expect("(from|by|made by)").and_then(|()| foe(cursor)));
        let (of_attacker, feet) = attacker.unwrap_or_default();
        requires.extend(of_attacker);
        (requires, feet, true)
    } else if let Some(requires) = cursor.attempt(|it| means(it, None).filter(|_| it.eat("misses @"))) {
        (requires, None, true)
    } else {
        let (mut requires, feet) = foe(cursor)?;
        cursor.eat("(that|who)");
        requires.extend(if cursor.eat("misses (@|it|them)") {
            cursor.attempt(attack).unwrap_or_default()
        } else if cursor.eat("attacks (@|it) and misses") {
            Vec::new()
        } else {
            let opens_with_it = cursor.eat("misses");
            (opens_with_it || cursor.eat("makes")).then_some(())?;
            let requires = means(cursor, None)?;
            cursor.expect(if opens_with_it { "against (@|it)" } else { "against (@|it) and misses" })?;
            requires
        });
        (requires, feet, false)
    };
    let feet = cursor.read("[while [it is]|from] <near>").or(feet);
    requires.extend(adjacent(feet, &requires));
    cursor.eat("and @ is wielding [melee] (shield|weapon)");
    Some(Cue { about_monster, ..Cue::of(Trigger::BeingMissed, requires) })
}

/// "An ally within 5 feet of it is hit by an attack", "a creature that it can see attacks one of its allies".
fn of_an_ally(cursor: &mut Cursor, _: &Context) -> Option<Cue> {
    const ALLY: &str = "([one] [of] [its] (ally|allies|(friendly|allied|willing) creature)|[another] (creature|target) [other than @] !(!<seen> !<near> !that))";
    const WHERE: &str = "[<seen>] [[that is] <near>] [<seen>] [including creature it is riding]";
    let covers_itself = cursor.eat("@ or");
    let (when, requires) = if let Some(requires) = cursor.attempt(|cursor| {
        let (mut requires, _) = foe(cursor).filter(|(_, feet)| feet.is_none() && !covers_itself)?;
        if !cursor.eat("(attacks|targets)") {
            cursor.expect("makes")?;
            requires.extend(means(cursor, None).filter(|_| cursor.eat("against"))?);
        }
        cursor.expect(ALLY).and_then(|()| cursor.expect(WHERE))?;
        cursor.eat("with attack");
        Some(requires)
    }) {
        (Trigger::AllyAttacked, requires)
    } else {
        cursor.expect(ALLY).and_then(|()| cursor.expect(WHERE))?;
        let is_hit = cursor.eat("(is|would be) hit");
        (is_hit || cursor.eat("is (attacked|targeted|target)")).then_some(())?;
        let means = cursor.attempt(|it| it.expect("(by|with|of)").and_then(|()| means(it, None)));
        (if is_hit { Trigger::AllyHit } else { Trigger::AllyAttacked }, means.unwrap_or_default())
    };
    let own = if when == Trigger::AllyHit { Trigger::AfterBeingHit } else { Trigger::BeingAttacked };
    let cue = Cue::of(if covers_itself { own } else { when }, requires);
    Some(Cue { covers_allies: covers_itself, about_monster: false, ..cue })
}
