//! Rules that hang on something no fight has: hours, miles, meals.

use crate::text::cursor::Cursor;

/// What must pass, or be done over hours, before the sentence's rule applies.
pub(super) const SLOW: &str = "([for] (every|each) [{dice}] (hour*|day*|week*|month*|year*|night|dawn|dusk)|(at end of|after) (each|every) [short or] long rest|(each time|when|after) <rest>|after (each|every|) {dice} [consecutive] (hour*|day*|week*)|{dice} (hour*|day*) after|for (more than|at least) {dice} [consecutive] (hour*|day*)|at least once (every|each|per) [{dice}] (hour*|day*|week*))";
const FAR: &str = "((more than|further than|farther than|(stay|remain) within) # (mile|miles))";
/// How a sentence starts whose rule needs what nobody does in a fight.
const UNDONE: &[(&str, &str)] = &[
    (
        "[if|when] [any|each] <victims> [that|who] (eats|drinks|consumes|ingests) [~] (flesh|meat|blood|water|fruit|milk) !(or|and)",
        "Nobody stops to eat or drink in a fight.",
    ),
    (
        "[if|when] [any|each] <victims> [that|who] [attempts to|tries to] (communicate* [telepathically]|read* (its|@'s) (mind|thoughts)) [with @] [or [attempts to] (communicate* [telepathically] with (it|@)|read* (its|@'s) (mind|thoughts))] !(or|and)",
        "Nobody talks, lies or reads minds in a fight.",
    ),
    (
        "(if|when) (@|it) destroys (object|structure) [or (object|structure)] !(or|and)",
        "Nothing on any ground can be broken.",
    ),
    ("after encountering @", "It matters only after the fight."),
];
const OR_FIGHTS: &str =
    "or [that|who] (deal*|hit*|touch*|attack*|start*|end*|is|takes|enter*|comes|casts|targets)";
/// Words of a fight, which make a sentence that is not itself remote count.
const AT_ONCE: &str = "({dice} [{type}] damage|damage|hp|dc|save*|!exhaustion {condition}|immun*|resist*|vulnerab*|vulnerable|advantage|disadvantage|round*|turn*|minute*|immediately|explod*|attack*|hit*|action*|reaction|ac|speed|spell* !(or|$)|cast*|summon*|can't !(benefit|be (removed|cured|reduced)|recover)|penalty|bonus|gains ~ [~] trait|see (below|above)|following|:)";
/// Even in a remote sentence, these are something that it may bring to the fight.
const LASTING: &str = "(ac|attack*|hit*|resist*|resistance|immune|immunity|vulnerable|vulnerability|advantage|disadvantage|speed|temporary|bonus|penalty|round*|turn*|minute*|immediately|action*|reaction|cast*|!exhaustion {condition}|can't !(benefit|recover|be (removed|cured|reduced))|while !(it is more|more)|until !(it|~ ~ (is|are)|(disease|curse) is)|and (is|has))";
/// A sentence that only finishes the one before it.
pub(super) const FOLLOWS: &str = "(<success>|<failure>|on # (successes|failures)|[this] (reduction|exhaustion) |<its> hp maximum is reduced by amount|<victim> dies if|if (this|disease|curse) ~~ reduces|[this] (disease|curse) (lasts|ends|is cured|can be (cured|removed)))";

/// Whether the first thing that `words` do to anyone takes hours, and nothing after it is sooner.
pub(in crate::prose) fn is_slow(words: Cursor) -> bool {
    hangs_on(words, |sentence| {
        // A harm before an "and" need not wait for the hours that come after it.
        let waits = |slow: Cursor| !slow.since(sentence).has("(damage|hp|exhaustion) [~] [~] (and|but)");
        sentence.seek(SLOW).is_some_and(waits) && !sentence.has(LASTING)
    })
}

/// Whether `words` say that an ailment shows only after hours, before they say of any harm.
pub(in crate::prose) fn has_a_late_onset(words: Cursor) -> bool {
    const ONSET: &str = "((manifest*|develop*|show*) ~~ symptoms ~~ {dice} (hours|day*)|symptoms ~~ (manifest|appear|develop) ~~ {dice} (hours|day*)|(has|have) no effect for {dice} (hour*|day*)|incubat* for {dice} (hour*|day*)|takes {dice} (hours|day*) ~~ to (manifest|appear|develop))";
    const HARM: &str = "(damage|hp|dc|save|must|can't|{condition}|disadvantage|advantage|speed|vulnerab*|vulnerable|penalty|reduc*|gain*|suffer*|dies)";
    words.seek(ONSET).is_some_and(|onset| !onset.since(words).has(HARM))
}

/// Why no fight comes to what `words` say, if none does.
pub(in crate::prose) fn reason(words: Cursor) -> Option<&'static str> {
    if is_slow(words) {
        return Some("It takes hours, and no fight lasts so long.");
    }
    if hangs_on(words, |sentence| sentence.has(FAR) && !sentence.has("(attack*|resist*|ac|immun*|advantage)"))
    {
        return Some("Nobody goes a mile in a fight.");
    }
    if words.sentences().all(|sentence| sentence.has("(wolfsbane|garlic|incense)")) && !words.is_done() {
        return Some("Nobody brings herbs or incense to a fight.");
    }
    let is_met = |opening| hangs_on(words, |sentence| sentence.sees(opening) && !sentence.has(OR_FIGHTS));
    UNDONE.iter().find(|(opening, _)| is_met(opening)).map(|(_, reason)| *reason)
}

/// Whether some sentence `is_remote`, and each of the others finishes one that is or has no word of a fight.
fn hangs_on(words: Cursor, is_remote: impl Fn(Cursor) -> bool) -> bool {
    let mut has_begun = false;
    let all = words.sentences().all(|sentence| {
        let is_one = is_remote(sentence);
        has_begun |= is_one;
        is_one
            || has_begun && (sentence.sees(FOLLOWS) || sentence.sees("<victim> [can] repeat*"))
            || !sentence.has(AT_ONCE) && (has_begun || !sentence.has("(exhaustion|dies|die|destroyed)"))
    });
    all && has_begun
}
