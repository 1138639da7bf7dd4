//! The words that set the scene for a rule, and may say where or at whom: "It exhales fire in a 30-foot cone."

use highlander_statblock::{Shape, Target, Trigger};

use crate::prose::context::Context;
use crate::prose::phrases::creatures::{Aim, aim, area, condition, described, qualifiers};
use crate::prose::script::Script;
use crate::text::cursor::{Cursor, Glossary};
use crate::text::word::among;

const POINT: &str =
    "(point|spot|space) [on (ground|~ surface)] [<seen>] (<near>|within # feet of @) [<seen>]";

/// Words that would be rules anywhere else.
const STAGING: &str = "((uses|can use) its action to|[that is|which is] audible [out] [to|for|up to] # (feet|mile|miles) [away]|that can be heard (up to|from|out to) # (feet|miles) [away]|[which|that] (spread*|extend*) around corners|# feet (high|tall|deep)|(summons|casts|makes|uses|turns|moves) !# !invisible|in all directions|can [only] be heard|[visible] only to them|(its|@'s) # !feet|# gallon*|(from|out of|with) each of its ~|(turn|turns) (in|toward) !to|can [then] [be] !@ !(see|hear|use|make|take|move|choose|force|attack|target|only|also|instead)|loud enough to be heard ~~ # feet away|[that] isn't being worn or carried|(take*|use*) (dash|disengage|hide) [or (dash|disengage|hide)] action*|(two|three|four|five|six|eight) (arms|hands|fists|eyes|wings|horns|hooves|tails|claws|tusks|mouths|heads)|(when|as) it (hits|strikes) (ground|something solid)|if (underground or indoors|indoors or underground)|# feet (diameter|thick)|turns (its|@'s) ~|(its|@'s) [~] attack !$ !against !roll)";

const LANDS: &str = "if @ (jumps|flies|burrows|falls|moves) at least # feet ~~ it can [then] use this action to ~~ space that contains ~~ creatures $";

/// What must be so before it starts.
const SETTINGS: Glossary = &[
    ("while attached to <victims>", "target is held by self"),
    ("(while|if) [@ is|it is] (touching|on|standing on) [natural|solid] ground", ""),
    ("while [@ is|it is] bloodied", "self is bloodied"),
];

/// Reads the scene as far as the end of its sentence, or as far as a rule within it.
pub(super) fn scene(cursor: &mut Cursor, script: &mut Script) -> Option<()> {
    let (mut found, mut has_someone) = (Aim::default(), false);
    // What bursts is gone, and no word for that is colour.
    (!cursor.sees("@ <bursts>") || script.feature.when == Some(Trigger::Death)).then_some(())?;
    if cursor.eat(LANDS) {
        script.rule("Its space counts as an area: a 10-foot cube.");
        script.feature.unless.push("self is grappled or restrained".parse().ok()?);
        return script.aim_at(Aim { target: Some(Target::Area(10, Shape::Cube)), ..Aim::default() });
    }
    if let Some(mut rest) = cursor.this_sentence().seek("each of which can (strike|hit|target)") {
        let times = { *cursor }.read("@ [magically] ~ # !feet")?;
        rest.advance(5);
        let aim = aim(&mut rest).filter(|aim| aim.target.is_none() && rest.sees("$"))?;
        let said = cursor.sentence();
        (!said.has("(damage|dc|{condition})")).then_some(())?;
        script.feature.times = Some(times);
        return script.aim_at(aim);
    }
    let of_itself = |cursor: &mut Cursor| cursor.sees("if @").then(|| condition(cursor))?;
    if let Some(requires) = cursor.translate(SETTINGS).or_else(|| of_itself(cursor)) {
        found.requires = requires;
        found.requires.extend(qualifiers(cursor));
        cursor.expect("(@|it) [can]")?;
    } else {
        cursor.eat("[as action] [@ [can]]");
    }
    // The first word is a verb, and leads to its object as "at" does.
    let (opening, mut before) = (cursor.0.len(), String::new());
    while !cursor.eat("$") && !begins_a_rule(cursor) {
        let start = *cursor;
        if let Some(other) = cursor.attempt(|cursor| other_area(cursor).filter(|_| found.target.is_some())) {
            script.other_area.replace(other).is_none().then_some(())?;
        } else if let Some(more) =
            area(cursor).or_else(|| point(cursor)).or_else(|| charge(cursor, script.context))
        {
            found = found.with(more)?;
        } else if has_someone && cursor.eat("([that] (creature|target) !that !who !<near>|each other)") {
            // The same one again.
        } else if cursor.eat("(another [willing] creature|creature other than itself) !(that|who|within)") {
            (has_someone, found.target) = (true, Some(Target::AnotherAlly));
        } else if cursor.eat(
            "([willing] [living] creature (or itself|including itself)|itself or another creature) [<seen>]",
        ) {
            has_someone = true;
        } else if let Some(more) = someone(cursor, if start.0.len() + 1 == opening { "" } else { &before })? {
            has_someone = true;
            found = found.with(more)?;
        } else if let Some(feet) = cursor.read::<u16>("(<near>|[that] travels up to # feet)") {
            // A distance is a range if something else is the area.
            match found.target {
                None if cursor.find("(radius|cone|line|cube|sphere)").is_none() => {
                    found.vicinity = Some(feet)
                }
                _ => found.range = Some(feet),
            }
        } else if cursor.eat("provided [that] it has no creature grappled") {
            found.requires.push("self is not holding anyone".parse().ok()?);
        } else if found.target.is_some()
            && lingers(*cursor)
            && cursor.eat("[that lasts] for # (minute*|round*)")
        {
            // The rule of those who stay says what comes of that.
        } else if is_a_leap(*cursor) && cursor.eat("(leaps|jumps) up to # feet") {
            // Only a map has anywhere to land.
        } else if let Some(feet) =
            cursor.read::<u16>("(moves|flies|swims) at least # feet [straight|in straight line] !(!toward)")
        {
            found.requires.push(format!("self charges {feet} ft").parse().ok()?);
        } else if is_a_retreat(*cursor) && cursor.eat("<move> [to unoccupied space [<seen>]]") {
            // Only a map has anywhere to go.
        } else if !cursor.eat(STAGING) {
            cursor.expect("~")?;
        }
        before = cursor.since(start).0.last()?.to_string();
    }
    if let (Some(feet), None) = (found.vicinity, found.target) {
        if cursor.this_sentence().has("(each|all|every|any) ... within # feet of !@") {
            found.range = Some(feet);
        } else {
            cursor.find("(in|within) [that] area")?;
            found.target = Some(Target::Area(feet, Shape::Radius));
        }
    }
    script.aim_at(found)
}

/// "…, forcing it to make a save", "…, and each creature there must save".
fn begins_a_rule(cursor: &mut Cursor) -> bool {
    let mut ahead = *cursor;
    if cursor.sees("and restores {dice}") {
        return cursor.eat("and");
    }
    let joined = ahead.eat("and") && { ahead }
        .attempt(|rest| aim(rest).filter(|_| rest.sees("(<must-save>|<take>|regain*)")))
        .is_some();
    if joined {
        *cursor = ahead;
    }
    joined || cursor.sees("(forcing (<victim>|them) to|to make <save>|which <must-save>|(dealing|restoring|healing) {dice})")
}

/// "… or in a 20-foot radius".
fn other_area(cursor: &mut Cursor) -> Option<Target> {
    cursor.expect("or [in]")?;
    area(cursor).filter(|area| area.range.is_none())?.target
}

fn point(cursor: &mut Cursor) -> Option<Aim> {
    Some(Aim { range: Some(cursor.read(POINT)?), ..Aim::default() })
}

/// A run through other creatures' spaces catches whoever is in its line.
fn charge(cursor: &mut Cursor, context: &Context) -> Option<Aim> {
    cursor.attempt(|cursor| {
        let walks = cursor.eat("(moves|charges|rolls|dashes) up to its speed").then_some(context.speed);
        let feet = walks.or_else(|| cursor.read("(moves|flies|swims|charges|rolls|dashes) up to # feet"));
        let target = Some(Target::Area(feet.filter(|feet| *feet > 0)?, Shape::Line));
        const IN_ITS_PATH: &str = "in straight line $ [this (move|movement) doesn't provoke opportunity attacks .] each <victims> in [its|@'s] path";
        if cursor.sees(IN_ITS_PATH) {
            cursor.eat("in straight line");
            return Some(Aim { target, ..Aim::default() });
        }
        cursor.expect("[in straight line] (and|. [during this (move|movement)] it) can move through (space|spaces) of [any]")?;
        Some(Aim { target, requires: described(cursor)?, ..Aim::default() })
    })
}

/// The creatures that the scene is aimed at, if they are next. `None` if they are, and are not all understood.
fn someone(cursor: &mut Cursor, before: &str) -> Option<Option<Aim>> {
    const ONE: &str = "(one|single|up to #|#|each !(of its)|all|every|any|[willing|friendly] [living|hostile] [{size} or smaller] [{condition}] (creature|target|humanoid !(shape|form|face|figure|skull|head|voice|visage))|{kind} (<near>|<seen>|or {kind}))";
    const SOME: &str = "[living|hostile|friendly] <victims> (<near>|<seen>|grappled|it is|it has|that|who|of (its|@'s) choice)";
    const LEADS: &str = "beneath near onto upon at on to of into over around toward under against target choose from with targeting affecting";
    let is_counted = cursor.sees("(one|single|#|up to #|each|all|every|any)");
    let Some(found) = (cursor.sees(ONE) || cursor.sees(SOME)).then(|| aim(cursor)).flatten() else {
        return Some(None);
    };
    // An adjective before it or a clause after it would narrow the choice.
    let is_led = is_counted
        || before.is_empty()
        || among(LEADS, before)
        || before.ends_with('s') && !before.ends_with("ous") && !before.ends_with("less");
    let is_narrowed = cursor
        .sees("(that|who|whose|which !<must-save>|it|@|with !its !@'s|without|not|in !#|on|currently)")
        || cursor.0.first().is_some_and(|word| word.ends_with("ed"));
    (is_led
        && (!is_narrowed
            || cursor.sees("with !{ability} !#") && (found.range.is_some() || !found.requires.is_empty())))
    .then_some(Some(found))
}

/// Whether a later sentence is about those who stay in an area that stays put.
fn lingers(rest: Cursor) -> bool {
    rest.has(LINGERER) && !rest.has("(moves with|remain* centered|stays centered)")
}

pub(super) const LINGERER: &str =
    "(starts|ends|begins) its turn (there|(in|within|inside) [that|this|affected] !@ !@'s !its ~)";

/// Whether a move leaves something behind for those who were near.
fn is_a_retreat(rest: Cursor) -> bool {
    rest.has("within # feet of (space|spot) (it|@) (left|vacated)")
}

/// Whether a jump comes down on those around it.
fn is_a_leap(rest: Cursor) -> bool {
    rest.has("(each|all) ... within # feet of (that point|where it lands|its landing)")
}
