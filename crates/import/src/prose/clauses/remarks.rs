//! Clauses that limit the whole feature, or change nothing at all.

use highlander_statblock::{Deed, Modifier, Name, Requirement, Roll, Uses};

use crate::prose::lexicon::{ASIDES, CIRCUMSTANCES};
use crate::prose::phrases::colouring::colouring;
use crate::prose::phrases::creatures::{condition, described, qualifiers};
use crate::prose::phrases::gates::{closed, is_of_things};
use crate::prose::plot::Node;
use crate::prose::script::Script;
use crate::text::cursor::{Cursor, Glossary};
use crate::text::words::words;

/// The rest of a sentence, if it changes nothing in the pit.
pub(super) fn aside(_: &mut Script, cursor: &mut Cursor) -> Option<()> {
    cursor.candidates(ASIDES, |aside| aside).find_map(|aside| cursor.before_stop(aside))
}

/// A sentence that is behind a gate that never opens, or that is only about things.
pub(super) fn idle(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    // At the head of a feature, a gate is that of all that follows.
    (script.scope.fresh && !script.nodes.is_empty()).then_some(())?;
    let mut rest = *cursor;
    let sentence = rest.sentence();
    // Later sentences may go on about its save or its condition.
    let is_all = rest.is_done() || !sentence.has("(dc|{condition})");
    (is_all && closed(sentence).is_some() || is_of_things(sentence) || is_of_cures(sentence)).then_some(())?;
    cursor.advance(sentence.0.iter().take_while(|word| *word != ".").count());
    Some(())
}

/// "Only a wish can lift it": magic that nobody has in a fight, or that does so anyway.
fn is_of_cures(sentence: Cursor) -> bool {
    sentence.has("(can [only|also] be (ended|removed|cured|lifted|reversed|restored)|spell ~~ (ends|removes|cures|lifts|reverses))")
        && sentence.has("(<remedy>|(wish|regenerate|heal|resurrection) spell|(magic|effect) that cures disease)")
        && !sentence.has("(action|check|dc|damage|turn*|hp|healing|dispel|dies|if|and (is|has|takes)|can't)")
}

/// What happens hours later, with the sentences that go on about it.
pub(super) fn aftermath(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const LATER: &str = "[no more than] [until [this] (disease|curse) is (cured|lifted|removed)|while (diseased|cursed|infected)] (<later>|<victim> ([can|must] repeat* <this-save>|<must-save> <save>) <later>)";
    const RAISED: &str = "(if (<victim>|{kind}) (dies|is (killed|slain))|(<victim>|{kind}) [or {kind}] (killed|slain|that dies))";
    const AT_ONCE: &str =
        "(dc|damage|immediately|turn|round*|minute*|can't be (raised|restored|revived|returned))";
    const MORE: &str = "(<success>|<failure>|if [this|that] (effect|disease|curse|reduction|) reduces|[this] [hp maximum] reduction|<victim> (dies if|that (succeeds|fails))|(disease|curse) (is cured|ends) (on|after)|exhaustion lasts)";
    let sentence = cursor.this_sentence();
    let is_raised = cursor.sees(RAISED)
        && sentence.has("(rise*|becom*|reanimat*)")
        && sentence.has("({dice} (hour*|day*)|(next|following) (night|midnight|dusk))")
        && !sentence.has(AT_ONCE);
    (script.scope.fresh && (cursor.sees(LATER) || is_raised) && !script.nodes.is_empty()).then_some(())?;
    if let Some(last) = script.effect(|_| true).filter(|_| sentence.has("repeat*")) {
        last.span.outlasts = true;
    }
    let mut end = *cursor;
    end.sentence();
    while end.sees(MORE) {
        end.sentence();
    }
    let passed = end.since(*cursor).0;
    cursor.advance(passed.len() - usize::from(passed.last().is_some_and(|word| word == ".")));
    Some(())
}

/// A sentence about nobody, with no rule in it: "The shards melt away."
pub(super) fn colour(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const SOMEONE: &str = "(@|@'s|it|its|they|them|those|<victims>|target's|creature's|victim|{kind}|area|effect|see|remains|this)";
    let length = cursor.0.iter().take_while(|word| *word != ".").count();
    let (sentence, rest) = cursor.0.split_at(length);
    let is_colour = script.scope.fresh
        && length > 3
        && !sentence.iter().any(|word| word.carries_a_rule())
        && Cursor(sentence).find(SOMEONE).is_none();
    is_colour.then(|| cursor.0 = rest)
}

/// "… as the venom takes hold", after an outcome.
pub(super) fn flourish(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    (!script.scope.joined
        && !script.scope.fresh
        && !script.scope.place.find(&mut script.nodes, &|_| true).is_empty())
    .then_some(())?;
    colouring(cursor)
}

/// How often it can be used, whom it spares, and what kind of attack it is.
pub(super) fn limits(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    #[rustfmt::skip]
    const SPARED: Glossary = &[
        ("{kind} (and|or) {kind} (are|is) (immune to <it>|unaffected [by <it>])", "target is not $1 or $2"),
        ("{kind} [creatures] (are|is) (immune to <it>|unaffected [by <it>])", "target is not $1"),
        ("<it> (has no effect on|doesn't affect) {kind} (and|or) {kind}", "target is not $1 or $2"),
        ("<it> (has no effect on|doesn't affect) {kind}", "target is not $1"),
        ("{kind} {kind} (and|or) {kind} (are|is) (immune to <it>|unaffected [by <it>])", "target is not $1 or $2 or $3"),
        ("(deafened|deaf or unhearing|deafened or unhearing) <victims> (is|are) (immune to <it>|unaffected [by <it>])", "target is not deafened"),
        ("(creature is immune to <it> if it can see through illusions|<victims> with (blindsight or truesight|truesight or blindsight) (is|are) immune to <it>)", "target is not proof against illusions"),
        ("{kind} and creatures immune to (charm|being charmed) (aren't affected|are unaffected) [by it]", "target is not $1;target is not immune to charmed"),
        ("<victims> [that (is|are)] immune to (being {condition}|{condition} condition) (is|are) (immune to <it>|unaffected [by <it>])", "target is not immune to $1"),
    ];
    #[rustfmt::skip]
    const USES: Glossary = &[
        ("(this ~|this (action|attack|trait)|it) recharges (after|when) [<self> (takes|finishes|completes)] (short [or long]|long) rest", "1/rest"),
        ("(this ~|this (action|attack|trait)|it) recharges on [roll of] # [or|to] [6]", "recharge $1-6"),
        ("[once (used|it does so)] <self> (can't (use|do) (this ~|this (action|attack|trait)|it|so) again until <self> finish*|must finish) (short [or long]|long) rest [before (using|it can use) (it|this ~) again]", "1/rest"),
        ("<self> can (use|do) this [~|action|attack|trait] [only] once (per|each|) (day|battle|combat|encounter)", "1/day"),
        ("creature can take this damage only once per turn", "1/turn"),
        ("<self> can (use|do) this [~|action|attack|trait] [only] once (per|each) turn", "1/turn"),
        ("<self> can (use|do) this [~|action|attack|trait] [only] # times (per|each|) day", "$1/day"),
        ("<self> can (use|make) this (attack|action|~) # times before ~~ (is emptied|runs out)", "$1/day"),
    ];
    (script.is_home() && script.scope.tie.is_none()).then_some(())?;
    if cursor.eat("(@|it) can't (take|use) this [legendary] action again until start of its next turn") {
        return script.feature.uses.replace(Uses::PerRound(1)).is_none().then_some(());
    }
    if let Some(mut uses) = cursor.translate(USES) {
        return script.feature.uses.replace(uses.pop()?).is_none().then_some(());
    }
    // The rule for a spell cast as a bonus action says the same.
    if script.feature.spell.is_some()
        && cursor.eat("(<self>|~) can't cast this spell and 1st level or higher spell on same turn")
    {
        return Some(());
    }
    if let Some(immune) = cursor.translate::<Requirement>(&[
        ("this is magical charm effect", "target is not immune to charmed"),
        ("this is magical fear effect", "target is not immune to frightened"),
    ]) {
        script.feature.requires.extend(immune);
        script.feature.tags.push(Name::new("magical"));
        return (!script.is_attack()).then_some(());
    }
    if cursor.eat("((this attack|this damage|~) is magical|this is (magic|magical) weapon attack)") {
        script.feature.tags.push(Name::new("magical"));
        return Some(());
    }
    if script.feature.when.is_some() && cursor.eat("[to do so] (@|it) must [be able to] see attacker [and be (within # feet of it|wielding ~~ weapon)]") {
        script.feature.requires.push("self sees target".parse().ok()?);
        return Some(());
    }
    if let Some(requires) = cursor.attempt(|cursor| {
        cursor.expect("(@|it) (can (use|take) this [bonus] (action|attack|~) only|can only (use|take) this [bonus] (action|attack|~))")?;
        cursor.translate(CIRCUMSTANCES).or_else(|| condition(cursor))
    }) {
        script.feature.requires.extend(requires);
        return Some(());
    }
    if cursor.eat("@ must (take|use) bonus action on [each of] its subsequent turns to continue ~") {
        return script
            .feature
            .ruling
            .replace("It keeps this up at no cost.".to_owned())
            .is_none()
            .then_some(());
    }
    if script.feature.when.is_some() && cursor.eat("unless @ is incapacitated") {
        script.feature.unless.push("self is incapacitated".parse().ok()?);
        return Some(());
    }
    if cursor.eat("(@|it) (can (use|take) this [bonus] (action|~) only (while|when|if) [it is] flying|must be flying to (use|take) this [bonus] (action|~))") {
        script.feature.unless.push("self is prone or grappled or restrained".parse().ok()?);
        script.rule("It is taken to be flying, unless it is prone or held.");
        return Some(());
    }
    if cursor.eat("(@|it) can't use this [bonus] (action|attack|~) while in [direct] sunlight") {
        script.feature.unless.push("there is sunlight".parse().ok()?);
        return Some(());
    }
    if cursor.eat("[<victims> can benefit from only one ~ [~] [~] <at-once> and] (@|it) can't target itself")
    {
        script.feature.requires.push("target is not self".parse().ok()?);
        return Some(());
    }
    if !script.is_attack()
        && cursor.eat("(@|it) can't use this (action|ability) on same <victims> again for # hour*")
    {
        return script.push(Node::Deed(Deed::Inure)).map(drop);
    }
    if !script.is_attack() {
        let listed = cursor.translate(SPARED).map(|requires| script.feature.requires.extend(requires));
        return listed.or_else(|| spared(script, cursor));
    }
    if cursor.eat(
        "if this damage would reduce {size} or larger target to 0 hp target takes no damage from this attack",
    ) {
        script.feature.tags.push(Name::new("nonlethal"));
        script.rule("It leaves a target of any size 1 hit point.");
        return Some(());
    }
    if cursor.eat("if @ scores critical hit ... rolls damage dice three times instead of twice") {
        return script.while_using(Modifier::TripleCritical, Vec::new());
    }
    // In the pit, melee is at 5 feet.
    if cursor.eat("(this attack (has|is made (at|with)) disadvantage|@ has disadvantage on (attacks with this weapon|this attack roll)) (against <victims>|if target is) within 5 feet [of it] [and can wield this weapon in one hand ... while mounted]") {
        script.feature.attack?.is_melee().then_some(())?;
        return script.while_using(Modifier::Disadvantage(Roll::Attacks), Vec::new());
    }
    let mut requires = condition(cursor).unwrap_or_default();
    cursor.expect(
        "(this attack (has|is made with) advantage|@ has advantage on (this attack [roll]|attack roll))",
    )?;
    if cursor.eat("against") {
        requires.extend(described(cursor)?);
    }
    requires.extend(condition(cursor).unwrap_or_default());
    // A charge is spent by asking after it.
    requires.iter().all(|fact| !fact.to_string().contains("charges")).then_some(())?;
    script.while_using(Modifier::Advantage(Roll::Attacks), requires)
}

/// "A deafened creature is immune to the Wail", "it has no effect on a creature that can't see it".
fn spared(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    let name = words(script.feature.name.as_str());
    let it = |cursor: &mut Cursor| {
        let named = cursor.attempt(|cursor| {
            cursor.eat("(this|@'s)");
            (cursor.advance(name.len()).0 == name).then_some(())
        });
        named.or_else(|| cursor.expect("this (effect|action|trait|ability|reaction)"))
    };
    let whom = |cursor: &mut Cursor| {
        cursor.list("(and|or)", |cursor| {
            let [fact] = [described(cursor)?, qualifiers(cursor)].concat().try_into().ok()?;
            Some(fact)
        })
    };
    let spared: Vec<Requirement> = if cursor.attempt(it).is_some() {
        cursor.expect("(has no effect on|doesn't affect|can't affect)").and_then(|()| whom(cursor))?
    } else {
        let spared = whom(cursor)?;
        cursor.expect("((is|are) (immune to|unaffected by)|(isn't|aren't) affected by)")?;
        it(cursor).map(|()| spared)?
    };
    cursor.sees("$").then(|| script.feature.unless.extend(spared))
}

/// "… is wracked with pain and …", where what follows is all that the pain does.
pub(super) fn pang(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    script.victim(cursor)?;
    if cursor.eat("begins to turn (to|into) ~ !(!and)") {
        return Some(());
    }
    cursor.expect("<is> (wracked|racked|overwhelmed|overcome|filled|stricken|gripped|consumed) (with|by) [~] (pain|agony|grief|sorrow|despair|dread|terror|fear|nausea|hunger|visions|guilt) !(!and)")
}
