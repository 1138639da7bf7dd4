//! Diseases and curses that a trait describes: what they do at once, apart from what takes hours.

use super::effect::effect;
use super::remote::{FOLLOWS, SLOW, has_a_late_onset};
use crate::text::cursor::Cursor;
use crate::text::word::Word;

const UNTIL_CURED: &str =
    "(until [this] (disease|curse) is (cured|lifted|removed)|while [it is] (infected|diseased|cursed))";
const SUFFERER: &str = "((infected|diseased|cursed|afflicted) (creature|target)|(creature|target) (infected|afflicted|cursed) (with|by) ~~ !(!(<is>|<has>|can't))|creature|target)";
/// A sentence without these only describes.
const HARM: &str = "(damage|hp|dc|must|can't|{condition}|{dice}|disadvantage|advantage|speed|vulnerab*|vulnerable|penalty|reduc*|gain*|suffer*|lose*|dies|following|:|action*|turn*|touch*|confus*|madness|unable)";
const CURE: &str = "... (cured|removed|lifted|ends|ended|recovers) ... $";

/// What the ailment of `words` does from the start, as the words that follow "the target". `None` if any of its
/// sentences is not accounted for.
pub(in crate::prose) fn symptoms(words: Cursor) -> Option<Vec<Word>> {
    words.has("(disease|curse)").then_some(())?;
    let (mut symptoms, mut is_later, mut is_latent) = (Vec::<Word>::new(), false, false);
    for sentence in words.sentences() {
        is_latent |= symptoms.is_empty() && has_a_late_onset(sentence);
        let mut rest = sentence;
        rest.eat("(in addition|additionally)");
        let is_led = rest.eat(UNTIL_CURED);
        let has_a_sufferer = (is_led || !is_later) && rest.eat(SUFFERER);
        let start = rest;
        let lasting =
            effect(&mut rest).filter(|(it, tie)| has_a_sufferer && tie.is_none() && it.span.is_unsaid());
        let said = rest.since(start).0;
        if is_latent {
            continue;
        } else if lasting.is_some() && rest.eat("[until [this] (disease|curse) is (cured|lifted|removed)] $")
        {
            symptoms.extend(symptoms.last().map(|last| last.said_as("and")));
            symptoms.extend_from_slice(said);
        } else if sentence
            .seek(SLOW)
            .is_some_and(|slow| !slow.since(sentence).has("({condition}|can't|disadvantage|vulnerable|and)"))
        {
            is_later = true;
        } else {
            let goes_on = is_later
                && (sentence.sees(FOLLOWS)
                    || sentence.sees("[if] <victim> [that] (fails|succeeds|dies|slain)"));
            (goes_on || !sentence.has(HARM) || sentence.sees(CURE) && !sentence.has("(action|turn*)"))
                .then_some(())?;
        }
    }
    (is_later || is_latent || !symptoms.is_empty()).then_some(symptoms)
}
