//! Lasting effects: what they change, and the words that they are known by.

use highlander_statblock::*;

use super::colouring::colouring;
use super::damage::damage_deeds;
use super::edge::{BEFORE, next_attack};
use super::span::{next_turn, span};
use super::state::state;
use crate::prose::lexicon::CONDITION_NOUNS;
use crate::prose::plot::lowering::carried;
use crate::prose::plot::{Effect, Span, Tie};
use crate::text::cursor::Cursor;
use crate::text::word::Word;

/// `words` as they are for the monster, which is then the bearer of an effect like any other.
pub(in crate::prose) fn from_within(words: &[Word]) -> Vec<Word> {
    let within = |word: &Word| match word.as_str() {
        "@" => word.said_as("it"),
        "@'s" => word.said_as("its"),
        _ => word.clone(),
    };
    words.iter().map(within).collect()
}

/// "until this grapple ends", "while poisoned in this way".
pub(in crate::prose) fn tie(cursor: &mut Cursor) -> Option<Tie> {
    const LAST: &str = "(for [same|that] duration|during (this|that) time|while affected [<this-way>]|until (then|[this] effect ends)|for as long as it is affected)";
    if cursor.eat(
        "(while (grappling <victim> [<this-way>]|(@|it) is grappling <victim>)|until it escapes [grapple])",
    ) {
        return Some(Tie::GRAPPLE);
    }
    let during = |cursor: &mut Cursor| {
        cursor.expect(
            "(while|as long as) [<victim> (is|remains)|(@|~) (is|remains)] [affected by [this]|in [this]|under [this]] [so]",
        )?;
        epithet(cursor)
    };
    let until = |cursor: &mut Cursor| {
        cursor.expect("until [this|that]")?;
        epithet(cursor).filter(|_| cursor.eat("(ends|is (cured|removed|lifted) [by <remedy>])"))
    };
    cursor.attempt(during).or_else(|| cursor.attempt(until)).or_else(|| cursor.eat(LAST).then_some(Tie::Last))
}

/// A word for an effect, with what colours it: "poisoned", "the blindness", "coated in slime".
pub(in crate::prose) fn epithet(cursor: &mut Cursor) -> Option<Tie> {
    let condition = cursor.read("{condition}").or_else(|| cursor.translate(CONDITION_NOUNS)?.pop());
    let tie = match condition {
        Some(modifier) => Tie::Modifier(modifier),
        None if cursor.eat("(affected|ongoing [{type}] damage)") => Tie::Last,
        None => {
            let word = cursor.0.first()?.to_string();
            cursor.expect("!@ !it !is !and !or !on !with !takes !target !creature !creatures (cursed|swallowed|engulfed|attached|~)")?;
            Tie::Epithet(word)
        }
    };
    if tie == Tie::Epithet("attached".to_owned()) {
        cursor.eat("to <victim>");
    }
    if !cursor.eat("<this-way>") && cursor.sees("(by|in|with)") {
        cursor.attempt(colouring);
    }
    Some(tie)
}

/// "is blinded and can't take reactions until the end of its next turn".
pub(in crate::prose) fn effect(cursor: &mut Cursor) -> Option<(Effect, Option<Tie>)> {
    (!cursor.sees("<narrowed>")).then_some(())?;
    if let Some(effect) = cursor.attempt(hold).or_else(|| cursor.attempt(passing)) {
        return Some((effect, None));
    }
    let lead = cursor.sees("(until|for)").then(|| span(cursor)).flatten();
    let mut effect = Effect { span: lead.unwrap_or_default(), ..Effect::default() };
    cursor.list("[and|but] [also]", |cursor| {
        cursor.attempt(|cursor| state(cursor, &mut effect)).or_else(|| {
            cursor.expect("(<subject>|(inspired|empowered|blessed|chosen) <victims>) [also]")?;
            state(cursor, &mut effect)
        })
    })?;
    // How it is freed is still to come.
    cursor.eat("until [it is] freed !by");
    let tie = tie(cursor);
    let more = cursor.attempt(|cursor| {
        cursor.eat(if tie.is_some() { "or" } else { "" });
        span(cursor).or_else(|| Some(Span { until: cursor.translate(BEFORE)?, ..Span::default() }))
    });
    effect.span.add(more.unwrap_or_default());
    if cursor.eat("even (after regaining|if it regains) hp") {
        effect.span.add(span(cursor).unwrap_or_default());
    }
    Some((effect, tie))
}

/// A grapple, a swallow or an attachment.
fn hold(cursor: &mut Cursor) -> Option<Effect> {
    let called =
        |modifier, word: &str, span| Effect { epithets: vec![word.to_owned()], ..Effect::of(modifier, span) };
    if cursor.eat("([<is>] grappled [condition] [by (@|it)]|[@] [can] grapple* [<victim>] !ends|[@] impales <victim> [on its ~ [~]|on one of its ~ [~]] grappling <victim>)") {
        let mut grapple = Effect::of(Modifier::Suffers(Condition::Grappled), Span::default());
        let restrains = cursor.eat("and restrained [by @] escape");
        grapple.dependents.extend(restrains.then_some(Modifier::Suffers(Condition::Restrained)));
        let escape = if restrains { Some(cursor.read("dc #")?) } else { cursor.read("escape dc #") };
        grapple.span.until.extend(escape.map(Ending::Escape));
        return Some(grapple);
    }
    if cursor.eat("([<is>] swallowed [whole] [by @]|@ swallows <victim>)") {
        let after = vec![Deed::Impose(Condition::Prone).into()];
        return Some(Effect { after, ..called(Modifier::Swallowed, "swallowed", Span::outlasting()) });
    }
    cursor.expect("[@|it] (attaches [itself] to|latches (on|onto|on to)) <victim>")?;
    Some(called(Modifier::Attached, "attached", Span::default()))
}

/// Effects that come with an ending of their own.
fn passing(cursor: &mut Cursor) -> Option<Effect> {
    if let Some(effect) = cursor.attempt(next_attack) {
        return Some(effect);
    }
    if cursor.eat("[<is>] cursed with [~] [~] lycanthropy [curse] [see ~~ sidebar]") {
        return Some(Effect {
            name: Some(Name::new("Curse")),
            span: Span::outlasting(),
            ..Effect::default()
        });
    }
    let (deeds, (when, ending), name) = if cursor.eat("starts burning") {
        (
            vec![Deed::Damage("1d4".parse().ok()?, DamageType::Fire)],
            (Trigger::TurnStart, Ending::Action),
            Some("Burning"),
        )
    } else if let Some(dice) = cursor.read("[<subject>] lose* {dice} hp") {
        (vec![Deed::Damage(dice, DamageType::Untyped)], next_turn(cursor)?, None)
    } else {
        cursor.expect("[<subject>] <take>")?;
        (damage_deeds(cursor)?, next_turn(cursor)?, None)
    };
    let recurring = vec![carried(when, deeds.into_iter().map(Step::from).collect())];
    Some(Effect { name: name.map(Name::new), recurring, span: Span::until(ending), ..Effect::default() })
}

/// An effect that has only a name so far: "is cursed", "catches fire", "is coated in slime".
pub(in crate::prose) fn named(cursor: &mut Cursor) -> Option<Effect> {
    const FIRE: &str = "(ignite*|catch* [on] fire|<is> (set (on fire|ablaze|alight)|ignited|lit on fire))";
    const DISEASE: &str = "(contract* [~] disease|<is> (infected with [~] disease|diseased))";
    let (start, mut effect) = (*cursor, Effect { undefined: true, ..Effect::default() });
    let words = |words: &str| words.split(' ').map(str::to_owned).collect();
    if cursor.eat(FIRE) {
        (effect.name, effect.epithets) = (Some(Name::new("Burning")), words("burning fire flames ignited"));
    } else if cursor.eat(DISEASE) {
        (effect.span, effect.epithets) = (Span::outlasting(), words("diseased infected"));
    } else if cursor
        .eat("(<take> [~] (wound|lesion|gash)|[<is>] wounded|[begin* [to]] bleed* [profusely] [from wound])")
    {
        effect.epithets = words("wounded bleeding suffering");
    } else if cursor.eat("[@'s] ~ (sticks|lodges) (in|into|to) <victim>") {
        effect.epithets = [
            words("stuck lodged"),
            start.0.iter().filter(|word| *word != "@'s").take(1).map(|word| word.to_string()).collect(),
        ]
        .concat();
    } else {
        if cursor.eat("([<is>] cursed|suffer* curse)") {
            (effect.name, effect.span) = (Some(Name::new("Curse")), Span::outlasting());
        } else {
            cursor.expect("<is> [partially] (engulfed|~)")?;
        }
        cursor.eat("into @'s ~");
        cursor.attempt(colouring);
        let said = &start.0[..start.0.len() - cursor.0.len()];
        let is_telling = |word: &&Word| {
            word.len() > 3
                && !word.starts_with("becom")
                && word.as_str() != "also"
                && (!word.carries_a_rule() || word.ends_with("ed"))
        };
        effect.epithets = said
            .iter()
            .filter(is_telling)
            .map(|word| word.to_string())
            .chain(effect.name.iter().map(|_| "cursed".to_owned()))
            .collect();
    }
    effect.span.add(span(cursor).unwrap_or_default());
    Some(effect)
}
