//! Reactions that change the moment that they answer: a parry, a halved blow, a save made after all.

use highlander_statblock::*;

use super::cues::Cue;
use crate::prose::phrases::means::means;
use crate::prose::plot::lowering::table;
use crate::text::cursor::{Cursor, Glossary};

/// Reads what the monster does about the moment of `cue`, or about one that the words name themselves.
pub(super) fn answer(cursor: &mut Cursor, cue: Option<&Cue>) -> Option<(Cue, Vec<Step>)> {
    use Trigger::*;
    let before = cue.map(|cue| cue.when);
    let mut requires = cue.map(|cue| cue.requires.clone()).unwrap_or_default();
    if cursor.eat("if @ is (wielding|holding) ~~ and can see (its attacker|attacker)") {
        requires.push("self sees target".parse().ok()?);
    }
    if before == Some(Death) {
        cursor.eat("<self> [can] [choose to]");
        return endurance(cursor, requires);
    }
    if matches!(before, Some(AllyAttacked | AllyHit)) || cue.is_some_and(|cue| cue.covers_allies) {
        return protection(cursor, cue?);
    }
    if let Some(found) = cursor.attempt(|cursor| uncued_protection(cursor).filter(|_| cue.is_none())) {
        return Some(found);
    }
    let (when, steps) = match before {
        Some(FailingSave) => (FailingSave, after_a_gesture(cursor, |it| deeds(it, SAVES))?),
        Some(Missing) => (Missing, after_a_gesture(cursor, |it| deeds(it, MISSES))?),
        Some(AfterBeingHit | BeingAttacked | Damaged) | None => {
            let (when, steps) = after_a_gesture(cursor, |it| defence(it, before))?;
            let attack = attack(cursor);
            (attack.is_some() || cue.is_some()).then_some(())?;
            let is_attack = attack.is_some() || before != Some(Damaged);
            requires.extend(
                "it is an attack".parse::<Requirement>().ok().filter(|_| when == TakingDamage && is_attack),
            );
            requires.extend(attack.unwrap_or_default());
            (when, steps)
        }
        Some(_) => return None,
    };
    cursor.expect(
        "[(possibly|potentially) causing (it|attack) to miss] [and [immediately] <move>|<as> ~~] $",
    )?;
    requires.extend(cursor.attempt(provisos).unwrap_or_default());
    let mut unique: Vec<Requirement> = Vec::new();
    requires.into_iter().for_each(|fact| unique.extend((!unique.contains(&fact)).then_some(fact)));
    let unless = cue.map(|cue| cue.unless.clone()).unwrap_or_default();
    Some((Cue { unless, ..Cue::of(when, unique) }, steps))
}

/// Reads an answer, after any words that only say how the monster goes about it.
fn after_a_gesture<T>(cursor: &mut Cursor, read: impl Fn(&mut Cursor) -> Option<T>) -> Option<T> {
    const GESTURE: &str = "(can|. !$|attack !(!$ !to !and !turning !reducing !halving !causing !with)|turn* (its|aside|toward)|!(teleport*|mov*|swap*|switch*|expend*|sacrific*|spend*|lose*|drop*|fall*|roll*|reroll*|ally|allies|friendly|another|becom*|transform*|not|no|attempt*|try|tries|percent|or|<bursts>) ~)";
    const LEADS: &str = "(to|and|can|.|@|it|they)";
    let mut rest = *cursor;
    let mut is_led = true;
    loop {
        let is_participle = rest.0.first().is_some_and(|word| word.ends_with("ing"));
        if let Some(answer) = rest.attempt(|it| (is_led || is_participle).then(|| read(it))?) {
            *cursor = rest;
            return Some(answer);
        }
        is_led = rest.sees(LEADS);
        rest.expect(GESTURE).filter(|()| rest.since(*cursor).sentences().count() < 3)?;
    }
}

/// What it does about an attack on an ally.
fn protection(cursor: &mut Cursor, cue: &Cue) -> Option<(Cue, Vec<Step>)> {
    const HOW: &str = "[<self> [can] [use reaction to] [... (.|to|and)]]";
    #[rustfmt::skip]
    const GUARDS: Glossary = &[
        ("[friendly|that] (creature|ally|target) (adds|gains) # [bonus] to its ac against [that|this|triggering] attack", "parry $1"),
        ("(grant*|giv*) [friendly|that] (creature|ally|target|it) # bonus to [its] ac against [that|this|triggering] attack", "parry $1"),
        ("(turn*|chang*) hit (to|into) miss", "parry 30"),
        ("add* # to (ally's|creature's|target's) ac against [that|this|triggering] attack", "parry $1"),
        ("[friendly|that] (creature|ally|target) (adds|gains) # [bonus] to its ac !against !(!$)", "parry $1"),
        ("(increas*|rais*) (ally's|creature's|target's) ac by # against [that|this|triggering] attack", "parry $1"),
        ("(roll* {dice} and subtract* (it|number rolled|result)|subtract* {dice}) from [that] attack roll", "subtract $1 from the attack"),
        ("(impos* disadvantage on [that] attack [roll]|attacker has disadvantage on [that] attack [roll])", "impose disadvantage"),
    ];
    let guard = |cursor: &mut Cursor| cursor.translate::<Deed>(GUARDS)?.pop();
    let deed = cursor
        .attempt(|it| it.expect("<self> [can] [use reaction to]").and_then(|()| guard(it)))
        .or_else(|| after_a_gesture(cursor, guard))
        .or_else(|| {
            let start = *cursor;
            cursor
                .expect(HOW)
                .filter(|()| !cursor.since(start).has("(#|teleport*|mov*|cast*|swap*|expend*)"))?;
            guard(cursor)
        })?;
    cursor.expect("$")?;
    let requires = [cue.requires.clone(), cursor.attempt(provisos).unwrap_or_default()].concat();
    let when = match (matches!(deed, Deed::Parry(_) | Deed::Blunt(_)), cue.covers_allies) {
        (true, true) => Trigger::BeingHit,
        (true, false) => Trigger::AllyHit,
        // Once the attack has hit, it is too late for disadvantage.
        (false, _) => {
            Some(cue.when).filter(|when| matches!(when, Trigger::BeingAttacked | Trigger::AllyAttacked))?
        }
    };
    Some((Cue { when, requires, ..cue.clone() }, vec![deed.into()]))
}

/// "It imposes disadvantage on an attack against an ally within 5 feet."
fn uncued_protection(cursor: &mut Cursor) -> Option<(Cue, Vec<Step>)> {
    cursor.expect("<self> [can] impos* disadvantage on attack [roll] [made] against ally <near> $")?;
    let requires = cursor.attempt(provisos).unwrap_or_default();
    Some((Cue::of(Trigger::AllyAttacked, requires), vec![Deed::Hinder.into()]))
}

const MISSES: Glossary = &[
    ("(hit* instead|(change*|turn*) [that] miss (to|into) hit)", "hit instead"),
    (
        "reroll* (it|[that] attack [roll]|d20|die) [and (must use|uses|take|takes|use) new (roll|result)]",
        "reroll",
    ),
    ("add* {dice} to ([that] attack [roll]|roll|result)", "add $1 to the attack"),
];

const SAVES: Glossary = &[
    ("reroll* (it|[that] save) with advantage", "reroll with advantage"),
    (
        "(add* {dice}|roll* {dice} and add* (it|number rolled|result)) to (roll|save|result)",
        "add $1 to the save",
    ),
    ("(change*|turn*) [that] failure (to|into) success", "succeed"),
    ("[instead] succeed* [on (it|save)] [instead]", "succeed"),
    ("reroll* (it|[that] save|d20|die) [and (must use|uses|take|takes|use) new (roll|result)]", "reroll"),
    ("add* # to (roll|save|result)", "add $1 to the save"),
];

/// "To do so, it must hold a shield and see the attacker."
fn provisos(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    #[rustfmt::skip]
    const NEEDS: Glossary = &[
        ("[be able to] see [its] (attacker|attack|attacking creature)", "self sees target"),
        ("([be] (wielding|holding|carrying|using)|wield|have) [at least] ~ ~~ !(!$ !and !to)", ""),
        ("be within # feet of (it|attacker|ally|creature|target)", ""),
        ("(not|can't) be {condition}", "self is not $1"),
    ];
    cursor.expect("[to (do so|do this|use this reaction)] <self> must")?;
    let needs = cursor.list("[and] [it] [must]", |cursor| cursor.translate(NEEDS))?.concat();
    cursor.expect("[to (do so|use this reaction)] $").map(|()| needs)
}

fn deeds(cursor: &mut Cursor, glossary: Glossary) -> Option<Vec<Step>> {
    Some(cursor.translate::<Deed>(glossary)?.into_iter().map(Step::from).collect())
}

fn defence(cursor: &mut Cursor, before: Option<Trigger>) -> Option<(Trigger, Vec<Step>)> {
    const PARRIES: Glossary = &[
        ("(add*|gain*) # [bonus] to [its] ac", "parry $1"),
        ("(increas*|rais*) (its|@'s) ac by #", "parry $1"),
        ("# to [its] ac", "parry $1"),
        // A natural 20 still hits.
        ("(turn*|chang*) hit (to|into) miss", "parry 30"),
        ("(its|@'s) ac (increases|is increased|rises) by #", "parry $1"),
        (
            "(roll* {dice} and (add* (it|number rolled|result) to its ac|subtract* (it|number rolled|result) from attack [roll])|subtract* {dice} from [that] attack roll|add* {dice} to its ac)",
            "subtract $1 from the attack",
        ),
    ];
    const LESSENS: Glossary = &[
        (
            "halv* [that] [attack's] damage [[that] (it|they) (take*|would take)] [against (it|itself|them)]",
            "halve the damage",
        ),
        (
            "(take* [only] half [of] [that] damage|reduc* [that] [attack's] damage [it takes|taken] by half)",
            "halve the damage",
        ),
        (
            "reduc* [that] [attack's] damage [it takes|taken|dealt] [from [that] attack] by {dice}",
            "reduce the damage by $1",
        ),
        ("damage [it takes] is (halved|reduced by half)", "halve the damage"),
        ("damage [it takes] is reduced by {dice}", "reduce the damage by $1"),
        // No one blow does as much as this.
        (
            "((negat*|prevent*) [all] [that] [attack's] damage|reduc* [that] damage to 0|attack (causes|deals) no damage)",
            "reduce the damage by 200",
        ),
    ];
    if cursor.eat("(gain*|has) resistance (to|against) ((that|triggering) [attack's] damage|damage (from|of) (that|triggering) attack) !type") {
        return Some((Trigger::TakingDamage, vec![Deed::Halve.into()]));
    }
    if let Some(steps) = deeds(cursor, LESSENS) {
        return Some((Trigger::TakingDamage, steps));
    }
    (before != Some(Trigger::Damaged)).then_some(())?;
    if let Some(mut steps) = deeds(cursor, PARRIES) {
        const LASTS: &str = "(until start of its next turn including against triggering attack|including against triggering attack until start of its next turn)";
        if let [Step::Deed(Deed::Parry(bonus))] = steps[..]
            && cursor.eat(LASTS)
        {
            let shield = vec![format!("+{bonus} ac").parse().ok()?];
            let lasting = table(|it: &mut Block| {
                (it.to, it.effect, it.until) = (Some(Target::Oneself), Some(shield), vec![Ending::TurnStart])
            });
            steps.push(lasting.into());
        }
        return Some((Trigger::BeingHit, steps));
    }
    (before != Some(Trigger::AfterBeingHit)).then_some(())?;
    if before.is_some()
        && cursor.eat("... ally within 5 feet ... . ... ally becomes target [of attack] instead")
    {
        return Some((Trigger::BeingAttacked, vec![Deed::Redirect.into()]));
    }
    if before.is_some() && cursor.eat("(caus* attack to miss|attack [automatically] misses)") {
        return Some((Trigger::BeingAttacked, vec![Deed::Cancel.into()]));
    }
    cursor.expect("(impos* disadvantage|caus* attacker to have disadvantage|giv* (attacker|it) disadvantage|(attacker|attack [roll]) (has|is made with) disadvantage)")?;
    let veil = table(|block: &mut Block| {
        (block.to, block.effect, block.until) =
            (Some(Target::Oneself), Some(vec![Modifier::Elusive]), vec![Ending::Attacked]);
    });
    Some((Trigger::BeingAttacked, vec![veil.into()]))
}

/// "against one melee attack that would hit it".
fn attack(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    cursor.attempt(|cursor| {
        cursor.expect("(against|from|on|for) [that|this|triggering|single]")?;
        let requires = means(cursor, None)?;
        cursor.eat("[that (would [otherwise] hit|hits|targets) (it|them|@)|[made] against (it|them|@)]");
        let seen = cursor.translate(&[(
            "((from|by) (attacker|creature) <seen>|<seen>|if it can see attacker)",
            "self sees target",
        )]);
        Some([requires, seen.unwrap_or_default()].concat())
    })
}

/// The mark of a monster that has risen for its second stand, which its mythic actions look for.
pub(crate) const MYTHIC: &str = "Mythic";

/// "… it drops to 1 hit point instead", "… its hit points reset to 200".
fn endurance(cursor: &mut Cursor, requires: Vec<Requirement>) -> Option<(Cue, Vec<Step>)> {
    const RISES: &str = "([doesn't die or fall unconscious . instead] [@|it] [instead] regains # hp|(its|@'s) [current] hp [total] [instead] (resets|reset) to # [hp]) [instead]";
    const OPENS: &str = "[additionally|in addition] (@|it) can now use [options in] [its] mythic actions [section] [for # hour*] $";
    if let Some(amount) = cursor.read::<u16>(RISES) {
        if cursor.eat("$") {
            cursor.eat(OPENS);
            cursor.eat("award party ... xp ... $");
        }
        let mark = table(|block: &mut Block| {
            (block.effect, block.name) = (Some(vec![Modifier::Noticeable]), Some(Name::new(MYTHIC)));
        });
        let heal: Deed = format!("heal {amount}").parse().ok()?;
        return Some((
            Cue::of(Trigger::Dropping, requires),
            vec![Deed::Endure.into(), heal.into(), mark.into()],
        ));
    }
    cursor.expect("[instead] (drop*|is [instead] reduced) to 1 hp [instead] $")?;
    Some((Cue::of(Trigger::Dropping, requires), vec![Deed::Endure.into()]))
}
