//! What a feature's opening words take for granted: who acts, and what it costs.

use highlander_statblock::{Feature, Section};

use crate::text::aliases::Aliases;
use crate::text::cursor::Cursor;
use crate::text::word::Word;
use crate::text::words::{words, words_about};

/// The words of a feature, with `@` wherever the monster is plainly meant.
pub(crate) fn words_of(text: &str, feature: &Feature, section: Section, aliases: &Aliases) -> Vec<Word> {
    const VERBS: &str = "(can|can't|has|doesn't|is|makes|uses|casts|takes|gains|regains|teleports|moves|magically|sheds|ignores|deals|knows|adds|halves|turns|becomes)";
    let mut said = words_about(text, aliases);
    // Some exports print the name again.
    let name = words(feature.name.as_str());
    if said.starts_with(&name) && said.get(name.len()).is_some_and(|next| next == ".") {
        said.drain(..=name.len());
    }
    let opening = Cursor(&said);
    if opening.sees(VERBS) {
        said.insert(0, said[0].said_as("@"));
    } else if section != Section::Action && is_the_creature(text) {
        for word in said.iter_mut().filter(|word| word.is_among("creature creature's")) {
            *word = word.said_as(if word == "creature" { "@" } else { "@'s" });
        }
    } else if let Some(first) =
        opening.seek("(@|@'s|it|its|they|<someone-else>|{kind}|~ (that|who) !is|hit|attack*)")
        && first.sees("(it|its)")
    {
        let at = first.since(opening).0.len();
        said[at] = said[at].said_as(if &said[at] == "it" { "@" } else { "@'s" });
    }
    around_itself(&said).unwrap_or(said)
}

/// The words with "in the area" as "within 10 feet of @", where that area is an aura.
fn around_itself(words: &[Word]) -> Option<Vec<Word>> {
    const THERE: &str = "its turn (there|(in|within|inside) [that|this|affected|@'s] (area|aura|radius|cloud|storm|maelstrom))";
    const AURA: &str = "(aura|radiat*|surround* (itself|@)|moves with (@|it)|remain* centered|ground (within|in)|area around @)";
    let words = Cursor(words);
    let there = words.seek(THERE)?;
    let before = there.since(words);
    (words.has(AURA) && !words.has("(point|cone|line|cube|dies)")).then_some(())?;
    let feet = before.find("(# feet radius|within # feet of (@|it)|radius of # feet)")?.pop()?;
    let (mut rest, turn) = (there, there.0.get(1)?);
    rest.expect(THERE)?;
    let place = there.0.get(2).unwrap_or(turn);
    let near = ["within", &feet, "feet", "of", "@"].map(|word| place.said_as(word));
    Some([before.0, &there.0[..2], &near, rest.0].concat())
}

/// Whether "the creature" is the monster: it comes first, and there is no other.
fn is_the_creature(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut mentions =
        text.match_indices("creature").filter(|(at, _)| !text[*at..].starts_with("creatures")).peekable();
    mentions.peek().is_some()
        && mentions.all(|(at, _)| text[..at].trim_end().ends_with("the"))
        && text.find("creature").is_some_and(|first| {
            !["target", "creatures", "attacker", "enemy"].iter().any(|other| text[..first].contains(other))
        })
}

/// The section that the first sentence puts a feature in, and its words without those that say so.
pub(super) fn cost(words: &[Word], printed_in: Section) -> Option<(Section, Vec<Word>)> {
    const COSTS: [(&str, Section); 3] = [
        (
            "((as|using|with) [its] bonus action [on [each of] its (turn|turns)]|(use*|take*|spend*) [its] bonus action to)",
            Section::BonusAction,
        ),
        ("((as|using|with) [its] reaction|(use*|take*|spend*) [its] reaction to)", Section::Reaction),
        ("(as action|use* [its] action to)", Section::Action),
    ];
    let first = Cursor(words).this_sentence();
    COSTS
        .iter()
        .filter(|(_, section)| [Section::Trait, Section::Action, *section].contains(&printed_in))
        .find_map(|(pattern, section)| {
            let mut rest = first.seek(pattern)?;
            let before = rest.since(first);
            // "A creature can use its action to…" is somebody else's cost.
            let is_own = !rest.sees("(use*|take*|spend*)") || before.has("(@|it) [can] [then|immediately] $");
            rest.expect(pattern).filter(|()| is_own)?;
            Some((*section, [before.0, &words[rest.since(first).0.len()..]].concat()))
        })
}
