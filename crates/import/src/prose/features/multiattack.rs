//! Multiattack: lists, alternatives and replacements.

use highlander_statblock::{
    AnyOf, Deed, Fact, Feature, Formula, Name, Pick, Quality, Routine, Section, Slot, Trigger,
};

use crate::prose::context::Context;
use crate::prose::lexicon::CIRCUMSTANCES;
use crate::prose::phrases::creatures::{condition, pair};
use crate::prose::phrases::picks::{attacks_of_a_kind, callable, known_spell, names};
use crate::prose::reading::Reading;
use crate::prose::script::Script;
use crate::text::cursor::Cursor;
use crate::text::word::Word;

const MOST_ROUTINES: usize = 16;

/// Some uses of one of some features.
#[derive(Clone, Debug, PartialEq)]
struct Part {
    count: Formula,
    picks: Vec<Pick>,
    /// It is among the "three attacks", as opposed to something used beside them.
    is_attack: bool,
    after_hit: bool,
    /// It is not aimed at the target of the attack before it.
    elsewhere: bool,
    /// It is made once for each head that it has left.
    per_head: bool,
}

impl Part {
    fn attacks(count: i32, picks: Vec<Pick>) -> Self {
        Self {
            count: Formula::flat(count),
            picks,
            is_attack: true,
            after_hit: false,
            elsewhere: false,
            per_head: false,
        }
    }
}

type Plan = Vec<Part>;

pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    if let Some(words) = in_its_form(*cursor, context) {
        let mut rest = Cursor(&words);
        let reading = read(&mut rest, feature, context).filter(Reading::is_whole)?;
        cursor.advance(usize::MAX);
        return Some(reading);
    }
    let mut plans = alternatives(cursor, context)?;
    plans = cursor.attempt(|cursor| proviso(cursor, &plans, context)).unwrap_or(plans);
    // "It uses its Gaze" is no multiattack, and "…, one with its fang" is more than a count.
    (cursor.sees("($|and|but|if|then)") || cursor.0[0].after_pause && !cursor.sees("(#|:|or)"))
        .then_some(())?;
    let mut reading = Reading::of(feature);
    cursor.eat("and its mount makes ~~ attack");
    if !cursor.eat("$") {
        let amended = cursor
            .attempt(|cursor| cursor.expect("[and|but]").and_then(|()| amendment(cursor, &plans, context)));
        plans = amended.unwrap_or_else(|| {
            reading.leave_out(cursor.sentence().0);
            plans
        });
    }
    while !cursor.is_done() {
        if let Some(amended) = cursor.attempt(|cursor| amendment(cursor, &plans, context)) {
            plans = amended;
        } else if cursor.eat("reroll number of attacks at start of (<each-turn>|each of @'s turns) $") {
            // A rolled count is rolled each time.
        } else if let Some(extra) =
            cursor.attempt(|it| sometimes(it, feature, context).filter(|_| reading.companions.is_empty()))
        {
            let part = Part { is_attack: false, ..Part::attacks(1, vec![Pick::Named(extra.name.clone())]) };
            plans.iter_mut().for_each(|plan| plan.push(part.clone()));
            reading.companions.push((Section::Part, extra));
        } else if cursor.sees("(if|while) [<self> is] (mounted|riding)") {
            // Nobody rides.
            cursor.sentence();
        } else if let Some(counter) = cursor.attempt(|cursor| combination(cursor, &plans, feature, context)) {
            reading.absorb(counter, Section::Trait);
        } else {
            reading.leave_out(cursor.sentence().0);
        }
    }
    reading.main.multiattack =
        plans.into_iter().map(|plan| Routine(plan.into_iter().map(slot).collect())).collect();
    Some(reading)
}

const FORM: &str = "[while] in [its] ~ [~] [or ~] form";

/// "In hybrid form, it can attack like a bear or a humanoid": what it does in those forms, as alternatives.
fn like_its_other_forms(words: Cursor, form: &str) -> Option<Vec<Word>> {
    let (others, mut own): (Vec<_>, Vec<_>) = words.sentences().partition(|it| !it.has("can attack like"));
    let mut own = own.pop().filter(|it| own.is_empty() && it.0.iter().take(4).any(|word| word == form))?;
    own.expect(FORM).and_then(|()| own.expect("<self> can attack like"))?;
    let or = own.0.first()?.said_as("or");
    let ways = own.list("or", |own| {
        let named = own.advance(1).0.first()?;
        let mut way = others.iter().copied().find(|it| it.0.get(1) == Some(named))?;
        way.expect(FORM)?;
        Some(way.0.strip_suffix(&[or.said_as(".")])?.to_vec())
    })?;
    Some([ways.join(&or), own.0.to_vec()].concat())
}

/// The words without the sentences that are for its other forms, if it has any such.
fn in_its_form(words: Cursor, context: &Context) -> Option<Vec<Word>> {
    let form = context.form.as_deref().filter(|_| words.sentences().any(|it| it.sees(FORM)))?;
    if let Some(borrowed) = like_its_other_forms(words, form) {
        return Some(borrowed);
    }
    let own = words.sentences().filter_map(|mut sentence| {
        let start = sentence;
        let is_meant = !sentence.eat(FORM) || sentence.since(start).0.iter().any(|word| word == form);
        is_meant.then_some(sentence.0)
    });
    Some(own.flatten().cloned().collect())
}

/// The number of attacks alone, from words that are not understood. Any attack that they name will do.
pub(super) fn count(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let first = cursor.sentences().find(|sentence| sentence.has("(attack*|make*)")).unwrap_or(*cursor);
    let places = (0..first.0.len()).map(|at| Cursor(&first.0[at..]));
    let way = first.seek("or (#|makes|it|@|uses|casts)").map_or(first, |other| other.since(first));
    let mut counts = (0..way.0.len()).filter_map(|at| {
        times(&mut Cursor(&way.0[at..]))
            .or_else(|| Cursor(&way.0[at..]).read("# !(feet|of|<victims>|different|level)"))
    });
    let is_total = way.has("# [melee|ranged] [weapon] attacks [:] (#|with)");
    let count = if is_total { counts.next()? } else { counts.fold(0, u8::saturating_add) };
    let mut picks = Vec::new();
    for named in places.filter_map(|mut words| callable(&mut words, context)).filter(|it| it.mode.is_some()) {
        let pick = Pick::Named(named.name.clone());
        picks.extend((!picks.contains(&pick)).then_some(pick));
    }
    // Where it names several, the weakest is not to be passed over: each is made once, and the last the rest.
    let count = usize::from(count).max(if way.has("or") { 0 } else { picks.len() });
    let any = context.attacks().map(|attack| Pick::Named(attack.name.clone())).collect::<Vec<_>>();
    ((count > 1 || !picks.is_empty()) && count > 0 && !any.is_empty()).then_some(())?;
    let mut plan: Plan = Vec::new();
    if picks.len() > 1 && !first.has("or") {
        plan.extend(picks.drain(..picks.len() - 1).map(|pick| Part::attacks(1, vec![pick])));
    }
    plan.push(Part::attacks(
        i32::try_from(count - plan.len()).ok()?,
        if picks.is_empty() { any } else { picks },
    ));
    let mut reading = Reading::of(feature);
    reading.main.multiattack = vec![Routine(plan.into_iter().map(slot).collect())];
    Some(reading)
}

fn amendment(cursor: &mut Cursor, plans: &[Plan], context: &Context) -> Option<Vec<Plan>> {
    let amended = cursor
        .attempt(|cursor| proviso(cursor, plans, context))
        .or_else(|| amend(cursor, plans.to_vec(), context))?;
    let amended = cursor.attempt(|cursor| proviso(cursor, &amended, context)).unwrap_or(amended);
    cursor.eat("provided it is in appropriate form");
    cursor.expect("$").filter(|()| amended.len() <= MOST_ROUTINES).map(|()| amended)
}

/// "If it hits one creature with two Claw attacks, …", as a trait that counts its hits.
fn combination(cursor: &mut Cursor, plans: &[Plan], feature: &Feature, context: &Context) -> Option<Reading> {
    let mut ahead = *cursor;
    pair(&mut ahead)?;
    let attacks = plans.iter().flatten().filter(|part| part.is_attack).flat_map(|part| part.picks.clone());
    let mut named = Vec::new();
    for pick in names(&mut ahead, context).unwrap_or_else(|| attacks.collect()) {
        let Pick::Named(name) = pick else { return None };
        let quality = Quality::Named(name);
        named.extend((!named.contains(&quality)).then_some(quality));
    }
    let mut counter = Feature::named(feature.name.as_str());
    counter.when = Some(Trigger::Hitting);
    counter.requires.push(AnyOf(vec![Fact::ItIs(AnyOf(named))]));
    Reading::finish(Script::of(&counter, context), cursor).filter(|reading| reading.main.steps.len() > 1)
}

fn slot(Part { count, picks, after_hit, elsewhere, per_head, .. }: Part) -> Slot {
    match count {
        _ if per_head => Slot::Per(AnyOf(picks), Name::new("Head")),
        _ if after_hit => Slot::AfterHit(AnyOf(picks)),
        _ if elsewhere => Slot::Elsewhere(AnyOf(picks)),
        Formula { count: 0, modifier: 1, .. } => Slot::Once(AnyOf(picks)),
        _ => Slot::Times(count, AnyOf(picks)),
    }
}

fn amend(cursor: &mut Cursor, mut plans: Vec<Plan>, context: &Context) -> Option<Vec<Plan>> {
    let replaced = cursor.attempt(|cursor| exchange(cursor, &plans, context));
    if let Some(replaced) = replaced.or_else(|| cursor.attempt(|cursor| replacement(cursor, &plans, context)))
    {
        return Some(replaced);
    }
    if cursor.eat("(or|alternatively)") {
        plans.extend(alternatives(cursor, context)?);
        return Some(plans);
    }
    let after_hit = cursor.eat("if (that|this) attack hits");
    let needs_a_hold = cursor.eat(HOLDING);
    let beside = cursor
        .sees("([@|it|they] (then|can then|can also|also|may also)|in addition|additionally|afterward*)")
        || cursor.sees("[@|it] [can] (use*|make*)")
            && !cursor.this_sentence().has("(instead|place|only|or)")
            && plans.iter().flatten().all(|part| !part.is_attack);
    cursor.eat("(in addition|additionally|afterward*)");
    (after_hit || beside).then_some(())?;
    let mut more = alternatives(cursor, context)?;
    let mut added = more.iter().flatten().flat_map(|part| &part.picks);
    (!needs_a_hold || added.all(|pick| is_for_the_held(pick, context))).then_some(())?;
    if after_hit {
        cursor.expect("against same target")?;
        let [part] = &mut more.first_mut()?[..] else { return None };
        part.after_hit = part.count == Formula::flat(1);
        part.after_hit.then_some(())?;
    }
    Some(plans.iter().flat_map(|first| more.iter().map(|then| [&first[..], &then[..]].concat())).collect())
}

const HOLDING: &str = "(if|while) (@|it) (is grappling [creature|target]|has (creature|target) grappled)";

/// Whether the feature itself says that it needs a hold.
fn is_for_the_held(pick: &Pick, context: &Context) -> bool {
    context.callable.iter().any(|it| *pick == Pick::Named(it.name.clone()) && Cursor(&it.text).has("grappl*"))
}

const APART: &str = "((against|at|on) [two] different targets|[<self>] can't (make|use) both attacks against same target|(each|these) attack* must (target|be against) different <victims>)";

/// Two attacks, the second at another target.
fn apart(mut plans: Vec<Plan>) -> Option<Vec<Plan>> {
    let [plan] = &mut plans[..] else { return None };
    let [first, second] = &mut plan[..] else { return None };
    second.elsewhere = first.count == Formula::flat(1) && second.count == Formula::flat(1);
    second.elsewhere.then_some(plans)
}

/// "…, only one of which can be a bite", "…, each of which it can replace with Fling".
fn proviso(cursor: &mut Cursor, plans: &[Plan], context: &Context) -> Option<Vec<Plan>> {
    if cursor.eat(APART) {
        return apart(plans.to_vec());
    }
    let [plan] = plans else { return None };
    let (last, before) = plan.split_last().filter(|(last, _)| last.is_attack && last.count.count == 0)?;
    if cursor.eat("(neither|none) of which can be [with its]") {
        let barred = names(cursor, context)?;
        cursor.eat("attack");
        let picks: Vec<_> = last.picks.iter().filter(|pick| !barred.contains(pick)).cloned().collect();
        return (!picks.is_empty()).then(|| vec![[before, &[Part { picks, ..last.clone() }]].concat()]);
    }
    if cursor.eat("[at least] one of which must be [made] [with its]") {
        let named = names(cursor, context).filter(|_| last.count.modifier > 1)?;
        cursor.eat("attack");
        let rest = Part { count: Formula::flat(last.count.modifier - 1), ..last.clone() };
        return Some(vec![[before, &[Part::attacks(1, named), rest]].concat()]);
    }
    if cursor.eat("each [one] with different weapon") {
        (last.count.modifier == 2).then_some(())?;
        let pair = |first: usize| {
            let parts = [last.picks[first..=first].to_vec(), last.picks[first + 1..].to_vec()];
            [before, &parts.map(|picks| Part::attacks(1, picks))].concat()
        };
        return Some((0..last.picks.len().saturating_sub(1)).map(pair).collect::<Vec<_>>())
            .filter(|all| !all.is_empty());
    }
    let once = cursor.attempt(|cursor| {
        let is_only = cursor.eat("but [it] can [only] (use|make) [its]");
        (is_only || cursor.eat("but [it] (can't make more than|can make only|can only make) one"))
            .then_some(())?;
        names(cursor, context)
            .filter(|named| named.len() == 1 && (!is_only || cursor.eat("[attack] [only] once")))
    });
    let capped = once.is_some() || cursor.eat("[but|:] (only|no more than) one [of (which|them|these attacks|those attacks)] (can|may) be [made] [with its]");
    (capped || cursor.eat("each of which it can replace with [one] [use of]")).then_some(())?;
    let named = once.or_else(|| names(cursor, context))?;
    cursor.eat("attack");
    let others: Vec<_> = last.picks.iter().filter(|pick| !named.contains(pick)).cloned().collect();
    let any = Part { picks: [&others[..], &named[..]].concat(), ..last.clone() };
    let parts = if capped {
        let rest = Part { count: Formula::flat(last.count.modifier - 1), picks: others, ..last.clone() };
        (rest.count.modifier > 0 && !rest.picks.is_empty())
            .then(|| vec![rest, Part { count: Formula::flat(1), ..any }])?
    } else {
        vec![any]
    };
    Some(vec![[before, &parts[..]].concat()])
}

fn alternatives(cursor: &mut Cursor, context: &Context) -> Option<Vec<Plan>> {
    let mut plans = sequence(cursor, context)?;
    while let Some(more) =
        cursor.attempt(|cursor| cursor.expect("or").and_then(|()| sequence(cursor, context)))
    {
        plans.extend(more);
    }
    // "Two slams, two stomps, or one of each".
    if let [[first], [second]] = plans.iter().map(Vec::as_slice).collect::<Vec<_>>()[..]
        && [first, second].iter().all(|part| part.count == Formula::flat(2))
        && cursor.eat("or one of each")
    {
        return Some(vec![vec![Part::attacks(2, [&first.picks[..], &second.picks[..]].concat())]]);
    }
    // In "uses its Roar and makes two bites or two claws", the words do not say how far the "or" reaches.
    let opens_with_use = plans.first()?.first().is_some_and(|part| !part.is_attack);
    let unclear =
        opens_with_use && plans[0].len() > 1 && plans.iter().any(|plan| plan.first() != plans[0].first());
    (!unclear).then_some(plans)
}

fn sequence(cursor: &mut Cursor, context: &Context) -> Option<Vec<Plan>> {
    let items = cursor.list("[and|plus|as well as|followed by] [then]", |cursor| {
        cursor.eat("[if it can] [@|it|they] [can|may] [then|also|either] [throws]");
        cursor
            .attempt(|cursor| itemised(cursor, context))
            .or_else(|| Some(vec![vec![part(cursor, context)?]]))
    })?;
    items.into_iter().try_fold(vec![Vec::new()], |plans: Vec<Plan>, options| {
        let joined =
            plans.iter().flat_map(|plan| options.iter().map(move |more| [&plan[..], &more[..]].concat()));
        Some(joined.collect::<Vec<_>>()).filter(|plans| plans.len() <= MOST_ROUTINES)
    })
}

/// "three attacks: one with its bite and two with its claws". The parts must add up.
fn itemised(cursor: &mut Cursor, context: &Context) -> Option<Vec<Plan>> {
    let total: u8 = cursor.read(
        "[makes|make] [either] # [melee|ranged] [weapon] attacks [per (round|turn)] [:|. !(it|@)] [either]",
    )?;
    // In "two attacks with its claws and casts one spell", the spell is not one of the two.
    let is_one_kind = cursor.sees("with");
    let mut plans = Vec::new();
    loop {
        let (mut plan, mut sum) = (Vec::new(), 0);
        let mut ahead = *cursor;
        if !plans.is_empty() && !ahead.eat("or") {
            break;
        }
        while sum < i32::from(total) {
            ahead.eat("and");
            let Some(next) = ahead.attempt(|cursor| part(cursor, context)) else { break };
            (next.is_attack || !is_one_kind).then_some(())?;
            sum += next.count.modifier;
            plan.push(next);
        }
        if sum != i32::from(total) {
            break;
        }
        *cursor = ahead;
        plans.push(plan);
    }
    (!plans.is_empty()).then_some(plans)
}

/// "twice", "three times".
fn times(cursor: &mut Cursor) -> Option<u8> {
    let said = [("once", 1), ("twice", 2), ("thrice", 3)].into_iter().find(|(word, _)| cursor.eat(word));
    said.map(|(_, times)| times).or_else(|| cursor.read("# times"))
}

/// "makes as many Bite attacks as it has heads".
fn one_for_each_head(cursor: &mut Cursor, context: &Context) -> Option<Vec<Pick>> {
    cursor.eat("[makes] [as many|one]");
    names(cursor, context).filter(|_| {
        cursor
            .eat("[attack|attacks] (as it has heads|[once] (with|for) each of its heads|(per|for each) head)")
    })
}

fn part(cursor: &mut Cursor, context: &Context) -> Option<Part> {
    let made = |count, picks, is_attack| Some(Part { count, is_attack, ..Part::attacks(1, picks) });
    let often = |cursor: &mut Cursor| Formula::flat(times(cursor).unwrap_or(1).into());
    if let Some(picks) =
        cursor.translate(&[("cast* [one] spell", "a spell"), ("cast* [one] cantrip", "a cantrip")])
    {
        return made(Formula::flat(1), picks, false);
    }
    if let Some(picks) = cursor.attempt(|cursor| one_for_each_head(cursor, context)) {
        return Some(Part { per_head: context.loses_heads, ..Part::attacks(context.heads?.into(), picks) });
    }
    if cursor.eat("cast*") {
        return made(Formula::flat(1), vec![known_spell(cursor, context)?], false);
    }
    if cursor.eat("((uses|use) [either] [its]|one use of [its])") {
        let picks = names(cursor, context)?;
        cursor.eat("(action|ability|attack)");
        let count = often(cursor);
        cursor.eat("((if|when) [it is] (available|able)|if it can|if possible)");
        return made(count, picks, false);
    }
    if cursor.sees("(attacks|attack|once|twice|thrice|# times|with its)") {
        cursor.eat("(attacks|attack)");
        let early = times(cursor);
        if !cursor.eat("with [either] [its]") {
            return Some(Part::attacks(
                early?.into(),
                context.attacks().map(|it| Pick::Named(it.name.clone())).collect(),
            ))
            .filter(|part| !part.picks.is_empty());
        }
        let picks = names(cursor, context)?;
        let late = cursor.attempt(|cursor| times(cursor).filter(|_| early.is_none() && !cursor.sees("with")));
        return Some(Part::attacks(early.or(late).unwrap_or(1).into(), picks));
    }
    let is_mixed = cursor.this_sentence().has("any combination of");
    let makes = cursor.eat("(makes|make) [either] [up to|any combination of|any]");
    let Some(count) =
        cursor.read("#").or_else(|| cursor.read("{dice}")).or(makes.then_some(Formula::flat(1)))
    else {
        // "… and its hooves", "… and a tail attack".
        cursor.eat("its");
        let named = callable(cursor, context)?;
        cursor.eat("attack");
        let count = often(cursor);
        cursor.eat("if it can");
        return made(count, vec![Pick::Named(named.name.clone())], named.mode.is_some());
    };
    if let Some(picks) =
        cursor.attempt(|cursor| cursor.expect("[melee|ranged]").and_then(|()| names(cursor, context)))
    {
        cursor.eat("[melee|ranged] [attack|attacks] [in any combination] [if it can]");
        return made(count, picks, true);
    }
    cursor.eat("(other|more|additional)");
    let of_a_kind = cursor.attempt(|cursor| attacks_of_a_kind(cursor, context));
    if cursor.eat("[either] (with|using|to) [either|any combination of] [its]") {
        let mut picks = names(cursor, context)?;
        let mixed = |cursor: &mut Cursor| {
            cursor.expect("and [its]")?;
            names(cursor, context).filter(|_| is_mixed || cursor.sees("in any combination"))
        };
        picks.extend(cursor.attempt(mixed).unwrap_or_default());
        cursor.eat("in any combination");
        return made(count, picks, true);
    }
    made(count, of_a_kind?, true)
}

/// "It can replace one attack with a use of X", and "It can use X in place of one attack".
fn replacement(cursor: &mut Cursor, plans: &[Plan], context: &Context) -> Option<Vec<Plan>> {
    let ready = cursor.attempt(|cursor| {
        cursor
            .expect("(when|if) [its]")
            .and_then(|()| names(cursor, context))
            .filter(|_| cursor.eat("is available"))
    });
    cursor.eat("(if available|while flying)");
    let needs_a_hold = cursor.eat(HOLDING);
    let new = |cursor: &mut Cursor| {
        cursor.eat("[either] [one] [use of|uses of|attack with|casting of] [its]");
        let picks = names(cursor, context)
            .or_else(|| Some(vec![known_spell(cursor, context)?]))
            .or_else(|| cursor.eat("spell").then(|| vec![Pick::Spell]))
            .or_else(|| ready.clone().filter(|_| cursor.eat("~")))?;
        cursor.eat("[attack|action|use] [if [it is] available|if it can|if able]");
        (!needs_a_hold || picks.iter().all(|pick| is_for_the_held(pick, context))).then_some(picks)
    };
    let old = |cursor: &mut Cursor| {
        let count = if cursor.eat("(any|each) !one") {
            None
        } else {
            Some(cursor.read::<u8>("[any|all] [its] #").unwrap_or(1 + u8::from(cursor.eat("both"))))
        };
        cursor.eat("[of] [its|those|these] [other] [melee|weapon]");
        let picks = cursor.attempt(|cursor| names(cursor, context));
        (cursor.eat("(attack|attacks|them)") || picks.is_some() || cursor.sees("with"))
            .then_some((count, picks))
    };
    let ((count, old), new) = if cursor.eat("(in place of|instead of)") {
        (old(cursor)?, cursor.expect("<self> (can|may) [use|make|cast]").and_then(|()| new(cursor))?)
    } else if cursor.eat("one of (these|those|its) [attacks] can be replaced (with|by)") {
        ((Some(1), None), new(cursor)?)
    } else if cursor.eat("<self> (can|may) [also] [choose to] (replace|forgo)") {
        (old(cursor)?, cursor.expect("(with|to use|to make)").and_then(|()| new(cursor))?)
    } else {
        let new =
            cursor.expect("<self> (can|may) [also] (use|make|cast|substitute)").and_then(|()| new(cursor))?;
        (cursor.expect("(in place of|instead of|for)").and_then(|()| old(cursor))?, new)
    };
    let replaceable = |part: &Part| {
        part.is_attack && old.as_ref().is_none_or(|old| part.picks.iter().any(|pick| old.contains(pick)))
    };
    let mut amended = Vec::new();
    for plan in plans {
        let places: Vec<_> = (0..plan.len()).filter(|place| replaceable(&plan[*place])).collect();
        let Some(count) = count.map(i32::from).filter(|_| !places.is_empty()) else {
            let mut plan = plan.clone();
            places.iter().for_each(|place| plan[*place].picks.extend(new.clone()));
            amended.push(plan);
            continue;
        };
        if count > 1 {
            amended.push(plan.clone());
            // Two of a kind are the only ones that it gives up, so there must be such a pair.
            places.iter().any(|place| plan[*place].count.modifier >= count).then_some(())?;
        }
        for place in places {
            let mut plan = plan.clone();
            let part = &mut plan[place];
            (part.count.count == 0).then_some(())?;
            if part.count.modifier < count {
                continue;
            }
            part.count.modifier -= count;
            let kept = if count == 1 { &part.picks[..] } else { &[] };
            let swapped = Part { count: Formula::flat(1), picks: [kept, &new[..]].concat(), ..part.clone() };
            plan.insert(place + 1, swapped);
            plan.retain(|part| part.count != Formula::flat(0));
            amended.push(plan);
        }
    }
    (amended != plans).then_some(amended)
}

/// "It can replace up to two Claw attacks with Spike attacks", one for one.
fn exchange(cursor: &mut Cursor, plans: &[Plan], context: &Context) -> Option<Vec<Plan>> {
    cursor.expect("<self> (can|may) replace")?;
    let is_any = cursor.eat("up to");
    let count = cursor.read::<u8>("#").or_else(|| cursor.eat("both").then_some(2)).map(i32::from)?;
    cursor.eat("of (its|these|those)");
    let old = cursor.attempt(|cursor| names(cursor, context));
    cursor.expect("attacks with")?;
    (cursor.read::<u8>("#").map(i32::from).map_or(is_any, |said| said == count) && count > 1).then_some(())?;
    let new = names(cursor, context).filter(|_| cursor.eat("attacks"))?;
    let is_old = |part: &Part| {
        let is_named = old.as_ref().is_none_or(|old| part.picks.iter().any(|pick| old.contains(pick)));
        is_named && part.is_attack && part.count.count == 0 && part.count.modifier >= count
    };
    let mut amended = Vec::new();
    for plan in plans {
        let (mut plan, at) = (plan.clone(), plan.iter().position(is_old));
        amended.extend((at.is_none() || !is_any).then(|| plan.clone()));
        let Some(at) = at else { continue };
        plan[at].count.modifier -= count;
        let kept = if is_any { &plan[at].picks[..] } else { &[] };
        plan.insert(at + 1, Part::attacks(count, [kept, &new[..]].concat()));
        plan.retain(|part| part.count != Formula::flat(0));
        amended.push(plan);
    }
    (amended != plans).then_some(amended)
}

/// "While it is bloodied, it makes one more Claw attack", as a part that the Multiattack calls on.
fn sometimes(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Feature> {
    let mut extra = Feature::named(&format!("{} Extra", feature.name));
    extra.requires = cursor.translate(CIRCUMSTANCES).or_else(|| condition(cursor))?;
    (extra.requires.iter().all(|fact| fact.to_string().starts_with("self")) && !extra.requires.is_empty())
        .then_some(())?;
    cursor.expect("<self> ([can] also make* [one]|[can] make* [one] (additional|extra|more))")?;
    extra.steps.push(Deed::Use(AnyOf(names(cursor, context)?)).into());
    cursor.eat("attack");
    if cursor.eat("against (grappled (creature|target)|that creature|it)") {
        extra.requires.push("target is held by self".parse().ok()?);
    }
    cursor.expect("$").map(|()| extra)
}
