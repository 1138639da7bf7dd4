//! Sentences that add to a rule which an earlier sentence has begun.

use highlander_statblock::*;

use super::effect::{BURNING, Tie, effect, span, tie_of_subject};
use super::lexicon::ASIDES;
use super::outcome::{add_effect, outcomes};
use super::pattern::{Cursor, Glossary, carries_a_rule};
use super::plot::{Effect, Node, Span, last_effect};
use super::script::{Branch, Rule, Script};

pub(super) const AMENDMENTS: &[Rule] = &[
    aside,
    colour,
    limits,
    hold,
    immunity,
    way_out,
    second_chance,
    petrifaction,
    flames,
    stomach,
    left_stable,
    wound,
];

pub(super) const CAPACITY: &str =
    "(@|it|~) can [only] have [only|up to|no more than] # <victims> swallowed <at-once>";

fn aside(_: &mut Script, cursor: &mut Cursor) -> Option<()> {
    ASIDES.iter().find_map(|aside| cursor.before_stop(aside)).map(drop)
}

/// A sentence about nobody, with no rule in it: "The shards melt away."
fn colour(_: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const SOMEONE: &str = "(@|@'s|it|its|they|them|those|<victims>|target's|creature's|victim|{kind}|area|effect|see|remains|this)";
    let length = cursor.0.iter().take_while(|word| *word != ".").count();
    let (sentence, rest) = cursor.0.split_at(length);
    let is_colour = length > 3
        && !sentence.iter().any(|word| carries_a_rule(word))
        && Cursor(sentence).find(SOMEONE).is_none();
    is_colour.then(|| cursor.0 = rest)
}

/// How often it can be used, whom it spares, and what kind of attack it is.
fn limits(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const SPARED: Glossary = &[
        (
            "{kind} and {kind} are (immune to [this] (effect|~)|unaffected [by this effect])",
            "target is not $1 or $2",
        ),
        ("~~ has no effect on {kind} (and|or) {kind}", "target is not $1 or $2"),
    ];
    let feature = &mut script.feature;
    if cursor.eat("(@|it) can't take this action again until start of its next turn") {
        return feature.uses.replace(Uses::PerRound(1)).is_none().then_some(());
    }
    if cursor.eat("(this attack|this damage|~) is magical") {
        feature.tags.push(Name::new("magical"));
        return Some(());
    }
    if cursor.eat("if @ scores critical hit ... rolls damage dice three times instead of twice") {
        return while_using(script, Modifier::TripleCritical, None);
    }
    feature
        .attack
        .is_none()
        .then(|| cursor.translate(SPARED))?
        .map(|requires| feature.requires.extend(requires))
}

/// A trait that gives the feature `modifier`, if `fact` holds.
pub(super) fn while_using(script: &mut Script, modifier: Modifier, fact: Option<Requirement>) -> Option<()> {
    let mut passive = Feature::named(script.feature.name.as_str());
    passive.requires.push(format!("it is named {}", passive.name).parse().ok()?);
    passive.requires.extend(fact);
    passive.passive.push(modifier);
    script.traits.push(passive);
    Some(())
}

/// How many creatures it can grapple, and what it can do to them. `script` changes only on success.
pub(super) fn hold(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    #[rustfmt::skip]
    const LIMBS: Glossary = &[
        ("(@|it) can't use (same|that) ~~ [attack] (on|against) (another|other|different) <victims>", ""),
        ("(@|it) can (grapple|have) any number of <victims> [grappled] [<this-way>] [<at-once>]", ""),
        ("(@|it) can't ... (another|other|different|any other) <victims> [with (it|its ~ [~]|this attack)]", "1"),
        ("(@|it) can ~ only (this|that|grappled) <victims>", "1"),
        ("from (both|all [#]) [of @'s] [front] ~", "1"),
        ("from one of [its] # ~", "$1"),
        ("@ has # ~~ each of which can grapple [only] (one|single) <victims>", "$1"),
        ("each of (its|@'s) # ~~ can grapple [only] one <victims>", "$1"),
        ("(@|it) can [only] grapple [only|up to|no more than] # <victims> [<at-once>]", "$1"),
        ("(@|it) can [only] have [only|up to|no more than] # <victims> grappled [<this-way>] [<at-once>]", "$1"),
        ("[only] # <victims> can be grappled [by @] <at-once>", "$1"),
    ];
    let mut ahead = *cursor;
    ahead.eat("[until [this] grapple ends] [and]");
    let grapple = last_effect(&mut script.nodes, |effect| effect.imposes(Condition::Grappled))?;
    let held = "target is grappled by self".parse().ok();
    if ahead.eat("ability checks ... escape [this] grapple have disadvantage") {
        let [Ending::Escape(dc)] = grapple.span.until[..] else { return None };
        grapple.span.until = vec![Ending::HardEscape(dc)];
    } else if ahead.eat("@ can automatically hit target with its ~") {
        while_using(script, Modifier::AlwaysHits, held)?;
    } else if ahead.eat("has advantage on attack rolls to do so") {
        while_using(script, Modifier::Advantage(Roll::Attacks), held)?;
    } else {
        script.feature.limbs = ahead.translate(LIMBS)?.pop().or(script.feature.limbs);
    }
    *cursor = ahead;
    Some(())
}

/// "… is immune to this for the next 24 hours."
fn immunity(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    // Of an attack, the words mean its venom; "immune to this" would mean the whole attack.
    script.feature.attack.is_none().then_some(())?;
    let also_after = cursor.eat("(<success>|<savers>) or [if] [this] effect ends (for|on) (it|them)");
    let said = cursor.eat("successful save (makes|renders)") || cursor.eat("<savers>");
    (also_after || said || script.branch == Branch::Success).then_some(())?;
    cursor.expect("[<victim>] [is|are|becomes] immune to ... for [next] # hours")?;
    if also_after {
        script.last_effect()?.after.push(Deed::Inure);
    }
    script.last_throw()?.success.push(Node::Deed(Deed::Inure));
    Some(())
}

/// A further way for an effect to end.
fn way_out(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    #[rustfmt::skip]
    const WAYS: Glossary = &[
        ("after # (minute|minutes) it succeeds automatically", "$1 min"),
        ("as action <victim> can make dc # {ability} check (escaping [from]|bursting|breaking) ~ [~] <success>", "$2 check $1"),
        ("<someone> <acts> make dc # {ability} [athletics] check (freeing|escaping|breaking|ending|bursting) ... <success>", "$2 check $1"),
        ("<someone> <acts> (free|escape|break free) ... (succeeding on|making|with) [successful] dc # {ability} [athletics] check", "$2 check $1"),
        ("<someone> <acts> (stanch|staunch|stop|close|bind) ~ (with|by succeeding on|by making) [successful] dc # wis medicine check", "wis check $1"),
        ("(wound|bleeding) [also] (closes|stops|ends) if <victim> receives magical healing", "healed"),
        ("<someone> <acts> (douse|extinguish|put out) (fire|flames)", "an action"),
        ("effect [also] ends if ~ is destroyed . ~ has ac # # hp ... fire damage and (immune|immunity) to ... damage", "destroyed ac $1 hp $2"),
        ("~ can also be attacked and destroyed ac # hp # vulnerability to fire damage immunity to ... damage", "destroyed ac $1 hp $2"),
    ];
    let (subject, mut more) = (tie_of_subject(*cursor), Span::default());
    if let Some(until) = cursor.translate(WAYS) {
        more.until = until;
    } else if cursor.eat("<wakes>") {
        more.waking.push("an action".parse().ok()?);
    } else {
        let lasts = cursor.eat("((this|these|both) (effect|effects)|effect) (lasts|last)");
        let ends = cursor.eat("(<victim> (wakes|awakens) [up]|[this] effect ends [early] [for <victim>])");
        more = span(cursor).filter(|span| lasts || ends || span.save_each_turn || span.save_when_damaged)?;
        cursor.eat(". <success> (effect|condition) ends [(on|for) <victim>]");
    }
    let meant = last_effect(&mut script.nodes, |effect| subject.is_none_or(|tie| tie.holds(effect)))?;
    let before = meant.span.clone();
    meant.span.add(more.clone());
    // What a bad failure adds "for the same duration" ends with what a plain failure brought.
    if let Some(throw) = script.last_throw().filter(|_| more.save_each_turn) {
        let shared = |effect: &Effect| effect.span == before;
        last_effect(&mut throw.fail, shared).into_iter().for_each(|plain| plain.span.add(more.clone()));
        last_effect(&mut throw.fail_by_5, shared).into_iter().for_each(|worse| worse.span.add(more.clone()));
    }
    Some(())
}

/// "… and repeats the save at the end of its next turn": a second failure is still to be described.
pub(super) fn second_chance(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let at_its_end = cursor.eat("(at which point|when) it repeats save");
    let again = "[and|<victim>] repeats save at end of its next turn if it is still {condition} ending effect on itself <success>";
    (at_its_end || cursor.eat(again)).then_some(())?;
    let (effect, next_turn) = (script.last_effect()?, Span::until("end of its next turn".parse().ok()?));
    (effect.span == next_turn || (effect.span.is_unsaid() && !at_its_end)).then_some(())?;
    (effect.span, effect.second_failure) = (next_turn, Some(Vec::new()));
    Some(())
}

/// The first of two failed saves restrains, and the second does worse.
fn petrifaction(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    cursor.expect("<victim> begins to turn (to|into) ~ and is restrained .")?;
    cursor.expect(
        "<victim> must repeat save at end of its next turn . <success> effect ends [on target] . <failure>",
    )?;
    let mut worse = Vec::new();
    outcomes(cursor, &mut worse, 0)?;
    let stiff = Effect::of(
        Modifier::Suffers(Condition::Restrained),
        Span::until("end of its next turn".parse().ok()?),
    );
    script.branch()?.push(Node::Effect(Effect { second_failure: Some(worse), ..stiff }));
    Some(())
}

/// "Until a creature douses the fire, the target takes…"
fn flames(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    last_effect(&mut script.nodes, |effect| {
        effect.name == Some(Name::new(BURNING)) && effect.recurring.is_empty()
    })?;
    let (effect, _) = effect(cursor).filter(|(effect, _)| !effect.recurring.is_empty())?;
    add_effect(&mut script.nodes, effect, Some(Tie::Named(BURNING)), Vec::new())
}

/// How many it can swallow, and what makes it bring them up.
fn stomach(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let swallow = last_effect(&mut script.nodes, |effect| effect.has(Modifier::Swallowed))?;
    if let Some(limit) = cursor.read(CAPACITY) {
        swallow.limit = Some(limit);
        return Some(());
    }
    let damage = cursor.read::<u16>(
        "if @ takes # [or more] damage [or more] (on|in|during) single turn from ... (@|it) must succeed on",
    )?;
    let dc = cursor
        .read::<u8>("dc # con save at end of that turn or regurgitate ... [prone ...] feet of (@|it)")?;
    let mut retch = Feature::named(script.feature.name.as_str());
    retch.like = Some(Name::new("Regurgitation"));
    retch.with.extend(
        [("damage", damage.into()), ("dc", dc.into())]
            .map(|(key, value)| (key.to_owned(), Parameter::Number(value))),
    );
    script.traits.push(retch);
    Some(())
}

/// Venom that leaves its victim helpless and alive.
fn left_stable(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    cursor.expect(
        "if [this] [poison] damage reduces <victim> to 0 hp <victim> (is|becomes) stable (but|and)",
    )?;
    let mut fate = vec![Node::Deed(Deed::Stabilize)];
    outcomes(cursor, &mut fate, 0)?;
    if cursor.eat("even after regaining hp") {
        outcomes(cursor, &mut fate, 0)?;
    }
    script.nodes.extend(Node::guarded(vec!["target is down".parse().ok()?], fate));
    Some(())
}

/// "Each time it hits the wounded target, the wound's damage increases by the same again."
fn wound(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let more: Formula =
        cursor.read("each time @ hits ... with this attack damage dealt by ~ increases by {dice}")?;
    let wound = script.last_effect()?;
    let [Step::Deed(Deed::Damage(dice, _))] = wound.recurring.first()?.steps[..] else { return None };
    wound.stacks = dice == more;
    wound.stacks.then_some(())
}
