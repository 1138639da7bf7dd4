//! Colour: words that only say how a rule looks. It is known by its grammar, and by having no word that tells.

use std::ops::Range;

use crate::prose::lexicon::{TELLING, TELLING_ADVERBS};
use crate::text::cursor::Cursor;
use crate::text::word::{Word, place_of};

/// What a monster does not come back from.
const UNDOING: &str = "(<bursts>|melt*|crumbl*|dissolv*|dissipat*|evaporat*|consum*|sink* into|merg*|meld*)";
/// How a rule goes on after "and".
const VERB: &str =
    "(<is>|<take>|<has>|<must-save>|can't|can|regain*|lose*|teleport*|make*|uses|casts|deals|its (speed|hp))";

/// Where the colour is, in the sentences that are lost.
pub(super) fn pieces(words: &[Word], is_lost: impl Fn(&Range<usize>) -> bool) -> Vec<Range<usize>> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for sentence in Cursor(words).sentences() {
        let mut at = if place_of(sentence.0).is_some_and(|place| is_lost(&place)) { 0 } else { usize::MAX };
        while at < sentence.0.len() {
            let kinds = [scenery, flourish, gesture, afterthought, cause, adverb];
            let piece = kinds.iter().find_map(|kind| kind(sentence.0, at)).filter(|piece| !piece.is_empty());
            at = piece.as_ref().map_or(at + 1, |piece| piece.end);
            pieces.extend(piece.map(|piece| start + piece.start..start + piece.end));
        }
        start += sentence.0.len();
    }
    pieces
}

fn undoes_it(words: Cursor) -> bool {
    words.has("(@|@'s)") && words.has(UNDOING)
}

/// Where the words from `at` on stop being mere colour.
fn plain_until(words: &[Word], at: usize) -> usize {
    let tells = |at: &usize| {
        let rest = Cursor(&words[*at..]);
        words[*at].carries_a_rule() && !rest.sees("can !(see|hear|use|make|take)") || rest.sees(TELLING)
    };
    (at..words.len()).find(tells).unwrap_or(words.len())
}

/// The last place where colour that starts at `at` can end.
fn last_joint(words: &[Word], at: usize) -> Option<usize> {
    (at + 2..=plain_until(words, at)).rev().find(|end| {
        words.get(*end).is_none_or(|word| word.after_pause && word != "or")
            || Cursor(&words[*end..])
                .sees("($|and (<victim>|@|<is>|<take>|<has>|must|can't)|for # (<time>|round*)|until)")
    })
}

/// A whole sentence that does nothing to anybody: "Its eyes flash."
fn scenery(words: &[Word], at: usize) -> Option<Range<usize>> {
    let sentence = Cursor(words);
    (at == 0 && Cursor(&words[plain_until(words, 0)..]).sees("$")).then_some(())?;
    let is_of_the_target = sentence.sees("(<victim>|<its>|{kind})");
    (!is_of_the_target && !undoes_it(sentence)).then_some(0..words.len())
}

/// "…, scattering sparks", "… as the venom takes hold", "…, which reeks of brine".
fn flourish(words: &[Word], at: usize) -> Option<Range<usize>> {
    let (word, rest) = (&words[at], Cursor(&words[at..]));
    let is_participle = word.len() > 5
        && word.ends_with("ing")
        && !rest.sees("({type}|during|wearing|wielding|holding|touching|standing|swimming)");
    // After a verb, "as" says what something counts as.
    let follows_an_outcome = at > 0 && Cursor(&words[at - 1..]).sees("(damage|{type}|{condition}|turn|turns|<time>|round*|feet|hp|exhaustion|failure|success|it|halved|#)") && !Cursor(&words[..at]).has("(regard*|treat*|view*|count*|consider*)");
    let is_apart = word.after_pause || at == 0;
    let opens = is_apart && is_participle
        || word.after_pause && rest.sees("(which|like|such as)")
        || follows_an_outcome && rest.sees("(<as>|as (if|though))");
    let end = last_joint(words, at).filter(|_| opens)?;
    let said = Cursor(&words[at..end]);
    // At the head of a sentence, it must leave that its subject.
    let has_a_subject = at > 0 || Cursor(&words[end..]).sees("(@|it)");
    (has_a_subject && !said.has(UNDOING)).then_some(at..end)
}

/// A clause that an "and" joins to a rule: "it hears a dirge and is frightened", "the pod splits, and each creature …".
fn gesture(words: &[Word], at: usize) -> Option<Range<usize>> {
    let follows = |pattern| at > 0 && Cursor(&words[at - 1..]).sees(pattern);
    let is_an_outcome = follows("or") && at > 1 && words[at - 2] == *"save";
    (at == 0 || words[at].after_pause && words[at] != *"and" || follows("(and|failure|:)") || is_an_outcome)
        .then_some(())?;
    let mut rest = Cursor(&words[at..]);
    let is_the_monster = rest.eat("@ [can]");
    let has_a_subject = is_the_monster || rest.eat("<subject>");
    let verb = words.len() - rest.0.len();
    let joins = |end: &usize, what| {
        let mut next = Cursor(&words[*end..]);
        next.eat("and [then]") && next.sees(what)
    };
    let mut ends = (verb + 1..=plain_until(words, verb)).rev();
    let anew = ends
        .clone()
        .find(|end| joins(end, "(<victim>|<its> (speed|hp)|@|each|all)") && !joins(end, "(it|its|they)"));
    let shared = ends.find(|end| joins(end, VERB)).filter(|_| has_a_subject || is_an_outcome);
    let piece = match anew {
        Some(end) if !is_an_outcome && end > at + 1 => at..end + 1,
        _ => verb..shared? + 1,
    };
    let said = Cursor(&words[at..piece.end]);
    // These narrow whom it is about.
    let narrows = said.has("(that|who|whose|wearing|wielding|holding|touching|or)")
        || rest.sees("(in|on|within|with|near|under|inside|at|of|during|made)");
    (!narrows && !undoes_it(said)).then_some(piece)
}

/// "…, and the gourd splits open", at the end of a sentence.
fn afterthought(words: &[Word], at: usize) -> Option<Range<usize>> {
    let rest = Cursor(&words[at..]);
    (words[at].after_pause && rest.sees("and !<victim> !<its> !@ !@'s")).then_some(())?;
    // An article shows that a new subject has come.
    let subject = words.get(at + 1).filter(|word| word.place.len() > word.len())?;
    let end = plain_until(words, at);
    (end > at + 2 && !subject.ends_with("ed") && Cursor(&words[end..]).sees("$")).then_some(at..end)
}

/// "… by gnawing cold and hunger", after a condition.
fn cause(words: &[Word], at: usize) -> Option<Range<usize>> {
    const CAUSED: &str = "(is|be|becomes|become|and) {condition} (by|with|in|into|from) !@ !@'s !it !its";
    // After these, the cause narrows whom or what it is about.
    let before = Cursor(&words[at.saturating_sub(4)..at]);
    let narrows = || before.has("(can't|immune|against|that|who|if|while)");
    (at > 1 && Cursor(&words[at - 2..]).sees(CAUSED) && !narrows()).then_some(())?;
    let end = last_joint(words, at)?;
    Cursor(&words[end..]).sees("($|for|until|and)").then_some(at..end)
}

fn adverb(words: &[Word], at: usize) -> Option<Range<usize>> {
    let word = &words[at];
    let is_timely = Cursor(&words[at..]).sees("immediately !after !before !following");
    (is_timely || word.len() > 5 && word.ends_with("ly") && !word.is_among(TELLING_ADVERBS))
        .then_some(at..at + 1)
}
