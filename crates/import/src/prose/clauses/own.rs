//! What the monster does, for itself or with its other features.

use highlander_statblock::{
    Amount, AnyOf, Condition, DamageType, Deed, Ending, Feature, Modifier, Name, Pick, Requirement, Roll,
    Section, Shape, Target,
};

use crate::prose::lexicon::OWN_DEEDS;
use crate::prose::phrases::creatures::aim;
use crate::prose::phrases::damage::damage_deeds;
use crate::prose::phrases::{effect, picks};
use crate::prose::plot::place::Place;
use crate::prose::plot::{Effect, Fork, Node, Span};
use crate::prose::script::Script;
use crate::text::cursor::{Cursor, Glossary};

/// Reads a subject that is the monster, or none where the monster is understood.
fn monster(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    (cursor.eat("@") || (script.about_monster && cursor.eat("[it|they]"))).then_some(())?;
    (script.scope.tie.is_none() && !script.scope.loose).then_some(())?;
    cursor.eat("[can|may] [then|also|immediately] [can] [choose to] [magically]");
    script.about_monster = true;
    Some(())
}

/// "The monster regains hit points equal to the damage dealt."
pub(super) fn deed(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const AS_MUCH: &str = "(regain*|heal*|gain*) (hp equally|equal hp|[hp] by (equal|same|that) amount|<equal> (that|this|same) amount|(equal|same|this|that) (number|amount) of hp|that many hp)";
    const OF_THAT: Glossary = &[
        ("(regains|heals) <equal> half [of] that amount", "heal half the damage"),
        ("gains temporary <equal> half [of] that amount", "half the damage temporary hit points"),
        (
            "gains (temporary <equal> that amount|same number of temporary hp)",
            "the damage temporary hit points",
        ),
    ];
    monster(script, cursor)?;
    if cursor.eat("recharges [its]") {
        let uses_it = cursor.eat("and [then] uses [its]");
        let name = picks::callable(cursor, script.context)?.name.clone();
        cursor.eat("[action] [if (it is|its|it) (not|isn't) already available]");
        script.add(Node::Own(vec![Deed::Regain(1, name.clone())]))?;
        let call = Node::Deed(Deed::Use(AnyOf(vec![Pick::Named(name)])));
        return if uses_it || cursor.eat("and uses it") { script.add(call) } else { Some(()) };
    }
    let deeds = if cursor.eat(AS_MUCH) {
        if let Some((drain, Deed::Drain(amount))) = script.last_deed(|deed| matches!(deed, Deed::Drain(_))) {
            (!matches!(amount, Amount::Rolled(_)) && script.scope.place.contains(&drain.place))
                .then_some(())?;
            drain.place.list(&mut script.nodes)?.push(Node::Own(vec![Deed::Heal(amount)]));
            return Some(());
        }
        vec![Deed::Heal(script.the_only_damage()?)]
    } else if let Some(deeds) = cursor.translate(OF_THAT) {
        script.the_only_damage().map(|_| deeds)?
    } else if let Some(kind) = cursor.read("(regains|heals) <equal> half [of] {type} [damage] <dealt>") {
        let is_other = |node: &Node| node.damage_type().is_some_and(|other| other != kind);
        Place::default().find(&mut script.nodes, &is_other).is_empty().then_some(())?;
        vec!["heal half the damage".parse().ok()?]
    } else {
        cursor.translate(OWN_DEEDS)?
    };
    script.can_measure(&deeds).then_some(())?;
    if cursor.eat("for each <victims> that <fails>") {
        return matches!(deeds[..], [Deed::Heal(_)])
            .then(|| script.throw())?
            .map(|throw| throw.fail.push(Node::Own(deeds)));
    }
    match &deeds[..] {
        [] => Some(()),
        [Deed::Heal(amount) | Deed::Fortify(amount)] if !matches!(amount, Amount::Rolled(_)) => {
            script.push(Node::Own(deeds)).map(drop)
        }
        // A second time changes nothing, so it does not matter how many creatures are caught.
        [Deed::Teleport(_)] if script.is_home() => script.push(Node::Own(deeds)).map(drop),
        // In an area, it would happen once for each creature caught.
        _ if script.is_home() && script.catches_several() => None,
        _ => script.add(Node::Own(deeds)),
    }
}

/// "After using this action, it is stunned until its next turn", "the monster then takes 5 damage".
pub(super) fn recoil(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    (script.scope.fresh && script.is_home() && !script.nodes.is_empty()).then_some(())?;
    let is_led = cursor.eat("(after (using|taking) this [bonus] (action|attack|~)|afterward*)");
    cursor.expect(if is_led { "(@|it) [then]" } else { "@ [then]" })?;
    let words = effect::from_within(cursor.this_sentence().0);
    let mut within = Cursor(&words);
    let mut cost = if within.eat("(dies|is destroyed) !(!$)") {
        vec![Node::Deed(Deed::Die)]
    } else if within.eat("falls prone") {
        vec![Node::Deed(Deed::Impose(Condition::Prone))]
    } else if let Some(dice) = within.read("loses {dice} hp") {
        vec![Node::Deed(Deed::Damage(dice, DamageType::Untyped))]
    } else if within.eat("takes") {
        damage_deeds(&mut within)?.into_iter().map(Node::Deed).collect()
    } else {
        let (effect, None) = effect::effect(&mut within).filter(|_| is_led)? else { return None };
        effect.span.is_brief().then(|| vec![effect.into()])?
    };
    cursor.advance(words.len() - within.0.len());
    // Steps run for each creature that is caught, and the cost is paid once.
    if script.catches_several() {
        let paid = Name::new(&format!("{} Recoil", script.feature.name));
        let unless = vec![format!("self is under {paid}").parse().ok()?];
        cost.insert(
            0,
            Effect { name: Some(paid), span: Span::until(Ending::ThisTurn), ..Effect::default() }.into(),
        );
        cost = vec![Node::If(Fork { unless, then: cost, ..Fork::default() })];
    }
    script.about_monster = true;
    script.push(Node::If(Fork { to: Some(Target::Oneself), then: cost, ..Fork::default() })).map(drop)
}

/// "It has resistance to fire damage until the start of its next turn."
pub(super) fn effect(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const OPENS: &str = "[until (start|end) of (its|@'s) next turn|for # (minute|round)] (@|@'s|[all] (attack rolls|attacks) [made] against @)";
    let is_meant =
        cursor.sees(OPENS) || script.about_monster && !cursor.this_sentence().has("<someone-else>");
    (is_meant && script.scope.tie.is_none() && !script.scope.loose).then_some(())?;
    let words = effect::from_within(cursor.this_sentence().0);
    let mut within = Cursor(&words);
    within.eat("[it] [can] [choose to] !<is> !<has>");
    let (effect, None) = effect::effect(&mut within)? else { return None };
    let said = cursor.advance(words.len() - within.0.len());
    let is_plain = !effect.is_hold() && !effect.span.is_unsaid() && effect.span.retries.is_empty();
    (is_plain && !said.has("<someone-else>")).then_some(())?;
    script.about_monster = true;
    script.add(Node::If(Fork { to: Some(Target::Oneself), then: vec![effect.into()], ..Fork::default() }))
}

/// "It makes one Bite attack against the target", with or without the cost of a bonus action.
pub(super) fn call(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const SAME: &str = "(against|on|at|targeting) (it|them|[its|that|this|same] [triggering|attacking] (target|creature|attacker) !(<near>|that|it (can|is)|within|grappled)) [if [it is] (in|within) (range|reach|its reach)]";
    const BONUS: &str = "[immediately] (as|with|using) [its] bonus action";
    cursor.eat("(before or after|[immediately] after) (teleporting|it teleports|moving|it moves|this (move|movement))");
    monster(script, cursor)?;
    let mut is_bonus = cursor.eat("(use|take) [its] bonus action to");
    // "It attacks a prone creature with its hooves."
    let aimed = cursor.attempt(|cursor| {
        let aim = cursor
            .expect("attacks")
            .and_then(|()| aim(cursor))
            .filter(|_| script.nodes.is_empty() && script.is_home())?;
        cursor
            .expect("with its")
            .and_then(|()| picks::names(cursor, script.context))
            .map(|picks| (aim, picks))
    });
    let (count, picks) = match aimed {
        Some((aim, picks)) => aim.apply(&mut script.feature).map(|()| (1, picks))?,
        None => picks::call(cursor, script.context)?,
    };
    let mut has_edge = cursor.eat("with advantage");
    is_bonus |= cursor.eat(BONUS);
    let is_first = script.is_home() && !script.is_attack() && script.nodes.iter().all(Node::is_own);
    // "A creature" is not the one that the feature is about.
    let state = cursor.attempt(|it| it.read::<Condition>("against {condition} target").filter(|_| !is_first));
    let is_same = state.is_some() || cursor.eat(SAME);
    if let Some(state) = state {
        script.guard(vec![format!("target is {state}").parse().ok()?])?;
        (script.scope.open, script.scope.certain) = (false, true);
    }
    if is_first
        && cursor.eat("against each [other|hostile] <victims> [of its choice] (within|in) [its] reach")
    {
        let [Pick::Named(name)] = &picks[..] else { return None };
        let attack = script.context.attacks().find(|attack| attack.name == *name)?;
        let reach = Cursor(&attack.text).seek("reach #").and_then(|mut it| it.read("reach #")).unwrap_or(5);
        script.feature.target.replace(Target::Area(reach, Shape::Radius)).is_none().then_some(())?;
    }
    if !is_same && cursor.eat("(against|on|at|targeting)") {
        aim(cursor).filter(|_| is_first)?.apply(&mut script.feature)?;
    }
    has_edge |= cursor.eat("with advantage");
    is_bonus |= cursor.eat(BONUS);
    cursor.eat("if [it is] available");
    let uses = vec![Deed::Use(AnyOf(picks)); count];
    if has_edge {
        (count == 1 && !is_bonus).then_some(())?;
        let span = Span { until: vec![Ending::Attacks, Ending::ThisTurn], ..Span::default() };
        let edge = vec![Effect::of(Modifier::Advantage(Roll::Attacks), span).into()];
        script.add(Node::If(Fork { to: Some(Target::Oneself), then: edge, ..Fork::default() }))?;
    }
    if !is_bonus {
        (is_first || !script.catches_several()).then_some(())?;
        return uses.into_iter().try_for_each(|deed| script.add(Node::Deed(deed)));
    }
    let name = script.feature.name.clone();
    let mut follow_up = Feature::named(name.as_str());
    let mark = format!("{name} Opening");
    follow_up.requires.push(format!("target is under {mark} from self").parse::<Requirement>().ok()?);
    follow_up.steps = uses.into_iter().map(Into::into).collect();
    script.companions.push((Section::BonusAction, follow_up));
    script.add(
        Effect { name: mark.parse().ok(), span: Span::until(Ending::ThisTurn), ..Effect::default() }.into(),
    )
}

/// "It can expend a spell slot to deal 7 (2d6) radiant damage", after a hit.
pub(super) fn smite(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const SCALES: &str = "plus [extra|additional] {dice} [{type}] damage for each (level of spell slot [expended]|slot level) above #";
    (script.is_attack() && script.is_home() && !script.context.spells.is_empty()).then_some(())?;
    cursor.expect("(@|it) can expend spell slot to deal")?;
    let mut smite = Feature::named(script.feature.name.as_str());
    smite.steps.push(cursor.read::<Deed>("[extra|additional] {dice} {type} damage")?.into());
    smite.ruling = cursor
        .eat(SCALES)
        .then(|| "It adds the damage of a first-level slot, whichever it spends.".to_owned());
    (smite.when, smite.slot) = ("hitting".parse().ok(), Some(1));
    smite.requires.push(format!("it is named {}", script.feature.name).parse().ok()?);
    script.companions.push((Section::Trait, smite));
    Some(())
}

/// "If it ends this movement within 5 feet of a creature", as it always does in the pit.
pub(super) fn arrival(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const ARRIVES: &str = "if ((it is|its|@ is) within 5 feet of <victims> at end of this (move|movement)|(it|@) (stops|lands|ends (this|its) (move|movement)) within 5 feet of <victims>|within [melee] range [of enemy])";
    (script.scope.fresh && script.about_monster && script.nodes.iter().all(Node::is_own)).then_some(())?;
    cursor.expect(ARRIVES).filter(|()| cursor.sees("<self> [can|may] [then] make*"))
}
