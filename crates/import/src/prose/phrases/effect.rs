//! Lasting effects: what they change, and the words that they are known by.

use highlander_statblock::*;

use super::damage::damage_deeds;
use super::defence::defence;
use super::edge::next_attack;
use super::save::save;
use super::span::{EACH_TURN, next_turn, span};
use crate::prose::lexicon::{COMPULSIONS, CONDITION_NOUNS, MODIFIERS, NARROW_MODIFIERS, ROLLS};
use crate::prose::plot::lowering::{carried, table};
use crate::prose::plot::{Effect, Span, Tie};
use crate::text::cursor::{Cursor, Glossary};
use crate::text::word::{Word, spelled};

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

/// "by sticky threads", "as the frost bites": a few words that only say how it looks.
pub(in crate::prose) fn colouring(cursor: &mut Cursor) -> Option<()> {
    const STOPS: &str = "(and|or|but|for|on|see|is|are|it|has|have|<take>|<must-save>|repeat*|regain*|lose*|fall*|drop*|suffer*|gain*|reduc*|caus*|giv*|<victims>|at|up|above|below|that|which|escape|instead|successful|making|being|becoming)";
    if cursor.before_stop("<as> ~~ $").is_some() {
        return Some(());
    }
    if !cursor.eat("as (it|its ~) begins to turn (to|into)")
        && !cursor.eat("<as> [<its>|<victim>] [is|suffers]")
    {
        cursor.expect("(by|with|in|from|of|due to|leaving [only|behind]) !successful")?;
    }
    cursor.list("", |cursor| (!cursor.sees(STOPS)).then(|| cursor.expect("~"))?).map(drop)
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
        span(cursor)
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

fn state(cursor: &mut Cursor, effect: &mut Effect) -> Option<()> {
    if let Some(carried) = cursor.attempt(recurring) {
        effect.recurring.push(carried);
        return Some(());
    }
    if let Some(narrow) = cursor.attempt(narrow_modifier) {
        effect.during.push(narrow);
        return Some(());
    }
    if let Some((_, modifier, ruling)) = COMPULSIONS.iter().find(|(pattern, ..)| cursor.eat(pattern)) {
        effect.modifiers.extend(modifier.parse::<Modifier>().ok());
        effect.rulings.push(ruling);
        effect.is_idle |= modifier.is_empty();
        return Some(());
    }
    // The library's Regeneration looks for this mark.
    if cursor.eat("can't regain hp except (by|through|from) (magical means|magic|magical healing)") {
        effect.name = Some(Name::new(FESTERING));
        effect.modifiers.push(Modifier::Noticeable);
        return Some(());
    }
    if cursor.attempt(|cursor| unexplained(cursor, effect)).is_some() {
        return Some(());
    }
    if cursor.eat("(<has>|[<is>] (afflicted|stricken|affected) (with|by)) [random] short term madness") {
        (effect.is_madness, effect.is_idle, effect.span.outlasts) = (true, true, true);
        effect.epithets.extend(["madness", "mad", "maddened"].map(str::to_owned));
        effect
            .rulings
            .push("Short-term madness is rolled on its table; an urge to eat or to obey does nothing.");
        return Some(());
    }
    if cursor
        .eat("[immediately] [runs out of breath and] (begin*|start*) (suffocating|to suffocate) !<moment>")
    {
        effect.recurring.push(toml::from_str(include_str!("../lexicon/suffocation.toml")).ok()?);
        effect.after.push(Deed::End(Name::new("Breathless")).into());
        effect.epithets.extend(["suffocating", "suffocation"].map(str::to_owned));
        effect.rulings.push(
            "Only undead and constructs need no breath, and nobody lasts more than five rounds without.",
        );
        return Some(());
    }
    if cursor.eat("<confused>") {
        effect.modifiers.push(Modifier::NoReactions);
        effect.epithets.push("confused".to_owned());
        effect.recurring.push(toml::from_str(include_str!("../lexicon/confusion.toml")).ok()?);
        return Some(());
    }
    let modifiers = cursor
        .translate(MODIFIERS)
        .or_else(|| cursor.attempt(roll_modifiers))
        .or_else(|| cursor.attempt(defences))
        .or_else(|| {
            // Prone ends by standing, and a grapple by escaping, so neither shares the others' ending.
            let lasting = |condition: &Condition| {
                !matches!(condition, Condition::Prone | Condition::Grappled | Condition::Exhaustion)
            };
            let (permanent, instead) = (cursor.sees("[<is>] permanently"), cursor.sees("[<is>] instead"));
            let said = "!<narrowed> [<is>|its] [permanently|instead] {condition} [condition|conditions]";
            let condition = cursor.attempt(|cursor| cursor.read(said).filter(lasting))?;
            effect.options.extend(cursor.attempt(options).unwrap_or_default());
            if !cursor.sees("<this-way>") {
                cursor.attempt(colouring);
            }
            effect.span.outlasts |= permanent;
            effect.replaces |= instead;
            Some(vec![Modifier::Suffers(condition)])
        })?;
    effect.is_idle |= modifiers.is_empty();
    effect.modifiers.extend(modifiers);
    Some(())
}

/// A subject that says that its rule is part of a grapple.
const HELD: &str = "([each|any] (<victims> grappled by (@|it) [<this-way>]|grappled <victims>))";

/// The mark of a wound that only magic heals.
pub(in crate::prose) const FESTERING: &str = "Festering";

/// "… or frightened (the monster's choice)", after a condition.
fn options(cursor: &mut Cursor) -> Option<Vec<Modifier>> {
    let others = cursor.list("", |cursor| cursor.read("[or] !prone !grappled !exhaustion {condition}"))?;
    cursor.expect("(@'s|its) choice").map(|()| others)
}

/// "has disadvantage on saving throws against the monster's Wail". The caller must see that it has one.
fn narrow_modifier(cursor: &mut Cursor) -> Option<(Modifier, Requirement)> {
    if let Some((_, modifier, when)) = NARROW_MODIFIERS.iter().find(|(pattern, ..)| cursor.eat(pattern)) {
        return Some((modifier.parse().ok()?, when.parse().ok()?));
    }
    cursor.expect("<has> disadvantage on [all] saves [it makes|made] against @'s")?;
    let start = *cursor;
    cursor.list("", |cursor| cursor.expect("!for !and !action !trait ~"))?;
    let name = spelled(cursor.since(start).0);
    cursor.eat("(action|trait)");
    Some((Modifier::Disadvantage(Roll::Saves), format!("it is named {name}").parse().ok()?))
}

/// "Slowed" and "confused" are conditions in some books, which then do not say what they mean.
fn unexplained(cursor: &mut Cursor, effect: &mut Effect) -> Option<()> {
    const EXPLAINS: &str = "((slowed|confused) ((creature|target) !([can|may] repeat*|can make)|creature's|target's)|while [<victim> is] (slowed|confused))";
    const SLOWED: &str = "half speed;-2 ac;-2 to dex saves;no reactions;action or bonus action;one attack";
    cursor.expect("<is>")?;
    let word = cursor.advance(1);
    (cursor.sees("(for|until|on|$)") && !cursor.has(EXPLAINS)).then_some(())?;
    if word.sees("slowed") {
        effect.modifiers.extend(SLOWED.split(';').filter_map(|modifier| modifier.parse::<Modifier>().ok()));
        effect.rulings.push("To be slowed is what the Slow spell makes it.");
    } else {
        word.sees("confused").then(|| effect.modifiers.push(Modifier::NoReactions))?;
        effect.recurring.push(toml::from_str(include_str!("../lexicon/bewilderment.toml")).ok()?);
        effect.rulings.push("A confused creature loses its turn, or one time in four attacks anyone.");
    }
    effect.epithets.push(spelled(word.0));
    Some(())
}

/// "has resistance to fire damage", "is immune to poison damage and to the poisoned condition".
pub(in crate::prose) fn defences(cursor: &mut Cursor) -> Option<Vec<Modifier>> {
    const KINDS: [(&str, &str, &str); 3] = [
        ("(<is> immune|<has> immunity) (to|against|:)", "immune to", "immune to"),
        // Some books say of conditions what the rules say of damage.
        ("(<is> resistant|<has> resistance) (to|against|:)", "resists", "advantage on saves against"),
        ("(<is> vulnerable|<has> vulnerability) (to|:)", "vulnerable to", "disadvantage on saves against"),
    ];
    if cursor.eat("can't (be|become)") {
        return cursor
            .list("(or|and)", |cursor| Some(Modifier::Proof(cursor.read("[knocked] {condition}")?)));
    }
    let (_, of_damage, of_condition) = KINDS.iter().find(|(pattern, ..)| cursor.eat(pattern))?;
    let items = cursor.list("[and|or|as well as] [to]", |cursor| match defence(cursor) {
        Some(defences) => {
            defences.iter().map(|defence| format!("{of_damage} {defence}").parse().ok()).collect()
        }
        None => {
            let condition: Condition = cursor.read("[being] [knocked] {condition} [condition|conditions]")?;
            Some(vec![format!("{of_condition} {condition}").parse().ok()?])
        }
    })?;
    Some(items.concat())
}

/// "has disadvantage on attack rolls and ability checks".
pub(in crate::prose) fn roll_modifiers(cursor: &mut Cursor) -> Option<Vec<Modifier>> {
    let rolls =
        |cursor: &mut Cursor| cursor.list("(and|as well as) [on]", |cursor| cursor.translate::<Roll>(ROLLS));
    let (rolls, favoured) = if cursor.eat("make*") {
        (rolls(cursor)?, cursor.eat("with advantage") || cursor.expect("with disadvantage").map(|()| false)?)
    } else {
        cursor.expect("(<has>|giving <victim>)")?;
        let favoured = cursor.eat("advantage on") || cursor.expect("disadvantage on").map(|()| false)?;
        (rolls(cursor)?, favoured)
    };
    let modifier = if favoured { Modifier::Advantage } else { Modifier::Disadvantage };
    Some(rolls.concat().into_iter().map(modifier).collect())
}

/// "takes 7 (2d6) acid damage at the start of each of its turns", with or without a save.
fn recurring(cursor: &mut Cursor) -> Option<Carried> {
    const EXHAUSTION: Glossary = &[("<has> [one|1] level of exhaustion", "exhaustion")];
    let mut when = cursor.translate::<Trigger>(EACH_TURN);
    cursor.eat(HELD);
    cursor.eat("<subject>");
    let terms = save(cursor, "<must-save> <save>");
    if terms.is_some() {
        when = Some(when.or_else(|| cursor.translate(EACH_TURN))?);
        cursor.expect("or")?;
    }
    let ongoing = "[<take>|deals] ({dice} ongoing|ongoing {dice}) {type} [damage]";
    let deeds = if let Some(deed) = cursor.read(ongoing) {
        when = when.or(Some(vec![Trigger::TurnEnd]));
        vec![deed]
    } else if let Some(dice) = cursor.read("lose* {dice} hp") {
        vec![Deed::Damage(dice, DamageType::Untyped)]
    } else if let Some(deeds) = cursor.translate(EXHAUSTION) {
        deeds
    } else {
        cursor.eat("(<take>|deals|:)");
        damage_deeds(cursor)?
    };
    cursor.eat("(from|due to|to) (bleeding|blood loss|[this] wound)");
    let when = when.or_else(|| cursor.translate(EACH_TURN))?.pop()?;
    let mut steps: Vec<_> = deeds.into_iter().map(Step::from).collect();
    if terms.is_some() {
        steps = vec![table(|block: &mut Block| (block.save, block.fail) = (terms, steps)).into()];
    }
    Some(carried(when, steps))
}
