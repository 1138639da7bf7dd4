//! A gate is the part of a sentence that says when it applies. What is behind one that never opens changes nothing,
//! whatever it says.

use super::excuse::*;
use crate::text::cursor::Cursor;

/// What no fight in the pit has, as a gate would say it.
#[rustfmt::skip]
const NEVER: &[(&str, Excuse)] = &[
    ("(underwater|(submerged|immersed) [in water] !in|swimming|(in|into|on|touching|enters|within # feet of) [contact with] [same] [body of|area of] [running|deep|fresh|salt|open] (water|ocean|sea|river|lake) !(elemental*|form)|gallon* of water)", DRY),
    ("(in|on|within|through|touching) [contact with] [area of|patch of] (<wilds>|mud|marshy|undergrowth|foliage|vegetation|tree|trees|grass|desert) !(!$ !or !and !it !@ !terrain !environment)", BARE),
    ("(in|on|within|through) [area of] !@'s !its !difficult ~ [(or|and) ~] (terrain|environment|region*)", BARE),
    ("((in|within) [area of] (dim light|[nonmagical] darkness !(created|of)|moonlight|shadows)|at night)", LIT),
    ("(at high altitude|in (vacuum|outer space)|(in|within) its (resting place|coffin))", FAR),
    ("(mounted|riding|being ridden|has rider|(its|@'s) (rider|mount))", RIDING),
    ("((in|during|of) [~] (rain|storm|thunderstorm|blizzard|snowstorm|sandstorm)|temperature*|flood season|(full|new) moon)", WEATHER),
    ("(spend* [at least|more than] {dice} (minute*|hour*|day*)|(for|after) [more than|at least] {dice} [consecutive] (hour*|day*|week*|month*|year*)|finishes (short or long|long|short) rest|takes (short or long|long|short) rest|(each|every) (hour|day|night|week|dawn))", SLOW),
    ("(more than # (mile|miles)|(on|in|onto|aboard|within|inside) [~] (vehicle|ship|boat|building|castle|dwelling|city)|on (another|different) plane|(is|in|on) (ethereal|astral) plane)", FAR),
    ("(is|hits|attacks|targets|damages) [unattended|nonmagical|flammable] (object|structure|vehicle)", UNBREAKABLE),
    ("(makes|make|making|attempts) [{ability}] <skill> check", UNASKED),
];

const OPENS: &str = "(if|when|while|as long as|provided|each time|during|by !(!spending)|after !(!spending)|in !addition|on !(failure|failed|success|successful|hit|miss|its|each)|at !(!night))";
/// These turn a gate inside out.
const DENIALS: &str = "(isn't|not|aren't|doesn't|don't|hasn't|can't|no|never|unless|out of|outside|without|except|other than|leaves|away from|even)";
/// These make a sentence say something of the other case too.
const OTHER_CASE: &str =
    "(only|otherwise|unless|must (be|have|remain|stay)|(and|but|or) (while|when|if|in)|but)";
/// What a creature could make ready before a fight, and bring to it.
const PREPARED: &str = "(ac|attack*|hit*|resist*|resistance|immune|immunity|advantage|temporary|bonus|speed|slot*|trait|choos*|summon*|animat*|control*|regain*|weapon*|poison*|potion*|cast* !(scrying|commune|divination)|action)";
const SUBJECT: &str = "(@|@'s|it|its|they|<victim>|<its>|each|all|any|attack*|this|that|roll)";

/// Why the rule of `sentence` never applies in the pit, if it does not.
pub(in crate::prose) fn closed(mut sentence: Cursor) -> Option<Excuse> {
    const ON_THE_MOVE: &str = "([when|if] <victims> [that] moves ... {dice} {type} damage for (every|each) # feet (it|they) (travel*|move*) $|if @ moves <victim> [~] [it] is no longer)";
    if sentence.sees(ON_THE_MOVE) {
        return Some(STAYING);
    }
    sentence.eat("(in addition|additionally|also|finally|however)");
    let (gate, rule) =
        leading(sentence).or_else(|| of_the_subject(sentence)).or_else(|| trailing(sentence))?;
    let excuse = never(gate).filter(|_| !rule.has(OTHER_CASE))?;
    (excuse != SLOW || !rule.has(PREPARED)).then_some(excuse)
}

/// "While it is in a swamp, …"
fn leading(sentence: Cursor) -> Option<(Cursor, Cursor)> {
    sentence.sees(OPENS).then_some(())?;
    let words = sentence.0;
    let end = (2..words.len()).find(|at| words[*at].after_pause && Cursor(&words[*at..]).sees(SUBJECT))?;
    Some((Cursor(&words[..end]), Cursor(&words[end..])))
}

/// "A creature that is under water has …"
fn of_the_subject(sentence: Cursor) -> Option<(Cursor, Cursor)> {
    sentence
        .sees("[any|each|all] <victims> (that|who|in|on|underwater|standing|swimming|submerged|touching)")
        .then_some(())?;
    let mut rest = sentence;
    rest.expect("[any|each|all] <victims> [(that|who) ~]")?;
    let rule = rest.seek("(must|has|have|take*|make*|gain*|automatically|can|can't)")?;
    (!rule.has("(and|or) (<victims>|each|all|@)")).then(|| (rule.since(sentence), rule))
}

/// "… while it is in a swamp", after one rule. After two, it may be the second's alone.
fn trailing(sentence: Cursor) -> Option<(Cursor, Cursor)> {
    let gate = sentence.seek("(if|when|while|as long as|provided|(in|on) ~ terrain $|underwater $)")?;
    let rule = gate.since(sentence);
    // "It can breathe, or fight, under water" is not a rule that waits for water.
    (!rule.has("(can|able|even|normally)") || gate.sees("(if|when|while|as long as|provided)"))
        .then_some(())?;
    let is_one = rule.0.len() > 1 && !rule.has("(and|or)") && !rule.0.iter().any(|word| word.after_pause);
    (is_one && !gate.has("and") && !gate.0[1..].iter().any(|word| word.after_pause)).then_some((gate, rule))
}

/// Why none of the cases of `gate` ever comes about.
pub(super) fn never(gate: Cursor) -> Option<Excuse> {
    const MORE_OF_THE_SAME: &str = "[or] [in] (<wilds>|darkness|dim light|water|rain|mud|structure|object|hills|mountain) [terrain|environment] $";
    let mut excuses = Vec::new();
    for case in gate.0.chunk_by(|_, next| next != "or" && !next.after_pause).map(Cursor) {
        match NEVER.iter().find(|(pattern, _)| case.has(pattern)) {
            Some((_, excuse)) => excuses.push(*excuse),
            None => (!excuses.is_empty() && case.sees(MORE_OF_THE_SAME)).then_some(())?,
        }
    }
    (!gate.has(DENIALS)).then_some(())?;
    excuses.iter().find(|excuse| matches!(excuse, Excuse::InThePit(_))).or(excuses.first()).copied()
}

/// Whether `sentence` is about things, and does nothing to anybody: "Loose papers in the area blow away."
pub(in crate::prose) fn is_of_things(sentence: Cursor) -> bool {
    const THINGS: &str = "[in addition|additionally] [any|all|each] [!@ !@'s !it !its !<victims> !this ~] [!@ !it !<victims> ~] (objects|object|structures|flames|fires|candles|torches|vegetation|liquids|liquid|food|beverages|glass|(nonmagical|normal|mundane) (plants|plant|fire|water))";
    const OF_ANYBODY: &str = "(<victims>|target's|creature's|{kind}|dc|save|{condition}|cover|obscur*|terrain|darkness|weapon*|armor|shield*|attack*|animat*|regain*|ally|allies|spell*|magical|following|@ (is|takes|gains|can|has|dies)|(is|are) (worn|carried|held)|hit*|miss*)";
    let mut rest = sentence;
    rest.eat(THINGS) && !rest.has(OF_ANYBODY)
}
