//! What is always true of the monster, or true whenever something else is.

use highlander_statblock::*;

use crate::prose::context::Context;
use crate::prose::lexicon::{CIRCUMSTANCES, OF_PLACE, ROLLS, STANDING};
use crate::prose::phrases::creatures::{condition, described, qualifiers};
use crate::prose::phrases::excuse::MOVING;
use crate::prose::phrases::harmless::excuse;
use crate::prose::phrases::means::means;
use crate::prose::phrases::picks::callable;
use crate::prose::phrases::rolls::{Rule, changes, threats};
use crate::prose::phrases::state::defences;
use crate::prose::plot::lowering::table;
use crate::prose::reading::Reading;
use crate::text::cursor::{Cursor, substitute};

/// One sentence of such rules.
pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    feature.uses.is_none().then_some(())?;
    let sentence = cursor.this_sentence();
    // Where no head can die, none is counted.
    let has_heads =
        !context.loses_heads && cursor.eat("while ((@|it) has more than one head|both heads are awake)");
    let mut always = if has_heads { Vec::new() } else { circumstance(cursor).unwrap_or_default() };
    let rules = cursor.list("[and|but|as well as] [in addition|also]", |cursor| rule(cursor, context))?;
    // A circumstance at the end of several rules may be the last one's alone.
    always.extend(circumstance(cursor).map_or(Some(Vec::new()), |more| (rules.len() == 1).then_some(more))?);
    let quick = cursor.attempt(|cursor| {
        cursor.expect("and <self> can (use|make) [its|one]")?;
        let attack = callable(cursor, context)
            .filter(|it| it.mode.is_some() && cursor.eat("[attack] as bonus action"))?;
        let mut quick = feature.clone();
        quick.requires.extend(always.clone());
        quick.steps.push(Deed::Use(AnyOf(vec![Pick::Named(attack.name.clone())])).into());
        Some((Section::BonusAction, quick))
    });
    // "…, and it needs no water."
    if cursor.sees("and (@|it)") && excuse(cursor.this_sentence(), context).is_some() {
        cursor.sentence();
    } else {
        cursor.expect("$")?;
    }
    let (mut passives, mut when_wounded): (Vec<Feature>, _) = (Vec::new(), Vec::new());
    for (modifier, own) in rules.concat() {
        let requires = [&feature.requires[..], &always[..], &own[..]].concat();
        if !requires.is_empty() && !modifier.is_situational() {
            let [fact] = requires.try_into().ok()?;
            when_wounded.push((modifier, fact));
            continue;
        }
        if passives.last().is_none_or(|last| last.requires != requires) {
            passives.push(feature.clone());
        }
        let passive = passives.last_mut()?;
        passive.requires = requires;
        passive.passive.push(modifier);
    }
    if !when_wounded.is_empty() {
        passives.extend(while_wounded(feature, when_wounded)?);
    }
    let Some((first, rest)) = passives.split_first() else {
        quick.is_none().then_some(())?;
        // Its topic gives a better reason.
        excuse(sentence, context).is_none().then_some(())?;
        let mut idle = Feature::named(feature.name.as_str());
        let reason = match sentence.has(OF_PLACE) {
            true => MOVING,
            false => "It is about rolls and hazards that no fight has.",
        };
        idle.inert = Some(reason.to_owned());
        return Some(Reading::of(&idle));
    };
    Some(Reading {
        companions: rest.iter().map(|more| (Section::Trait, more.clone())).chain(quick).collect(),
        ..Reading::of(first)
    })
}

/// Whichever kind of rule takes the most words.
fn rule(cursor: &mut Cursor, context: &Context) -> Option<Vec<Rule>> {
    let mut ahead = *cursor;
    let known = cursor.attempt(|cursor| known_rule(cursor, context));
    if known.is_some() && cursor.sees("$") {
        return known;
    }
    ahead.eat("<self> [also] [magically]");
    let start = ahead;
    let composed = changes(&mut ahead);
    // In a trait, `@` has made no effect.
    match composed.filter(|_| ahead.0.len() < cursor.0.len() && !ahead.since(start).has("@")) {
        Some(rules) => {
            *cursor = ahead;
            Some(rules)
        }
        None => known,
    }
}

fn known_rule(cursor: &mut Cursor, context: &Context) -> Option<Vec<Rule>> {
    cursor.attempt(listed).or_else(|| {
        cursor.eat("<self> [also] [magically]");
        let plain = cursor.attempt(listed).or_else(|| cursor.attempt(defences).map(always));
        plain.or_else(|| edge(cursor, context))
    })
}

fn always(modifiers: Vec<Modifier>) -> Vec<Rule> {
    modifiers.into_iter().map(|modifier| (modifier, Vec::new())).collect()
}

/// Modifiers that cannot ask after their moment, as an effect that a wound brings and that healing ends.
fn while_wounded(feature: &Feature, rules: Vec<(Modifier, Requirement)>) -> Option<[Feature; 2]> {
    let (modifiers, mut facts): (Vec<_>, Vec<_>) = rules.into_iter().unzip();
    facts.dedup();
    let [fact] = facts.try_into().ok()?;
    let said = fact.to_string();
    (said == "self is bloodied" || said.starts_with("self has at most")).then_some(())?;
    let [mut start, mut end] = [Trigger::Damaged, Trigger::AnyTurnEnd].map(|when| {
        let mut rule = Feature::named(feature.name.as_str());
        (rule.when, rule.target) = (Some(when), Some(Target::Oneself));
        rule
    });
    let active: Requirement = format!("self is under {}", feature.name).parse().ok()?;
    (start.requires, start.unless) = (vec![fact.clone()], vec![active.clone()]);
    start.steps.push(table(|block: &mut Block| block.effect = Some(modifiers)).into());
    (end.requires, end.unless) = (vec![active], vec![fact]);
    end.steps.push(Deed::End(feature.name.clone()).into());
    Some([start, end])
}

fn circumstance(cursor: &mut Cursor) -> Option<Vec<Requirement>> {
    cursor
        .translate(CIRCUMSTANCES)
        .or_else(|| condition(cursor))
        .filter(|facts| !facts.iter().any(|fact| fact.to_string().contains("charges")))
}

fn listed(cursor: &mut Cursor) -> Option<Vec<Rule>> {
    let fits = cursor.candidates(STANDING, |row| row.0).filter_map(|(pattern, modifiers, requires)| {
        let mut rest = *cursor;
        let captures = rest.take(pattern)?;
        Some((rest, substitute(modifiers, &captures), substitute(requires, &captures)))
    });
    let (rest, modifiers, requires) = fits.min_by_key(|(rest, ..)| rest.0.len())?;
    *cursor = rest;
    rules(&modifiers, &requires)
}

fn rules(modifiers: &str, requires: &str) -> Option<Vec<Rule>> {
    let requires: Vec<Requirement> =
        requires.split_terminator(';').map(|fact| fact.parse().ok()).collect::<Option<_>>()?;
    modifiers.split_terminator(';').map(|modifier| Some((modifier.parse().ok()?, requires.clone()))).collect()
}

/// "has advantage on attack rolls against a prone creature, and on saving throws against poison".
fn edge(cursor: &mut Cursor, context: &Context) -> Option<Vec<Rule>> {
    cursor.eat("(<has>|@'s [#] ~ (grant*|give*) it)");
    let edge = if cursor.sees("advantage") { Modifier::Advantage } else { Modifier::Disadvantage };
    cursor.expect("(advantage|disadvantage) (on|:|to|with|!against)")?;
    let rolls = cursor.list("[and|as well as|or] [on]", |cursor| {
        cursor.attempt(saves).or_else(|| cursor.attempt(|cursor| attacks(cursor, context))).or_else(|| {
            if cursor.eat("(ability|str athletics and dex acrobatics|str|dex) checks [and saves] [made|it makes] to (escape|avoid or escape|end) [from] [being] grappl*") {
                return Some(vec![(Roll::Checks, vec!["self is grappled".parse().ok()?])]);
            }
            Some(cursor.translate(ROLLS)?.into_iter().map(|roll| (roll, Vec::new())).collect())
        })
    })?;
    Some(rolls.concat().into_iter().map(|(roll, requires)| (edge(roll), requires)).collect())
}

fn attacks(cursor: &mut Cursor, context: &Context) -> Option<Vec<(Roll, Vec<Requirement>)>> {
    cursor.eat("[all] [its]");
    let roll = if cursor.eat("melee !or") { Roll::MeleeAttacks } else { Roll::Attacks };
    let mut requires = cursor.translate(&[("ranged", "it is ranged")]).unwrap_or_default();
    if !cursor.eat("(attack rolls|attack roll|attacks)") {
        requires.extend(
            cursor
                .translate(&[("weapon (attack rolls|attacks)", "it is a weapon")])
                .or_else(|| means(cursor, Some(context)))?,
        );
        cursor.eat("rolls");
    }
    if cursor.eat("[it makes|made] against [any|all|each]") {
        requires.extend([described(cursor)?, qualifiers(cursor)].concat());
    }
    Some(vec![(roll, requires)])
}

/// "Wisdom saving throws against magic", "saving throws against being charmed or frightened".
fn saves(cursor: &mut Cursor) -> Option<Vec<(Roll, Vec<Requirement>)>> {
    cursor.eat("(all|any)");
    let abilities = cursor.list("(and|or)", |cursor| cursor.read::<Ability>("{ability}")).unwrap_or_default();
    cursor.expect("[[ability] checks and] saves [and ability checks] [made] (against|to (resist|avoid) [or (end|escape)])")?;
    let threats = threats(cursor)?
        .into_iter()
        .filter_map(|(roll, requires)| Some((roll.parse::<Roll>().ok()?, requires)));
    let threats: Vec<_> = threats.collect();
    match (&abilities[..], &threats[..]) {
        // Whatever knocks a creature prone asks for Strength or Dexterity.
        ([], _) | ([Ability::Strength, Ability::Dexterity], [(Roll::SavesAgainst(_), _)]) => Some(threats),
        (_, [(against @ (Roll::SavesAgainstMagic | Roll::SavesAgainstSpells), _)]) => {
            let fact = if *against == Roll::SavesAgainstMagic { "it is magical" } else { "it is a spell" };
            abilities
                .iter()
                .map(|ability| Some((Roll::SavesOf(*ability), vec![fact.parse().ok()?])))
                .collect()
        }
        _ => None,
    }
}
