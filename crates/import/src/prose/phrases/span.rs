//! How a lasting effect ends: by time, by a repeated save, or by somebody's action.

use highlander_statblock::{Ending, Trigger};

use super::save::save;
use crate::prose::lexicon::{ENDINGS, LATE_ENDINGS, WAKINGS};
use crate::prose::plot::{Retry, Span};
use crate::text::cursor::{Cursor, Glossary};

pub(in crate::prose) const EACH_TURN: Glossary = &[
    ("at start of (each of @'s turns|@'s turns|@'s turn)", "source's turn start"),
    ("at end of (each of @'s turns|@'s turns|@'s turn)", "source's turn end"),
    ("at start of <each-turn>", "turn start"),
    ("at end of <each-turn>", "turn end"),
];

/// A moment of the next turn: its trigger, and the ending that falls on it.
pub(in crate::prose) fn next_turn(cursor: &mut Cursor) -> Option<(Trigger, Ending)> {
    const MOMENTS: [(&str, Trigger, Ending); 4] = [
        ("at start of @'s next turn", Trigger::SourceTurnStart, Ending::SourceTurnStart),
        ("at end of @'s next turn", Trigger::SourceTurnEnd, Ending::SourceTurnEnd),
        ("at start of <its> next turn", Trigger::TurnStart, Ending::TurnStart),
        ("at end of <its> next turn", Trigger::TurnEnd, Ending::TurnEnd),
    ];
    MOMENTS
        .into_iter()
        .find(|(pattern, ..)| cursor.eat(pattern))
        .map(|(_, trigger, ending)| (trigger, ending))
}

/// One ending or more.
pub(in crate::prose) fn span(cursor: &mut Cursor) -> Option<Span> {
    let start = *cursor;
    let spans = cursor.list("or", |cursor| {
        let mut span = Span::default();
        if let Some(until) = cursor.translate(ENDINGS) {
            span.until = until;
        } else if let Some(waking) = cursor.translate(WAKINGS) {
            span.waking = waking;
        } else if let Some(dice) = cursor.read("[for] {dice} (round|rounds)") {
            span.rolled = Some((dice, 1));
        } else if let Some(dice) = cursor.read("[for] {dice} (minute|minutes)") {
            span.rolled = Some((dice, 10));
        } else if cursor.attempt(late_ending).is_some() || cursor.eat(LATE_ENDINGS) {
            span.outlasts = true;
        } else {
            // One "until" can serve for several endings.
            (cursor.eat("until") || cursor.since(start).has("until ... or $")).then_some(())?;
            span.until.push(remedy(cursor)?);
        }
        Some(span)
    })?;
    spans.into_iter().reduce(|mut all, span| {
        all.add(span);
        all
    })
}

/// The rest of a sentence that says "until", and then only of rests, hours and cures.
fn late_ending(cursor: &mut Cursor) -> Option<()> {
    const LATE: &str =
        "(rest|<remedy>|wish spell|cures disease|(cured|lifted|removed) (by|with) ~~ (spell|magic))";
    const SOONER: &str = "(action|check|dc|turn*|round*|minute*|save*|damage|hp|heal*|healing|attack*|dies|die|@|@'s|escap*|grappl*|mov*|{condition} !condition|{dice} !(hour*|day*)|dispel*|and|but|if|unless|while|can't|ends|wake*|kiss*|eats|drinks|water|whichever)";
    cursor.sees("until").then_some(())?;
    let sentence = cursor.this_sentence();
    (sentence.has(LATE) && !sentence.has(SOONER)).then_some(())?;
    cursor.advance(sentence.0.iter().take_while(|word| *word != ".").count());
    Some(())
}

/// "repeats the saving throw at the end of each of its turns and whenever it takes damage".
pub(in crate::prose) fn retries(cursor: &mut Cursor) -> Option<Span> {
    const AGAIN: &str = "[can|may|must] [also|then] (repeat*|attempt|reroll*|make* (another|new)) [this|that|its] [{ability}] save [again]";
    const HAZARD: &str = "[<victim> doesn't avoid opportunity attacks but] [and] before (it enters|moving into) damaging terrain [such as lava [or pit]] [and]";
    let moments = |cursor: &mut Cursor| {
        let moment = |cursor: &mut Cursor| {
            // The pit has no such ground, and a map names the sentence.
            cursor.eat(HAZARD);
            if cursor.eat("when <victim> takes damage from source other than @") {
                return Some(Retry::WhenDamagedByAnother);
            }
            let hurt = cursor.eat("(each time|when|if) <harmed>").then_some(Retry::WhenDamaged);
            hurt.or_else(|| cursor.translate(EACH_TURN)?.pop().map(Retry::Each))
                .or_else(|| cursor.eat("on each of its turns").then_some(Retry::Each(Trigger::TurnEnd)))
                .or_else(|| next_turn(cursor).map(|(_, ending)| Retry::Once(ending)))
        };
        cursor.list("(and|or)", moment).unwrap_or_default()
    };
    let mut span = Span { retries: moments(cursor), ..Span::default() };
    cursor.eat(if span.retries.is_empty() { "<subject>" } else { "<victim>" });
    if !cursor.eat(AGAIN) {
        span.save = Some(save(cursor, "(can (make|attempt)|<must-save>) [another|new] <save>")?);
    }
    span.retries.extend(moments(cursor));
    cursor.eat("if it is still {condition}");
    cursor.eat(HAZARD);
    (!span.retries.is_empty() && !cursor.sees("or !end*")).then_some(span)
}

/// An action that ends an effect, with any check that it takes.
pub(in crate::prose) fn remedy(cursor: &mut Cursor) -> Option<Ending> {
    const ENDS: &str = "[by|and|to] (free*|sooth*|patch*|treat*|extract*|tear*|melt*|rins*|smother*|releas*|disentangl*|extricat*|shak* off|escap*|break*|burst*|remov*|end*|clean*|clear*|wip*|scrap*|wash*|pry*|detach*|extinguish*|dous*|put* out|stanch*|staunch*|stop*|clos*|bind*|purg*|shatter*|dislodg*|pull* out|cut*|brush*|ground*|pull* [~] free|untangl*|dig*|peel*|scrub*|rub*|pluck*|unstick*|beat* out|pat* out|pull* !out)";
    let (mut acts, mut ends, mut check) = (false, false, None);
    if cursor.eat("(to escape|as action)") {
        acts = true;
    }
    acts |= cursor.eat("<someone> <acts>") || cursor.expect("<someone> [can]").map(|()| false)?;
    loop {
        if cursor.eat("(as action|(by using|by taking|using|with) [its] action [to])") {
            acts = true;
        } else if let Some(said) = cursor.attempt(ability_check) {
            check.replace(said).is_none().then_some(())?;
        } else if cursor.eat(ENDS) {
            ends = true;
            while cursor.eat("((itself|<victim>) or (another creature|creature|object)|out of it|within [its] reach|<near>|[all|this] ongoing [{type}] damage|{condition} (<victims>|condition)|{condition})")
                || (!cursor.sees("(with|via|by|as|or|and|on|<take>|is|it (can|is|has|takes))") && cursor.eat("~"))
            {}
        } else if !cursor.eat("(<success>|on (<victim>|itself)|and succeeding)") {
            // A check takes an action, whether or not the text says so.
            return (ends && (acts || check.is_some())).then(|| check.unwrap_or(Ending::Action));
        }
    }
}

fn ability_check(cursor: &mut Cursor) -> Option<Ending> {
    cursor
        .expect("(with|via|by (succeed* on|making)|[and] [to] (make*|attempt|succeed* on)) [successful]")?;
    let escape = "dc # (str athletics or dex acrobatics|str or dex|dex acrobatics or str athletics) check";
    cursor.read(escape).map(Ending::Escape).or_else(|| {
        let captures = cursor.take("dc # {ability} ([!save ~] check|!(!$))")?;
        Some(Ending::Check(captures.get(1)?.parse().ok()?, captures.first()?.parse().ok()?))
    })
}
